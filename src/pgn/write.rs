//! Games and starting positions in Portable Game Notation.

use textwrap::WordSplitter::NoHyphenation;

use super::position::ending;
use crate::base::date::Date;
use crate::chess::game::Game;
use crate::chess::starts::BackRank;

/// The export format keeps lines under 80 characters.
const LINE_WIDTH: usize = 79;

/// The moves with their numbers: `1. d3 Nh6 2. Bxh6`.
pub(crate) fn movetext(game: &Game) -> String {
    let moves = game.san();
    let numbered = moves
        .chunks(2)
        .zip(1..)
        .map(|(pair, n)| format!("{n}. {}", pair.join(" ")));
    numbered.collect::<Vec<_>>().join(" ")
}

pub(crate) fn tag(name: &str, value: impl std::fmt::Display) -> String {
    let line = value.to_string().replace(char::is_control, " ");
    let escaped = line.replace('\\', r"\\").replace('"', "\\\"");
    format!("[{name} \"{escaped}\"]\n")
}

/// The tags Event and Date.
#[derive(Debug, Clone)]
pub(crate) struct Occasion {
    event: String,
    date: String,
}

impl Occasion {
    /// An empty `event`, or a `date` that is not like 2026-01-31, is written as unknown.
    pub fn new(event: &str, date: &str) -> Self {
        let day = Date::in_full(date);
        Self {
            event: match event.trim() {
                "" => "?".into(),
                name => name.into(),
            },
            date: day.map_or("????.??.??".into(), |day| day.to_string()),
        }
    }

    fn roster(&self, round: &str, result: &str) -> String {
        let names = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];
        let values = [&self.event, "?", &self.date, round, "?", "?", result];
        let tags = std::iter::zip(names, values).map(|(name, value)| tag(name, value));
        tags.collect()
    }
}

pub(crate) fn seven_tag_roster(event: &str, result: &str) -> String {
    Occasion::new(event, "").roster("?", result)
}

/// A game that tabiya has computed, with `tags` after the seven that every game has.
pub(crate) fn game(event: &str, tags: &str, game: &Game) -> String {
    let result = result(game);
    let roster = seven_tag_roster(event, result);
    let lines = textwrap::Options::new(LINE_WIDTH).word_splitter(NoHyphenation);
    let moves = textwrap::fill(format!("{} {result}", movetext(game)).trim_start(), lines);
    format!("{roster}{tags}\n{moves}\n\n")
}

pub(crate) fn start_tags(start: BackRank) -> String {
    [
        tag("Variant", "Chess960"),
        tag("SetUp", 1),
        tag("FEN", start.fen()),
        tag("SP", start.sp()),
        tag("Lex", start.lex()),
    ]
    .concat()
}

/// A game from `start` with no moves yet.
pub(crate) fn header(start: BackRank) -> String {
    header_at(&Occasion::new("", ""), "?", start)
}

pub(crate) fn header_at(occasion: &Occasion, round: &str, start: BackRank) -> String {
    let roster = occasion.roster(round, "*");
    format!("{roster}{}\n*\n\n", start_tags(start))
}

pub(crate) fn result(game: &Game) -> &'static str {
    ending(game.final_board()).map_or("*", |(_, outcome)| outcome.token())
}
