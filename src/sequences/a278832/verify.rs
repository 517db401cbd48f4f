//! Checks stored terms: their games always, and their exhaustive proofs on request.

use std::ops::Add;

use cozy_chess::Move;
use cozy_chess::util::display_san_move;

use super::effort::{Effort, Stopped};
use super::exhaustive::{Method, Prover};
use super::records::Fault;
use super::{Proof, Race, RecordError, RecordFile, Series, Term, bounds};
use crate::chess::starts::BackRank;

/// How much of the evidence to check.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rigour {
    /// Replays the games and rederives the bounds that need no search.
    Quick,
    /// Also reruns every exhaustive search, each on this many threads.
    Full { threads: usize },
}

/// What has been checked.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Checked {
    pub games: usize,
    /// Terms whose game reaches their bound.
    pub exact: usize,
    /// Terms whose bound rests on an exhaustive search.
    pub by_search: usize,
}

impl Add for Checked {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            exact: self.exact + other.exact,
            by_search: self.by_search + other.by_search,
        }
    }
}

/// Checks every record of `start` in `file`.
pub(crate) fn verify(
    file: &RecordFile,
    start: BackRank,
    rigour: Rigour,
) -> Result<Checked, RecordError> {
    let terms = file.terms(start)?;
    for term in &terms {
        check_quickly(term).map_err(|fault| file.error(start, term.plies, fault))?;
    }
    if let Rigour::Full { threads } = rigour {
        let methods: &[Method] = match file.series() {
            Series::Ordinary | Series::Black => &[Method::Sieve, Method::CountingReversed],
            Series::AllStarts => &[Method::Sieve],
        };
        let effort = Effort::new(threads, None);
        for &method in methods {
            let beaten = first_beaten(&terms, method, &effort).expect("nothing stops this effort");
            if let Some((plies, fault)) = beaten {
                return Err(file.error(start, plies, fault));
            }
        }
    }
    Ok(Checked {
        games: terms.len(),
        exact: terms.iter().filter(|term| term.is_exact()).count(),
        by_search: terms.iter().filter(|t| t.proof == Proof::Search).count(),
    })
}

fn check_quickly(term: &Term) -> Result<(), Fault> {
    let derived = bounds::without_search(term.race(), term.plies);
    let agrees = match term.proof {
        Proof::Search => term.upper < derived.upper,
        _ => term.bound() == derived,
    };
    if !agrees {
        return Err(Fault::Bound {
            claimed: term.upper,
            by: term.proof,
            upper: derived.upper,
            proof: derived.proof,
        });
    }
    let is_alive = term.race().stays_alive(&term.game);
    is_alive.then_some(()).ok_or(Fault::Dead)
}

/// The first ply whose bound by search does not hold.
fn first_beaten(
    terms: &[Term],
    method: Method,
    effort: &Effort,
) -> Result<Option<(usize, Fault)>, Stopped> {
    for term in terms.iter().filter(|term| term.proof == Proof::Search) {
        let race = term.race();
        // The helper's move never adds to the lead, and the ply before has been checked.
        let before = terms[..term.plies - 1].last();
        if race.helper_plays(term.plies) && before.is_some_and(|t| t.upper <= term.upper) {
            continue;
        }
        let prover = Prover::new(method, effort);
        if let Some(line) = prover.reach(&race.board(), term.plies, term.upper + 1)? {
            let (upper, game) = (term.upper, spell(race, &line));
            return Ok(Some((term.plies, Fault::Beaten { upper, game })));
        }
    }
    Ok(None)
}

fn spell(race: Race, line: &[Move]) -> String {
    let mut board = race.start.board();
    let names = line.iter().map(|&mv| {
        let mv = race.real(mv);
        let name = display_san_move(&board, mv).to_string();
        board.play(mv);
        name
    });
    names.collect::<Vec<_>>().join(" ")
}
