//! What a template is told of one game.

use cozy_chess::Color;
use serde::Serialize;

use super::notation;
use super::occasion::{Said, is_address};
use super::passages::{self, Passage};
use super::style::Style;
use crate::base::error::{Error, Result};
use crate::chess::starts::BackRank;
use crate::pgn::{Kept, MoveLine, Note, Occasion};
use crate::settings::{Annotations, Diagrams};

/// TeX's tables of names have room for little more, and such a book has thousands of pages.
const MOST_GAMES: usize = 20_000;
/// The height in centimetres above which several games are set on pages instead of one sheet.
const TALLEST_SHEET: usize = 60;
/// The height in centimetres of the tallest single picture that TeX and the converters can handle.
const TALLEST_PICTURE: usize = 250;

/// What a template is told of a game. All that comes from the PGN is LaTeX, or empty if unknown.
#[derive(Debug, Serialize)]
pub(crate) struct Score {
    /// Its chapter or event, if it has no players.
    title: String,
    /// Its chapter, if it has players.
    chapter: String,
    white: String,
    black: String,
    white_title: String,
    black_title: String,
    white_elo: String,
    black_elo: String,
    white_team: String,
    black_team: String,
    /// The event, its site, the round and the date.
    occasion: Vec<String>,
    annotator: String,
    result: &'static str,
    /// False for a forfeit or a bye.
    played: bool,
    starts: Vec<Numbered>,
    /// Its first position, who is to move there, and whether that is seen from Black's side.
    fen: String,
    to_move: &'static str,
    inverse: bool,
    /// The comment before its first move.
    introduction: String,
    passages: Vec<Passage>,
    /// The index of the passage with that move.
    first_move: usize,
}

#[derive(Debug, Clone, Serialize)]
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

pub(super) fn numbered(starts: &[BackRank]) -> Vec<Numbered> {
    let numbered = |start: &BackRank| Numbered {
        sp: start.sp().get(),
        lex: start.lex().get(),
        back_rank: start.to_string(),
    };
    starts.iter().map(numbered).collect()
}

pub(crate) fn scores(games: &[Kept], style: &Style) -> Vec<Score> {
    let score = |game: &Kept| score(game, &game.record().occasion(), &Said::default(), style);
    games.iter().map(score).collect()
}

/// Whether the scores are too tall for one sheet. The limit is lower if the format `may_have_pages`.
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

pub(super) fn score(kept: &Kept, occasion: &Occasion, said: &Said, style: &Style) -> Score {
    let (record, mut game, words) = (kept.record(), kept.tree(), style.words);
    let annotations = style.detail.annotations;
    prune(&mut game.line, annotations);
    let latex = |text: Option<String>| style.escape(&text.unwrap_or_default());
    let has_players = record.has_players();
    let name = |tag: &str, word: &str| match has_players {
        true => style.escape(record.known(tag).as_deref().unwrap_or("?")),
        false => style.escape(words.get(word)),
    };
    let chapter = occasion.chapter.as_deref();
    let (title, chapter) = match has_players {
        true => ("", chapter.unwrap_or_default()),
        false => (chapter.unwrap_or(words.text("headings", "game")), ""),
    };
    let annotator = record
        .known("Annotator")
        .filter(|_| annotations != Annotations::None);
    let [white_team, black_team] = record.teams().map(|it| latex(it.map(|it| it.name)));
    let (passages, first_move) = passages::of(&record, &game, style);
    Score {
        white_team,
        black_team,
        fen: game.position.fen(),
        to_move: match game.position.board().side_to_move() {
            Color::White => "white",
            Color::Black => "black",
        },
        inverse: passages::is_seen_by_black(&record),
        introduction: passages::text(&passages[..first_move]),
        passages,
        first_move,
        title: style.escape(title),
        chapter: style.escape(chapter),
        white: name("White", "white"),
        black: name("Black", "black"),
        white_title: latex(record.known("WhiteTitle")),
        black_title: latex(record.known("BlackTitle")),
        white_elo: latex(record.rating("WhiteElo")),
        black_elo: latex(record.rating("BlackElo")),
        occasion: said.lacks(occasion, style),
        annotator: latex(annotator.as_deref().map(without_addresses)),
        result: notation::result(record.outcome()).unwrap_or_default(),
        played: record.played(),
        starts: numbered(&record.starts()),
    }
}

fn without_addresses(annotator: &str) -> String {
    let words = annotator
        .split_whitespace()
        .filter(|word| !is_address(word));
    Vec::from_iter(words)
        .join(" ")
        .trim_matches([',', ' '])
        .into()
}

fn prune(line: &mut MoveLine, annotations: Annotations) {
    if annotations == Annotations::None {
        line.comments.clear();
    }
    for ply in &mut line.plies {
        match annotations {
            Annotations::All => {}
            Annotations::Comments => ply.notes.retain(|note| matches!(note, Note::Comment(_))),
            Annotations::None => (ply.notes, ply.glyphs) = Default::default(),
        }
    }
}
