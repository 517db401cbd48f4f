//! Checks stored terms: their games always, and their exhaustive proofs on request.

use super::exhaustive::{Method, Prover};
use super::{Proof, Term, bounds};
use crate::sequences::records::{Blame, Checked, Fault, Rigour};
use crate::sequences::search::{Effort, stays_alive};

/// Checks the terms of one start, which have been replayed.
pub(super) fn verify(terms: &[Term], rigour: Rigour, twice: bool) -> Result<Checked, Blame> {
    let mut checked = Checked::default();
    for (index, term) in terms.iter().enumerate() {
        check_quickly(term).map_err(|fault| (index, fault))?;
        checked += Checked::one(term.is_exact(), term.proof == Proof::Search);
    }
    if let Rigour::Full { threads } = rigour {
        let effort = Effort::new(threads, None);
        prove_again(terms, Method::Sieve, &effort)?;
        if twice {
            prove_again(terms, Method::CountingReversed, &effort)?;
        }
    }
    Ok(checked)
}

fn check_quickly(term: &Term) -> Result<(), Fault> {
    let derived = bounds::without_search(term.race(), term.plies);
    let agrees = match term.proof {
        Proof::Search => term.upper < derived.upper,
        _ => term.bound() == derived,
    };
    if !agrees {
        return Err(Fault::Untrue(format!(
            "it claims the bound {} by {}, but {} gives {}",
            term.upper, term.proof, derived.proof, derived.upper
        )));
    }
    stays_alive(&term.game).then_some(()).ok_or(Fault::Dead)
}

/// Repeats the searches behind the upper bounds, and fails at the first bound that a game beats.
fn prove_again(terms: &[Term], method: Method, effort: &Effort) -> Result<(), Blame> {
    for term in terms.iter().filter(|term| term.proof == Proof::Search) {
        let race = term.race();
        // The helper's move never adds to the lead, and the ply before has been checked.
        let before = terms[..term.plies - 1].last();
        if race.helper_plays(term.plies) && before.is_some_and(|t| t.upper <= term.upper) {
            continue;
        }
        let better = Prover::new(method, term.upper + 1, effort).reach(&race.board(), term.plies);
        if let Some(line) = better.expect("nothing stops this effort") {
            let line = Vec::from_iter(line.into_iter().map(|mv| race.real(mv)));
            let bound = format!("upper bound {}", term.upper);
            return Err((term.plies - 1, Fault::beaten(bound, race.start, &line)));
        }
    }
    Ok(())
}
