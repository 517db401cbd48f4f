//! The clock bound: how long a game can last under the 75-move rule, for each number of men that
//! White loses. `docs/a278832.md` has the proof.
//!
//! A reset is a capture or a pawn move. The game is allowed a full period before the first reset
//! and after each one, but a ply less whenever the resetting passes to the other side.

use cozy_chess::Piece;

use super::counting::CAPTURABLE;
use crate::base::sorting;
use crate::chess::game::QUIET_PLIES;
use crate::sequences::a278832::term::{Bound, Proof};
use crate::sequences::a278832::{MAXIMUM, PAWNS};
use crate::sequences::a380577::ARMY;
use crate::sequences::value;

/// All that the argument needs to know of chess, so that it can be tried on a smaller game.
#[derive(Debug, Clone, Copy)]
pub struct Rules {
    /// Each has a pawn of either side, and a piece of either side or its king.
    pub files: usize,
    /// The single steps from a pawn's home to its promotion.
    pub steps: usize,
    /// The plies without a reset that end a game; an even number.
    pub period: usize,
}

pub const CHESS: Rules = Rules {
    files: PAWNS,
    steps: 6,
    period: QUIET_PLIES,
};

impl Rules {
    const fn pieces(self) -> usize {
        self.files - 1
    }

    const fn men(self) -> usize {
        self.files + self.pieces()
    }

    /// Every pawn step and every capture, less one a file: for two pawns to pass, one of them must
    /// capture, and that move is both.
    pub const fn resets(self, lost: usize) -> usize {
        2 * self.files * self.steps + self.men() + lost - self.files
    }

    /// How often the resetting must change sides in a game with all those resets.
    pub const fn changes(self, lost: usize) -> usize {
        // Until a black pawn has promoted, White's pawns have only Black's pieces to capture.
        match self.pieces() + lost < self.files {
            true => 5,
            false => 3,
        }
    }

    /// No game in which White has lost `lost` men is longer.
    pub const fn last_ply(self, lost: usize) -> usize {
        match lost < self.men() {
            true => self.period * (self.resets(lost) + 1) - self.changes(lost),
            // The one further reset leaves two kings, which ends the game at once.
            false => self.last_ply(self.men() - 1),
        }
    }
}

/// The length of the longest game, and so of the sequence.
pub const LAST_PLY: usize = CHESS.last_ply(CAPTURABLE);

/// The men of the best army, the cheapest first.
pub fn sacrifices() -> Vec<Piece> {
    let promoted = ARMY.iter().flat_map(|&(piece, count)| {
        let kind = match piece {
            Piece::Pawn => Piece::Queen,
            _ => piece,
        };
        std::iter::repeat_n(kind, count)
    });
    let mut men: Vec<Piece> = promoted.collect();
    sorting::by_key(&mut men, |&piece| (value(piece), piece as usize));
    men
}

/// What the clock says of the games in which White has lost a given number of men.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub struct Stage {
    pub lost: usize,
    pub resets: usize,
    pub changes: usize,
    pub last: usize,
    /// The most that White's other men can be worth.
    pub lead: i32,
}

/// The stages from no loss to the loss of all but one queen.
pub fn stages() -> Vec<Stage> {
    let mut lead = MAXIMUM;
    let stage = |(lost, next)| {
        let stage = Stage {
            lost,
            resets: CHESS.resets(lost),
            changes: CHESS.changes(lost),
            last: CHESS.last_ply(lost),
            lead,
        };
        lead -= value(next);
        stage
    };
    sacrifices().into_iter().enumerate().map(stage).collect()
}

/// The bound at each ply from 1 to [`LAST_PLY`].
pub(in crate::sequences::a278832) fn bounds() -> Vec<Bound> {
    let mut bounds = Vec::new();
    for stage in stages() {
        let proof = match stage.lost {
            0 => Proof::Counting,
            _ => Proof::Clock,
        };
        let upper = stage.lead;
        bounds.resize(stage.last, Bound { upper, proof });
    }
    bounds
}

#[cfg(test)]
mod tests;
