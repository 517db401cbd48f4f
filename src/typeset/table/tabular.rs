//! The tabulars of one part, as their template is given them: LaTeX in aligned columns.

use serde::Serialize;

use super::entry::{Entry, FixedWidth, Look};
use super::lookahead::guard_row;
use super::measure::rounded;
use super::plan::{BATCH, Container, Plan};
use super::sheet::Sheet;
use super::style::Speller;
use crate::base::error::Result;
use crate::tables::Align;

/// Padding a column of the source beyond this would make it harder to read.
const WIDEST_PADDED: usize = 44;

#[derive(Serialize)]
pub(super) struct Tabular {
    slots: Vec<Slot>,
    /// What stands over the head of a pivot, and the columns that it spans.
    spanner: Option<String>,
    spanned: Vec<Span>,
    /// Those of a folded table.
    groups: Vec<Span>,
    /// Empty if the tabular goes on from the one above.
    head: Vec<String>,
    lines: Vec<TabularRow>,
    /// How much shorter it is than the blocks beside it.
    missing_lines: f64,
    after: Option<Joint>,
}

#[derive(Serialize)]
struct Slot {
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
    pub fn tabulars(&self, sheets: &[Sheet], speller: &mut Speller) -> Result<Vec<Tabular>> {
        let mut tabulars = Vec::new();
        for (sheet, place) in sheets.iter().zip(1..) {
            let has_head =
                self.container != Container::BareRows && (place == 1 || !self.is_stacked);
            let mut tabular = self.tabular(sheet, has_head, sheets.len() > 1, speller)?;
            tabular.after = match place {
                _ if place == sheets.len() => None,
                _ if self.is_stacked || place % BATCH == 0 => Some(Joint::Break),
                _ if self.container == Container::Float && place % self.fit.abreast != 0 => {
                    Some(Joint::Tie)
                }
                _ => Some(Joint::Gap),
            };
            if !self.is_stacked {
                let missing = sheets[0].lines.iter().skip(sheet.lines.len());
                tabular.missing_lines = missing
                    .map(|line| f64::from(self.fit.height(line)))
                    .fold(0.0, |sum, height| sum + (100.0 * height).round() / 100.0);
            }
            tabulars.push(tabular);
        }
        Ok(tabulars)
    }

    fn tabular(
        &self,
        sheet: &Sheet,
        has_head: bool,
        is_one_of_several: bool,
        speller: &mut Speller,
    ) -> Result<Tabular> {
        let is_own = self.container != Container::BareRows;
        let head = Some(&sheet.head)
            .filter(|head| (has_head || (!is_own && sheet.head_is_data)) && !head.is_empty());
        // `\rowcolor` has to come first in its row, which it does not at the start of a file.
        let is_highlighted = |line: &[Entry]| {
            is_own
                && line
                    .iter()
                    .all(|entry| entry.highlight && !entry.look.is_heading)
        };
        let mut rows: Vec<Vec<Look>> = Vec::new();
        for line in head.into_iter().chain(&sheet.lines) {
            let (is_first, is_highlighted) = (rows.is_empty(), is_highlighted(line));
            let look = |(index, entry): (usize, &Entry)| {
                let (mut look, column, align) = (
                    entry.look.clone(),
                    self.fit.columns[index],
                    sheet.slots[index].align,
                );
                look.shaded = entry.highlight && !is_highlighted;
                if column.wrapped.is_some() && is_own {
                    look.ragged =
                        (entry.wrapped_width.is_some() || align != Align::Left).then_some(align);
                } else if is_first
                    && is_own
                    && (is_one_of_several || sheet.slots[index].is_spanned)
                    && !self.fit.stretches
                    && (self.is_stacked || sheet.width_of(index) < column.natural - 0.05)
                {
                    let room = if self.is_stacked { 1.05 } else { 1.0 };
                    look.width = Some(FixedWidth {
                        ems: rounded(room * column.natural).to_string(),
                        align,
                    });
                }
                look
            };
            rows.push(line.iter().enumerate().map(look).collect());
        }
        let mut rows = speller.latex(&rows)?;
        // One rule stands above the head, and one below it.
        let below_rules = 1 + usize::from(head.is_some());
        (rows.iter_mut().take(below_rules)).for_each(|row| guard_row(row));
        let mut rows = aligned(&rows, sheet, is_one_of_several).into_iter();
        let head = head
            .filter(|_| is_own)
            .and_then(|_| rows.next())
            .unwrap_or_default();
        let highlights = sheet
            .lines
            .iter()
            .map(|line| is_highlighted(line))
            .chain([false]);
        let slot = |(slot, column): (&super::sheet::Slot, &super::fit::ColumnFit)| Slot {
            align: slot.align,
            starts_group: slot.starts_group,
            share: column.share,
            width: column
                .wrapped
                .filter(|_| column.share.is_none())
                .map(rounded),
        };
        let spanner = sheet.spanner.iter().map(|spanner| spanner.look.clone());
        let mut groups = spans(sheet, |_| true);
        groups.retain(|_| sheet.slots.iter().any(|slot| slot.starts_group));
        Ok(Tabular {
            spanner: speller.latex(&[spanner.collect()])?.concat().pop(),
            spanned: spans(sheet, |slot| slot.is_spanned),
            groups,
            slots: sheet
                .slots
                .iter()
                .zip(&self.fit.columns)
                .map(slot)
                .collect(),
            head,
            lines: rows
                .zip(highlights)
                .map(|(cells, highlight)| TabularRow { cells, highlight })
                .collect(),
            missing_lines: 0.0,
            after: None,
        })
    }
}

/// The runs of slots that `belong`, each within one group.
fn spans(sheet: &Sheet, belongs: fn(&super::sheet::Slot) -> bool) -> Vec<Span> {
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
fn aligned(rows: &[Vec<String>], sheet: &Sheet, has_fixed_widths: bool) -> Vec<Vec<String>> {
    let width = |index: usize| {
        let cells = rows.iter().map(|row| &row[index]);
        // The box that fixes a width is no reason to push the figures below it aside.
        let cells = cells
            .enumerate()
            .filter(|(row, cell)| !(has_fixed_widths && *row == 0 && cell.len() > 16));
        let lengths = cells.map(|(_, cell)| cell.chars().count());
        lengths
            .filter(|&length| length <= WIDEST_PADDED)
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..sheet.slots.len()).map(width).collect();
    let pad = |((cell, &width), slot): ((&String, &usize), &super::sheet::Slot)| match slot.align {
        Align::Right => format!("{cell:>width$}"),
        _ => format!("{cell:width$}"),
    };
    rows.iter()
        .map(|row| row.iter().zip(&widths).zip(&sheet.slots).map(pad).collect())
        .collect()
}
