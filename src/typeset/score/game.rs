//! What a template is told of one game.

use serde::Serialize;

use super::passages::{self, Passage};
use super::style::Style;
use crate::base::error::{Error, Result};
use crate::chess::starts::BackRank;
use crate::pgn::{Kept, Record};
use crate::settings::Diagrams;

/// TeX's tables of names have room for little more, and such a book has thousands of pages.
const MOST_GAMES: usize = 20_000;
/// In centimetres. A sheet of several games that would be taller is better read as pages.
const TALLEST_SHEET: usize = 60;
/// What TeX and the programs that make pictures can still hold as one.
const TALLEST_PICTURE: usize = 250;

/// What a template is told of a game. All that comes from the PGN is LaTeX, or empty if unknown.
#[derive(Debug, Serialize)]
pub(crate) struct Score {
    pub(super) white: String,
    pub(super) black: String,
    white_elo: String,
    black_elo: String,
    /// The event, its site, the round and the date.
    occasion: Vec<String>,
    annotator: String,
    result: &'static str,
    /// False for a forfeit or a bye.
    played: bool,
    starts: Vec<Numbered>,
    passages: Vec<Passage>,
}

#[derive(Debug, Serialize)]
pub(super) struct Numbered {
    sp: u16,
    lex: u16,
    back_rank: String,
}

/// Refuses to go on once `count` games are too many to typeset.
pub(crate) fn check_number_of_games(count: usize) -> Result<()> {
    if count <= MOST_GAMES {
        return Ok(());
    }
    Err(Error::new(format!(
        "there are more games than the {MOST_GAMES} that can be typeset at once"
    ))
    .hint("select fewer, as with `tabiya games FILE --rows 1-2000 -o part.pgn`"))
}

/// The start; or White's and Black's, if they differ; or none, as for a game that was not played.
pub(super) fn starts(game: &Record) -> Vec<BackRank> {
    let sides = game.start().sides().filter(|_| game.played());
    let mut starts = Vec::from_iter(sides.into_iter().flat_map(<[_; 2]>::from));
    starts.dedup();
    starts
}

pub(super) fn numbered(starts: &[BackRank]) -> Vec<Numbered> {
    let numbered = |start: &BackRank| Numbered {
        sp: start.sp().get(),
        lex: start.lex().get(),
        back_rank: start.to_string(),
    };
    starts.iter().map(numbered).collect()
}

pub(crate) fn scores(games: &[Kept], style: &Style) -> Vec<Score> {
    games.iter().map(|game| score(game, style)).collect()
}

/// Whether these are too tall for one sheet. A format that `may_have_pages` breaks them sooner.
pub(crate) fn has_pages(scores: &[Score], may_have_pages: bool) -> bool {
    let heights = scores.iter().map(|score| passages::height(&score.passages));
    let tallest = match may_have_pages && scores.len() > 1 {
        true => TALLEST_SHEET,
        false => TALLEST_PICTURE,
    };
    heights.sum::<usize>() > tallest
}

/// A note for each move of `diagrams` that no game has.
pub(crate) fn unreached(games: &[Kept], diagrams: &Diagrams) -> Vec<String> {
    let (mut moves, mut games) = (diagrams.moves.clone(), games.iter());
    while let Some(game) = games.next().filter(|_| !moves.is_empty()) {
        let plies = game.tree().line.plies;
        moves.retain(|&wanted| plies.iter().all(|ply| (ply.number, ply.color) != wanted));
    }
    let note =
        |(number, color)| format!("no game has the move {number}{color}, so it gets no diagram");
    moves.into_iter().map(note).collect()
}

pub(super) fn score(kept: &Kept, style: &Style) -> Score {
    let (game, words) = (&kept.tree(), style.words);
    let latex = |text: &str| style.escape(text);
    let tag = |name| game.tag(name).filter(|&value| value != "-");
    let rating = |name| tag(name).filter(|&elo| elo != "0").map(latex);
    let round = tag("Round").map(|round| format!("{}\u{a0}{round}", words.get("round")));
    // Online games give their address as the site.
    let site = tag("Site").filter(|site| !site.contains("://"));
    let date = tag("Date")
        .or(tag("UTCDate"))
        .map(|date| words.date(date).replace(' ', "\u{a0}"));
    let occasion = [tag("Event"), site, round.as_deref(), date.as_deref()];
    let occasion = occasion
        .into_iter()
        .flatten()
        .filter(|part| !part.is_empty());
    Score {
        white: latex(tag("White").unwrap_or(words.get("white"))),
        black: latex(tag("Black").unwrap_or(words.get("black"))),
        white_elo: rating("WhiteElo").unwrap_or_default(),
        black_elo: rating("BlackElo").unwrap_or_default(),
        occasion: occasion.map(latex).collect(),
        annotator: tag("Annotator").map(latex).unwrap_or_default(),
        result: passages::result(game.outcome).unwrap_or_default(),
        played: game.played,
        starts: numbered(&starts(&kept.record())),
        passages: passages::of(game, style),
    }
}
