//! What a condition compares a cell with, read as its column's type.

use std::cmp::Ordering;

use crate::base::date::Date;
use crate::base::error::{Error, Result};
use crate::base::filing::Filed;
use crate::base::pattern::keyed;
use crate::base::shell::quoted;
use crate::pgn::{Round, Stage};
use crate::tables::value_type::Magnitude;
use crate::tables::{Cell, Column, Kind, Meaning, ValueType, number};

/// The least and the most that a value stands for. A month has many days, and a round many boards.
#[derive(Debug, Clone)]
pub(super) struct Span(Point, Point);

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Point {
    Number(Magnitude),
    Second(i64),
    /// A round, and the numbers within it.
    Board(Vec<u32>),
    Text(Filed),
}

impl Span {
    pub fn of_numbers(first: f64, last: f64) -> Self {
        let point = |value| Point::Number(Magnitude::rough(value));
        Self(point(first), point(last))
    }

    fn days(date: Date) -> Self {
        let (first, last) = date.seconds();
        Self(Point::Second(first), Point::Second(last))
    }

    fn boards(round: &Round) -> Option<Self> {
        let Stage::Number(number) = round.stage else {
            return None;
        };
        let first = Vec::from_iter([number].into_iter().chain(round.place()));
        let last = [&first[..], &[u32::MAX]].concat();
        Some(Self(Point::Board(first), Point::Board(last)))
    }

    fn text(text: &str) -> Self {
        let point = Point::Text(Filed::name(&text.to_lowercase()));
        Self(point.clone(), point)
    }

    /// `None` unless `cell` is of the same type as this: no text is more or less than a number.
    fn like(&self, cell: &Cell) -> Option<Self> {
        match (&self.0, cell) {
            (Point::Number(_), _) => Self::of_number(cell),
            (Point::Second(_), Cell::Typed(_, Meaning::Date(date))) => Some(Self::days(*date)),
            (Point::Board(_), Cell::Typed(_, Meaning::Round(round))) => Self::boards(round),
            (Point::Text(_), _) if !cell.is_blank() => Some(Self::text(&cell.letters())),
            _ => None,
        }
    }

    /// `None` for a cell that is empty, or is not of the type of its `column`.
    pub fn of(cell: &Cell, column: &Column) -> Option<Self> {
        match (cell, column.value_type, column.kind) {
            (Cell::Typed(_, Meaning::Date(date)), ..) => Some(Self::days(*date)),
            (Cell::Text(text), ValueType::Plain, Kind::Text) => Some(Self::text(text)),
            _ => Self::of_number(cell),
        }
    }

    fn of_number(cell: &Cell) -> Option<Self> {
        let (low, high) = cell.bounds()?;
        let point = |value| Point::Number(Magnitude::of(value, cell));
        Some(Self(point(low), point(high)))
    }

    /// Its ends, if they are numbers.
    pub fn numbers(&self) -> Option<(f64, f64)> {
        match self {
            Self(Point::Number(low), Point::Number(high)) => Some((low.value, high.value)),
            _ => None,
        }
    }

    /// Whether `cell` lies before, within or after this as `orders` allow, whatever value it may have.
    pub fn places(&self, cell: &Cell, orders: &[Ordering]) -> bool {
        self.like(cell).is_some_and(|own| {
            let possible = [own.0 < self.0, own.overlaps(self), own.1 > self.1];
            are_among(possible, orders)
        })
    }

    /// Whether `cell` may lie within this.
    pub fn touches(&self, cell: &Cell) -> bool {
        self.like(cell).is_some_and(|own| own.overlaps(self))
    }

    /// Whether this compares with `other` as `orders` allow, whatever value either may have.
    pub fn compares(&self, orders: &[Ordering], other: &Self) -> bool {
        let possible = [self.0 < other.1, self.overlaps(other), self.1 > other.0];
        are_among(possible, orders)
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.0 <= other.1 && other.0 <= self.1
    }

