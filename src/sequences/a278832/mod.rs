//! OEIS A278832: the greatest lead in material that White can have after exactly n plies.
//!
//! A term is pinned between a game, which anyone can replay, and an upper bound. [`bounds`] holds
//! the arguments that need no search, [`exhaustive`] the search that proves the rest, and
//! [`planning`] finds the games that are too long for it. Once the lead is at its greatest, the
//! question is how long a game can last, and [`marathon`] finds those games. All of it but the last
//! serves Black too, through a [`Race`]. `docs/a278832.md` gives the mathematics.

mod army;
mod bounds;
mod climb;
mod continuation;
mod exhaustive;
mod marathon;
mod planning;
mod race;
mod records;
mod spread;
mod term;
#[cfg(test)]
mod testing;
mod verify;
mod whole;

use cozy_chess::{Board, Color, Piece};

pub(crate) use bounds::clock::{LAST_PLY, stages};
pub(crate) use bounds::{EndPositions, counting_bound};
pub(crate) use climb::{SearchOptions, search};
pub(crate) use race::Race;
pub(crate) use records::{LongGames, Records, Series};
pub(crate) use spread::{EqualStarts, Spread};
pub(crate) use term::{Proof, Run, Term};
pub(crate) use whole::WholeSequence;

use super::{value, white_moves};
use crate::chess::game::Game;

/// The pawns of one side.
const PAWNS: usize = 8;

/// What one side's men are worth at the start.
const ARMY: i32 = PAWNS as i32 * value(Piece::Pawn)
    + 2 * (value(Piece::Knight) + value(Piece::Bishop) + value(Piece::Rook))
    + value(Piece::Queen);

/// The most that a promotion gains.
const PROMOTION: i32 = value(Piece::Queen) - value(Piece::Pawn);

/// The lead of a whole army, with every pawn queened, over a bare king.
pub(crate) const MAXIMUM: i32 = ARMY + PAWNS as i32 * PROMOTION;

/// The longest game that [`search`] takes on. It is too short for the 75-move rule to apply.
pub(crate) const MAX_PLIES: usize = 100;

/// The kinds of men that can be captured, the most valuable first.
const VICTIMS: [Piece; 5] = [
    Piece::Queen,
    Piece::Rook,
    Piece::Bishop,
    Piece::Knight,
    Piece::Pawn,
];

/// White's material minus Black's.
#[inline]
fn lead(board: &Board) -> i32 {
    let count = |color, piece| board.colored_pieces(color, piece).len() as i32;
    let surplus = |piece| count(Color::White, piece) - count(Color::Black, piece);
    VICTIMS
        .iter()
        .map(|&piece| value(piece) * surplus(piece))
        .sum()
}
