//! Who met whom, round by round.

use std::collections::HashMap;

use super::game::starts;
use super::occasion::{Occasion, majority};
use crate::chess::starts::BackRank;
use crate::pgn::{Outcome, Record, Tag};

/// What a bulletin needs of every game, even of one whose moves cannot be printed.
pub(crate) struct Pairing {
    /// Its place among the kept games, unless it is broken or only a result.
    pub(super) game: Option<usize>,
    /// Of White and Black.
    pub(super) names: [String; 2],
    pub(super) outcome: Outcome,
    pub(super) played: bool,
    /// `None` unless the game says how it began: a bare result is ordinary chess only for lack of a FEN.
    starts: Option<Vec<BackRank>>,
    pub(super) occasion: Occasion,
}

impl Pairing {
    pub fn new(game: &Record, kept: Option<usize>) -> Self {
        let is_bare = game.is_bare();
        let shows_start = game.played() && !(is_bare && game.tag(Tag::Fen).is_empty());
        Self {
            game: kept.filter(|_| !is_bare),
            names: [Tag::White, Tag::Black].map(|side| game.tag(side).into_owned()),
            outcome: game.outcome(),
            played: game.played(),
            starts: shows_start.then(|| starts(game)),
            occasion: Occasion::of(game),
        }
    }

    /// The round, and what follows it in the tag: `3.12` is round 3, board 12.
    fn round(&self) -> (Label<'_>, &str) {
        let Some(tag) = self.occasion.round.as_deref() else {
            return (Label::Unknown, "");
        };
        let digits = tag.find(|c: char| !c.is_ascii_digit()).unwrap_or(tag.len());
        match (tag[..digits].parse(), tag.split_once('.')) {
            (Ok(number), _) => (Label::Number(number), &tag[digits..]),
            (_, Some((name, board))) => (Label::Name(name), board),
            _ => (Label::Name(tag), ""),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Label<'a> {
    Number(usize),
    Name(&'a str),
    Unknown,
}

pub(super) struct Round<'a> {
    /// Such as 3 or Final; `None` for the games that have no round.
    pub name: Option<String>,
    /// By board, or else in the order of the files.
    pub pairings: Vec<&'a Pairing>,
}

impl Round<'_> {
    /// Numbered rounds in their order, then named ones as they first occur, then the other games.
    pub fn all(pairings: &[Pairing]) -> Vec<Round<'_>> {
        let mut rounds = HashMap::new();
        for (place, pairing) in pairings.iter().enumerate() {
            let (_, games) = (rounds.entry(pairing.round().0)).or_insert((place, Vec::new()));
            games.push(pairing);
        }
        let mut rounds = Vec::from_iter(rounds);
        rounds.sort_by_key(|&(label, (first, _))| match label {
            Label::Number(number) => (0, number),
            Label::Name(_) => (1, first),
            Label::Unknown => (2, 0),
        });
        let round = |(label, (_, mut pairings)): (Label, (_, Vec<_>))| {
            pairings.sort_by(by_board);
            let name = match label {
                Label::Number(number) => Some(number.to_string()),
                Label::Name(name) => Some(name.into()),
                Label::Unknown => None,
            };
            Round { name, pairings }
        };
        rounds.into_iter().map(round).collect()
    }

    /// That of most of its games; none if they have many.
    pub fn starts(&self) -> Vec<BackRank> {
        let starts = self.pairings.iter().filter_map(|it| it.starts.as_ref());
        majority(starts.map(Some)).cloned().unwrap_or_default()
    }

    pub fn date(&self) -> Option<String> {
        let dates = self
            .pairings
            .iter()
            .filter_map(|it| it.occasion.date.as_ref());
        majority(dates.map(Some)).cloned()
    }
}

/// A game without a board, such as a bye, comes last.
fn by_board(a: &&Pairing, b: &&Pairing) -> std::cmp::Ordering {
    let (a, b) = (a.round().1, b.round().1);
    (a.is_empty().cmp(&b.is_empty())).then_with(|| alphanumeric_sort::compare_str(a, b))
}
