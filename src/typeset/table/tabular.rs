//! The tabulars of one part, as their template is given them: LaTeX in aligned columns.

use serde::Serialize;

use super::entry::{Entry, FixedWidth, Look};
use super::fit::ColumnFit;
use super::lookahead::guard_row;
use super::measure::rounded;
use super::plan::{BATCH, Container, Plan};
use super::sheet::{Sheet, Slot};
use super::style::Speller;
use crate::base::error::Result;
use crate::tables::Align;

/// Padding a column of the source beyond this would make it harder to read.
const WIDEST_PADDED: usize = 44;

#[derive(Serialize)]
pub(super) struct Tabular {
    slots: Vec<TabularSlot>,
    /// What stands over the head of a pivot, and the columns that it spans.
    spanner: Option<String>,
    spanned: Vec<Span>,
    /// The groups of a folded table.
    groups: Vec<Span>,
    /// Empty if the tabular goes on from the one above.
    head: Vec<String>,
    lines: Vec<TabularRow>,
    /// How much shorter it is than the blocks beside it.
    missing_lines: f64,
    after: Option<Joint>,
}

#[derive(Serialize)]
struct TabularSlot {
    align: Align,
    starts_group: bool,
    /// For a column that wraps: its part of the rest of the line, or else its width in ems.
    share: Option<f64>,
    width: Option<f64>,
}

/// Neighbouring columns, counted from 1.
#[derive(Serialize)]
struct Span {
    first: usize,
    last: usize,
    /// The gap to another group follows.
    ends_group: bool,
}

#[derive(Serialize)]
struct TabularRow {
    cells: Vec<String>,
    highlight: bool,
    /// A rule parts it from the rows that it sums up.
    is_total: bool,
}

/// What separates a tabular from the next.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Joint {
    Gap,
    /// A gap at which the line breaks only if it has to, so that lines come out equally long.
    Tie,
    Break,
}

impl Plan {
    /// Each line of the `sheets` is freed as soon as it is LaTeX.
    pub fn tabulars(&self, sheets: Vec<Sheet>, speller: &mut Speller) -> Result<Vec<Tabular>> {
        let (count, first) = (sheets.len(), sheets[0].lines.iter());
        let height = |line: &Vec<Entry>| (100.0 * f64::from(self.fit.height(line))).round() / 100.0;
        let heights = Vec::from_iter(first.filter(|_| count > 1 && !self.is_stacked).map(height));
        let tabular = |(index, sheet): (usize, Sheet)| {
            let missing = heights.iter().skip(sheet.lines.len());
            Ok(Tabular {
                missing_lines: missing.fold(0.0, |sum, height| sum + height),
                after: (index + 1 < count).then(|| self.joint_after(index + 1)),
                ..self.tabular(sheet, index, count > 1, speller)?
            })
        };
        sheets.into_iter().enumerate().map(tabular).collect()
    }

    /// All that the tabulars of these `sheets` print.
    pub fn looks_of<'a>(&'a self, sheets: &'a [Sheet]) -> impl Iterator<Item = Look> + 'a {
        sheets.iter().enumerate().flat_map(move |(index, sheet)| {
            let head = self.shows_head(sheet, index).then_some(&sheet.head);
            let lines = head.into_iter().chain(&sheet.lines).enumerate();
            lines.flat_map(move |(row, line)| self.looks(sheet, line, row == 0, sheets.len() > 1))
        })
    }

    fn shows_head(&self, sheet: &Sheet, index: usize) -> bool {
        !sheet.head.is_empty()
            && match self.container {
                Container::BareRows => sheet.head_is_data,
                _ => index == 0 || !self.is_stacked,
            }
    }

