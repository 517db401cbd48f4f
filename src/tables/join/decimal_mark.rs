//! Whether a file writes 0.5 or 0,5, and so whether its 15.320 is fifteen or fifteen thousand.

use super::cells::holds_numbers;
use super::sheet::{Sheet, SheetRow};
use crate::base::error::Result;
use crate::tables::number::{self, Mark, Notation, in_doubt};

/// One mark for the whole file, which is of no account unless a number can be read with either; and
/// what the file shows of its marks.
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
    let Some(&(line, text)) = open.first() else {
        let notation = Notation {
            has_point: point.is_some(),
            has_comma: comma.is_some(),
            groups_digits,
            ..Notation::default()
        };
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
    let other = if mark == Mark::Point { ',' } else { '.' };
    let notation = Notation {
        has_point: mark == Mark::Point,
        has_comma: mark == Mark::Comma,
        groups_digits: groups_digits || open.iter().any(|(_, text)| text.contains(other)),
        ..Notation::default()
    };
    Ok((mark, notation))
}
