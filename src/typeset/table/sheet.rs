//! Entries in lines and columns, and the ways to rearrange them.

use super::entry::{Entry, tail_of};
use super::measure;
use super::style::Style;
use crate::base::error::Result;
use crate::tables::{Align, Column, Presentation, Row, Table, Wording};

#[derive(Debug, Clone, Default)]
pub(super) struct Sheet {
    pub slots: Vec<Slot>,
    pub head: Vec<Entry>,
    pub lines: Vec<Vec<Entry>>,
    /// The head holds values, not headings, as after transposing.
    pub head_is_data: bool,
}

/// A column in print.
#[derive(Debug, Clone, Copy)]
pub(super) struct Slot {
    pub align: Align,
    /// It begins a group of a folded table, other than the first.
    pub starts_group: bool,
}

impl Slot {
    pub const fn new(align: Align) -> Self {
        Self {
            align,
            starts_group: false,
        }
    }
}

impl Sheet {
    /// A line for each row.
    pub fn of(table: &Table, presentation: &Presentation, style: &Style) -> Result<Self> {
        let columns = || table.columns().iter().enumerate();
        let typed = |text: &str| Ok(Entry::heading(style.host.escape(text), measure::text(text)));
        let heading = |(index, column): (usize, &Column)| match (
            presentation.heading(index),
            &column.title,
        ) {
            (Some(Wording::Latex(latex)), _) => {
                // A heading follows a rule, which would take these for its own.
                let guard = latex.trim_start().starts_with(['[', '*']).then_some("{}");
                let guarded = format!("{}{latex}", guard.unwrap_or_default());
                Ok(Entry::heading(guarded, measure::latex(latex)))
            }
            (Some(Wording::Text(text)), _) => typed(text),
            // A title such as `white_wins` is a program's name for the column, not a heading.
            (None, Some(title)) if *title != column.name => typed(title),
            (None, _) if !column.name.is_ascii() => typed(&column.name),
            (None, Some(_)) => style.heading(&column.name, ""),
            (None, None) => style.heading(&column.name, table.outline.name),
        };
        let tail = |(index, _)| match presentation.given_alignment(index) {
            Some(_) => 0,
            None => table
                .rows
                .iter()
                .filter_map(|row| tail_of(&row.cells[index]))
                .max()
                .unwrap_or(0),
        };
        let tails: Vec<usize> = columns().map(tail).collect();
        let line = |row: &Row| {
            let entry = |(index, column): (usize, &Column)| {
                Entry::new(&row.cells[index], column, row.marks, tails[index], style)
            };
            columns().map(entry).collect()
        };
        Ok(Self {
            slots: columns()
                .map(|(index, column)| Slot::new(presentation.alignment(index, column)))
                .collect(),
            head: columns().map(heading).collect::<Result<_>>()?,
            lines: table.rows.iter().map(line).collect(),
            head_is_data: false,
        })
    }

    /// Cuts the lines into sheets of these lengths, each with the head.
    pub fn split(self, lengths: impl IntoIterator<Item = usize>) -> Vec<Self> {
        let mut lines = self.lines.into_iter();
        let piece = |length| Self {
            slots: self.slots.clone(),
            head: self.head.clone(),
            lines: lines.by_ref().take(length).collect(),
            ..self
        };
        lengths.into_iter().map(piece).collect()
    }

    /// Sheets of `length` lines, but for the last.
    pub fn chunks(self, length: usize) -> Vec<Self> {
        let count = self.lines.len().div_ceil(length.max(1)).max(1);
        self.split(vec![length; count])
    }

    /// Groups side by side, to be read downwards.
    pub fn folded(self, groups: usize) -> Self {
        let height = self.lines.len().div_ceil(groups);
        let mut folded = Self {
            lines: vec![Vec::new(); height],
            ..Self::default()
        };
        for mut group in self.chunks(height) {
            group.slots[0].starts_group = !folded.slots.is_empty();
            group
                .lines
                .resize(height, vec![Entry::default(); group.slots.len()]);
            folded.slots.extend(group.slots);
            folded.head.extend(group.head);
            folded
                .lines
                .iter_mut()
                .zip(group.lines)
                .for_each(|(line, more)| line.extend(more));
        }
        folded
    }

    /// The first column becomes the head, and the headings the first column.
    pub fn transposed(self) -> Self {
        let mut lines: Vec<Vec<Entry>> =
            self.head.into_iter().map(|heading| vec![heading]).collect();
        let has_numbers = self.slots.iter().any(|slot| slot.align != Align::Left);
        let align = if has_numbers {
            Align::Right
        } else {
            Align::Left
        };
        let mut slots = vec![Slot::new(align); self.lines.len() + 1];
        slots[0].align = Align::Left;
        for row in self.lines {
            for (line, entry) in lines.iter_mut().zip(row) {
                line.push(entry);
            }
        }
        let head = if lines.len() > 1 {
            lines.remove(0)
        } else {
            Vec::new()
        };
        Self {
            slots,
            head,
            lines,
            head_is_data: true,
        }
    }

    pub fn column(&self, index: usize) -> impl Iterator<Item = &Entry> {
        std::iter::once(&self.head)
            .chain(&self.lines)
            .filter_map(move |line| line.get(index))
    }

    pub fn width_of(&self, index: usize) -> f32 {
        measure::widest(self.column(index).map(|entry| entry.width))
    }
}
