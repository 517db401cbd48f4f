//! Where and when a game was played, and what of that a heading above it has said.

use std::collections::HashMap;
use std::hash::Hash;

use super::style::Style;
use crate::base::names;
use crate::pgn::Record;

/// As the tags have it.
#[derive(Debug, Clone, Default)]
pub(super) struct Occasion {
    /// What heads a game that has no players.
    pub chapter: Option<String>,
    pub event: Option<String>,
    pub site: Option<String>,
    pub round: Option<String>,
    pub date: Option<String>,
}

/// What a game need not repeat.
#[derive(Debug, Clone, Default)]
pub(super) struct Said {
    pub events: Vec<String>,
    pub site: Option<String>,
    pub round: bool,
    pub date: Option<String>,
}

impl Occasion {
    pub fn of(game: &Record) -> Self {
        let event = game.known("Event");
        let mut occasion = Self {
            chapter: None,
            // The Event of a broadcast game only names its round and players.
            event: game.known("BroadcastName").or(event.clone()),
            // Online games give their address as the site.
            site: game.known("Site").filter(|site| !is_address(site)),
            round: game.known("Round"),
            date: game.known("Date"),
        };
        if game.known("White").or(game.known("Black")).is_some() {
            // A chapter's UTCDate is only the day on which it was typed.
            occasion.date = occasion.date.or_else(|| game.known("UTCDate"));
            return occasion;
        }
        // Lichess writes "Study: Chapter", and may give both names apart too.
        let halves = event.as_deref().and_then(|event| event.split_once(": "));
        let (study, chapter) = halves.map(|(a, b)| (a.to_owned(), b.to_owned())).unzip();
        occasion.chapter = game.known("ChapterName").or(chapter).or(event);
        occasion.event = game.known("StudyName").or(study).or(occasion.event);
        occasion
    }

    /// The event, its site, the round and the date, in LaTeX.
    pub fn unsaid(&self, said: &Said, style: &Style) -> Vec<String> {
        let words = style.words;
        let is_new = |event: &String| {
            let mut earlier = said.events.iter().chain(&self.chapter);
            !earlier.any(|earlier| names::same(earlier, event))
        };
        let round = self.round.as_ref().filter(|_| !said.round);
        let date = self.date.as_ref().filter(|_| self.date != said.date);
        let parts = [
            self.event.clone().filter(is_new),
            self.site.clone().filter(|_| self.site != said.site),
            round.map(|round| round_title(round, style)),
            date.map(|date| words.date(date).replace(' ', "\u{a0}")),
        ];
        let parts = parts.into_iter().flatten().filter(|part| !part.is_empty());
        parts.map(|part| style.escape(&part)).collect()
    }
}

/// "Round 3", but "Final".
pub(super) fn round_title(round: &str, style: &Style) -> String {
    match round.starts_with(|c: char| c.is_ascii_digit()) {
        true => format!("{}\u{a0}{round}", style.words.get("round")),
        false => round.to_owned(),
    }
}

/// Of a web page or a mailbox.
pub(super) fn is_address(word: &str) -> bool {
    let (host, path) = word.split_once('/').unzip();
    let is_page =
        path.is_some() && host.is_some_and(|it| it.ends_with(".org") || it.ends_with(".com"));
    let is_mailbox = word
        .split_once('@')
        .is_some_and(|(_, host)| host.contains('.') && !host.contains(' '));
    word.contains("://") || word.starts_with("www.") || is_page || is_mailbox
}

/// The value that more than half of these have.
pub(super) fn majority<T: Eq + Hash>(values: impl Iterator<Item = Option<T>>) -> Option<T> {
    let mut counts = HashMap::<_, usize>::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    let all: usize = counts.values().sum();
    counts.into_iter().find(|&(_, count)| 2 * count > all)?.0
}

/// The same, if none has another.
pub(super) fn common<'a>(
    values: impl Iterator<Item = &'a Option<String>> + Clone,
) -> Option<String> {
    let usual = majority(values.clone().map(Option::as_ref))?;
    values
        .flatten()
        .all(|value| value == usual)
        .then(|| usual.clone())
}
