//! Giving the columns of the user's file a name and a type.

use unicode_normalization::UnicodeNormalization;

use super::sheet::Sheet;
use super::survey::Survey;
use crate::base::date::Date;
use crate::tables::formats::unguarded;
use crate::tables::number::{self, Mark, Notation, is_missing};
use crate::tables::{Cell, Column, Kind, Quantity, Role, ValueType};

/// A column with one of these words in its name holds labels, whatever their size.
const IDENTIFIERS: [&str; 6] = ["id", "fideid", "index", "no", "nr", "rank"];
/// The same if its numbers have four digits at most, unlike those of "Games per year".
const SHORT_LABELS: [&str; 6] = ["year", "jahr", "année", "año", "elo", "rating"];

/// `Eval (cp)` is `eval_cp`.
pub(super) fn name_for(title: &str) -> String {
    let lower: String = title.nfc().flat_map(char::to_lowercase).collect();
    let words = lower.split(|c: char| !c.is_alphanumeric());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join("_")
}

/// Reads a number with the file's decimal mark, or else with the other one.
pub(super) fn number(text: &str, mark: Mark) -> Option<Cell> {
    number::parse_with(text, mark).or_else(|| number::parse(text))
}

/// One column of the file, as text.
pub(super) struct Texts<'a> {
    pub sheet: &'a Sheet,
    pub index: usize,
    pub survey: &'a Survey,
    pub mark: Mark,
}

impl Texts<'_> {
    /// The cells that are neither empty nor a mark such as `NA`, each with the index of its line.
    fn values(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        let texts = self.sheet.lines().map(|line| line.cell(self.index));
        texts.enumerate().filter(|(_, text)| !is_missing(text))
    }

    /// Those that stay text in a column of numbers.
    fn words(&self) -> impl Iterator<Item = (usize, &str)> {
        let words = self.values().filter(|it| number::parse(it.1).is_none());
        let words = words.take(self.survey.words);
        words.filter(|(_, text)| !is_padded_number(text))
    }

    fn holds_dates(&self) -> bool {
        let is_day = |text| Date::read(text).is_some_and(|date| date.day.is_some());
        self.values().all(|it| Date::read(it.1).is_some()) && self.values().any(|it| is_day(it.1))
    }

    pub fn column(&self, name: String, of_file: Notation) -> Column {
        let (kind, value_type, has_text) = if self.survey.holds_numbers() {
            let numbers = ValueType::Numbers(self.survey.notation(self.mark, of_file));
            (Kind::Number, numbers, self.words().next().is_some())
        } else if self.holds_dates() {
            (Kind::Text, ValueType::Date, false)
        } else {
            (Kind::Text, ValueType::Plain, true)
        };
        let has_word = |words: [&str; 6]| name.split('_').any(|it| words.contains(&it));
        let is_label = self.survey.may_hold_years()
            || has_word(IDENTIFIERS)
            || has_word(SHORT_LABELS) && !self.survey.has_large_numbers;
        let title = self.sheet.header().cell(self.index).split_whitespace();
        Column {
            name: name.into(),
            role: if has_text { Role::Mixed } else { Role::Plain },
            quantity: if is_label {
                Quantity::Label
            } else {
                Quantity::Plain
            },
            title: Some(Vec::from_iter(title).join(" ")).filter(|it| !it.is_empty()),
            ..Column::shown("", kind).of_type(value_type)
        }
    }

    /// The first line whose cell looks like a value but is not read as one, and what comes of that.
    pub fn doubt(&self, column: &Column) -> Option<(usize, String)> {
        if column.kind == Kind::Number {
            let is_infinite = |text: &str| text.parse().is_ok_and(f64::is_infinite);
            let has_word = |text: &str| text.contains(|c: char| c.is_alphabetic() || c == '#');
            let is_near_miss = |text: &str| text.contains(char::is_numeric) && !has_word(text);
            let (line, text) = (self.words()).find(|it| is_near_miss(it.1) || is_infinite(it.1))?;
            let doubt =
                format!("`{text}` is not read as a number, so it sorts last; write it like -0.30");
            return Some((line, doubt));
        }
        let looks_like_date = |text: &str| {
            let mut parts = text.split(['-', '.', '/']);
            let is_number = |part: &str| part.len() > 1 && part.parse::<u16>().is_ok();
            parts.clone().all(is_number) && parts.nth(2).is_some() && parts.next().is_none()
        };
        let balance = |it: (usize, &str)| if looks_like_date(it.1) { 1 } else { -1 };
        if column.value_type == ValueType::Date || self.values().map(balance).sum::<i64>() < 0 {
            return None;
        }
        let (line, text) = self.values().find(|it| Date::read(it.1).is_none())?;
        let name = &column.name;
        let doubt = format!(
            "`{text}` is not read as a date, so `{name}` is text; write it like 2027-03-05"
        );
        Some((line, doubt))
    }
}

/// Beside 10, 07 is a number that keeps its zero.
fn is_padded_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `text` as a cell of `column`.
pub(super) fn cell(text: &str, column: &Column, mark: Mark) -> Cell {
    let word = || Cell::text_or_blank(unguarded(text));
    match column.value_type {
        // Among words, NA may well be Namibia, and ? a judgement.
        ValueType::Plain => word(),
        _ if is_missing(text) => Cell::missing(text),
        ValueType::Date => Cell::date(text),
        _ => number(text, mark)
            .map(|it| column.with_meant_value(it))
            .unwrap_or_else(|| match is_padded_number(text) {
                true => Cell::written(text.parse().unwrap_or_default(), text.into()),
                false => word(),
            }),
    }
}
