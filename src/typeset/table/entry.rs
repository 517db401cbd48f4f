//! One cell or heading: how it looks, how much room it takes, and its LaTeX.

use std::fmt;
use std::hash::{Hash, Hasher};

use cozy_chess::Square;
use serde::{Serialize, Serializer};

use super::measure;
use crate::tables::{Align, Cell, Column, Kind, Marks};
use crate::typeset::{Host, Words};

/// Shorter text is never broken into lines.
const LONG_TEXT: f32 = 11.0;
/// The narrowest column into which anything is broken.
const NARROWEST_WRAP: f32 = 7.0;
/// The same, where the type would otherwise have to shrink: two numbers of a list.
const TIGHTEST_WRAP: f32 = 4.6;
/// In such a column, short text is broken into about this many lines at most.
const MOST_TIGHT_LINES: f32 = 3.0;
/// A column is wide enough to hold its longest entry in this many lines.
const MOST_LINES: f32 = 26.0;

/// It is kept small, since a long table has a million.
#[derive(Debug, Clone, Default)]
pub(super) struct Entry {
    pub look: Look,
    pub width: f32,
    /// The least width, if it may be broken into lines.
    pub wrapped_width: Option<f32>,
    /// An even smaller least width, for a table that is [too wide](Self::tighten).
    tight_width: Option<f32>,
    /// Those of its row.
    pub marks: Marks,
}

/// The variable `entry` of its template.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Look {
    #[serde(skip)]
    pub value: Content,
    pub kind: Option<Kind>,
    pub is_heading: bool,
    pub(super) sign: Option<Sign>,
    #[serde(serialize_with = "as_text")]
    last_move: Option<LastMove>,
    /// The size of a diagram, in per cent.
    scale: Option<u16>,
    bold: bool,
    #[serde(serialize_with = "as_text")]
    padding: Option<Padding>,
    /// Room is kept for a superscript, even if there is none.
    has_superscript: bool,
    superscript: Option<char>,
    pub shaded: bool,
    /// Set in a column that wraps.
    pub ragged: Option<Align>,
    pub width: Option<FixedWidth>,
}

/// Every cell of a table is hashed, and the value alone tells nearly all looks apart.
impl Hash for Look {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) enum Sign {
    #[serde(rename = "+")]
    Plus,
    #[serde(rename = "-")]
    Minus,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct LastMove(Square, Square);

impl fmt::Display for LastMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.0, self.1)
    }
}

/// Invisible characters that line up the decimal points.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Padding {
    has_point: bool,
    zeros: u8,
}

impl fmt::Display for Padding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let point = if self.has_point { "." } else { "" };
        write!(f, "{point}{}", "0".repeat(self.zeros.into()))
    }
}

fn as_text<S: Serializer>(value: &Option<impl ToString>, to: S) -> Result<S::Ok, S::Error> {
    value.as_ref().map(ToString::to_string).serialize(to)
}

/// Makes a column as wide in one tabular as in the next.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct FixedWidth {
    /// Of an em.
    pub tenths: u16,
    pub align: Align,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub(crate) enum Content {
    #[default]
    Nothing,
    Number(u64),
    Interval(i64, i64),
    Flag(bool),
    /// Letters, a FEN or moves, which the component `cell` escapes.
    Notation(Box<str>),
    Latex(Box<str>),
}

impl Entry {
    pub fn heading(latex: String, width: f32) -> Self {
        let mut entry = Self {
            width,
            ..Self::default()
        };
        entry.look.value = Content::Latex(latex.into());
        entry.look.is_heading = true;
        entry
    }

