//! What a plan has to achieve.

use cozy_chess::Board;

use crate::sequences::a278832::bounds::Timetable;
use crate::sequences::a278832::white_moves;

/// The game that is wanted: White queens all the pawns that it has time for, loses nothing, and
/// takes all but a few black pawns.
pub(super) struct Brief {
    pub board: Board,
    pub plies: usize,
    pub timetable: Timetable,
    /// The black pawns that are left at the end.
    pub survivors: usize,
}

impl Brief {
    pub fn black_moves(&self) -> i32 {
        self.black_moves_in(self.plies)
    }

    pub fn black_moves_in(&self, plies: usize) -> i32 {
        (plies - white_moves(&self.board, plies)) as i32
    }

    pub fn white_moves_last(&self) -> bool {
        self.black_moves() == self.black_moves_in(self.plies - 1)
    }
}
