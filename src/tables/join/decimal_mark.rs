//! Whether a file writes 0.5 or 0,5, and so whether its 15.320 is fifteen or fifteen thousand.

use super::grid::Line;
use super::sheet::{Form, Sheet};
use super::survey::Survey;
use crate::base::error::Result;
use crate::tables::number::{Mark, Notation, in_doubt};

/// The decimal mark of the whole file, which matters only for numbers that can be read with either,
/// and a notation that says which marks the file has.
pub(super) fn of(sheet: &Sheet, surveys: &[Survey]) -> Result<(Mark, Notation)> {
    let columns = || surveys.iter().zip(0..).filter(|it| it.0.holds_numbers());
    let first = |line: fn(&Survey) -> Option<usize>| {
        let (line, column) = columns().find_map(|(it, column)| Some((line(it)?, column)))?;
        Some((sheet.line(line), sheet.line(line).cell(column)))
    };
    let any = |has: fn(&Survey) -> bool| columns().any(|it| has(it.0));
    let (point, comma) = (first(|it| it.point), first(|it| it.comma));
    let (open_point, open_comma) = (any(|it| it.open_marks.0), any(|it| it.open_marks.1));
    let notation = |has_point, has_comma, has_open_groups| Notation {
        has_point,
        has_comma,
        groups_digits: has_open_groups || any(|it| it.groups_digits),
        ..Notation::default()
    };
    let Some((line, text)) = first(|it| it.open) else {
        let notation = notation(point.is_some(), comma.is_some(), false);
        return Ok((Mark::Point, notation));
    };
    let doubt = || {
        let place = sheet.place(line);
        in_doubt(text).at(place.clone().pointing_at(text).unwrap_or(place))
    };
    let named = |(line, text): (Line, &str)| format!("`{text}` in line {}", line.number);
    let mark = match (point, comma, &sheet.form) {
        // A workbook's own numbers are read with a point. Only its text can have a comma.
        (.., Form::Workbook) if !open_comma => Ok(Mark::Point),
        (Some(_), None, Form::Text { .. }) => Ok(Mark::Point),
        (None, Some(_), Form::Text { .. }) => Ok(Mark::Comma),
        (Some(point), Some(comma), _) => Err(doubt()
            .note(format!("{} has a decimal point, and {} a decimal comma", named(point), named(comma)))
            .hint("use one decimal mark throughout the file")),
        (None, Some(_), Form::Workbook) if !open_point => Ok(Mark::Comma),
        (.., Form::Workbook) => Err(doubt().hint("the workbook has such numbers as text; make them numbers")),
        // Spreadsheets part cells with commas, unless they need the comma for decimals.
        (None, None, Form::Text { delimiter: b',', .. }) => Ok(Mark::Point),
        (None, None, Form::Text { delimiter: b';', .. }) if !open_point => Ok(Mark::Comma),
        (None, None, _) => Err(doubt()
            .note("no other number in the file shows which is its decimal mark")
            .hint(format!(
                "for thousands, save the numbers without a mark between them; for decimals, write this one {text}0"
            ))),
    }?;
    Ok(match mark {
        Mark::Point => (mark, notation(true, false, open_comma)),
        Mark::Comma => (mark, notation(false, true, open_point)),
    })
}
