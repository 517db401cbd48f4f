//! Giving the columns of the user's file a name and a type.

use unicode_normalization::UnicodeNormalization;

use super::sheet::Sheet;
use crate::tables::formats::unguarded;
use crate::tables::number::{self, Mark};
use crate::tables::{Cell, Column, Kind, Role};

/// `Eval (cp)` is `eval_cp`.
pub(super) fn name_for(title: &str) -> String {
    let lower: String = title.nfc().flat_map(char::to_lowercase).collect();
    let words = lower.split(|c: char| !c.is_alphanumeric());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join("_")
}

/// A column holds numbers if at least half of its cells are; the others, such as `#3`, stay text.
pub(super) fn holds_numbers(sheet: &Sheet, index: usize) -> bool {
    let texts = sheet.lines.iter().map(|line| line.cell(index));
    let filled = texts.filter(|text| !text.is_empty());
    let numbers = filled.clone().filter_map(number::parse).count();
    numbers > 0 && 2 * numbers >= filled.count()
}

/// A number that only the other mark can read is in no doubt.
pub(super) fn number(text: &str, mark: Mark) -> Option<Cell> {
    number::parse_with(text, mark).or_else(|| number::parse(text))
}

pub(super) fn typed(sheet: &Sheet, index: usize, name: String) -> (Column, Vec<Cell>) {
    let is_numeric = holds_numbers(sheet, index);
    let cell = |text: &str| match number(text, sheet.mark).filter(|_| is_numeric) {
        Some(number) => number,
        None if text.is_empty() => Cell::Blank,
        None => Cell::text(unguarded(text)),
    };
    let cells = Vec::from_iter(sheet.lines.iter().map(|line| cell(line.cell(index))));
    let title = Vec::from_iter(sheet.header.cell(index).split_whitespace()).join(" ");
    let column = Column {
        name: name.into(),
        kind: if is_numeric { Kind::Number } else { Kind::Text },
        role: if cells.iter().any(|cell| matches!(cell, Cell::Text(_))) {
            Role::Mixed
        } else {
            Role::Plain
        },
        by_default: true,
        title: (!title.is_empty()).then_some(title),
        derivation: None,
    };
    (column, cells)
}
