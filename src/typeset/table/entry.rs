//! One cell or heading: how it looks, how much room it takes, and its LaTeX.

use std::hash::{Hash, Hasher};

use serde::Serialize;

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

#[derive(Debug, Clone, Default)]
pub(super) struct Entry {
    pub look: Look,
    pub width: f32,
    /// The least width, if it may be broken into lines.
    pub wrapped_width: Option<f32>,
    /// An even smaller least width, for a table that is [too wide](Self::tighten).
    tight_width: Option<f32>,
    /// Its row is to be highlighted.
    pub highlight: bool,
}

/// The variable `entry` of its template.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Look {
    #[serde(skip)]
    pub value: Content,
    pub kind: Option<Kind>,
    pub is_heading: bool,
    pub(super) sign: Option<char>,
    last_move: Option<String>,
    /// The size of a diagram, in per cent.
    scale: Option<u16>,
    bold: bool,
    /// Invisible characters that line up the decimal points.
    padding: Option<String>,
    /// If empty, only its room is kept.
    superscript: Option<String>,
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

/// Makes a column as wide in one tabular as in the next.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct FixedWidth {
    pub ems: String,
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
    Notation(String),
    Latex(String),
}

impl Entry {
    pub fn heading(latex: String, width: f32) -> Self {
        let mut entry = Self {
            width,
            ..Self::default()
        };
        entry.look.value = Content::Latex(latex);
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
        let kind = column.kind;
        let is_prose = matches!(kind, Kind::Text | Kind::Number);
        // A paper has rules of its own for thousands, and the user's columns keep their digits.
        let groups_digits = host == Host::Document && column.title.is_none();
        let mut look = Look {
            kind: Some(kind),
            bold: marks.bold,
            ..Look::default()
        };
        let mut marks_width = 0.0;
        look.value = match cell {
            Cell::Blank => {
                return Self {
                    highlight: marks.highlight,
                    ..Self::default()
                };
            }
            Cell::Number(number) => {
                look.sign = (*number < 0).then_some('-');
                let grouped = groups_digits.then(|| words.thousands(number.unsigned_abs()));
                match grouped.filter(|digits| digits.parse::<u64>().is_err()) {
                    Some(digits) => {
                        let separators = digits.matches(|c: char| !c.is_ascii_digit()).count();
                        marks_width = measure::text(",") * separators as f32;
                        Content::Latex(host.escape(&digits))
                    }
                    None => Content::Number(number.unsigned_abs()),
                }
            }
            Cell::Decimal(decimal) => {
                look.sign = decimal.text.chars().next().filter(|&c| "+-".contains(c));
                let digits = decimal.text.trim_start_matches(['+', '-']);
                Content::Latex(host.escape(&digits.replace('.', words.get("decimal_mark"))))
            }
            Cell::Interval(low, high) => Content::Interval(*low, *high),
            Cell::Flag(flag) => Content::Flag(*flag),
            Cell::Diagram(start) => Content::Notation(start.to_string()),
            Cell::Board { fen, last_move } => {
                look.last_move = last_move.map(|(from, to)| format!("{from}-{to}"));
                Content::Notation(fen.clone())
            }
            Cell::Text(text) | Cell::Typed(text, _) if is_prose => {
                Content::Latex(host.escape(text))
            }
            notation => Content::Notation(notation.to_string()),
        };
        if let Some(own) = tail_of(cell).filter(|&own| own < tail) {
            let first = if own == 0 { "." } else { "0" };
            look.padding = Some(first.to_owned() + &"0".repeat(tail - own - 1));
        }
        let weight = if marks.bold { measure::BOLD } else { 1.0 };
        let width = weight * (measure::cell(cell, kind) + marks_width)
            + look.padding.as_deref().map_or(0.0, measure::text);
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
            highlight: marks.highlight,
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

    pub fn with_superscript(mut self, superscript: String) -> Self {
        self.look.superscript = Some(superscript);
        self.width += 0.45;
        self
    }

    pub fn least_width(&self) -> f32 {
        self.wrapped_width.unwrap_or(self.width)
    }

    /// In lines of text, in a column of this width.
    pub fn height(&self, room: f32) -> f32 {
        // Ragged lines are not full.
        const FILLED: f32 = 0.85;
        let scale = f32::from(self.look.scale.unwrap_or(100)) / 100.0;
        match self.look.kind {
            Some(Kind::Board) => measure::BOARD_LINES * scale,
            Some(Kind::Diagram) => 1.25 * scale.max(1.0),
            _ if self.width > room => (self.width / (FILLED * room)).ceil(),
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
