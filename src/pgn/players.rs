//! Who played, and how many points each has.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::ControlFlow;

use unicode_normalization::UnicodeNormalization;

use super::outcome::is_bye;
use super::tags::says_something;
use super::{Outcome, Reader, Record, Summary, Tag, Watcher};
use crate::base::error::Result;
use crate::base::pattern::Pattern;

const SIDES: [Tag; 2] = [Tag::White, Tag::Black];

/// A name without what differs between typists: "NAME,First" and "Name, First" are one player.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Player(String);

impl Player {
    /// `None` for `?` and for a bye.
    pub fn named(name: &str) -> Option<Self> {
        let letters = name.nfc().filter(|c| !c.is_whitespace());
        let is_somebody = says_something(name) && !is_bye(name.as_bytes());
        is_somebody.then(|| Self(letters.flat_map(char::to_lowercase).collect()))
    }

    /// Players are filed under their names in plain Latin letters, and then as written.
    pub fn filed(&self) -> (String, String) {
        let mut plain = any_ascii::any_ascii(&self.0).to_lowercase();
        plain.retain(|c| c.is_alphanumeric() || c == ',');
        (plain, self.0.clone())
    }
}

/// Matches a whole name, or the surname before its comma.
#[derive(Debug, Clone)]
pub(crate) struct PlayerPattern(Pattern);

impl PlayerPattern {
    pub fn new(typed: &str) -> Self {
        Self(Pattern::new(&typed.replace(", ", ",")))
    }

    pub(super) fn plays(&self, game: &Record) -> bool {
        SIDES.into_iter().any(|side| {
            let name = game.tag(side).replace(", ", ",");
            let surname = name.split_once(',').map(|(surname, _)| surname);
            self.0.matches(&name) || surname.is_some_and(|surname| self.0.matches(surname))
        })
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Standing {
    /// Equal points share it.
    pub rank: usize,
    /// As it was first written.
    pub name: String,
    /// Those that are unfinished or were not played too.
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

impl Standing {
    /// Twice the points.
    pub fn halves(&self) -> usize {
        2 * self.wins + self.draws
    }
}

#[derive(Debug, Default)]
pub(crate) struct Standings(HashMap<Player, Standing>);

impl Standings {
    /// A point is a win, a half a draw and none a loss, whatever the opponent got.
    pub fn add(&mut self, names: [&str; 2], outcome: Outcome) {
        let halves = outcome.halves().map(<[_; 2]>::from);
        for (side, name) in names.into_iter().enumerate() {
            let Some(player) = Player::named(name) else {
                continue;
            };
            let standing = self.0.entry(player).or_insert_with(|| Standing {
                name: name.replace(char::is_control, " "),
                ..Standing::default()
            });
            let halves = halves.map(|halves| halves[side]);
            standing.games += 1;
            standing.wins += usize::from(halves == Some(2));
            standing.draws += usize::from(halves == Some(1));
            standing.losses += usize::from(halves == Some(0));
        }
    }

    /// By points, and then by name.
    pub fn ranked(self) -> Vec<(Player, Standing)> {
        let mut rows = Vec::from_iter(self.0);
        rows.sort_by_cached_key(|(player, standing)| (Reverse(standing.halves()), player.filed()));
        let mut rank = 1;
        for level in rows.chunk_by_mut(|a, b| a.1.halves() == b.1.halves()) {
            level
                .iter_mut()
                .for_each(|(_, standing)| standing.rank = rank);
            rank += level.len();
        }
        rows
    }
}

impl Reader {
    /// Also returns how many games were selected.
    pub fn standings(&self, watcher: &mut dyn Watcher) -> Result<(Vec<Standing>, usize, Summary)> {
        let (mut standings, mut count) = (Standings::default(), 0);
        let summary = self.each(watcher, &mut |game| {
            let [white, black] = SIDES.map(|side| game.tag(side));
            standings.add([&white, &black], game.outcome());
            count += 1;
            Ok(ControlFlow::Continue(()))
        })?;
        let rows = standings.ranked().into_iter().map(|(_, standing)| standing);
        Ok((rows.collect(), count, summary))
    }
}
