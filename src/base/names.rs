//! Finding what a typed name means, and what a misspelt one probably meant.

use std::ffi::OsStr;
use std::fmt::Display;

use clap::builder::{PossibleValue, TypedValueParser};

use super::error::{Error, Result};

/// Letter case, and the choice of space, hyphen or underscore, make no difference to a name.
fn fold(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '-'], "_")
}

pub(crate) fn same(a: &str, b: &str) -> bool {
    fold(a) == fold(b)
}

/// How many keystrokes two names differ by, and the length of the longer.
fn distance(a: &str, b: &str) -> (usize, usize) {
    let edits = strsim::damerau_levenshtein(&fold(a), &fold(b));
    (edits, a.chars().count().max(b.chars().count()))
}

/// The candidate closest to `typed`, if any is close. Of equally close ones, the first that begins alike.
pub(crate) fn nearest<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    closest(typed, &mut candidates.into_iter())
}

/// Not generic, so that it is compiled once.
fn closest<'a>(typed: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    let scored = candidates.map(|candidate| {
        let (edits, length) = distance(typed, candidate);
        let abbreviates = typed.len() >= 3 && fold(candidate).contains(&fold(typed));
        let percent = (100 * edits / length.max(1)).min(if abbreviates { 40 } else { 100 });
        (percent, candidate.get(..1) != typed.get(..1), candidate)
    });
    let close = scored.filter(|&(percent, ..)| percent <= 50);
    let best = close.min_by_key(|&(percent, begins_otherwise, _)| (percent, begins_otherwise));
    best.map(|(.., name)| name)
}

pub(crate) fn did_you_mean<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    nearest(typed, candidates).map(|name| format!("did you mean `{name}`?"))
}

/// The candidate that `typed` misses by no more than a slip of the hand.
pub(crate) fn slip_for<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let is_slip = |meant: &&str| {
        let (edits, length) = distance(typed, meant);
        edits <= (length / 4).min(2)
    };
    nearest(typed, candidates.into_iter().filter(is_slip))
}

/// The index of the name that `typed` means, or an error that lists the names of this `kind`.
pub(crate) fn find(kind: &str, typed: &str, names: &[impl AsRef<str>]) -> Result<usize> {
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    let exact = names.iter().position(|&name| name == typed);
    let similar = || names.iter().position(|name| same(name, typed));
    exact
        .or_else(similar)
        .ok_or_else(|| unknown(kind, typed, &names))
}

pub(crate) fn unknown(kind: &str, typed: &str, names: &[&str]) -> Error {
    let choices = format!("choose from: {}", names.join(", "));
    let error = Error::usage(format!("unknown {kind} `{}`", typed.trim()));
    match did_you_mean(typed, names.iter().copied()) {
        Some(hint) => error.note(choices).hint(hint),
        None => error.hint(choices),
    }
}

/// The items of a comma-separated list, without surrounding spaces.
pub(crate) fn split_list(list: &str) -> impl Iterator<Item = &str> {
    list.split(',')
        .map(str::trim)
        .filter(|item| !item.is_empty())
}

/// Reads one of these values of a kind from the command line, as forgivingly as [`find`].
#[derive(Clone)]
pub(crate) struct OneOf<T: 'static>(pub &'static str, pub &'static [T]);

impl<T: Copy + Display + Into<&'static str> + Send + Sync> TypedValueParser for OneOf<T> {
    type Value = T;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        typed: &OsStr,
    ) -> Result<T, clap::Error> {
        let Self(kind, values) = self;
        let names = Vec::from_iter(values.iter().map(T::to_string));
        let found = find(kind, &typed.to_string_lossy(), &names).map(|index| values[index]);
        found.map_err(|error| {
            clap::Error::raw(
                clap::error::ErrorKind::InvalidValue,
                error.unlabelled() + "\n",
            )
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(
            self.1.iter().map(|&value| PossibleValue::new(value.into())),
        ))
    }
}

/// Declares an enum whose values users type by name.
macro_rules! named_enum {
    ($(#[$meta:meta])* $type:ident, $kind:literal { $($variant:ident = $name:expr),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(into = "&str", try_from = "String")]
        pub(crate) enum $type {
            $($variant),+
        }

        impl $type {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            pub const NAMES: &[&str] = &[$($name),+];
        }

        impl std::str::FromStr for $type {
            type Err = crate::base::error::Error;

            fn from_str(typed: &str) -> crate::base::error::Result<Self> {
                Ok(Self::ALL[crate::base::names::find($kind, typed, Self::NAMES)?])
            }
        }

        impl TryFrom<String> for $type {
            type Error = String;

            fn try_from(typed: String) -> Result<Self, String> {
                typed.parse::<Self>().map_err(|error| error.unlabelled())
            }
        }

        impl From<$type> for &str {
            fn from(value: $type) -> Self {
                $type::NAMES[value as usize]
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad((*self).into())
            }
        }
    };
}
pub(crate) use named_enum;

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 3] = ["lex", "back_rank", "first_moves"];

    #[test]
    fn case_and_separators_do_not_matter() {
        assert_eq!(find("column", " Back-Rank", &NAMES).unwrap(), 1);
    }

    #[test]
    fn only_a_close_name_is_suggested() {
        assert_eq!(nearest("bakc_rank", NAMES), Some("back_rank"));
        assert_eq!(nearest("moves", NAMES), Some("first_moves"));
        assert_eq!(nearest("zebra", NAMES), None);
    }

    #[test]
    fn a_longer_name_allows_a_greater_slip() {
        assert_eq!(slip_for("bakc_rank", NAMES), Some("back_rank"));
        assert_eq!(slip_for("frist_movess", NAMES), Some("first_moves"));
        assert_eq!(
            ["len", "last_rank"].map(|typed| slip_for(typed, NAMES)),
            [None; 2]
        );
    }
}