    fn tabular(
        &self,
        mut sheet: Sheet,
        index: usize,
        has_peers: bool,
        speller: &mut Speller,
    ) -> Result<Tabular> {
        let shows_head = self.shows_head(&sheet, index);
        let mut row = |sheet: &Sheet, line: &[Entry], is_first: bool| {
            Ok(TabularRow {
                cells: speller.latex(self.looks(sheet, line, is_first, has_peers).iter())?,
                highlight: self.is_highlighted(line),
                is_total: !(is_first && index == 0) && line.iter().all(|it| it.marks.is_total),
            })
        };
        let first = shows_head.then_some(&sheet.head).or(sheet.lines.first());
        let first = first.map(|line| row(&sheet, line, true));
        let others = std::mem::take(&mut sheet.lines).into_iter();
        let others = others.skip(usize::from(!shows_head));
        let rows = first
            .into_iter()
            .chain(others.map(|line| row(&sheet, &line, false)));
        let mut rows = Result::<Vec<_>>::from_iter(rows)?;
        // One rule stands above the head, and one below it.
        let below_rules = 1 + usize::from(shows_head);
        (rows.iter_mut().take(below_rules)).for_each(|row| guard_row(&mut row.cells));
        pad(&mut rows, &sheet, has_peers);
        let has_own_head = shows_head && self.container != Container::BareRows;
        let head = has_own_head.then(|| rows.remove(0).cells);
        if let Some(first) = rows.first_mut().filter(|_| has_own_head) {
            first.is_total = false;
        }

        let slots = sheet.slots.iter().zip(&self.fit.columns);
        let slot = |(slot, &ColumnFit { share, wrapped, .. }): (&Slot, _)| TabularSlot {
            align: slot.align,
            starts_group: slot.starts_group,
            share,
            width: wrapped.filter(|_| share.is_none()).map(rounded),
        };
        let is_folded = sheet.slots.iter().any(|slot| slot.starts_group);
        Ok(Tabular {
            spanner: speller
                .latex(sheet.spanner.iter().map(|it| &it.look))?
                .pop(),
            spanned: spans(&sheet, |slot| slot.is_spanned),
            groups: spans(&sheet, |_| is_folded),
            slots: slots.map(slot).collect(),
            head: head.unwrap_or_default(),
            lines: rows,
            missing_lines: 0.0,
            after: None,
        })
    }

    /// What follows the first `count` tabulars of a part.
    fn joint_after(&self, count: usize) -> Joint {
        match self.container {
            _ if self.is_stacked || count.is_multiple_of(BATCH) => Joint::Break,
            Container::Float if !count.is_multiple_of(self.fit.abreast) => Joint::Tie,
            _ => Joint::Gap,
        }
    }

    /// Bare rows never are: `\rowcolor` has to come first in its row, which it does not at the start of a file.
    fn is_highlighted(&self, line: &[Entry]) -> bool {
        let is_marked = |entry: &Entry| entry.marks.highlight && !entry.look.is_heading;
        self.container != Container::BareRows && line.iter().all(is_marked)
    }

    /// The looks of a `line`, with their shading and what the widths of their columns require.
    fn looks(&self, sheet: &Sheet, line: &[Entry], is_first: bool, has_peers: bool) -> Vec<Look> {
        let is_own = self.container != Container::BareRows;
        let is_highlighted = self.is_highlighted(line);
        let look = |(index, entry): (usize, &Entry)| {
            let (column, slot) = (self.fit.columns[index], sheet.slots[index]);
            let mut look = entry.look.clone();
            look.shaded = entry.marks.highlight && !is_highlighted;
            if column.wrapped.is_some() && is_own {
                let is_ragged = entry.wrapped_width.is_some() || slot.align != Align::Left;
                look.ragged = is_ragged.then_some(slot.align);
            } else if is_first
                && is_own
                && (has_peers || slot.is_spanned)
                && !self.fit.stretches
                && (self.is_stacked || sheet.width_of(index) < column.natural - 0.05)
            {
                let room = if self.is_stacked { 1.05 } else { 1.0 };
                look.width = Some(FixedWidth {
                    tenths: (10.0 * rounded(room * column.natural)).round() as u16,
                    align: slot.align,
                });
            }
            look
        };
        line.iter().enumerate().map(look).collect()
    }
}

/// The runs of slots that `belong`, each within one group.
fn spans(sheet: &Sheet, belongs: impl Fn(&Slot) -> bool) -> Vec<Span> {
    let runs = (sheet.slots).chunk_by(|a, b| belongs(a) == belongs(b) && !b.starts_group);
    let (mut spans, mut last) = (Vec::new(), 0);
    for run in runs {
        let first = last + 1;
        last += run.len();
        let ends_group = sheet.slots.get(last).is_some_and(|next| next.starts_group);
        spans.extend(belongs(&run[0]).then_some(Span {
            first,
            last,
            ends_group,
        }));
    }
    spans
}

/// Pads the cells with spaces, on the side that their column leaves free.
fn pad(rows: &mut [TabularRow], sheet: &Sheet, has_fixed_widths: bool) {
    for (index, slot) in sheet.slots.iter().enumerate() {
        // The box that fixes a width is no reason to push the figures below it aside.
        let has_box =
            has_fixed_widths && rows.first().is_some_and(|row| row.cells[index].len() > 16);
        let measured = rows.iter().skip(usize::from(has_box));
        let lengths = measured.map(|row| row.cells[index].chars().count());
        let width = lengths.filter(|&it| it <= WIDEST_PADDED).max().unwrap_or(0);
        for cell in rows.iter_mut().map(|row| &mut row.cells[index]) {
            let spaces = " ".repeat(width.saturating_sub(cell.chars().count()));
            cell.reserve_exact(spaces.len());
            match slot.align {
                Align::Right => cell.insert_str(0, &spaces),
                _ => cell.push_str(&spaces),
            }
        }
    }
}
