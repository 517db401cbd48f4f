//! Settles the terms of one start, a ply at a time, each building on the games before it.

use std::time::Instant;

use super::exhaustive::{Method, Prover};
use super::term::{Proof, Term};
use super::{Game, MAX_PLIES, MAXIMUM, Race, bounds, planning};
use crate::base::cancel::Cancel;
use crate::chess::starts::BackRank;
use crate::sequences::search::{Effort, Stopped};

/// Up to so many plies from the leader's first move, every term is settled, if need be by trying all games.
const EXHAUSTIVE_PLIES: usize = 24;

/// A new ending for an earlier game may be this long, and may cost this many moves to find.
const LONGEST_ENDING: usize = 10;
const ENDING_BUDGET: u64 = 10_000;

/// How to run a [`search`].
#[derive(Debug, Clone)]
pub(crate) struct SearchOptions {
    pub threads: usize,
    pub deadline: Option<Instant>,
    pub cancel: Cancel,
    /// Prunes by the counting bound alone, as a yardstick.
    pub counting_only: bool,
}

/// What a [`search`] found.
#[derive(Debug, Clone)]
pub(crate) struct SearchOutcome {
    /// One for each ply from 1. Those that were not settled are true intervals.
    pub terms: Vec<Term>,
    /// The moves played on a board in search of games and proofs.
    pub moves_made: u64,
    /// Whether the deadline or an interrupt cut the work short.
    pub stopped: bool,
}

/// Computes plies 1 to `plies` afresh, and tells `on_term` of each.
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
    climb(Race::white(start), options, on_term, |terms| {
        terms.len() == plies
    })
}

/// Like [`search`], for either side, and up to the first [summit](is_summit).
pub(super) fn search_to_maximum(
    race: Race,
    options: &SearchOptions,
    on_term: &(dyn Fn(&Term) + Sync),
) -> SearchOutcome {
    climb(race, options, on_term, |terms| {
        terms.len() == MAX_PLIES || terms.last().is_some_and(is_summit)
    })
}

/// Whether the leader holds the greatest possible lead after the helper's move.
pub(super) fn is_summit(term: &Term) -> bool {
    term.race().helper_plays(term.plies) && term.value == MAXIMUM
}

fn climb(
    race: Race,
    options: &SearchOptions,
    on_term: &dyn Fn(&Term),
    is_complete: impl Fn(&[Term]) -> bool,
) -> SearchOutcome {
    let effort = Effort::new(options.threads, options.deadline).until(&options.cancel);
    let mut climb = Climb {
        race,
        method: match options.counting_only {
            true => Method::Counting,
            false => Method::Sieve,
        },
        effort: &effort,
        terms: Vec::new(),
    };
    while !is_complete(&climb.terms) {
        let mut term = climb.first_estimate();
        // A term is a true interval at every stage, so one that was stopped is kept as it is.
        let (Ok(()) | Err(Stopped)) = climb.narrow(&mut term);
        on_term(&term);
        climb.terms.push(term);
    }
    SearchOutcome {
        terms: climb.terms,
        moves_made: effort.moves_made(),
        stopped: effort.was_stopped(),
    }
}

struct Climb<'a> {
    race: Race,
    method: Method,
    effort: &'a Effort,
    /// The plies before the one in hand.
    terms: Vec<Term>,
}

impl Climb<'_> {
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
