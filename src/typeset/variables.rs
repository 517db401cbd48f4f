//! The computed variables of the templates.

use std::sync::LazyLock;

use cozy_chess::{Color, Piece};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::position;
use crate::base::error::Result;
use crate::chess::draw::Round;
use crate::chess::game::QUIET_PLIES;
use crate::chess::starts::{BackRank, Derivation};
use crate::pgn::Tally;
use crate::pgn::write::movetext;
use crate::sequences::a278832::{self, EndPositions, Proof, Records, Spread, Term};
use crate::sequences::a380577::{self, ARMY, Composition};
use crate::sequences::value;
use crate::settings::{Config, Order};
use crate::tables::Cell;
use crate::tables::sources::a278832::PUBLISHED_PLIES;

/// The start that illustrates the derivation: its four choices all differ, and none is the first.
const EXAMPLE: &str = "sp:269";

/// Without anything from which the seed could be worked out.
pub(crate) fn draw(rounds: Vec<Round>) -> Value {
    let row = |Round { number, start, .. }| {
        json!({
            "round": number,
            "sp": start.sp().get(),
            "lex": start.lex().get(),
            "back_rank": start.to_string(),
        })
    };
    rounds.into_iter().map(row).collect()
}

pub(crate) fn results(results: &[(BackRank, Tally)]) -> Value {
    let rows = results.iter().map(|(start, tally)| {
        json!({
            "back_rank": start.to_string(),
            "games": tally.games,
            "white_wins": tally.white_wins,
            "draws": tally.draws,
            "black_wins": tally.black_wins,
            "score": tally.per_cent("."),
        })
    });
    rows.collect()
}

pub(crate) fn derivation() -> Value {
    let mut derivation = json!(Derivation::new());
    derivation["example"] = EXAMPLE.into();
    derivation
}

pub(crate) fn positions(config: &Config) -> Value {
    let mut starts = config.positions.clone();
    if config.order == Order::Sp {
        starts.sort_by_cached_key(|start| start.sp());
    }
    let entry = |start: BackRank| {
        let mut columns = position::columns(start);
        columns.insert("highlight".into(), config.highlight.contains(&start).into());
        Value::from(columns)
    };
    starts.into_par_iter().map(entry).collect::<Vec<_>>().into()
}

pub(crate) fn piece_values() -> Value {
    let name = |piece| format!("{piece:?}").to_lowercase();
    ARMY.iter()
        .map(|&(piece, _)| (name(piece), value(piece)))
        .collect()
}

pub(crate) fn a380577() -> Value {
    let terms = a380577::terms();
    json!({
        "total": a380577::compositions().len(),
        "initial": Composition::initial().worth(),
        "peak": (0..terms.len()).max_by_key(|&n| terms[n]),
        "unrestricted": a380577::unrestricted_terms(terms.len()),
        "terms": terms,
    })
}

/// Papers and documents both ask for it, and it replays many games.
pub(crate) fn a278832() -> Result<Value> {
    static SUMMARY: LazyLock<Result<Value>> = LazyLock::new(a278832_summary);
    SUMMARY.clone()
}

fn a278832_summary() -> Result<Value> {
    let records = Records::embedded()?;
    let terms = records.ordinary()?;
    Ok(json!({
        "maximum": a278832::MAXIMUM,
        "period": QUIET_PLIES,
        "stages": a278832::stages(),
        "long_games": records.long()?.games().count(),
        "terms": terms.iter().map(term).collect::<Vec<_>>(),
        "starts": Spread::all()?,
    }))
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
