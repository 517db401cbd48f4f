//! A search that prunes nothing to judge the others by, and what else their tests share.

use cozy_chess::Board;

use super::{Race, SearchOptions, lead};
use crate::chess::game::{after, legal_moves};
use crate::chess::starts::BackRank;
pub use crate::sequences::search::testing::{config, game, positions, seeds};

pub const WHITE: Race = Race::white(BackRank::ORDINARY);
pub const BLACK: Race = Race::black(BackRank::ORDINARY);

pub fn options(threads: usize) -> SearchOptions {
    SearchOptions {
        threads,
        deadline: None,
        cancel: Default::default(),
        counting_only: false,
    }
}

/// The greatest lead after exactly `plies`, or `None` if no game lasts that long.
pub fn unpruned(board: &Board, plies: usize) -> Option<i32> {
    if plies == 0 {
        return Some(lead(board));
    }
    let best = |mv| unpruned(&after(board, mv), plies - 1);
    legal_moves(board).into_iter().filter_map(best).max()
}
