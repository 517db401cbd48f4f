//! Reading a TeX log.

use std::path::{Path, PathBuf};

use crate::base::{files, script};

/// A looping document can log without end.
const MOST_BYTES_READ: u64 = 16 << 20;
/// How far below an error its context can reach.
const CONTEXT_LINES: usize = 40;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct TexError {
    pub message: String,
    /// The file and line that TeX was reading, which may lie well after the mistake.
    pub location: Option<Location>,
    /// What TeX had just read.
    pub(super) context: String,
    /// The command, name or character at fault, as it should stand in the source.
    pub culprit: Option<String>,
    /// What the engine or the fonts could not set.
    pub character: Option<char>,
    pub hint: Option<String>,
    pub cause: Cause,
    /// A file was not found, and its path might work if TeX ran in another folder.
    pub(super) lacks_relative_path: bool,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    /// No other cause is known, so the LaTeX is taken to be wrong.
    #[default]
    Latex,
    /// A file, a font or a character is missing.
    Absence,
    /// The user's text is more than its place on the page can hold.
    NoRoom,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub file: PathBuf,
    pub line: usize,
}

/// The log's text; empty if TeX never wrote one.
pub(super) fn read(path: &Path) -> String {
    files::read_loosely(path, MOST_BYTES_READ)
}

/// Reads `./file.tex:12: message`. The path may have spaces and a drive letter.
fn located(line: &str) -> Option<(Location, &str)> {
    line.match_indices(": ").find_map(|(at, _)| {
        let (file, number) = line[..at].rsplit_once(':')?;
        let has_drive = matches!(file.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic());
        let is_path = has_drive || file.starts_with(['.', '/']) || (file.contains('.') && !file.contains(' '));
        let location = Location {
            file: file.trim_start_matches("./").into(),
            line: number.parse().ok()?,
        };
        is_path.then_some((location, &line[at + 2..]))
    })
}

/// The character for which this line says that a font had no glyph.
pub(super) fn lost_character(line: &str) -> Option<char> {
    let rest = line.strip_prefix("Missing character: There is no ")?;
    rest.chars().next().filter(|_| !line.contains("nullfont"))
}

/// Text is still readable without a symbol, so a lost one is only a warning.
pub(super) fn is_symbol(character: char) -> bool {
    !character.is_ascii() && !script::is_letter(character)
}

fn error_message(line: &str) -> Option<&str> {
    let lost_character = lost_character(line).is_some_and(|lost| !is_symbol(lost));
    let fatal = line
        .strip_prefix('!')
        .filter(|rest| rest.starts_with("pdfTeX error"));
    let plain = line
        .strip_prefix("! error:")
        .or(line.strip_prefix("! "))
        .or(fatal)
        .or(lost_character.then_some(line));
    plain.or_else(|| Some(located(line)?.1))
}

pub(super) fn first_error(log: &str) -> Option<TexError> {
    let lines: Vec<&str> = log.lines().collect();
    // What follows a bad box is the user's own text, which may look like anything.
    let quotes_text = |at: usize| at > 0 && lines[at - 1].contains(r"full \hbox");
    let at = (0..lines.len()).find(|&at| error_message(lines[at]).is_some() && !quotes_text(at))?;
    let context = &lines[at..lines.len().min(at + CONTEXT_LINES)];

    // A long message goes on in lines like `(package)   more`.
    let more = context[1..]
        .iter()
        .map_while(|line| line.strip_prefix('(')?.split_once(")  "));
    let mut message = error_message(lines[at])?.trim().to_owned();
    message.extend(more.flat_map(|(_, text)| [" ", text.trim()]));

    let mut location = context.iter().find_map(|line| Some(located(line)?.0));
    if let Some(location) = &mut location
        && let Some(begun) = between(&message, "on input line ", " ")
    {
        location.line = begun.parse().unwrap_or(location.line);
    }
    Some(TexError {
        message,
        location,
        context: context.get(1).copied().unwrap_or_default().to_owned(),
        ..TexError::default()
    })
}

pub(super) fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0).filter(|found| !found.is_empty())
}

/// How many pages a finished run wrote.
pub(super) fn pages(log: &str) -> Option<usize> {
    let (_, summary) = log.rsplit_once("Output written on ")?;
    let (before, _) = summary.rsplit_once(" page")?;
    before.rsplit_once('(')?.1.parse().ok()
}

/// The pictures and font files that a log names. XeTeX leaves them out of its list of files.
pub(super) fn files_named(log: &str) -> impl Iterator<Item = &str> {
    log.lines().filter_map(|line| {
        between(line, "File: ", " Graphic file").or_else(|| between(line, "\"[", "]"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_is_found_under_any_path() {
        for file in [
            "C:/Program Files/x.sty",
            r"d:\my club\x.sty",
            "/a b/c: d/x.sty",
            "x.sty",
        ] {
            let log = format!("Package: x 1:2: no error\n{file}:12: Bad: very.\nl.12\n");
            let error = first_error(&log).unwrap();
            assert_eq!(error.message, "Bad: very.");
            let location = error.location.unwrap();
            assert_eq!((location.file, location.line), (file.into(), 12));
        }
    }
}
