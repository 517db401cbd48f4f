//! What the booklet says of A278832.

use std::sync::LazyLock;

use cozy_chess::{Color, Piece};
use serde_json::{Value, json};

use crate::base::error::Result;
use crate::chess::game::QUIET_PLIES;
use crate::chess::starts::BackRank;
use crate::pgn::write::movetext;
use crate::sequences::a278832::{self, EndPositions, Proof, Records, Run, Spread, Term};
use crate::tables::Cell;
use crate::tables::sources::a278832::PUBLISHED_PLIES;

/// Papers and documents both ask for it, and it replays many games.
pub(crate) fn a278832() -> Result<Value> {
    static SUMMARY: LazyLock<Result<Value>> = LazyLock::new(summary);
    SUMMARY.clone()
}

fn summary() -> Result<Value> {
    let records = Records::embedded()?;
    let (terms, spreads) = (records.ordinary()?, Spread::all()?);
    let searched = terms.iter().filter(|term| term.proof == Proof::Search);
    let is_counted = |term: &&Term| term.value == term.counting_bound();
    let falling = Vec::from_iter(spreads.iter().filter(|ply| ply.falls > 0));
    let (runs, starts) = (records.whole()?.runs(), BackRank::by_sp().len());
    Ok(json!({
        "maximum": a278832::MAXIMUM,
        "period": QUIET_PLIES,
        "stages": a278832::stages(),
        "long_games": records.long()?.games().count(),
        "terms": terms.iter().map(term).collect::<Vec<_>>(),
        "starts": spreads,
        "published": PUBLISHED_PLIES,
        "counted": terms.iter().filter(is_counted).count(),
        "searched": Vec::from_iter(searched.map(|term| term.plies)),
        "landmarks": landmarks(&terms),
        "falls": falls(&runs),
        "phases": phases(terms.len(), &runs),
        "ticks": {
            "leads": Vec::from_iter((0..a278832::MAXIMUM).step_by(25)),
            "starts": Vec::from_iter((0..=starts).step_by(starts / 4)),
        },
        "early_falls": {
            "plies": Vec::from_iter(falling.iter().map(|ply| ply.n)),
            "starts": Vec::from_iter(falling.iter().map(|ply| ply.falls)),
        },
        "black": black(&records.black()?, &terms),
    }))
}

/// The climb, the plateau and the descent, each with the plies that its axis names.
fn phases(climb: usize, runs: &[Run]) -> [Value; 3] {
    let ends = Vec::from_iter(a278832::stages().iter().map(|stage| stage.last));
    let (plateau, middle, end) = (ends[0], ends[(ends.len() - 1) / 2], ends[ends.len() - 1]);
    let phases = [
        (0, climb, vec![1, climb / 2, climb]),
        (climb, plateau, vec![plateau / 2000 * 1000]),
        (plateau, end, vec![plateau, middle, end]),
    ];
    phases.map(|(after, last, ticks)| {
        let within = runs.iter().filter(|run| run.last > after && run.first <= last);
        let runs = within.map(|run| {
            let before = (run.first - 1).max(after);
            let plies = run.last.min(last) - before;
            json!({ "before": before - after, "plies": plies, "value": run.value, "upper": run.upper })
        });
        json!({ "after": after, "plies": last - after, "ticks": ticks, "runs": Value::from_iter(runs) })
    })
}

/// The terms that the text dwells on.
fn landmarks(terms: &[Term]) -> Value {
    let first = |is_meant: &dyn Fn(&Term) -> bool| terms.iter().find(|it| is_meant(it)).map(term);
    let black_men = |term: &Term| term.game.final_board().colors(Color::Black).len();
    let is_searched = |term: &&Term| term.proof == Proof::Search && term.plies % 2 == 1;
    let surveyed = terms.iter().filter(|it| it.proof == Proof::EndPositions);
    json!({
        "last_searched": terms.iter().rfind(is_searched).map(term),
        "bare_king": first(&|term| black_men(term) == 1),
        "first_fall": first(&|term| term.plies > 1 && term.upper < terms[term.plies - 2].value),
        "parity": first(&|term| term.proof == Proof::Parity),
        "summit": first(&|term| term.value == a278832::MAXIMUM),
        "surveyed": Vec::from_iter(surveyed.map(term)),
    })
}

/// The even plies whose term is less than the one before: in the climb, and in the descent.
fn falls(runs: &[Run]) -> Value {
    let pairs = runs.iter().zip(&runs[1..]);
    let falls = pairs.filter(|(before, run)| run.first % 2 == 0 && run.upper < before.value);
    let fall = |(before, run): (&Run, &Run)| {
        let (n, value) = (run.first, run.value);
        json!({ "n": n, "value": value, "before": before.value })
    };
    let (late, early): (Vec<_>, Vec<_>) = falls.partition(|(_, run)| run.proof == Proof::Clock);
    json!({
        "early": Value::from_iter(early.into_iter().map(fall)),
        "late": Value::from_iter(late.into_iter().map(fall)),
    })
}

/// The last ply at which Black's lead is not White's of the ply before, and the last that is known.
fn black(black: &[Term], white: &[Term]) -> Value {
    let pairs = black.iter().skip(1).zip(white);
    let own = pairs.filter(|(black, white)| black.value != white.value);
    json!({ "last_own": own.map(|(black, _)| black.plies).max(), "last": black.len() })
}

fn term(term: &Term) -> Value {
    let board = term.game.final_board();
    json!({
        "n": term.plies,
        "value": Cell::term(term),
        "lower": term.value,
        "upper": term.upper,
        "proof": term.proof.to_string(),
        "counting_bound": a278832::counting_bound(term.plies),
        "published": term.plies <= PUBLISHED_PLIES,
        "game": movetext(&term.game),
        "fen": board.to_string(),
        "black_men": board.colors(Color::Black).len(),
        "end_positions": end_positions(term),
        "queens": board.colored_pieces(Color::White, Piece::Queen).len(),
    })
}

/// The survey behind a bound by end positions.
fn end_positions(term: &Term) -> Option<Value> {
    let plies = (term.proof == Proof::EndPositions).then_some(term.plies)?;
    let survey = EndPositions::after(term.game.start(), plies)?;
    Some(
        json!({ "count": survey.count, "fewest_attackers": survey.fewest_attackers, "example": survey.example }),
    )
}
