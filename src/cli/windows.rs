//! What a Unix shell does with the arguments, and the shells of Windows do not.

use std::path::PathBuf;

use glob::MatchOptions;

use crate::base::error::{Error, Result};
use crate::base::paths::Shown;
use crate::base::shell::quoted;

/// Replaces each name that has `*` or `?` by the files that it matches, if there are any.
///
/// Only file names come here. PowerShell passes on `--player "Carlsen*"` without its quotes, so
/// expanding every argument would turn that pattern into Carlsen.pgn.
pub(super) fn expanded(names: &[PathBuf]) -> Vec<PathBuf> {
    let options = MatchOptions {
        case_sensitive: false,
        require_literal_leading_dot: true,
        ..MatchOptions::new()
    };
    let matches = |name: &PathBuf| {
        // Brackets are no wildcard on Windows, and browsers put them into file names.
        let pattern = name.shown().replace('[', "[[]");
        let is_pattern = cfg!(windows) && pattern.contains(['*', '?']);
        let found = glob::glob_with(is_pattern.then_some(&pattern)?, options).ok()?;
        Some(Vec::from_iter(found.flatten())).filter(|files| !files.is_empty())
    };
    let expand = |name| matches(name).unwrap_or_else(|| vec![name.clone()]);
    names.iter().flat_map(expand).collect()
}

/// cmd.exe passes single quotes on as text, so `--seed 'spring'` would give another draw.
pub(super) fn check_quotes() -> Result<()> {
    if !cfg!(windows) {
        return Ok(());
    }
    let words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let words = Vec::from_iter(words.skip(1));
    let quotation = |first: usize| {
        let (word, mut text) = (&words[first], words[first..].to_vec());
        let in_value = || Some(word.split_once("='")?.1).filter(|value| !value.ends_with('\''));
        text[0] = word.strip_prefix('\'').or_else(in_value)?.to_owned();
        let last = text.iter().position(|word| word.ends_with('\''))?;
        Some(text[..=last].join(" ").trim_end_matches('\'').to_owned())
    };
    match (0..words.len()).find_map(quotation) {
        Some(text) => Err(Error::usage(format!("'{text}' is in single quotes"))
            .note("cmd.exe does not know single quotes, and passes them on as text")
            .hint(format!("write {}", quoted(&text)))),
        None => Ok(()),
    }
}
