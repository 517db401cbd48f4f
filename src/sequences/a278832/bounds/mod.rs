//! The upper bounds that need no search: counting, parity, end positions and the clock.

pub(super) mod clock;
pub(super) mod counting;
mod end_positions;
mod timetable;

use cozy_chess::Piece;

use self::counting::{Loot, Pawns};
pub(crate) use self::end_positions::EndPositions;
pub(super) use self::timetable::Timetable;
use super::term::{Bound, Proof};
use super::{Race, Term};
use crate::chess::starts::BackRank;
use crate::sequences::value;

/// The counting bound after `plies`, which is the same for every start.
pub(crate) fn counting_bound(plies: usize) -> i32 {
    let start = BackRank::ORDINARY.board();
    let moves = plies.div_ceil(2);
    // No first move reaches past its own half of the board, so neither side's takes anything.
    Loot::of(&start).gain(Pawns::of(&start), moves, moves.saturating_sub(1))
}

impl Term {
    pub fn counting_bound(&self) -> i32 {
        counting_bound(self.race().own_plies(self.plies))
    }
}

/// The best bound that needs no search, credited to the simplest argument that gives it.
pub(super) fn without_search(race: Race, plies: usize) -> Bound {
    let plies = race.own_plies(plies);
    let timetable = Timetable::new(plies);
    let mut bound = Bound {
        upper: counting_bound(plies),
        proof: Proof::Counting,
    };
    if bound.upper < timetable.ceiling() {
        return bound;
    }
    let board = race.start.board();
    for survivors in 0..timetable.least_other_shortfall() {
        if timetable.parity_forbids(survivors) {
            if bound.proof == Proof::Counting {
                bound.proof = Proof::Parity;
            }
        } else if plies.is_multiple_of(2)
            && end_positions::king_is_exposed(&board, timetable, survivors)
        {
            bound.proof = Proof::EndPositions;
        } else {
            break;
        }
        bound.upper -= value(Piece::Pawn);
    }
    bound
}

#[cfg(test)]
mod tests;