    /// One number, date or round, as the column has them. `None` if `typed` is not one.
    pub fn read(typed: &str, column: &Column) -> Result<Option<Self>> {
        Ok(match (column.value_type, typed.trim()) {
            (ValueType::Date, _) => Date::read(typed).map(Self::days),
            (ValueType::Round, _) => Self::boards(&Round::read(typed)),
            (_, "-inf") => Some(Self::of_numbers(f64::NEG_INFINITY, f64::NEG_INFINITY)),
            _ => (column.notation().read(typed)?)
                .and_then(|it| Self::of_number(&column.with_meant_value(it))),
        })
    }

    /// The same, or a range of them: `0-20`, `11-`, `-0.5--0.1`.
    pub fn read_range(item: &str, column: &Column) -> Result<Option<Self>> {
        // In a round, a dash could also lead to a board.
        let is_round = column.value_type == ValueType::Round;
        if !is_round && let Some(one) = Self::read(item, column)? {
            return Ok(Some(one));
        }
        for (at, dash) in item.match_indices(|c| keyed(c) == '-') {
            let (before, after) = (item[..at].trim(), item[at + dash.len()..].trim());
            let Some(Self(first, _)) = Self::read(before, column)? else {
                continue;
            };
            let last = match after {
                "" => Some(first.endless()),
                _ => Self::read(after, column)?.map(|last| last.1),
            };
            match last {
                Some(last) if first > last => {
                    let error = Error::usage(format!("the range `{item}` is reversed"));
                    return Err(error.hint(format!(
                        "write {after}-{before}; --reverse turns the order round"
                    )));
                }
                Some(last) => return Ok(Some(Self(first, last))),
                None => {}
            }
        }
        Self::read(item, column)
    }

    /// What `<` and its like compare with.
    pub fn limit(typed: &str, column: &Column) -> Result<Self> {
        let name = &column.name;
        let refusal = |message: String, condition: &str| {
            let example = quoted(&format!("{name}{condition}"));
            Error::usage(message).hint(format!("write it like {example}"))
        };
        let (what, example) = match (column.value_type, column.kind) {
            (ValueType::Date, _) => ("a date", ">=2027-03-05"),
            (ValueType::Round, _) => ("the number of a round", "<=2"),
            (ValueType::Result, _) => {
                return Err(refusal(
                    "a result is neither more nor less than another".into(),
                    "=1-0",
                ));
            }
            (_, Kind::Flag) => {
                let message = format!("`{name}` is yes or no, so it has no order");
                return Err(refusal(message, "=yes"));
            }
            (_, Kind::Number) => ("a number", ">=2"),
            // A number, a date or a sum of money would be compared a character at a time.
            _ if !typed.contains(char::is_alphabetic) || number::parse(typed).is_some() => {
                let message =
                    format!("`{name}` holds text, which is neither more nor less than `{typed}`");
                return Err(match column.title {
                    Some(_) => Error::usage(message).hint(
                        "a column holds numbers if half of its values are bare numbers, and dates if all are like 2027-03-05",
                    ),
                    None => refusal(message, ">=m"),
                });
            }
            _ => return Ok(Self::text(typed)),
        };
        Self::read(typed, column)?
            .ok_or_else(|| refusal(format!("`{typed}` is not {what}"), example))
    }
}

impl Point {
    /// What comes after every point of this type.
    fn endless(&self) -> Self {
        match self {
            Self::Second(_) => Self::Second(i64::MAX),
            Self::Board(_) => Self::Board(vec![u32::MAX; 2]),
            _ => Self::Number(Magnitude::rough(f64::INFINITY)),
        }
    }
}

/// Whether `orders` has every outcome that is `possible`, which lists less, equal and greater.
fn are_among(possible: [bool; 3], orders: &[Ordering]) -> bool {
    let all = [Ordering::Less, Ordering::Equal, Ordering::Greater];
    (all.iter().zip(possible)).all(|(order, is_possible)| !is_possible || orders.contains(order))
}
