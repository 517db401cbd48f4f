//! The documents, and the defaults in which they differ.

use super::Key;

/// The default document. Every other is a template `documents/NAME.tex.tera`.
pub(crate) const BOOKLET: &str = "booklet";

/// A document, a key, and the value that it has there unless the user sets it, as `--set` takes it.
const DEFAULTS: &[(&str, Key, &str)] = &[
    ("sheets", Key::Title, ""),
    ("sheets", Key::Margin, "14mm"),
    ("cards", Key::Title, ""),
    ("cards", Key::Margin, "14mm"),
    ("games", Key::Title, ""),
];

pub(super) fn defaults(document: &str) -> Vec<(Key, &'static str)> {
    let own = DEFAULTS.iter().filter(|(name, ..)| *name == document);
    own.map(|&(_, key, value)| (key, value)).collect()
}
