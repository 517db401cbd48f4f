//! The computed variables of the templates.

mod a278832;
mod example;
mod positions;
mod shortest;

use serde_json::{Value, json};

use crate::chess::draw::Round;
use crate::chess::starts::Statistics;
use crate::pgn::{Played, Popular};
use crate::sequences::a380577::{self, ARMY, Composition};
use crate::sequences::value;
pub(crate) use a278832::a278832;
pub(crate) use example::{derivation, example};
pub(crate) use positions::positions;
pub(crate) use shortest::{armies, mates};

/// The rounds of a draw, without anything from which the seed could be worked out.
pub(crate) fn draw(rounds: Vec<Round>) -> Value {
    let row = |round: Round| {
        json!({
            "round": round.number,
            "date": round.date,
            "sp": round.start.sp().get(),
            "lex": round.start.lex().get(),
            "back_rank": round.start.to_string(),
        })
    };
    rounds.into_iter().map(row).collect()
}

pub(crate) fn results(results: &[Played]) -> Value {
    results.iter().map(result).collect()
}

pub(crate) fn result(played: &Played) -> Value {
    let tally = played.tally;
    json!({
        "back_rank": played.start.to_string(),
        "games": tally.games,
        "white_wins": tally.white_wins,
        "draws": tally.draws,
        "black_wins": tally.black_wins,
        "score": tally.per_cent("."),
        "openings": openings(played),
    })
}

/// Fewer games do not show what is popular.
const FEWEST_FOR_OPENINGS: usize = 5;

/// The most played first moves, each with its `replies`.
pub(super) fn openings(played: &Played) -> Vec<Value> {
    if played.tally.games < FEWEST_FOR_OPENINGS {
        return Vec::new();
    }
    let counted = |mv: &Popular| json!({ "san": mv.san, "games": mv.tally.games, "score": mv.tally.per_cent(".") });
    let with_replies = |first: &Popular| {
        let mut opening = counted(first);
        opening["replies"] = first.replies.iter().map(counted).collect();
        opening
    };
    Popular::of(played).iter().map(with_replies).collect()
}

pub(crate) fn statistics() -> Value {
    let statistics = Statistics::get();
    let mut variable = json!(statistics);
    for piece in &statistics.piece_files {
        let files = piece.files.iter();
        variable["on_file"][piece.piece] = files.map(|it| (it.value, it.positions)).collect();
    }
    variable
}

pub(crate) fn piece_values() -> Value {
    let name = |piece| format!("{piece:?}").to_lowercase();
    ARMY.iter()
        .map(|&(piece, _)| (name(piece), value(piece)))
        .collect()
}

pub(crate) fn a380577() -> Value {
    let terms = a380577::terms();
    let (worths, unrestricted) = (0..terms.len(), a380577::unrestricted_terms(terms.len()));
    json!({
        "total": a380577::compositions().len(),
        "initial": Composition::initial().worth(),
        "greatest": worths.clone().last(),
        "peak": worths.clone().max_by_key(|&n| terms[n]),
        "first_limited": worths.clone().find(|&n| terms[n] < unrestricted[n]),
        "gaps": Vec::from_iter(worths.filter(|&n| terms[n] == 0)),
        "unrestricted": unrestricted,
        "terms": terms,
    })
}
