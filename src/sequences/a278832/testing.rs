//! Helpers for tests, among them a search without pruning to compare the real searches with.

use cozy_chess::{Board, Color};

use super::{Race, lead};
use crate::chess::game::successors;
use crate::chess::starts::BackRank;
pub use crate::sequences::search::testing::{config, positions, seeds};

pub const WHITE: Race = Race::white(BackRank::ORDINARY);
pub const BLACK: Race = Race::black(BackRank::ORDINARY);

/// White's greatest lead after exactly `plies`, or `None` if no game lasts that long.
pub fn unpruned(board: &Board, plies: usize) -> Option<i32> {
    unpruned_for(Color::White, board, plies)
}

/// The same for either side. It never turns the board over, as the searches do for Black.
pub fn unpruned_for(leader: Color, board: &Board, plies: usize) -> Option<i32> {
    if plies == 0 {
        return Some(lead(board) * [1, -1][leader as usize]);
    }
    let best = |(_, next)| unpruned_for(leader, &next, plies - 1);
    successors(board).filter_map(best).max()
}
