//! The value of the men, two sequences built on it, the shortest mates, and the records of their
//! searches.

pub(crate) mod a278832;
pub(crate) mod a380577;
pub(crate) mod archive;
pub(crate) mod mates;
pub(crate) mod records;
mod search;

use cozy_chess::{Board, Color, Piece};

/// The customary value in pawns; the king, never captured, counts nothing.
pub(crate) const fn value(piece: Piece) -> i32 {
    match piece {
        Piece::Pawn => 1,
        Piece::Knight | Piece::Bishop => 3,
        Piece::Rook => 5,
        Piece::Queen => 9,
        Piece::King => 0,
    }
}

/// How many of the next `plies` are White's.
fn white_moves(board: &Board, plies: usize) -> usize {
    match board.side_to_move() {
        Color::White => plies.div_ceil(2),
        Color::Black => plies / 2,
    }
}
