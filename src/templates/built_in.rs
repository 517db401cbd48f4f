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

/// The language of a translated template, and the name of its original.
pub(crate) fn translation(name: &str) -> Option<(&str, &str)> {
    name.strip_prefix("languages/")?.split_once('/')
}

/// The built-in template of which the user's file `name` is a copy. In a language that has no built-in
/// translation of it, that is the English one.
pub(crate) fn source_of(name: &str) -> &str {
    match translation(name) {
        Some((_, english)) if names().all(|known| known != name) => english,
        _ => name,
    }
}

/// Whether the built-in languages translate the template `name`.
pub(crate) fn has_translations(name: &str) -> bool {
    (names().filter_map(translation)).any(|(_, original)| original == name)
}

/// Where the copy of `name` goes that is to apply in `language` alone.
pub(crate) fn in_language(name: &str, language: &str) -> String {
    format!("languages/{language}/{name}")
}
