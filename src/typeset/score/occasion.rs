//! Where and when a game was played, less what a heading above it has said.

use std::collections::HashMap;
use std::hash::Hash;

use super::style::Style;
use crate::base::date::Date;
use crate::base::names;
use crate::pgn::{Occasion, Round, Stage};

/// What a game need not repeat.
#[derive(Debug, Clone, Default)]
pub(super) struct Said {
    pub events: Vec<String>,
    pub site: Option<String>,
    pub round: bool,
    pub date: Option<String>,
}

impl Said {
    /// What is new of the event, its site, the round and the date, in LaTeX.
    pub fn lacks(&self, occasion: &Occasion, style: &Style) -> Vec<String> {
        let is_new = |event: &String| {
            let mut earlier = self.events.iter().chain(&occasion.chapter);
            !earlier.any(|earlier| names::same(earlier, event))
        };
        let round = occasion.round.as_ref().filter(|_| !self.round);
        let date = occasion.date.as_deref().map(printed_date);
        let date = date.filter(|date| Some(date) != self.date.as_ref());
        let parts = [
            occasion.event.clone().filter(is_new),
            printed_site(occasion).filter(|site| Some(site) != self.site.as_ref()),
            round.map(|round| round_title(round, style)),
            date.map(|date| style.words.date(&date).replace(' ', "\u{a0}")),
        ];
        let parts = parts.into_iter().flatten().filter(|part| !part.is_empty());
        parts.map(|part| style.escape(&part)).collect()
    }
}

/// Online games give their address as the site.
pub(super) fn printed_site(occasion: &Occasion) -> Option<String> {
    occasion.site.clone().filter(|site| !is_address(site))
}

/// One day has one form, however the games write it.
pub(super) fn printed_date(written: &str) -> String {
    Date::read(written).map_or(written.into(), |date| date.to_string())
}

/// "Round 3", but "Final" and "1/4".
pub(super) fn round_title(round: &Round, style: &Style) -> String {
    match round.stage {
        Stage::Number(_) => format!("{}\u{a0}{round}", style.words.get("round")),
        Stage::Name(_) => round.to_string(),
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
pub(super) fn common(values: impl Iterator<Item = Option<String>> + Clone) -> Option<String> {
    let usual = majority(values.clone())?;
    values
        .flatten()
        .all(|value| value == usual)
        .then_some(usual)
}
