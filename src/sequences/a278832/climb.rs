//! Computes the terms of one start in order, using the games of earlier plies to find later ones.

use std::time::Instant;

use super::exhaustive::{Method, Prover};
use super::term::{Proof, Term};
use super::{Game, MAX_PLIES, Race, bounds, planning};
use crate::base::cancel::Cancel;
use crate::chess::starts::BackRank;
use crate::sequences::search::{Effort, Stopped};

/// Up to this many plies from the leader's first move, a term may be settled by trying all games.
const EXHAUSTIVE_PLIES: usize = 24;

/// The most plies in a new ending for an earlier game, and the most moves tried in search of one.
const LONGEST_ENDING: usize = 10;
const ENDING_BUDGET: u64 = 10_000;

/// How to run a [`search`].
#[derive(Debug, Clone)]
pub(crate) struct SearchOptions {
    pub threads: usize,
    pub deadline: Option<Instant>,
    pub cancel: Cancel,
    /// Prunes by the counting bound alone, to show how much work the sieve saves.
    pub counting_only: bool,
}

/// What a [`search`] found.
#[derive(Debug, Clone)]
pub(crate) struct SearchOutcome {
    /// One for each ply from 1. A term that was not settled has bounds that still hold.
    pub terms: Vec<Term>,
    /// The moves played on a board in search of games and proofs.
    pub moves_made: u64,
    /// Whether the deadline or an interrupt cut the work short.
    pub stopped: bool,
}

/// Computes plies 1 to `plies` afresh, and calls `on_term` with each term.
///
/// Unless it is stopped, its terms and games do not depend on the number of threads.
///
/// # Panics
///
/// If `plies` exceeds [`MAX_PLIES`].
pub(crate) fn search(
    start: BackRank,
    plies: usize,
    options: &SearchOptions,
    on_term: &(dyn Fn(&Term) + Sync),
) -> SearchOutcome {
    assert!(plies <= MAX_PLIES, "the caller refuses longer games");
    let effort = Effort::new(options.threads, options.deadline).until(&options.cancel);
    let method = match options.counting_only {
        true => Method::Counting,
        false => Method::Sieve,
    };
    let terms = Climb::new(Race::white(start), method, &effort).take(plies);
    SearchOutcome {
        terms: terms.inspect(on_term).collect(),
        moves_made: effort.moves_made(),
        stopped: effort.was_stopped(),
    }
}

/// Yields the terms of a race from ply 1 on, and searches for each when it is asked for.
pub(super) struct Climb<'a> {
    race: Race,
    method: Method,
    effort: &'a Effort,
    /// The terms found so far.
    terms: Vec<Term>,
}

impl Iterator for Climb<'_> {
    type Item = Term;

    fn next(&mut self) -> Option<Term> {
        let mut term = self.first_estimate();
        // A term's bounds hold at every stage, so it is kept even if its search was stopped.
        let (Ok(()) | Err(Stopped)) = self.narrow(&mut term);
        self.terms.push(term.clone());
        Some(term)
    }
}

impl<'a> Climb<'a> {
    pub fn new(race: Race, method: Method, effort: &'a Effort) -> Self {
        Self {
            race,
            method,
            effort,
            terms: Vec::new(),
        }
    }

    /// The next term as far as it is known without a search.
    fn first_estimate(&self) -> Term {
        let plies = self.terms.len() + 1;
        let mut bound = bounds::without_search(self.race, plies);
        if let Some(before) = self.terms.last()
            && self.race.helper_plays(plies)
            && before.upper < bound.upper
        {
            bound = before.bound();
        }
        let earlier = self.terms.iter().rev().map(|term| &term.game);
        let game = (earlier.chain([&self.race.unplayed()]))
            .find_map(|game| self.race.prolonged(game, plies))
            .expect("every start has games of every accepted length");
        Term::new(self.race, game, bound)
    }

    fn narrow(&self, term: &mut Term) -> Result<(), Stopped> {
        let (race, plies) = (self.race, term.plies);
        for target in (term.value + 1..=term.upper).rev() {
            let mut game = self.with_new_ending(plies, target)?;
            if game.is_none() && race.own_plies(plies) > EXHAUSTIVE_PLIES {
                game = planning::find_game(race, plies, target, self.effort)?;
            } else if game.is_none() {
                let prover = Prover::new(self.method, target, self.effort);
                match prover.reach(&race.board(), plies)? {
                    Some(line) => game = race.continued(race.unplayed(), &line),
                    None => (term.upper, term.proof) = (target - 1, Proof::Search),
                }
            }
            if let Some(game) = game {
                *term = Term::new(self.race, game, term.bound());
                break;
            }
        }
        Ok(())
    }

    /// Takes back a few moves of the previous game and looks for a better way on.
    fn with_new_ending(&self, plies: usize, target: i32) -> Result<Option<Game>, Stopped> {
        let Some(previous) = self.terms.last() else {
            return Ok(None);
        };
        self.effort
            .first_find(LONGEST_ENDING.min(plies), |index, _| {
                let length = index + 1;
                let opening = previous.game.opening(plies - length);
                let prover = Prover::new(self.method, target, self.effort);
                let board = self.race.view(opening.final_board());
                let ending = prover.attempt(&board, length, ENDING_BUDGET);
                Ok(ending.and_then(|ending| self.race.continued(opening, &ending)))
            })
    }
}

#[cfg(test)]
mod tests;
