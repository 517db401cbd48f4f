//! The templates that are embedded in the program.

use crate::base::files;

/// Under this prefix an override can still reach, and extend, the template that it replaces.
pub(crate) const PREFIX: &str = "builtin/";

/// The name and text of every file under `templates/`, listed by `build.rs`.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/templates.rs"));

pub(crate) fn all<'a>() -> impl Iterator<Item = (&'a str, &'a str)> {
    FILES.iter().copied()
}

pub(crate) fn names<'a>() -> impl Iterator<Item = &'a str> {
    FILES.iter().map(|&(name, _)| name)
}

/// With the line ends of a file that has been read, whichever git gave it.
pub(crate) fn text(name: &str) -> Option<String> {
    let (_, text) = all().find(|&(known, _)| known == name)?;
    Some(files::normalize_text(text))
}

/// The template `name`, or its translation if `language` has one.
pub(crate) fn in_language<'a>(name: &'a str, language: &str) -> &'a str {
    let translated = format!("languages/{language}/{name}");
    names().find(|known| *known == translated).unwrap_or(name)
}
