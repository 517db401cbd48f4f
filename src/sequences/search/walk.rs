//! A depth-first search for a game of a given length that reaches a goal.
//!
//! It knows mate and stalemate but plays on through automatic draws. So it covers more games than
//! are legal, which keeps its "no" sound.

use std::ops::Range;

use cozy_chess::{Board, Move};

use super::{Effort, Key, Refuted, Stopped};

pub trait Goal {
    /// The moves that may lead to the goal in exactly `plies`, each with the position after it. The
    /// list may include moves that do not, except when `plies` is 1.
    fn steps(&self, board: &Board, plies: usize) -> Vec<(Move, Board)>;
}

/// Remembers what it has refuted, so a search that is stopped and run again repeats little work.
pub struct Walk<'a> {
    goal: &'a dyn Goal,
    refuted: Refuted,
}

impl<'a> Walk<'a> {
    pub fn new(goal: &'a dyn Goal) -> Self {
        let refuted = Refuted::new();
        Self { goal, refuted }
    }

    /// Tries each of `lengths` in turn, and returns the first line that reaches the goal.
    pub fn shortest(
        &self,
        board: &Board,
        lengths: Range<usize>,
        effort: &Effort,
    ) -> Result<Option<Vec<Move>>, Stopped> {
        for plies in lengths {
            if let Some(line) = self.reach(board, plies, &mut || effort.check())? {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// The first line of exactly `plies`, at least one. `Ok(None)` proves that there is none.
    /// `go_on` is called at each position, and stops the search by failing.
    pub fn reach(
        &self,
        board: &Board,
        plies: usize,
        go_on: &mut dyn FnMut() -> Result<(), Stopped>,
    ) -> Result<Option<Vec<Move>>, Stopped> {
        if plies == 0 {
            return Ok(Some(Vec::new()));
        }
        go_on()?;
        let key = Key::new(board, plies);
        if self.refuted.contains(&key) {
            return Ok(None);
        }
        let steps = self.goal.steps(board, plies);
        for (mv, next) in &steps {
            if let Some(mut line) = self.reach(next, plies - 1, go_on)? {
                line.insert(0, *mv);
                return Ok(Some(line));
            }
        }
        // Most positions are dead ends, which are quicker to see again than to store.
        if !steps.is_empty() {
            self.refuted.insert(key);
        }
        Ok(None)
    }
}
