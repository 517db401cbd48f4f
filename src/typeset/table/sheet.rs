//! Entries in lines and columns, and the ways to rearrange them.

use super::entry::{Entry, tail_of};
use super::heading::{Headings, Lines};
use super::measure;
use crate::base::error::{Error, Result};
use crate::tables::{Align, Arrangement, Column, Derivation, Kind, Row, TableOptions};

#[derive(Debug, Clone, Default)]
pub(super) struct Sheet {
    pub slots: Vec<Slot>,
    pub head: Vec<Entry>,
    pub lines: Vec<Vec<Entry>>,
    /// A heading over the slots that are spanned.
    pub spanner: Option<Entry>,
    /// The head holds values, not headings, as after transposing.
    pub head_is_data: bool,
}

/// A column in print.
#[derive(Debug, Clone, Copy)]
pub(super) struct Slot {
    pub align: Align,
    /// It begins a group of a folded table, other than the first.
    pub starts_group: bool,
    pub is_spanned: bool,
}

impl Slot {
    pub const fn new(align: Align) -> Self {
        Self {
            align,
            starts_group: false,
            is_spanned: false,
        }
    }
}

impl Sheet {
    /// A line for each row.
    pub fn of(rows: &[Row], headings: &Headings, options: &TableOptions) -> Result<Self> {
        let (presentation, style) = (&headings.presentation, headings.style);
        let columns = || headings.outline.columns.iter().enumerate();
        let scale = options.diagram_scale;
        let draws = |column: &Column| matches!(column.kind, Kind::Diagram | Kind::Board);
        if scale.is_some() && !headings.outline.columns.iter().any(draws) {
            return Err(Error::usage("--diagram-scale has no diagram to size")
                .hint("add `diagram` to --columns, or leave the option out"));
        }
        let lines = match options.arrangement {
            Arrangement::Transposed => Lines::One,
            _ => Lines::Usual,
        };
        let tails = |index: usize| {
            rows.iter()
                .filter_map(move |row| tail_of(&row.cells[index]))
        };
        let tail = |(index, _)| match presentation.given_alignment(index) {
            Some(_) => 0,
            None => tails(index).max().unwrap_or(0),
        };
        let tails: Vec<usize> = columns().map(tail).collect();
        let line = |row: &Row| {
            let entry = |(index, column): (usize, &Column)| {
                let (cell, tail) = (&row.cells[index], tails[index]);
                Entry::new(cell, column, row.marks, tail, style.host, style.words).scaled(scale)
            };
            columns().map(entry).collect()
        };
        let slot = |(index, column): (usize, &Column)| Slot {
            is_spanned: matches!(&column.derivation, Some(Derivation::Value(it)) if !it.is_all()),
            ..Slot::new(presentation.alignment(index))
        };
        let head = columns().map(|(index, _)| headings.entry(index, lines));
        Ok(Self {
            slots: columns().map(slot).collect(),
            head: head.collect::<Result<_>>()?,
            lines: rows.iter().map(line).collect(),
            spanner: headings.spanner()?,
            head_is_data: false,
        })
    }

    /// Wraps all that can wrap, and breaks each heading that is wider than its cells.
    pub fn tighten(&mut self, headings: &Headings) -> Result<()> {
        let entries = self.lines.iter_mut().flatten();
        entries.chain(&mut self.head).for_each(Entry::tighten);
        for (index, heading) in self.head.iter_mut().enumerate() {
            let cells = self.lines.iter().map(|line| line[index].least_width());
            if heading.width > measure::widest(cells) {
                *heading = headings.entry(index, Lines::Two)?;
                heading.tighten();
            }
        }
        Ok(())
    }

    /// Cuts the lines into sheets of these lengths, each with the head.
    pub fn split(self, lengths: impl IntoIterator<Item = usize>) -> Vec<Self> {
        let mut lines = self.lines.into_iter();
        let piece = |length| Self {
            slots: self.slots.clone(),
            head: self.head.clone(),
            spanner: self.spanner.clone(),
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

    /// So many sheets, whose lengths differ by one at most. The longer ones come first.
    pub fn divided(self, count: usize) -> Vec<Self> {
        let lines = self.lines.len();
        let count = count.min(lines).max(1);
        self.split((0..count).map(|index| (lines - index).div_ceil(count)))
    }

    /// Groups side by side, to be read downwards.
    pub fn folded(self, groups: usize) -> Self {
        let height = self.lines.len().div_ceil(groups);
        let mut folded = Self {
            lines: vec![Vec::new(); height],
            spanner: self.spanner.clone(),
            ..Self::default()
        };
        for mut group in self.chunks(height) {
            group.slots[0].starts_group = !folded.slots.is_empty();
            let blank_line = vec![Entry::default(); group.slots.len()];
            group.lines.resize(height, blank_line);
            folded.slots.extend(group.slots);
            folded.head.extend(group.head);
            for (line, more) in folded.lines.iter_mut().zip(group.lines) {
                line.extend(more);
            }
        }
        folded
    }

    /// The first column becomes the head, and the headings the first column. A spanner heads that
    /// column, and the first heading spans the others.
    pub fn transposed(mut self) -> Self {
        if let Some(spanner) = self.spanner.as_mut().filter(|_| !self.slots[0].is_spanned) {
            std::mem::swap(spanner, &mut self.head[0]);
        } else {
            self.spanner = None;
        }
        let has_numbers = self.slots.iter().any(|slot| slot.align != Align::Left);
        let slot = Slot {
            align: match has_numbers {
                true => Align::Right,
                false => Align::Left,
            },
            starts_group: false,
            is_spanned: self.spanner.is_some(),
        };
        let slots = [vec![Slot::new(Align::Left)], vec![slot; self.lines.len()]].concat();
        let mut lines = Vec::from_iter(self.head.into_iter().map(|heading| vec![heading]));
        for row in self.lines {
            for (line, entry) in lines.iter_mut().zip(row) {
                line.push(entry);
            }
        }
        let head = (lines.len() > 1).then(|| lines.remove(0));
        Self {
            slots,
            head: head.unwrap_or_default(),
            lines,
            spanner: self.spanner,
            head_is_data: true,
        }
    }

    pub fn column(&self, index: usize) -> impl Iterator<Item = &Entry> {
        std::iter::once(&self.head)
            .chain(&self.lines)
            .filter_map(move |line| line.get(index))
    }

    /// How much wider than its entries the column at `index` has to be, to make room for the spanner.
    pub fn spanned_slack(&self, index: usize) -> f32 {
        let (Some(spanner), true) = (&self.spanner, self.slots[index].is_spanned) else {
            return 0.0;
        };
        let slots = self.slots.iter().enumerate();
        let first_group = slots.take_while(|(_, slot)| !slot.starts_group);
        let spanned = first_group.filter(|(_, slot)| slot.is_spanned);
        let widths = Vec::from_iter(spanned.map(|(index, _)| self.width_of(index) + 0.6));
        let wanted = spanner.width + 0.6;
        ((wanted - widths.iter().sum::<f32>()) / widths.len().max(1) as f32).max(0.0)
    }

    pub fn width_of(&self, index: usize) -> f32 {
        measure::widest(self.column(index).map(|entry| entry.width))
    }
}
