//! The values that a table can hold.

use std::fmt;
use std::num::NonZeroU32;

use cozy_chess::Square;
use serde::{Serialize, Serializer};

use crate::base::date::Date;
use crate::chess::game::Game;
use crate::chess::starts::BackRank;
use crate::pgn::{Round, Tally};
use crate::sequences::a278832::Term;

/// Beyond this, neighbouring whole numbers are one `f64`, and only their digits tell them apart.
pub(super) const LARGEST_EXACT: f64 = ((1u64 << f64::MANTISSA_DIGITS) - 1) as f64;

#[derive(Debug, Clone)]
pub(crate) enum Cell {
    Number(i64),
    Decimal(Decimal),
    /// A term known only to lie between two bounds, both included.
    Interval(i64, i64),
    /// Words, or a back rank, a FEN or moves; the column's kind says which.
    Text(String),
    /// Text that prints as it was written, and is compared by what it means.
    Typed(String, Meaning),
    /// More SP numbers than a page has room for. Data formats list them, and LaTeX only counts them.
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

#[derive(Debug, Clone)]
pub(crate) enum Meaning {
    /// A mark such as `NA` or `?`, which counts as an empty cell.
    Nothing,
    Date(Date),
    Round(Box<Round>),
    /// A player's name, with the FIDE ID if it is known.
    Player(Option<u64>),
    /// The label of the totals, which stands for every value of its column.
    All,
}

/// A number that keeps the digits it came with: 0.30 does not become 0.3.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Decimal {
    /// In ASCII, with a decimal point and no grouping.
    pub text: String,
    /// Before any rounding.
    pub value: f64,
    /// For a score, the points won and the points played for, by which a mean is weighted.
    pub(super) share: Option<(u32, NonZeroU32)>,
}

impl Decimal {
    /// Whether `value` holds all the digits of `text`, as it does not for a long identifier.
    pub(super) fn is_exact(&self) -> bool {
        const MOST_DIGITS: usize = 17;
        let digits = self.text.split(['e', 'E']).next().unwrap_or_default();
        let significant = digits.trim_start_matches(['+', '-', '0', '.']);
        significant.bytes().filter(u8::is_ascii_digit).count() <= MOST_DIGITS
    }

    /// The number that `text` says.
    pub(super) fn shown(&self) -> f64 {
        let digits = self.text.trim_end_matches('%');
        digits.parse().unwrap_or(self.value)
    }

    pub(super) fn is_rounded(&self) -> bool {
        self.shown() != self.value
    }

    /// The decimal places that it would have without an exponent.
    pub(super) fn places(&self) -> i32 {
        let number = self.text.trim_end_matches('%');
        let exponent = number.bytes().position(|byte| byte | 0x20 == b'e');
        let (digits, power) = number.split_at(exponent.unwrap_or(number.len()));
        let fraction = digits.bytes().rev().position(|byte| byte == b'.');
        let power = power.get(1..).and_then(|power| power.parse().ok());
        let places = (fraction.unwrap_or(0) as i32).saturating_sub(power.unwrap_or(0));
        places.max(0)
    }
}

impl Cell {
    /// `value`, rounded to this many decimal places.
    pub fn decimal(value: f64, places: usize) -> Self {
        let text = format!("{value:.places$}");
        Self::written(text.parse().unwrap_or(value), text)
    }

    /// A number that prints as `text`.
    pub fn written(value: f64, text: String) -> Self {
        let share = None;
        Self::Decimal(Decimal { text, value, share })
    }

    pub fn tenths(tenths: usize) -> Self {
        let text = format!("{}.{}", tenths / 10, tenths % 10);
        Self::written(tenths as f64 / 10.0, text)
    }

    /// White's per cent of the points.
    pub fn score(tally: Tally) -> Self {
        let (white, all) = tally.halves;
        let mut cell = tally.score().map_or(Self::Blank, Self::tenths);
        if let Self::Decimal(decimal) = &mut cell {
            decimal.value = 100.0 * white as f64 / all as f64;
            decimal.share = NonZeroU32::new(all as u32).map(|all| (white as u32, all));
        }
        cell
    }

    /// A mark that stands for no value.
    pub fn missing(written: &str) -> Self {
        match written {
            "" => Self::Blank,
            _ => Self::Typed(written.into(), Meaning::Nothing),
        }
    }

    /// Text that is no date stays text.
    pub fn date(written: &str) -> Self {
        match Date::read(written) {
            Some(date) => Self::Typed(written.into(), Meaning::Date(date)),
            None => Self::text_or_blank(written),
        }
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
        Self::between(term.value.into(), term.upper.into())
    }

    /// An interval, or a number if the two bounds meet.
    pub(super) fn between(low: i64, high: i64) -> Self {
        match low == high {
            true => Self::Number(low),
            false => Self::Interval(low, high),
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

    /// The text that patterns match: a diagram is its letters.
    pub fn letters(&self) -> String {
        match self {
            Self::Diagram(start) => start.to_string(),
            _ => self.to_string(),
        }
    }

    /// The text of a cell that holds text, which has to be escaped in print.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) | Self::Typed(text, _) => Some(text),
            _ => None,
        }
    }

    pub fn is_percentage(&self) -> bool {
        matches!(self, Self::Decimal(decimal) if decimal.text.as_bytes().last() == Some(&b'%'))
    }

    pub fn places(&self) -> i32 {
        match self {
            Self::Decimal(decimal) => decimal.places(),
            _ => 0,
        }
    }

    pub(super) fn all() -> Self {
        Self::Typed("All".into(), Meaning::All)
    }

    pub fn is_all(&self) -> bool {
        matches!(self, Self::Typed(_, Meaning::All))
    }

    /// Whether it has no value, though it may print a mark for that.
    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Blank | Self::Typed(_, Meaning::Nothing))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Interval(low, high) => write!(f, "[{low}, {high}]"),
            Self::Text(text)
            | Self::Typed(text, _)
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
