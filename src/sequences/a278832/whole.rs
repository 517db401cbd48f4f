//! The sequence from its first ply to its last: the climb, and then the long games.

use super::{LAST_PLY, LongGames, Run, Term};

/// Every term from ply 1 to [`LAST_PLY`].
#[derive(Debug, Clone)]
pub(crate) struct WholeSequence<'a> {
    climb: Vec<Term>,
    long: &'a LongGames,
}

impl<'a> WholeSequence<'a> {
    pub fn new(climb: Vec<Term>, long: &'a LongGames) -> Self {
        Self { climb, long }
    }

    /// The term of a ply from 1 to [`LAST_PLY`], with its game.
    pub fn term(&self, plies: usize) -> Term {
        let early = self.climb.get(plies - 1).cloned();
        early.unwrap_or_else(|| self.long.term(plies))
    }

    /// The same without the game, which costs time and room.
    pub fn at(&self, plies: usize) -> Run {
        match self.climb.get(plies - 1) {
            Some(term) => term.run(),
            None => self.long.run(plies),
        }
    }

    pub fn runs(&self) -> Vec<Run> {
        let known = |run: &Run| (run.value, run.upper, run.proof);
        let mut runs: Vec<Run> = Vec::new();
        for next in (1..=LAST_PLY).map(|plies| self.at(plies)) {
            match runs.last_mut() {
                Some(run) if known(run) == known(&next) => run.last = next.last,
                _ => runs.push(next),
            }
        }
        runs
    }

    /// How many terms after the climb are exact, and how many there are.
    pub fn settled_by_long_games(&self) -> (usize, usize) {
        let later = self.climb.len() + 1..=LAST_PLY;
        let exact = later.clone().filter(|&plies| self.at(plies).is_exact());
        (exact.count(), later.count())
    }
}