    /// `tail` is how many characters follow the whole part of the column's longest number.
    pub fn new(
        cell: &Cell,
        column: &Column,
        marks: Marks,
        tail: usize,
        host: Host,
        words: &Words,
    ) -> Self {
        let kind = if cell.is_all() {
            Kind::Text
        } else {
            column.kind
        };
        let is_prose = matches!(kind, Kind::Text | Kind::Number);
        let mut look = Look {
            kind: Some(kind),
            bold: marks.bold,
            ..Look::default()
        };
        let mut marks_width = 0.0;
        let mut latex_of = |plain: &str, written: String| {
            let separators = written.chars().count().saturating_sub(plain.len());
            marks_width = measure::text(",") * separators as f32;
            Content::Latex(host.escape(&written).into())
        };
        look.value = match cell {
            Cell::Blank => {
                return Self {
                    marks,
                    ..Self::default()
                };
            }
            Cell::Number(number) => {
                look.sign = (*number < 0).then_some(Sign::Minus);
                let size = number.unsigned_abs();
                // A paper has rules of its own for thousands, and the user's columns keep their digits.
                match (column.groups_digits, host, &column.title) {
                    (true, ..) if size >= 1000 => {
                        latex_of(&size.to_string(), words.grouped(&size.to_string()))
                    }
                    (_, Host::Document, None) if size >= 10_000 => {
                        latex_of(&size.to_string(), words.thousands(size))
                    }
                    _ => Content::Number(size),
                }
            }
            Cell::Decimal(decimal) => {
                look.sign = match decimal.text.as_bytes() {
                    [b'+', ..] => Some(Sign::Plus),
                    [b'-', ..] => Some(Sign::Minus),
                    _ => None,
                };
                let digits = decimal.text.trim_start_matches(['+', '-']);
                match column.groups_digits {
                    true => latex_of(digits, words.grouped(digits)),
                    false => Content::Latex(
                        (host.escape(&digits.replace('.', words.get("decimal_mark")))).into(),
                    ),
                }
            }
            Cell::Interval(low, high) => Content::Interval(*low, *high),
            Cell::Flag(flag) => Content::Flag(*flag),
            Cell::Diagram(start) => Content::Notation(start.to_string().into()),
            Cell::Board { fen, last_move } => {
                look.last_move = last_move.map(|(from, to)| LastMove(from, to));
                Content::Notation(fen.as_str().into())
            }
            Cell::Text(text) | Cell::Typed(text, _) if is_prose => {
                Content::Latex(host.escape(text).into())
            }
            notation => Content::Notation(notation.to_string().into()),
        };
        look.padding = tail_of(cell).filter(|&own| own < tail).map(|own| Padding {
            has_point: own == 0,
            zeros: (tail - own.max(1)).try_into().unwrap_or(u8::MAX),
        });
        let weight = if marks.bold { measure::BOLD } else { 1.0 };
        let width = weight * (measure::cell(cell, kind) + marks_width)
            + look
                .padding
                .map_or(0.0, |it| measure::text(&it.to_string()));
        let longest_word = cell
            .as_text()
            .filter(|_| is_prose)
            .map(|text| 1.1 * weight * measure::widest(text.split_whitespace().map(measure::text)));
        let wrapped_width = match (longest_word, kind) {
            (Some(word), _) if width > LONG_TEXT => Some(word),
            (_, Kind::Fen | Kind::Game) if width > NARROWEST_WRAP => Some(0.0),
            _ => None,
        };
        let wrapped_width =
            wrapped_width.map(|word| word.max(NARROWEST_WRAP).max(width / MOST_LINES).min(width));
        let tight_width =
            longest_word.map(|word| word.max(TIGHTEST_WRAP).max(width / MOST_TIGHT_LINES));
        Self {
            look,
            width,
            wrapped_width,
            tight_width: tight_width.filter(|&tight| tight < wrapped_width.unwrap_or(width)),
            marks,
        }
    }

    /// Lets short text wrap too, and long text more.
    pub fn tighten(&mut self) {
        self.wrapped_width = self.tight_width.or(self.wrapped_width);
    }

    pub fn is_diagram(&self) -> bool {
        matches!(self.look.kind, Some(Kind::Diagram | Kind::Board))
    }

    /// Scales a diagram, and leaves any other entry as it is.
    pub fn scaled(mut self, factor: Option<f32>) -> Self {
        if let Some(factor) = factor.filter(|_| self.is_diagram()) {
            self.look.scale = Some((100.0 * factor).round() as u16);
            self.width *= factor;
        }
        self
    }

    pub fn with_superscript(mut self, superscript: Option<char>) -> Self {
        (self.look.has_superscript, self.look.superscript) = (true, superscript);
        self.width += 0.45;
        self
    }

    pub fn least_width(&self) -> f32 {
        self.wrapped_width.unwrap_or(self.width)
    }

    /// In lines of text, in a column of this width.
    pub fn height(&self, room: f32) -> f32 {
        // Ragged lines are not full. Moves are short words, and their width is a generous estimate.
        let filled = if self.look.kind == Some(Kind::Game) {
            0.97
        } else {
            0.85
        };
        let scale = f32::from(self.look.scale.unwrap_or(100)) / 100.0;
        match self.look.kind {
            Some(Kind::Board) => measure::BOARD_LINES * scale,
            Some(Kind::Diagram) => 1.25 * scale.max(1.0),
            _ if self.width > room => (self.width / (filled * room)).ceil(),
            _ => 1.0,
        }
    }
}

/// How many characters follow the whole part of a number.
pub(super) fn tail_of(cell: &Cell) -> Option<usize> {
    match cell {
        Cell::Number(_) => Some(0),
        Cell::Decimal(decimal) => {
            let is_whole_part = |c: char| c.is_ascii_digit() || c == '+' || c == '-';
            Some(decimal.text.trim_start_matches(is_whole_part).len())
        }
        _ => None,
    }
}
