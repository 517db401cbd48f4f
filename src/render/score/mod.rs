//! Games set as text: the layout `score`, and the book.

mod book;
mod comment;
mod passages;

pub(super) use book::book;

use serde::Serialize;

use super::Renderer;
use crate::base::error::{Error, Result};
use crate::chess::starts::BackRank;
use crate::pgn::{Kept, Record};
use crate::settings::{Diagrams, ENGLISH};
use passages::{Passage, Style};

/// TeX's tables of names have room for little more, and such a book has thousands of pages.
const MOST_GAMES: usize = 20_000;
/// In centimetres. A sheet of several games that would be taller is better read as pages.
const TALLEST_SHEET: usize = 60;
/// What TeX and the programs that make pictures can still hold as one.
const TALLEST_PICTURE: usize = 250;

/// What a template is told of a game. All that comes from the PGN is LaTeX, or empty if unknown.
#[derive(Debug, Serialize)]
struct Score {
    white: String,
    black: String,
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
struct Numbered {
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
fn starts(game: &Record) -> Vec<BackRank> {
    let sides = game.start().sides().filter(|_| game.played());
    let mut starts = Vec::from_iter(sides.into_iter().flat_map(<[_; 2]>::from));
    starts.dedup();
    starts
}

fn numbered(starts: &[BackRank]) -> Vec<Numbered> {
    let numbered = |start: &BackRank| Numbered {
        sp: start.sp().get(),
        lex: start.lex().get(),
        back_rank: start.to_string(),
    };
    starts.iter().map(numbered).collect()
}

fn with_curly_quotes(text: &str) -> String {
    let before = std::iter::once(' ').chain(text.chars());
    let curly = |(c, before): (char, char)| match (c, " ([".contains(before)) {
        ('\'', true) => '‘',
        ('\'', false) => '’',
        ('"', true) => '“',
        ('"', false) => '”',
        _ => c,
    };
    text.chars().zip(before).map(curly).collect()
}

impl Renderer {
    /// The games as a fragment for a paper, or as a document of their own, which `may_have_pages`.
    pub fn scores(
        &self,
        games: &[Kept],
        diagrams: &Diagrams,
        command: &str,
        standalone: bool,
        may_have_pages: bool,
    ) -> Result<String> {
        self.note_unreached(games, diagrams);
        let scores = games.iter().map(|game| self.score(game, diagrams));
        let scores = scores.collect::<Result<Vec<_>>>()?;
        let height: usize = scores
            .iter()
            .map(|score| passages::height(&score.passages))
            .sum();
        let tallest = if may_have_pages && games.len() > 1 {
            TALLEST_SHEET
        } else {
            TALLEST_PICTURE
        };
        let mut context = tera::Context::new();
        context.insert("games", &scores);
        context.insert("command", command);
        context.insert("standalone", &standalone);
        context.insert("has_pages", &(height > tallest));
        self.render_with("scores/fragment.tex.tera", &context)
    }

    fn note_unreached(&self, games: &[Kept], diagrams: &Diagrams) {
        for &(number, color) in &diagrams.moves {
            let has_move = |game: &Kept| {
                game.tree()
                    .line
                    .plies
                    .iter()
                    .any(|ply| (ply.number, ply.color) == (number, color))
            };
            if !games.iter().any(has_move) {
                let note = format!("no game has the move {number}{color}, so it gets no diagram");
                self.warnings.note(note);
            }
        }
    }

    fn score(&self, kept: &Kept, diagrams: &Diagrams) -> Result<Score> {
        let (game, words) = (&kept.tree(), self.words()?);
        let latex = |text: &str| self.escape(&with_curly_quotes(text));
        let style = Style {
            diagrams,
            escape: &latex,
            // Elsewhere R may be the king and B a pawn, and nothing says whose letters a comment has.
            has_english_letters: self.config().language == ENGLISH,
            not_played: words.get("not_played"),
        };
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
        Ok(Score {
            white: latex(tag("White").unwrap_or(words.get("white"))),
            black: latex(tag("Black").unwrap_or(words.get("black"))),
            white_elo: rating("WhiteElo").unwrap_or_default(),
            black_elo: rating("BlackElo").unwrap_or_default(),
            occasion: occasion.map(latex).collect(),
            annotator: tag("Annotator").map(latex).unwrap_or_default(),
            result: passages::result(game.outcome).unwrap_or_default(),
            played: game.played,
            starts: numbered(&starts(&kept.record())),
            passages: passages::of(game, &style),
        })
    }
}
