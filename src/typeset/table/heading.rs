//! The heading of a column: the user's, the joined file's, the language's, or one made of another.

use super::entry::Entry;
use super::lookahead::{AFTER_ROW, guard};
use super::measure;
use super::style::{HeadingCall, Label, Style};
use crate::base::error::Result;
use crate::tables::{
    Cell, Column, Derivation, Kind, Outline, Presentation, Statistic, Titles, Wording,
};

/// How the words of a heading are broken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Lines {
    Usual,
    One,
    Two,
}

pub(crate) struct Headings<'a> {
    pub outline: &'a Outline,
    pub presentation: Presentation,
    pub style: &'a Style<'a>,
}

impl<'a> Headings<'a> {
    pub fn new(outline: &'a Outline, titles: &Titles, style: &'a Style) -> Result<Self> {
        Ok(Self {
            outline,
            presentation: titles.of(outline)?,
            style,
        })
    }

    /// A heading on one line. `index` is among the [headed](Presentation::headed) columns.
    pub fn title(&self, index: usize) -> Result<Label> {
        match self.presentation.heading(index) {
            Some(given) if given.as_typed().trim().is_empty() => Ok(Label::default()),
            _ => self.style.label(self.entry(index, Lines::One)?),
        }
    }

    /// The heading on one line of a column that is not shown.
    pub fn title_of(&self, column: &Column) -> Result<Label> {
        self.style.label(self.of_column(column, 0, Lines::One)?)
    }

    /// The places of a pivot's two columns among the headed ones.
    pub fn pivot(&self) -> Option<[usize; 2]> {
        let across = self.outline.columns.len();
        self.outline.pivot.as_ref().map(|_| [across, across + 1])
    }

    /// What stands over the columns of a pivot. It says what the cells hold, unless they only count.
    pub(super) fn spanner(&self) -> Result<Option<Entry>> {
        let Some([across, measure]) = self.pivot() else {
            return Ok(None);
        };
        let counts = self.presentation.headed[measure].is_count();
        if counts && self.presentation.heading(measure).is_none() {
            return self.entry(across, Lines::One).map(Some);
        }
        let by = self.style.typed(self.style.words.text("summaries", "by"));
        let parts = [self.title(measure)?, by, self.title(across)?];
        Ok(Some(Label::joined(&parts, " ").into()))
    }

    pub(super) fn entry(&self, index: usize, lines: Lines) -> Result<Entry> {
        match self.presentation.heading(index) {
            Some(Wording::Latex(latex)) => {
                // In a transposed table, a heading follows the `\\` that ends the row above.
                let mut guarded = latex.clone();
                guard(&mut guarded, &AFTER_ROW);
                Ok(Entry::heading(guarded, measure::latex(latex)))
            }
            Some(Wording::Text(text)) => self.of_text(text, index, lines),
            None => self.of_column(&self.presentation.headed[index], index, lines),
        }
    }

    fn of_column(&self, column: &Column, index: usize, lines: Lines) -> Result<Entry> {
        let (style, name) = (self.style, &*column.name);
        let made_of = |word: &str, of: &Column| {
            let word = style.typed(style.words.text("summaries", word));
            let of = style.label(self.of_column(of, index, Lines::One)?)?;
            match lines {
                Lines::One => Ok(Label::joined(&[word, of], " ").into()),
                _ => self.stacked(&[word, of], index),
            }
        };
        match (&column.derivation, &column.title, &self.outline.pivot) {
            (Some(Derivation::Summary(statistic, of)), ..) => made_of((*statistic).into(), of),
            (Some(Derivation::Share(shared)), ..) => match &shared.derivation {
                Some(Derivation::Summary(Statistic::Sum, of)) => made_of("share", of),
                _ => self.of_language(name, "", index, lines),
            },
            (Some(Derivation::Value(Cell::Blank)), ..) => {
                self.of_text(style.words.get("none"), index, lines)
            }
            (Some(Derivation::Value(cell)), _, Some(pivot)) => {
                let cell = style.cell_for_print(cell, &pivot.across);
                let whole = style.entry(&cell, &pivot.across);
                // Lines that are stacked end level with the other headings, unlike those that TeX breaks.
                match cell
                    .as_text()
                    .filter(|_| lines == Lines::Two && pivot.across.kind == Kind::Text)
                {
                    Some(text) if whole.wrapped_width.is_none() => self.of_text(text, index, lines),
                    _ => Ok(whole),
                }
            }
            // A title such as `white_wins` is a program's name for the column, not a heading.
            (_, Some(title), _) if title != name => self.of_text(title, index, lines),
            _ if !name.is_ascii() => self.of_text(name, index, lines),
            (_, Some(_), _) => self.of_language(name, "", index, lines),
            _ => self.of_language(name, self.outline.name, index, lines),
        }
    }

    fn of_language(&self, column: &str, table: &str, index: usize, lines: Lines) -> Result<Entry> {
        let rebreak = |key: String| {
            let usual = self.style.words.text("headings", &key);
            let text = match lines {
                Lines::One => usual.replace('\n', " "),
                Lines::Two if !usual.contains('\n') => halves(usual).join("\n"),
                _ => return None,
            };
            (text != usual).then_some((key, text))
        };
        let keys = [column.to_owned(), format!("{table}_{column}")];
        self.style.heading(&HeadingCall {
            column,
            table,
            align: self.presentation.alignment(index),
            rebroken: keys.into_iter().filter_map(rebreak).collect(),
        })
    }

    fn of_text(&self, text: &str, index: usize, lines: Lines) -> Result<Entry> {
        match (lines, &halves(text)[..]) {
            (Lines::Two, [first, second]) => {
                self.stacked(&[self.style.typed(first), self.style.typed(second)], index)
            }
            _ => Ok(self.style.typed(text).into()),
        }
    }

    fn stacked(&self, lines: &[Label], index: usize) -> Result<Entry> {
        let align = self.presentation.alignment(index);
        Ok(self.style.stacked(lines, align)?.into())
    }
}

/// Breaks `text` at the space that makes the longer half shortest. One word stays whole.
fn halves(text: &str) -> Vec<&str> {
    let text = text.trim();
    let spaces = text.match_indices(' ');
    let splits = spaces.map(|(at, _)| [&text[..at], &text[at + 1..]]);
    let width = |halves: &[&str; 2]| measure::widest(halves.iter().map(|it| measure::text(it)));
    let best = splits.min_by(|a, b| width(a).total_cmp(&width(b)));
    best.map_or(vec![text], Vec::from)
}
