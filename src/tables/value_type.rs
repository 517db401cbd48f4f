//! The type of a column's values, by which they are ordered and a condition's limit is read.

use std::cmp::{Ordering, Reverse};

use super::cell::{LARGEST_EXACT, Meaning};
use super::number::Notation;
use super::{Cell, Column, Kind};
use crate::base::error::{Error, Result};
use crate::base::filing::Filed;
use crate::base::shell::quoted;
use crate::pgn::Verdict;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum ValueType {
    /// The column's [`Kind`] says all.
    Plain,
    /// Numbers as the user's file writes them.
    Numbers(Notation),
    Date,
    Round,
    Result,
    Player,
    /// Several values, with commas between them.
    List,
}

/// A cell's place in the order of its column.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Number(Magnitude, Magnitude),
    /// Its first second and its last.
    Date(i64, i64),
    Round(Result<u32, Filed>, Vec<u32>),
    /// How many half points Black is ahead, and then how few were given.
    Result(isize, Reverse<usize>),
    /// The number is a player's ID, which tells players of the same name apart.
    Text(Filed, Option<u64>),
    Empty,
    All,
}

/// A number that is ordered exactly, even where it has more digits than an `f64`.
#[derive(Debug, Clone)]
pub(crate) struct Magnitude {
    pub value: f64,
    /// The digits of a number that is too long for an `f64`, without trailing zeros; otherwise empty.
    pub digits: String,
}

impl Magnitude {
    pub fn rough(value: f64) -> Self {
        // Adding zero takes the sign off a negative one.
        let (value, digits) = (value + 0.0, String::new());
        Self { value, digits }
    }

    /// `value` is that of `cell`, or one of its bounds.
    pub fn of(value: f64, cell: &Cell) -> Self {
        if value.abs() <= LARGEST_EXACT {
            return Self::rough(value);
        }
        let written = cell.to_string();
        let mantissa = written.split(['e', 'E']).next().unwrap_or_default();
        let digits = mantissa.replace(|c: char| !c.is_ascii_digit(), "");
        let digits = digits.trim_matches('0').to_owned();
        Self { value, digits }
    }
}

impl Ord for Magnitude {
    fn cmp(&self, other: &Self) -> Ordering {
        let sizes = || match [self, other].map(|it| it.digits.bytes().next()) {
            // 999…9 and 1000…0 can be one `f64`.
            [Some(b'9'), Some(b'1')] => Ordering::Less,
            [Some(b'1'), Some(b'9')] => Ordering::Greater,
            _ => self.digits.cmp(&other.digits),
        };
        let by_digits = || match self.value < 0.0 {
            true => sizes().reverse(),
            false => sizes(),
        };
        self.value.total_cmp(&other.value).then_with(by_digits)
    }
}

impl PartialOrd for Magnitude {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Magnitude {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Magnitude {}

impl Column {
    pub const fn of_type(mut self, value_type: ValueType) -> Self {
        self.value_type = value_type;
        self
    }

    pub fn key(&self, cell: &Cell) -> Key {
        if let Some((low, high)) = cell.bounds() {
            return Key::Number(Magnitude::of(low, cell), Magnitude::of(high, cell));
        }
        let result = cell
            .as_text()
            .filter(|_| self.value_type == ValueType::Result);
        let halves = result.and_then(|it| Verdict::read(it.as_bytes())?.outcome.halves());
        if let Some((white, black)) = halves {
            return Key::Result(black as isize - white as isize, Reverse(white + black));
        }
        match cell {
            _ if cell.is_blank() => Key::Empty,
            _ if cell.is_all() => Key::All,
            Cell::Typed(_, Meaning::Date(date)) => {
                let (first, last) = date.seconds();
                Key::Date(first, last)
            }
            Cell::Typed(_, Meaning::Round(round)) => {
                let (stage, place) = round.filed();
                Key::Round(stage, place)
            }
            Cell::Typed(name, Meaning::Player(id)) => Key::Text(Filed::name(name), *id),
            Cell::Text(text) if self.kind == Kind::Text => Key::Text(Filed::name(text), None),
            _ => Key::Text(Filed::notation(cell.letters()), None),
        }
    }

    /// How the column writes numbers: as the user's file does, or else in tabiya's own way.
    pub(super) fn notation(&self) -> Notation {
        match self.value_type {
            ValueType::Numbers(notation) => notation,
            _ => Notation::OWN,
        }
    }

    /// Refuses to compare or to add `50%` and `0.5`, which may be the same or a hundred times apart.
    pub fn check_unit(&self) -> Result<()> {
        let notation = self.notation();
        if !(notation.has_percentages && notation.has_bare_numbers) {
            return Ok(());
        }
        let message = format!("`{}` has numbers both with and without %", self.name);
        Err(Error::usage(message).hint("write them all in one way"))
    }

    /// The remedy for text where only numbers will do.
    pub fn only_numbers(&self) -> String {
        let condition = quoted(&format!("{}>-inf", self.name));
        format!("keep only the rows with a number, with --where {condition}")
    }
}
