//! The rows that a chart draws, and how many it has to leave out.

use std::collections::BTreeSet;

use super::columns::Columns;
use super::scale::Extent;
use crate::base::error::{Error, Result};
use crate::tables::{Cell, ChartKind, ChartOptions, Column, Derivation, Key, Kind, Row, Table};
use crate::typeset::Words;

pub(super) struct Values<'a> {
    pub kind: ChartKind,
    pub columns: &'a [Column],
    /// The columns that say what a row is about. A histogram has none.
    pub keys: Vec<usize>,
    /// The columns of numbers to draw.
    pub series: Vec<usize>,
    /// The columns of their error bars, if they have any.
    pub errors: Vec<usize>,
    /// The rows that have a place on the axis and at least one value to draw.
    pub rows: Vec<&'a Row>,
    /// The column of a heat map's pivot that has no number, and so no place.
    unplaced: Option<usize>,
    pub table: &'a Table,
    pub options: &'a ChartOptions,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    Ascending,
    Descending,
}

/// Puts the `errors` into the order of the `series`, if each sums up the same column as one of them.
fn paired(errors: Vec<usize>, series: &[usize], columns: &[Column]) -> Vec<usize> {
    let own = |&series: &usize| {
        let is_its = |&error: &usize| columns[error].source() == columns[series].source();
        let mut its = errors.iter().copied().filter(is_its);
        its.next().filter(|_| its.next().is_none())
    };
    let paired = Option::<Vec<_>>::from_iter(series.iter().map(own));
    paired
        .filter(|it| it.len() == errors.len())
        .unwrap_or(errors)
}

impl<'a> Values<'a> {
    pub fn of(table: &'a Table, options: &'a ChartOptions) -> Result<Self> {
        let kind = options.kind;
        let (columns, pivot) = (table.columns(), table.outline.pivot.as_ref());
        if kind == ChartKind::Histogram && pivot.is_some() {
            return Err(Error::usage("a pivot has no histogram")
                .hint("use --chart bars or --chart heatmap"));
        }
        let Columns { keys, mut series } = Columns::of(table, options.names_columns, kind);
        let errors = options.axis.error_columns(columns)?;
        series.retain(|index| !errors.contains(index));
        let errors = paired(errors, &series, columns);
        let is_axis =
            kind == ChartKind::Heatmap && pivot.is_some_and(|it| it.across.kind == Kind::Number);
        let is_blank = |&index: &usize| match &columns[index].derivation {
            Some(Derivation::Value(cell)) => cell.is_blank(),
            _ => false,
        };
        let unplaced = series.iter().copied().find(is_blank).filter(|_| is_axis);
        series.retain(|&index| Some(index) != unplaced);
        let mut values = Self {
            kind,
            columns,
            keys,
            series,
            errors,
            rows: Vec::new(),
            unplaced,
            table,
            options,
        };
        values.rows = Vec::from_iter(table.rows.iter().filter(|row| values.draws(row)));
        // The first column may tell namesakes apart.
        if values.keys.first().is_some_and(|&key| key > 0) && values.repeated().is_some() {
            values.keys.insert(0, 0);
        }
        Ok(values)
    }

    /// The only key, if it holds numbers.
    pub fn numeric_key(&self) -> Option<usize> {
        match self.keys[..] {
            [key] if self.columns[key].kind == Kind::Number => Some(key),
            _ => None,
        }
    }

    fn draws(&self, row: &Row) -> bool {
        let is_filled = |index: usize| !row.cells[index].is_blank();
        self.numeric_key().is_none_or(is_filled) && self.series.iter().copied().any(is_filled)
    }

