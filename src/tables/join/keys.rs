//! Reading the column that a line of the user's file is matched on.

use super::cells::number;
use super::sheet::{Sheet, SheetRow};
use crate::base::error::{Error, Result};
use crate::chess::starts::BackRank;
use crate::tables::number::Mark;
use crate::tables::{Outline, Role};

/// The columns that name a start, the preferred first.
pub(super) const START_KEYS: [&str; 4] = ["sp", "lex", "back_rank", "fen"];
pub(super) const INDEX_KEY: &str = "n";

/// Spreadsheets may write 518 as `518.0`, or 7 as `007`.
fn whole_number(typed: &str, mark: Mark) -> Option<i64> {
    let is_whole = |value: &f64| value.fract() == 0.0;
    let written_out = || Some(number(typed, mark)?.exact().filter(is_whole)? as i64);
    typed.parse().ok().or_else(written_out)
}

pub(super) fn index(typed: &str, mark: Mark, outline: &Outline) -> Result<i64, String> {
    let n = whole_number(typed, mark).ok_or_else(|| format!("`{typed}` is not a whole number"))?;
    match &outline.extent {
        Some(known) if outline.columns[0].role == Role::Index && !known.contains(&n) => {
            let (first, last) = (known.start(), known.end());
            Err(format!("n is {n}, but runs from {first} to {last}"))
        }
        _ => Ok(n),
    }
}

pub(super) fn start(key: &str, typed: &str, mark: Mark) -> Result<BackRank, String> {
    let named = match whole_number(typed, mark) {
        _ if typed.is_empty() => return Err(format!("its {key} is empty")),
        Some(number) if matches!(key, "sp" | "lex") => format!("{key}:{number}"),
        None if matches!(key, "sp" | "lex") && typed.parse::<BackRank>().is_err() => {
            return Err(format!("{key} `{typed}` is not a whole number"));
        }
        _ => typed.to_owned(),
    };
    named
        .parse()
        .map_err(|why| format!("{key} `{typed}`: {why}"))
}

/// Lex numbers under the heading SP would otherwise put every value beside the wrong start.
pub(super) fn check_agreement(
    sheet: &Sheet,
    line: &SheetRow,
    names: &[String],
    key: usize,
) -> Result<()> {
    let start_in = |index: usize| {
        START_KEYS
            .contains(&names[index].as_str())
            .then(|| start(&names[index], line.cell(index), sheet.mark).ok())?
    };
    let Some(by_key) = start_in(key) else {
        return Ok(());
    };
    let disagrees = |index| Some((&names[index], start_in(index).filter(|&it| it != by_key)?));
    let Some((column, other)) = (0..names.len()).find_map(disagrees) else {
        return Ok(());
    };
    let (name, typed) = (&names[key], line.cell(key));
    let message = format!("{name} {typed} is {by_key}, but the column `{column}` gives {other}");
    Err(Error::new(message).at(sheet.place(line)).hint("check which numbering the file uses: SP counts from 0, and lex from 1 in alphabetical order"))
}
