//! How a game ended, and whether it was played at all.

use std::fmt;

use super::text::plain;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    WhiteWins,
    Draw,
    BlackWins,
    /// An arbiter may award less than the whole point.
    HalfForWhite,
    HalfForBlack,
    BothLose,
    /// Unfinished or unknown.
    Open,
}

/// A result as it was written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub outcome: Outcome,
    pub is_forfeit: bool,
}

/// Words after a side's points that mark a forfeit. A word comes before any that it ends with.
const FORFEIT_MARKS: [&str; 7] = ["forfeit", "default", "kampflos", "def", "ff", "kl", "f"];
/// Values of the tag Termination for a game that was not played. A "time forfeit" is not one of them.
const UNPLAYED: [&str; 6] = [
    "unplayed", "forfeit", "default", "walkover", "no show", "bye",
];

impl Outcome {
    /// Reads one of the four results of the PGN standard.
    pub(super) fn parse(word: &[u8]) -> Option<Self> {
        match word {
            b"1-0" => Some(Self::WhiteWins),
            b"0-1" => Some(Self::BlackWins),
            // The last two are ½-½ in UTF-8 and in Latin-1.
            b"1/2-1/2" | b"\xc2\xbd-\xc2\xbd" | b"\xbd-\xbd" => Some(Self::Draw),
            b"*" => Some(Self::Open),
            _ => None,
        }
    }

    /// The half points of White and of Black, once the game is over.
    pub fn halves(self) -> Option<(usize, usize)> {
        match self {
            Self::WhiteWins => Some((2, 0)),
            Self::Draw => Some((1, 1)),
            Self::BlackWins => Some((0, 2)),
            Self::HalfForWhite => Some((1, 0)),
            Self::HalfForBlack => Some((0, 1)),
            Self::BothLose => Some((0, 0)),
            Self::Open => None,
        }
    }

    /// The same result with the colours exchanged.
    pub fn reversed(self) -> Self {
        match self {
            Self::WhiteWins => Self::BlackWins,
            Self::BlackWins => Self::WhiteWins,
            Self::HalfForWhite => Self::HalfForBlack,
            Self::HalfForBlack => Self::HalfForWhite,
            Self::Draw | Self::BothLose | Self::Open => self,
        }
    }

    /// The result as PGN files and broadcasts write it.
    pub fn token(self) -> &'static str {
        match self {
            Self::WhiteWins => "1-0",
            Self::Draw => "1/2-1/2",
            Self::BlackWins => "0-1",
            Self::HalfForWhite => "1/2-0",
            Self::HalfForBlack => "0-1/2",
            Self::BothLose => "0-0",
            Self::Open => "*",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.token())
    }
}

impl From<Outcome> for Verdict {
    fn from(outcome: Outcome) -> Self {
        Self {
            outcome,
            is_forfeit: false,
        }
    }
}

impl Verdict {
    /// A result as programs, arbiters or word processors write it.
    #[inline]
    pub fn read(written: &[u8]) -> Option<Self> {
        match Outcome::parse(written) {
            Some(outcome) => Some(outcome.into()),
            None if written.is_empty() => Some(Outcome::Open.into()),
            None => Self::read_loosely(&plain(written).to_lowercase()),
        }
    }

    fn read_loosely(written: &str) -> Option<Self> {
        let written = written
            .replace(':', "-")
            .replace(',', ".")
            .replace(['(', ')'], " ");
        let (outcome, is_forfeit) = match written.replace(' ', "").as_str() {
            "+/-" | "+--" | "+-" => (Outcome::WhiteWins, true),
            "-/+" | "--+" | "-+" => (Outcome::BlackWins, true),
            "-/-" | "---" => (Outcome::BothLose, true),
            "1/2" | "0.5" | "=" | "draw" | "remis" => (Outcome::Draw, false),
            "?" | "-" | "?-?" | "*-*" => (Outcome::Open, false),
            _ => {
                let (white, black) = written.split_once('-')?;
                let [white, black] = [white, black].map(without_forfeit_mark);
                (of_points(white.0, black.0)?, white.1 || black.1)
            }
        };
        Some(Self {
            outcome,
            is_forfeit,
        })
    }
}

/// One side's points, and whether they were marked as a forfeit.
fn without_forfeit_mark(side: &str) -> (&str, bool) {
    let side = side.trim();
    let unmarked = FORFEIT_MARKS.iter().find_map(|it| side.strip_suffix(it));
    (unmarked.unwrap_or(side).trim(), unmarked.is_some())
}

fn of_points(white: &str, black: &str) -> Option<Outcome> {
    let is_half = |points: &str| matches!(points, "1/2" | "0.5" | ".5" | "=");
    match (white, black) {
        ("1", "0" | "o") | ("1.0", "0.0") => Some(Outcome::WhiteWins),
        ("0" | "o", "1") | ("0.0", "1.0") => Some(Outcome::BlackWins),
        ("0", "0") => Some(Outcome::BothLose),
        _ if is_half(white) && is_half(black) => Some(Outcome::Draw),
        (_, "0") if is_half(white) => Some(Outcome::HalfForWhite),
        ("0", _) if is_half(black) => Some(Outcome::HalfForBlack),
        _ => None,
    }
}

pub(super) fn says_unplayed(termination: &[u8]) -> bool {
    let is = |known: &&str| termination.eq_ignore_ascii_case(known.as_bytes());
    UNPLAYED.iter().any(is)
}
