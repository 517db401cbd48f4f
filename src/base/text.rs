//! Turning the bytes of games and spreadsheets into text.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;

use super::error::{Error, Result};
use super::warnings::Warnings;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Encoding(pub &'static encoding_rs::Encoding);

/// How some bytes were read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Reading {
    pub encoding: Encoding,
    is_guess: bool,
    /// Some of the bytes mean nothing in that encoding.
    pub is_malformed: bool,
}

impl Encoding {
    pub const UTF_8: Self = Self(UTF_8);
}

/// A byte order mark decides first. Valid UTF-8 also outranks a `named` encoding of single bytes,
/// since one setting serves many files, and such text is never UTF-8 by chance.
pub(crate) fn decode(bytes: &[u8], named: Option<Encoding>) -> (Cow<'_, str>, Reading) {
    let chosen = match named {
        Some(Encoding(named)) if !named.is_single_byte() => named,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        Some(Encoding(named)) => named,
        None => guess(bytes).0,
    };
    let (text, taken, is_malformed) = chosen.decode(bytes);
    let reading = Reading {
        encoding: Encoding(taken),
        is_guess: named.is_none() && taken == chosen && taken != UTF_8,
        is_malformed,
    };
    (text, reading)
}

/// The likeliest encoding of text that is not UTF-8. The more there is of it, the better.
pub(crate) fn guess(bytes: &[u8]) -> Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    Encoding(detector.guess(None, Utf8Detection::Deny))
}

impl Reading {
    /// How `bytes` read in the encoding that the user has `named`, or else in one that was `guessed`.
    pub fn of(bytes: &[u8], named: Option<Encoding>, guessed: Option<Encoding>) -> Self {
        let guessed = guessed.filter(|_| str::from_utf8(bytes).is_err());
        let (_, reading) = decode(bytes, named.or(guessed));
        Self {
            is_guess: named.is_none() && reading.encoding.0 != UTF_8,
            ..reading
        }
    }

    /// Says what was guessed of `file`, and whether that lost anything.
    pub fn tell(self, file: &str, warnings: &Warnings) {
        const REMEDY: &str = "name its encoding with --encoding or the setting `encoding`";
        let encoding = self.encoding;
        if self.is_malformed {
            let message =
                format!("{file} has bytes that are not {encoding}, and are read as \u{fffd}");
            warnings.warn(Error::new(message).hint(REMEDY));
        } else if self.is_guess {
            warnings.note(format_args!(
                "{file} is read as {encoding}; if its letters come out wrong, {REMEDY}"
            ));
        }
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let known = |label: &str| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        let label = typed.trim().replace(' ', "-");
        let found = known(&label).or_else(|| known(&label.replace('-', "")));
        found.map(Self).ok_or_else(|| {
            Error::new(format!("unknown encoding `{typed}`"))
                .hint("name one such as utf-8, windows-1250, windows-1251, latin1 or utf-16le")
        })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}
