//! A term of the sequence with its evidence.

use std::fmt;

use cozy_chess::Color;

use super::{Game, Race};

/// What is known of a(`plies`): it lies in `value..=upper`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Term {
    pub plies: usize,
    pub leader: Color,
    /// The leader's lead at the end of `game`.
    pub value: i32,
    /// No game of this length ends with a greater lead.
    pub upper: i32,
    /// Why `upper` holds.
    pub proof: Proof,
    pub game: Game,
}

impl Term {
    pub(super) fn new(race: Race, game: Game, bound: Bound) -> Self {
        Self {
            plies: game.plies(),
            leader: race.leader,
            value: race.lead(game.final_board()),
            upper: bound.upper,
            proof: bound.proof,
            game,
        }
    }

    pub fn is_exact(&self) -> bool {
        self.value == self.upper
    }

    /// What is known of it, without the game.
    pub fn run(&self) -> Run {
        Run::of_one(self.plies, self.value, self.bound())
    }

    /// White's material minus Black's at the end of the game.
    pub fn balance(&self) -> i32 {
        super::lead(self.game.final_board())
    }

    pub(super) fn race(&self) -> Race {
        Race {
            start: self.game.start(),
            leader: self.leader,
        }
    }

    pub(super) fn bound(&self) -> Bound {
        Bound {
            upper: self.upper,
            proof: self.proof,
        }
    }
}

/// Consecutive plies of which the same is known, for the same reason.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Run {
    pub first: usize,
    pub last: usize,
    /// What a game reaches at each of them.
    pub value: i32,
    pub upper: i32,
    pub proof: Proof,
}

impl Run {
    pub(super) fn of_one(plies: usize, value: i32, bound: Bound) -> Self {
        Self {
            first: plies,
            last: plies,
            value,
            upper: bound.upper,
            proof: bound.proof,
        }
    }

    pub fn is_exact(self) -> bool {
        self.value == self.upper
    }
}

/// An upper bound on a term, with the reason for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Bound {
    pub upper: i32,
    pub proof: Proof,
}

/// The kinds of argument that bound a term.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Proof {
    /// Every game was tried or ruled out.
    Search,
    /// The leader has too few moves for more promotions and captures.
    Counting,
    /// Pawns that fill the eighth rank have made an even number of captures.
    Parity,
    /// No better final position leaves the helper's king out of check.
    EndPositions,
    /// The 75-move rule ends the game sooner, unless the leader gives up more men.
    Clock,
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Search => "search",
            Self::Counting => "counting",
            Self::Parity => "parity",
            Self::EndPositions => "end positions",
            Self::Clock => "clock",
        })
    }
}
