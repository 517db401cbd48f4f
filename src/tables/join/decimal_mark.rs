//! Whether a file writes 0.5 or 0,5, and so whether its 15.320 is fifteen or fifteen thousand.

use super::cells::holds_numbers;
use super::sheet::{Sheet, SheetRow};
use crate::base::error::Result;
use crate::tables::number::{self, Mark, Notation, in_doubt};

/// The decimal mark of the whole file, which matters only for numbers that can be read with either,
/// and a notation that says which marks the file has.
pub(super) fn of(sheet: &Sheet) -> Result<(Mark, Notation)> {
    let mut groups_digits = false;
    let (mut point, mut comma, mut open) = (None, None, Vec::new());
    let columns = (0..sheet.header.cells.len()).filter(|&index| holds_numbers(sheet, index));
    for index in columns {
        for line in &sheet.lines {
            let text = line.cell(index);
            let read = |mark| Some(number::parse_with(text, mark)?.to_string());
            match (read(Mark::Point), read(Mark::Comma)) {
                (Some(_), None) => {
                    point = point.or(Some((line, text)));
                    groups_digits |= text.contains(',');
                }
                (None, Some(_)) => {
                    comma = comma.or(Some((line, text)));
                    groups_digits |= text.contains('.');
                }
                (with_point, with_comma) if with_point != with_comma => open.push((line, text)),
                _ => {}
            }
        }
    }
    let notation = |has_point, has_comma, groups_digits| Notation {
        has_point,
        has_comma,
        groups_digits,
        ..Notation::default()
    };
    let Some(&(line, text)) = open.first() else {
        let notation = notation(point.is_some(), comma.is_some(), groups_digits);
        return Ok((Mark::Point, notation));
    };
    let doubt = || {
        let place = sheet.place(line);
        in_doubt(text).at(place.clone().pointing_at(text).unwrap_or(place))
    };
    let named = |(line, text): (&SheetRow, &str)| format!("`{text}` in line {}", line.number);
    let mark = match (point, comma) {
        (Some(_), None) => Ok(Mark::Point),
        (None, Some(_)) => Ok(Mark::Comma),
        (Some(point), Some(comma)) => Err(doubt()
            .note(format!("{} has a decimal point, and {} a decimal comma", named(point), named(comma)))
            .hint("use one decimal mark throughout the file")),
        // Spreadsheets part cells with commas, unless they need the comma for decimals.
        (None, None) if sheet.delimiter == b',' => Ok(Mark::Point),
        (None, None) if sheet.delimiter == b';' && open.iter().all(|(_, text)| text.contains(',')) => Ok(Mark::Comma),
        (None, None) => Err(doubt()
            .note("no other number in the file shows which is its decimal mark")
            .hint(format!(
                "for thousands, save the numbers without a mark between them; for decimals, write this one {text}0"
            ))),
    }?;
    let is_point = mark == Mark::Point;
    let other = if is_point { ',' } else { '.' };
    let groups_digits = groups_digits || open.iter().any(|(_, text)| text.contains(other));
    Ok((mark, notation(is_point, !is_point, groups_digits)))
}
