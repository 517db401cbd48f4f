//! What a race of promotions can reach at best.

use cozy_chess::Piece;

use super::counting::{CAPTURABLE, MOVES_TO_PROMOTE};
use crate::sequences::a278832::{ARMY, PAWNS, PROMOTION};
use crate::sequences::value;

/// How White's moves divide when it promotes as often as it can.
#[derive(Debug, Clone, Copy)]
pub struct Timetable {
    pub promotions: usize,
    pub spare: usize,
}

impl Timetable {
    pub fn new(plies: usize) -> Self {
        let moves = plies.div_ceil(2);
        let promotions = (moves / MOVES_TO_PROMOTE).min(PAWNS);
        let spare = moves - promotions * MOVES_TO_PROMOTE;
        Self { promotions, spare }
    }

    /// The lead with all those queens, no loss, and a bare black king.
    pub fn ceiling(self) -> i32 {
        ARMY + self.promotions as i32 * PROMOTION
    }

    /// The least shortfall from the ceiling that can be anything but black pawns left over: the
    /// loss of an idle pawn if White has one, or else a minor piece on either side.
    pub fn least_other_shortfall(self) -> usize {
        let cheapest = match self.promotions {
            PAWNS => Piece::Knight,
            _ => Piece::Pawn,
        };
        value(cheapest) as usize
    }

    /// Pawns that fill the eighth rank end on the files on which they began, in some order. Each
    /// capture shifts one by a file, and with no move to spare nothing else captures.
    pub fn parity_forbids(self, survivors: usize) -> bool {
        self.promotions == PAWNS && self.spare == 0 && (CAPTURABLE - survivors) % 2 == 1
    }
}