    /// What the chart says of the rows that it lacks. A group stands for its rows, if they are counted.
    pub fn left_out(&self, words: &Words) -> Option<String> {
        let outline = &self.table.outline;
        let is_count = |column: &Column| match (&column.derivation, &outline.pivot) {
            (Some(Derivation::Value(_)), Some(pivot)) => pivot.measure.is_count(),
            _ => column.is_count(),
        };
        let count = |row: &Row, index: usize| match row.cells[index] {
            Cell::Number(count) if is_count(&self.columns[index]) => Some(count as u64),
            _ => None,
        };
        let lost = |row: &Row| match (self.draws(row), self.unplaced) {
            (true, Some(index)) if !row.cells[index].is_blank() => count(row, index),
            // A gap shows in other charts, but not among the counts of a histogram.
            (true, _) if self.kind == ChartKind::Histogram && !outline.is_grouped => {
                let gaps = self.series.iter().filter(|&&it| row.cells[it].is_blank());
                Some(gaps.count() as u64)
            }
            (true, _) => Some(0),
            (false, _) if !outline.is_grouped => Some(1),
            (false, _) => (0..self.columns.len())
                .filter_map(|index| count(row, index))
                .reduce(|a, b| a + b),
        };
        let counted = |key, count| {
            (count > 0).then(|| {
                words
                    .text("in_charts", key)
                    .replace("{count}", &words.thousands(count))
            })
        };
        let rows = match self.table.rows.iter().map(lost).sum() {
            Some(count) => counted("left_out", count),
            None => Some(words.text("in_charts", "rows_left_out").into()),
        };
        // A point without its error bar would look exact.
        let is_bare = |&(row, series): &(&Row, usize)| {
            self.reach(row, series).is_some() && self.error(row, series).is_none()
        };
        let points = self
            .rows
            .iter()
            .flat_map(|&row| (0..self.errors.len()).map(move |it| (row, it)));
        let bare = counted("without_error", points.filter(is_bare).count() as u64);
        let remarks = Vec::from_iter(rows.into_iter().chain(bare));
        (!remarks.is_empty()).then(|| remarks.join(". "))
    }

    /// Whether the user has put the rows, each of its own name, into the order of one series.
    pub fn are_ranked(&self) -> bool {
        self.options.is_sorted
            && self.repeated().is_none()
            && self.series.iter().any(|&it| self.order(it).is_some())
    }

    pub fn order(&self, index: usize) -> Option<Order> {
        let numbers = Vec::from_iter(self.cells(index).filter_map(Cell::bounds));
        match numbers.is_sorted() {
            true => Some(Order::Ascending),
            false => (numbers.iter().rev().is_sorted()).then_some(Order::Descending),
        }
    }

    /// Its place in the order of the keys, which rows such as those of 0.3 and 0.30 share.
    pub fn key(&self, row: &Row) -> Vec<Key> {
        let of = |&index: &usize| self.columns[index].key(&row.cells[index]);
        self.keys.iter().map(of).collect()
    }

    /// The first row with the keys of an earlier one.
    pub fn repeated(&self) -> Option<&'a Row> {
        let mut seen = BTreeSet::new();
        let mut rows = self.rows.iter().copied();
        rows.find(|row| !seen.insert(self.key(row)))
    }

    pub fn cells(&self, index: usize) -> impl Iterator<Item = &'a Cell> + Clone {
        self.rows.iter().map(move |row| &row.cells[index])
    }

    /// The cells of all series.
    pub fn numbers(&self) -> impl Iterator<Item = &'a Cell> {
        self.series.iter().flat_map(|&index| self.cells(index))
    }

    /// The numbers of the series that an axis has to show.
    pub fn extent(&self) -> Extent {
        let groups_digits = self.series.iter().any(|&it| self.columns[it].groups_digits);
        Extent {
            groups_digits,
            ..Extent::of(self.numbers())
        }
    }

    /// The least and the most that the point of a `series` reaches, with its error bar.
    pub fn reach(&self, row: &Row, series: usize) -> Option<(f64, f64)> {
        let (low, high) = row.cells[self.series[series]].bounds()?;
        let error = self.error(row, series).unwrap_or(0.0);
        Some((low - error, high + error))
    }

    pub fn error(&self, row: &Row, series: usize) -> Option<f64> {
        row.cells[*self.errors.get(series)?].exact()
    }

    pub fn key_cells<'r>(&self, rows: &[&'r Row]) -> Vec<&'r Cell> {
        rows.iter().map(|row| &row.cells[self.keys[0]]).collect()
    }
}
