//! A depth-first search of all games for one that reaches a given lead.
//!
//! The search knows mate and stalemate but plays on through automatic draws. So it covers more
//! games than are legal, which keeps its "no" sound; a "yes" is checked by [`Race::continued`].
//!
//! [`Race::continued`]: super::Race::continued

mod sieve;

use std::collections::HashSet;

use cozy_chess::{Board, Color, Move};

use self::sieve::Sieve;
use super::bounds::counting::greatest_gain;
use super::{lead, white_moves};
use crate::chess::game::after;
use crate::sequences::search::{Effort, Key, Refuted, Stopped};

/// The tree is cut into at least this many parts for each thread, if it has that many. One thread
/// does the cutting, so more would leave the others idle.
const BRANCHES_PER_THREAD: usize = 100;

/// Trees of fewer plies are not worth sharing out.
const SHORTEST_SPLIT: usize = 7;

/// A walk checks whether it should stop once in this many moves.
const POLL_INTERVAL: u64 = 1 << 10;

/// How the tree is pruned and ordered. The answer is the same for all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    /// Makes only the moves that get through the [`Sieve`].
    Sieve,
    /// Makes every move and then applies the counting bound.
    Counting,
    /// The same with the moves in reverse order, as a second proof.
    CountingReversed,
}

/// A search for a line that ends with a lead of at least `target`.
pub(super) struct Prover<'a> {
    method: Method,
    target: i32,
    effort: &'a Effort,
    refuted: Refuted,
}

/// A position, and the moves that led to it from the root.
struct Branch {
    board: Board,
    line: Vec<Move>,
}

impl<'a> Prover<'a> {
    pub fn new(method: Method, target: i32, effort: &'a Effort) -> Self {
        Self {
            method,
            target,
            effort,
            refuted: Refuted::new(),
        }
    }

    /// The first such line of exactly `plies`. `Ok(None)` proves that there is none.
    pub fn reach(&self, board: &Board, plies: usize) -> Result<Option<Vec<Move>>, Stopped> {
        let branches = self.split(board, plies);
        self.effort.first_find(branches.len(), |index, wanted| {
            let Branch { board, line } = &branches[index];
            let rest = self.walk(board, plies - line.len(), &|_| wanted())?;
            Ok(rest.map(|rest| [line.as_slice(), &rest].concat()))
        })
    }

    /// Like [`reach`](Self::reach), but on one thread and giving up after about `budget` moves.
    pub fn attempt(&self, board: &Board, plies: usize, budget: u64) -> Option<Vec<Move>> {
        let go_on = |made| match made < budget {
            true => self.effort.check(),
            false => Err(Stopped),
        };
        self.walk(board, plies, &go_on).ok()?
    }

    fn walk(
        &self,
        board: &Board,
        plies: usize,
        go_on: &dyn Fn(u64) -> Result<(), Stopped>,
    ) -> Result<Option<Vec<Move>>, Stopped> {
        let mut walk = Walk {
            prover: self,
            go_on,
            moves_made: 0,
            pending: Vec::new(),
            found: Vec::new(),
        };
        let reached = walk.visit(board, plies, None);
        self.effort.count(walk.moves_made);
        walk.found.reverse();
        Ok(reached?.then_some(walk.found))
    }

    /// The distinct positions of one early ply, in the order in which a single walk meets them.
    fn split(&self, board: &Board, mut plies: usize) -> Vec<Branch> {
        let mut branches = vec![Branch {
            board: board.clone(),
            line: Vec::new(),
        }];
        let mut moves = Vec::new();
        let enough = BRANCHES_PER_THREAD * self.effort.threads();
        while branches.len() < enough && plies >= SHORTEST_SPLIT {
            let mut seen = HashSet::new();
            for Branch { board, line } in std::mem::take(&mut branches) {
                let needed = self.target - lead(&board);
                let Some(sieve) = Sieve::new(&board, white_moves(&board, plies), needed) else {
                    continue;
                };
                self.list_moves(&board, Some(&sieve), &mut moves);
                self.effort.count(moves.len() as u64);
                for mv in moves.drain(..) {
                    let board = after(&board, mv);
                    if seen.insert(Key::new(&board, plies)) {
                        let line = [line.as_slice(), &[mv]].concat();
                        branches.push(Branch { board, line });
                    }
                }
            }
            plies -= 1;
        }
        branches
    }

    fn list_moves(&self, board: &Board, sieve: Option<&Sieve>, moves: &mut Vec<Move>) {
        if let (Method::Sieve, Some(sieve)) = (self.method, sieve) {
            return sieve.sift(board, moves);
        }
        let first = moves.len();
        board.generate_moves(|of_one_man| {
            moves.extend(of_one_man);
            false
        });
        if self.method == Method::CountingReversed {
            moves[first..].reverse();
        }
    }
}

/// The state of one thread while it searches one subtree.
struct Walk<'a> {
    prover: &'a Prover<'a>,
    /// Called now and then with the number of moves made. It stops the walk by failing.
    go_on: &'a dyn Fn(u64) -> Result<(), Stopped>,
    moves_made: u64,
    /// The moves of every position on the current line, one after another.
    pending: Vec<Move>,
    /// The line that succeeded, from its end backwards.
    found: Vec<Move>,
}

impl Walk<'_> {
    /// `inherited` is the sieve of the position before, if it still applies.
    fn visit(
        &mut self,
        board: &Board,
        plies: usize,
        inherited: Option<&Sieve>,
    ) -> Result<bool, Stopped> {
        let needed = || self.prover.target - lead(board);
        if plies == 0 {
            return Ok(needed() <= 0);
        }
        let moves = white_moves(board, plies);
        let fresh;
        let sieve = match self.prover.method {
            Method::Sieve if inherited.is_some() => inherited,
            Method::Sieve => {
                fresh = Sieve::new(board, moves, needed());
                if fresh.is_none() {
                    return Ok(false);
                }
                fresh.as_ref()
            }
            _ if greatest_gain(board, moves) < needed() => return Ok(false),
            _ => None,
        };

        let first = self.pending.len();
        self.prover.list_moves(board, sieve, &mut self.pending);
        let reached = self.pending.len() > first && self.expand(board, plies, sieve, first)?;
        self.pending.truncate(first);
        Ok(reached)
    }

    /// Tries the moves in `pending[first..]`.
    fn expand(
        &mut self,
        board: &Board,
        plies: usize,
        sieve: Option<&Sieve>,
        first: usize,
    ) -> Result<bool, Stopped> {
        // The sieve leaves White so few moves that making them is cheaper than a look-up.
        let is_worth_remembering = sieve.is_none() || board.side_to_move() == Color::Black;
        let key = is_worth_remembering.then(|| Key::new(board, plies));
        let refuted = &self.prover.refuted;
        if key.is_some_and(|key| refuted.contains(&key)) {
            return Ok(false);
        }
        for index in first..self.pending.len() {
            let mv = self.pending[index];
            self.moves_made += 1;
            if self.moves_made.is_multiple_of(POLL_INTERVAL) {
                (self.go_on)(self.moves_made)?;
            }
            let next = after(board, mv);
            let same_material =
                mv.promotion.is_none() && next.colors(Color::White) == board.colors(Color::White);
            let inherited = sieve.filter(|_| board.side_to_move() == Color::Black && same_material);
            if self.visit(&next, plies - 1, inherited)? {
                self.found.push(mv);
                return Ok(true);
            }
        }
        if let Some(key) = key {
            refuted.insert(key);
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests;
