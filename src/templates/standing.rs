//! How a file in the user's folder stands to the built-in template of its name.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::built_in;
use crate::base::error::Error;
use crate::base::files;
use crate::base::paths::Shown;
use crate::base::warnings::Warnings;

/// In the template folder: each template as it was when it was copied there, to compare edits with.
const ORIGINALS: &str = ".originals";
/// In the template folder: a line for each notice given, with the digest that the built-in template had.
const TOLD: &str = ".tabiya-told";
/// Each text that a template has had, as the first version with it, its SHA-256 and its name.
const RELEASED: &str = include_str!("released.txt");

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Standing {
    Own,
    Copy,
    /// An unedited copy from the release named. The built-in template is used in its place.
    OldCopy(&'static str),
    Edited,
    /// An edited copy, with its original, which a later release has changed.
    Outdated(String),
}

pub(super) fn original_file(folder: &Path, name: &str) -> PathBuf {
    folder.join(ORIGINALS).join(name)
}

/// Whether the folder holds the sources of the built-in templates, which may be newer or older than the program.
pub(crate) fn is_checkout(folder: &Path) -> bool {
    let manifest = std::fs::read_to_string(folder.join("../Cargo.toml"));
    manifest.is_ok_and(|manifest| manifest.lines().any(|line| line == "name = \"tabiya\""))
}

/// The first release in which the template `name` had this text.
pub(super) fn release_of(name: &str, text: &str) -> Option<&'static str> {
    static VERSIONS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let lines = RELEASED.lines().filter_map(|line| line.split_once(' '));
        lines.map(|(version, entry)| (entry, version)).collect()
    });
    let entry = format!("{} {name}", files::digest(text));
    VERSIONS.get(&*entry).copied()
}

/// Whether an earlier release had a template of this name, which there no longer is.
pub(crate) fn is_retired(name: &str) -> bool {
    let mut names = RELEASED.lines().filter_map(|line| line.rsplit(' ').next());
    names.any(|it| it == name) && built_in::text(name).is_none()
}

impl Standing {
    pub fn of(folder: &Path, name: &str, source: &str) -> Self {
        let built_in = built_in::source_of(name);
        let current = built_in::text(built_in);
        if current.as_deref() == Some(source) {
            return Self::Copy;
        }
        if !is_checkout(folder) {
            if let Some(version) = release_of(built_in, source) {
                return Self::OldCopy(version);
            }
            // A search and replace over the folder reaches the originals too.
            if let Ok(original) = files::read_text(&original_file(folder, name))
                && current.as_ref() != Some(&original)
                && release_of(built_in, &original).is_some()
            {
                return Self::Outdated(original);
            }
        }
        current.map_or(Self::Own, |_| Self::Edited)
    }

    pub fn is_unedited(&self) -> bool {
        matches!(self, Self::Copy | Self::OldCopy(_))
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own => write!(f, "own"),
            Self::Copy => write!(f, "unedited copy"),
            Self::OldCopy(version) => write!(f, "unedited copy from {version}, no longer used"),
            Self::Edited => write!(f, "edited"),
            Self::Outdated(_) => write!(f, "edited, and the original has changed since"),
        }
    }
}

/// Says of each of the `outdated` templates, once, that its original has changed.
pub(super) fn tell_once<'a>(
    folder: &Path,
    outdated: impl Iterator<Item = &'a str>,
    warnings: &Warnings,
) {
    let mut told = files::read_text(&folder.join(TOLD)).unwrap_or_default();
    let mut notice =
        Error::new("your edited templates still apply, but these have newer originals");
    for name in outdated {
        // A part that no longer exists gets a warning of its own.
        let Some(current) = built_in::text(built_in::source_of(name)) else {
            continue;
        };
        let line = format!("{} {name}\n", files::digest(current));
        if !told.contains(&line) {
            told += &line;
            notice = notice.note(folder.join(name).shown());
        }
    }
    if !notice.notes.is_empty() && warnings.are_heard() {
        let notice = notice.hint("`tabiya templates --diff` shows your edits and what is new");
        warnings.note(notice.unlabelled());
        // If the folder cannot be written, the notice only comes again.
        let _ = files::write_atomically(&folder.join(TOLD), told);
    }
}
