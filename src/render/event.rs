//! The variables that describe an event.

use serde_json::{Value, json};

use super::Renderer;
use crate::base::error::{Error, Result};
use crate::chess::draw::Round;
use crate::chess::starts::BackRank;
use crate::pgn::{Problem, Tally};

/// The rounds, without anything from which the seed could be worked out.
pub(super) fn draw(renderer: &Renderer) -> Result<Value> {
    let row = |Round { number, start, .. }| {
        json!({
            "round": number,
            "sp": start.sp().get(),
            "lex": start.lex().get(),
            "back_rank": start.to_string(),
        })
    };
    Ok(renderer.config().draw()?.into_iter().map(row).collect())
}

/// How the games of the setting `pgn` ended, for each start that occurs.
pub(super) fn results(renderer: &Renderer) -> Result<Value> {
    let mut problems: Vec<Problem> = Vec::new();
    let (results, _) = renderer.games().results(&mut problems)?;
    for problem in problems {
        renderer.warnings.warn(Error::new(problem));
    }
    let row = |(start, tally): (BackRank, Tally)| {
        json!({
            "back_rank": start.to_string(),
            "games": tally.games,
            "white_wins": tally.white_wins,
            "draws": tally.draws,
            "black_wins": tally.black_wins,
            "score": tally.score().map(|tenths| format!("{}.{}", tenths / 10, tenths % 10)),
        })
    };
    Ok(results.by_sp().into_iter().map(row).collect())
}
