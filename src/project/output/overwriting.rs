//! Refusing an output file that would cost the user their own work.

use std::path::{Path, PathBuf};

use same_file::Handle;

use super::source::STAMP;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::format::Format;
use crate::base::paths::Shown;

/// Enough of a file to tell whose it is.
const TELLING_BYTES: u64 = files::MEGABYTE;

/// A rename succeeds even if the old file is read-only, so that is checked first.
pub(super) fn check_writable(path: &Path) -> Result<()> {
    let is_read_only = |file: std::fs::Metadata| file.is_file() && file.permissions().readonly();
    if path.metadata().is_ok_and(is_read_only) {
        return Err(Error::new(format!("{} is read-only", path.shown()))
            .hint("write to another file, or make this one writable"));
    }
    Ok(())
}

/// `-o chapter.tex` is an easy slip, and would cost the author the chapter.
pub(super) fn check_latex(path: &Path, format: Format) -> Result<()> {
    // A file that cannot be read cannot be judged either.
    files::read_head(path, 1)?;
    let old = files::read_loosely(path, TELLING_BYTES);
    let mut after_backslashes = old.split('\\').skip(1);
    let has_command = after_backslashes.any(|rest| rest.starts_with(char::is_alphabetic));
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let kind = match extension.to_str() {
        _ if old.trim().is_empty() || old.starts_with(STAMP) => return Ok(()),
        _ if old.contains(r"\documentclass") => "document",
        Some("tex" | "ltx" | "sty" | "cls" | "bib" | "tera") => "file",
        _ if format == Format::Latex && has_command => "file",
        _ => return Ok(()),
    };
    let path = path.shown();
    let message = format!("{path} is a LaTeX {kind} that tabiya did not write");
    Err(Error::new(message)
        .hint("write to a file of its own and \\input that; --force replaces this one"))
}

/// Returns whether the output replaces one of `files`, which only tagging all its games may do.
pub(crate) fn check_games(
    files: &[PathBuf],
    output: Option<&Path>,
    force: bool,
    format: Format,
    selects: bool,
) -> Result<bool> {
    let Some(path) = output else {
        return match files.iter().find(|file| is_stdout(file)) {
            Some(file) => Err(Error::usage(format!(
                "standard output is {}, which is being read",
                file.shown()
            ))
            .hint("use -o, which replaces a file only once the output is whole")),
            None => Ok(false),
        };
    };
    let is_replaced = |file: &PathBuf| match file.to_str() {
        Some("-") => files::is_behind(path, Handle::stdin),
        _ => files::are_same(file, path),
    };
    if !files.iter().any(is_replaced) {
        return Ok(false);
    }
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let replacement = if format != Format::Pgn {
        "a table"
    } else if matches!(extension.to_str(), Some("gz" | "zst" | "zip")) {
        "plain PGN"
    } else if selects {
        "only some of its games"
    } else {
        return Ok(true);
    };
    if force {
        return Ok(false);
    }
    let path = path.shown();
    let message = format!("--output would replace {path} with {replacement}");
    Err(Error::usage(message).hint("write to another file; --force replaces this one"))
}

fn is_stdout(input: &Path) -> bool {
    if input != Path::new("-") {
        return files::is_behind(input, Handle::stdout);
    }
    let is_file = |stream: &Handle| stream.as_file().metadata().is_ok_and(|file| file.is_file());
    matches!((Handle::stdin(), Handle::stdout()), (Ok(input), Ok(output)) if is_file(&input) && input == output)
}
