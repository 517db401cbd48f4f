//! The values that a table can hold.

use std::cmp::Ordering;
use std::fmt;

use cozy_chess::Square;
use serde::{Serialize, Serializer};

use crate::chess::game::Game;
use crate::chess::starts::BackRank;
use crate::sequences::a278832::Term;

/// Beyond this, neighbouring whole numbers are one `f64`, and only their digits tell them apart.
pub(super) const LARGEST_EXACT: f64 = ((1u64 << f64::MANTISSA_DIGITS) - 1) as f64;

#[derive(Debug, Clone)]
pub(crate) enum Cell {
    Number(i64),
    Decimal(Decimal),
    /// A term known only to lie between two bounds, both included.
    Interval(i64, i64),
    /// Also letters, a FEN or moves; the column's kind says which.
    Text(String),
    /// More SP numbers than a page has room for. Data has them all, and print only their count.
    ManyStarts {
        list: String,
        count: usize,
    },
    Flag(bool),
    Diagram(BackRank),
    Board {
        fen: String,
        last_move: Option<(Square, Square)>,
    },
    Blank,
}

/// A number that keeps the digits it came with: 0.30 does not become 0.3.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Decimal {
    /// In ASCII, with a decimal point and no grouping.
    pub text: String,
    pub value: f64,
}

impl Decimal {
    /// Whether `value` holds all the digits of `text`, as it does not for a long identifier.
    pub(super) fn is_exact(&self) -> bool {
        const MOST_DIGITS: usize = 17;
        let digits = self.text.split(['e', 'E']).next().unwrap_or_default();
        let significant = digits.trim_start_matches(['+', '-', '0', '.']);
        significant.bytes().filter(u8::is_ascii_digit).count() <= MOST_DIGITS
    }
}

impl Cell {
    /// `value`, rounded to this many decimal places.
    pub fn decimal(value: f64, places: usize) -> Self {
        let text = format!("{value:.places$}");
        let value = text.parse().unwrap_or(value);
        Self::Decimal(Decimal { text, value })
    }

    pub fn tenths(tenths: usize) -> Self {
        Self::Decimal(Decimal {
            text: format!("{}.{}", tenths / 10, tenths % 10),
            value: tenths as f64 / 10.0,
        })
    }

    pub fn count(count: usize) -> Self {
        Self::Number(count as i64)
    }

    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn text_or_blank(text: &str) -> Self {
        match text {
            "" => Self::Blank,
            _ => Self::text(text),
        }
    }

    pub fn sp(start: BackRank) -> Self {
        Self::Number(start.sp().get().into())
    }

    pub fn lex(start: BackRank) -> Self {
        Self::Number(start.lex().get().into())
    }

    /// The value of a term: never a bare number unless it is exact.
    pub fn term(term: &Term) -> Self {
        if term.is_exact() {
            Self::Number(term.value.into())
        } else {
            Self::Interval(term.value.into(), term.upper.into())
        }
    }

    /// The final position, with the last move marked.
    pub fn end_of(game: &Game) -> Self {
        Self::Board {
            fen: game.fen(),
            last_move: game.last_move(),
        }
    }

    /// The least and the most that a numeric cell can be.
    pub fn bounds(&self) -> Option<(f64, f64)> {
        match *self {
            Self::Number(number) => Some((number as f64, number as f64)),
            Self::Decimal(Decimal { value, .. }) => Some((value, value)),
            Self::Interval(low, high) => Some((low as f64, high as f64)),
            _ => None,
        }
    }

    /// A number that is no interval.
    pub fn exact(&self) -> Option<f64> {
        let (low, high) = self.bounds()?;
        (low == high).then_some(low)
    }

    /// The text that patterns match and sorting compares: a diagram is its letters.
    pub fn letters(&self) -> String {
        match self {
            Self::Diagram(start) => start.to_string(),
            _ => self.to_string(),
        }
    }

    /// Numbers come in their order, and before text in its own, where 1.2 precedes 1.10.
    pub fn compare(&self, other: &Self) -> Ordering {
        let as_text = || alphanumeric_sort::compare_str(self.letters(), other.letters());
        match (self.bounds(), other.bounds()) {
            (Some(own), Some(other)) if own == other && own.0 > LARGEST_EXACT => as_text(),
            (Some(own), Some(other)) => own.partial_cmp(&other).unwrap_or(Ordering::Equal),
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
            (None, None) => as_text(),
        }
    }

    /// The decimal places that a number would have without an exponent.
    pub fn places(&self) -> i32 {
        let Self::Decimal(Decimal { text, .. }) = self else {
            return 0;
        };
        let number = text.trim_end_matches('%');
        let (digits, power) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
        let fraction = digits.split_once('.').map_or(0, |(_, it)| it.len() as i32);
        fraction.saturating_sub(power.parse().unwrap_or(0)).max(0)
    }

    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Blank)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Interval(low, high) => write!(f, "[{low}, {high}]"),
            Self::Text(text)
            | Self::Decimal(Decimal { text, .. })
            | Self::ManyStarts { list: text, .. }
            | Self::Board { fen: text, .. } => f.write_str(text),
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Diagram(start) => f.write_str(&start.symbols()),
            Self::Blank => Ok(()),
        }
    }
}

/// The form that a table's template sees: an interval is a pair, and a diagram is its letters.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => number.serialize(serializer),
            Self::Interval(low, high) => [low, high].serialize(serializer),
            Self::Flag(flag) => flag.serialize(serializer),
            Self::Blank => serializer.serialize_none(),
            _ => self.letters().serialize(serializer),
        }
    }
}
