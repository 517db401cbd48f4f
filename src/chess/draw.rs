//! Drawing starts from a seed, by a rule that anyone can check with `sha256sum`.

use std::collections::HashSet;

use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use super::starts::{BackRank, Sp};
use crate::base::error::{Error, Result};
use crate::base::files;

const STARTS: u16 = 960;
/// The greatest multiple of 960 that three hex digits hold: below it all starts are equally likely.
const FAIR_LIMIT: u16 = 3840;
/// A random seed has this many bytes, so that nobody can guess it from its published hash.
const RANDOM_BYTES: usize = 16;

/// The text that decides a draw, in NFC so that it does not matter how an accent was typed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Seed(String);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Drawn {
    /// The try that gave the start.
    pub k: usize,
    pub start: BackRank,
}

#[derive(Debug, Clone)]
pub(crate) struct Round {
    /// Counted from 1.
    pub number: usize,
    pub start: BackRank,
    /// The try that gave the start, if a seed did.
    pub k: Option<usize>,
    /// As typed; empty if there is none.
    pub date: String,
}

impl Seed {
    pub fn new(text: &str) -> Result<Self> {
        if text.trim().is_empty() {
            return Err(Error::usage("the seed is empty")
                .hint("give some text, or leave the seed out and `tabiya draw` makes one"));
        }
        if text.contains(char::is_control) {
            return Err(
                Error::usage("the seed holds a line break or another control character")
                    .hint("keep it to one line of visible text, so that others can type it"),
            );
        }
        Ok(Self(text.nfc().collect()))
    }

    /// A seed from the operating system's randomness.
    pub fn random() -> Result<Self> {
        let mut bytes = [0; RANDOM_BYTES];
        getrandom::fill(&mut bytes).map_err(|cause| {
            Error::new(format!("the system gives no random numbers: {cause}"))
                .hint("give a seed of your own with --seed")
        })?;
        Ok(Self(format!("{:032x}", u128::from_be_bytes(bytes))))
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    /// Whether the seed has spaces that a reader could mistype: at its ends, or unusual ones.
    pub fn has_hidden_spaces(&self) -> bool {
        let is_unusual = |c: char| {
            (c.is_whitespace() && c != ' ') || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')
        };
        self.0 != self.0.trim() || self.0.contains(is_unusual)
    }

    /// What an organiser publishes before the event.
    pub fn sha256(&self) -> String {
        files::digest(&self.0)
    }

    /// The first `rounds` starts that the seed gives, with no repeat and none of `excluded`.
    pub fn draw(&self, rounds: usize, excluded: &[BackRank]) -> Result<Vec<Drawn>> {
        let mut taken: HashSet<BackRank> = excluded.iter().copied().collect();
        let available = usize::from(STARTS) - taken.len();
        if rounds > available {
            return Err(too_many(rounds, available));
        }
        let tries = (1..).filter_map(|k| self.attempt(k).map(|start| Drawn { k, start }));
        let fresh = tries.filter(|drawn| taken.insert(drawn.start));
        Ok(fresh.take(rounds).collect())
    }

    fn attempt(&self, k: usize) -> Option<BackRank> {
        let hash = Sha256::digest(format!("{}:{k}", self.0));
        let three_digits = u16::from_be_bytes([hash[0], hash[1]]) >> 4;
        let sp = (three_digits < FAIR_LIMIT).then_some(three_digits % STARTS)?;
        Sp::new(sp).map(Into::into)
    }
}

fn too_many(rounds: usize, available: usize) -> Error {
    let error = Error::usage(format!(
        "there are more rounds ({rounds}) than starts to draw from ({available})"
    ))
    .note("no start is drawn twice");
    if available < STARTS.into() {
        error.hint("draw fewer rounds, or exclude fewer starts")
    } else {
        error.hint("draw fewer rounds")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seed(text: &str) -> Seed {
        Seed::new(text).unwrap()
    }

    #[test]
    fn the_hash_is_that_of_fips_180() {
        let published = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        assert_eq!(seed("abc").sha256(), published);
    }

    #[test]
    fn a_full_draw_holds_every_start_once() {
        let rounds = seed("x").draw(960, &[]).unwrap();
        let mut starts: Vec<BackRank> = rounds.iter().map(|round| round.start).collect();
        starts.sort_unstable();
        assert_eq!(starts, BackRank::all());
        assert_eq!(seed("x").draw(9, &[]).unwrap(), rounds[..9]);
    }

    #[test]
    fn an_exclusion_moves_the_later_rounds_up() {
        let all = seed("x").draw(4, &[]).unwrap();
        let fewer = seed("x").draw(3, &[all[1].start]).unwrap();
        let tries: Vec<usize> = fewer.iter().map(|round| round.k).collect();
        assert_eq!(tries, [all[0].k, all[2].k, all[3].k]);
    }

    #[test]
    fn there_must_be_enough_starts() {
        let twice = [BackRank::ORDINARY; 2];
        assert!(seed("x").draw(959, &twice).is_ok());
        assert!(seed("x").draw(960, &twice).is_err());
        assert!(seed("x").draw(1, BackRank::all()).is_err());
    }

    #[test]
    fn accents_count_however_they_are_typed() {
        assert_eq!(seed("Cafe\u{301}"), seed("Caf\u{e9}"));
    }

    #[test]
    fn spaces_count_even_if_they_cannot_be_seen() {
        assert!(!seed("Club night").has_hidden_spaces());
        for typed in ["Club night ", "Club\u{a0}night", "\u{200b}Club night"] {
            assert!(seed(typed).has_hidden_spaces());
            assert_ne!(seed(typed).sha256(), seed("Club night").sha256());
        }
    }
}
