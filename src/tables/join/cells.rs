//! Giving the columns of the user's file a name and a type.

use unicode_normalization::UnicodeNormalization;

use super::sheet::Sheet;
use crate::base::date::Date;
use crate::tables::formats::unguarded;
use crate::tables::number::{self, Mark, Notation, is_missing};
use crate::tables::{Cell, Column, Kind, Role, ValueType};

/// `Eval (cp)` is `eval_cp`.
pub(super) fn name_for(title: &str) -> String {
    let lower: String = title.nfc().flat_map(char::to_lowercase).collect();
    let words = lower.split(|c: char| !c.is_alphanumeric());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join("_")
}

/// The cells of a column that are neither empty nor a mark such as `NA`.
fn values(sheet: &Sheet, index: usize) -> impl Iterator<Item = &str> + Clone {
    let texts = sheet.lines.iter().map(move |line| line.cell(index));
    texts.filter(|text| !is_missing(text))
}

/// A column holds numbers if at least half of its values are; the others, such as `#3`, stay text.
pub(super) fn holds_numbers(sheet: &Sheet, index: usize) -> bool {
    let numbers = values(sheet, index).filter_map(number::parse).count();
    2 * numbers >= values(sheet, index).count()
}

fn holds_dates(sheet: &Sheet, index: usize) -> bool {
    let is_day = |text| Date::read(text).is_some_and(|date| date.day.is_some());
    values(sheet, index).any(is_day) && values(sheet, index).all(|it| Date::read(it).is_some())
}

/// Reads a number with the file's decimal mark, or else with the other one.
pub(super) fn number(text: &str, mark: Mark) -> Option<Cell> {
    number::parse_with(text, mark).or_else(|| number::parse(text))
}

pub(super) fn typed(sheet: &Sheet, index: usize, name: String) -> (Column, Vec<Cell>) {
    let is_numeric = holds_numbers(sheet, index);
    let has_dates = !is_numeric && holds_dates(sheet, index);
    let cell = |text: &str| match is_numeric.then(|| number(text, sheet.mark)).flatten() {
        Some(number) => number,
        // Among words, NA may well be Namibia, and ? a judgement.
        None if (is_numeric || has_dates) && is_missing(text) => Cell::missing(text),
        None if is_numeric && text.bytes().all(|byte| byte.is_ascii_digit()) => {
            // Beside 10, 07 is a number that keeps its zero.
            Cell::written(text.parse().unwrap_or_default(), text.into())
        }
        None if has_dates => Cell::date(text),
        None => Cell::text_or_blank(unguarded(text)),
    };
    let cells = Vec::from_iter(sheet.lines.iter().map(|line| cell(line.cell(index))));
    let title = Vec::from_iter(sheet.header.cell(index).split_whitespace()).join(" ");
    let (kind, value_type) = match (is_numeric, has_dates) {
        (true, _) => (
            Kind::Number,
            ValueType::Numbers(notation(&cells, sheet.notation)),
        ),
        (_, true) => (Kind::Text, ValueType::Date),
        _ => (Kind::Text, ValueType::Plain),
    };
    let has_text = cells.iter().any(|cell| matches!(cell, Cell::Text(_)));
    let column = Column {
        name: name.into(),
        role: if has_text { Role::Mixed } else { Role::Plain },
        title: (!title.is_empty()).then_some(title),
        ..Column::shown("", kind).of_type(value_type)
    };
    (column, cells)
}

fn notation(cells: &[Cell], of_file: Notation) -> Notation {
    let is_bare = |cell: &Cell| !cell.is_percentage() && cell.exact().is_some_and(|it| it != 0.0);
    Notation {
        has_fractions: cells.iter().any(|cell| cell.places() > 0),
        has_percentages: cells.iter().any(Cell::is_percentage),
        has_bare_numbers: cells.iter().any(is_bare),
        ..of_file
    }
}

/// The first cell that looks like a value but is not read as one, and what comes of that.
pub(super) fn doubt(column: &Column, cells: &[Cell]) -> Option<(usize, String)> {
    let mut texts = cells.iter().zip(0..).filter_map(|pair| match pair {
        (Cell::Text(text), place) => Some((place, text.as_str())),
        _ => None,
    });
    if column.kind == Kind::Number {
        let is_infinite = |text: &str| text.parse().is_ok_and(f64::is_infinite);
        let has_word = |text: &str| text.contains(|c: char| c.is_alphabetic() || c == '#');
        let is_near_miss = |text: &str| text.contains(char::is_numeric) && !has_word(text);
        let (place, text) = texts.find(|it| is_near_miss(it.1) || is_infinite(it.1))?;
        let doubt =
            format!("`{text}` is not read as a number, so it sorts last; write it like -0.30");
        return Some((place, doubt));
    }
    let looks_like_date = |text: &str| {
        let parts = Vec::from_iter(text.split(['-', '.', '/']));
        let is_number = |part: &&str| part.len() > 1 && part.parse::<u16>().is_ok();
        parts.len() == 3 && parts.iter().all(is_number)
    };
    let dates = texts.clone().filter(|it| looks_like_date(it.1)).count();
    if 2 * dates < texts.clone().count() {
        return None;
    }
    let (place, text) = texts.find(|it| Date::read(it.1).is_none() && !is_missing(it.1))?;
    let name = &column.name;
    let doubt =
        format!("`{text}` is not read as a date, so `{name}` is text; write it like 2027-03-05");
    Some((place, doubt))
}
