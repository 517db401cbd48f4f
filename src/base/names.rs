//! Finding what a typed name means, and what a misspelt one probably meant.

use crate::base::error::{Error, Result};

/// Letter case, and the choice of space, hyphen or underscore, make no difference to a name.
fn fold(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '-'], "_")
}

pub(crate) fn same(a: &str, b: &str) -> bool {
    fold(a) == fold(b)
}

/// The candidate closest to `typed`, if any is close.
pub(crate) fn nearest<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = fold(typed);
    let scored = candidates.into_iter().map(|candidate| {
        let folded = fold(candidate);
        let edits = strsim::normalized_damerau_levenshtein(&typed, &folded);
        let abbreviates = typed.len() >= 3 && folded.contains(&typed);
        (if abbreviates { edits.max(0.6) } else { edits }, candidate)
    });
    let close = scored.filter(|&(score, _)| score >= 0.5);
    // Of equally close candidates, the first wins.
    close
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, candidate)| candidate)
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
    let is_slip =
        |meant: &&str| strsim::normalized_damerau_levenshtein(&fold(typed), &fold(meant)) >= 0.75;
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
    match nearest(typed, names.iter().copied()) {
        Some(name) => error.note(choices).hint(format!("did you mean `{name}`?")),
        None => error.hint(choices),
    }
}

/// The items of a comma-separated list, without surrounding spaces.
pub(crate) fn split_list(list: &str) -> impl Iterator<Item = &str> {
    list.split(',')
        .map(str::trim)
        .filter(|item| !item.is_empty())
}

/// Declares an enum whose values users type by name.
macro_rules! named_enum {
    ($(#[$meta:meta])* $type:ident, $kind:literal { $($(#[$doc:meta])* $variant:ident = $name:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub(crate) enum $type {
            $($(#[$doc])* #[serde(rename = $name)] $variant),+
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

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(Self::NAMES[*self as usize])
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
}
