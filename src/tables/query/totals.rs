//! The last row of `--totals`.

use super::gather::gather;
use super::summary::Summary;
use crate::base::error::{Error, Result};
use crate::tables::{Cell, Column, Marks, Quantity, Row, Scan, Statistic, Table, ValueType};

/// The totals of a table that is not grouped. Only counts of games and their score have one.
#[derive(Debug, Clone)]
pub(super) struct PlainTotals {
    /// One for each column that is shown, if it has a total.
    summaries: Vec<Option<Summary>>,
}

impl PlainTotals {
    pub fn new(columns: &[Column], shown: &[usize]) -> Result<Self> {
        let summary = |&column: &usize| match columns[column].quantity {
            Quantity::Games => Some(Summary::new(Statistic::Sum, column, columns)),
            Quantity::Score => Some(Summary::new(Statistic::Mean, column, columns)),
            Quantity::Plain | Quantity::Label => None,
        };
        let summaries = Vec::from_iter(shown.iter().map(summary));
        let message = if summaries.iter().all(Option::is_none) {
            "--totals does not know how to sum up these columns"
        } else if columns.iter().any(|it| it.value_type == ValueType::Player) {
            "--totals would count each game twice, once for each player"
        } else {
            return Ok(Self { summaries });
        };
        Err(Error::usage(message).hint("say what you want with --group-by and --summary"))
    }

    /// Ends `table` with the totals of all the rows that `scan` finds.
    pub fn add_to(&self, table: &mut Table, scan: &mut Scan) -> Result<()> {
        let summaries = Vec::from_iter(self.summaries.iter().flatten().cloned());
        let all = gather(&[], &[], &summaries, scan)?.remove(0);
        let results = summaries.iter().zip(&all.totals);
        let mut results = results.flat_map(|(summary, totals)| summary.cells(&[totals]));
        let cell = |summary: &Option<Summary>| match summary {
            Some(_) => results.next().unwrap_or(Cell::Blank),
            None => Cell::all(),
        };
        let mut cells = Vec::from_iter(self.summaries.iter().map(cell));
        // A score is rounded as those above it are.
        for (cell, column) in cells.iter_mut().zip(table.columns()) {
            if column.quantity == Quantity::Score {
                cell.round(1);
            }
        }
        let is_complete = table.rows.len() == all.count;
        add_row(table, cells, is_complete)
    }
}

/// Ends `table` with these `cells`, of which the first that says "All" is the label.
pub(super) fn add_row(table: &mut Table, mut cells: Vec<Cell>, is_complete: bool) -> Result<()> {
    let mut labels = cells.iter_mut().filter(|cell| cell.is_all());
    if labels.next().is_none() {
        return Err(
            Error::usage("--totals needs a column for the label of its row")
                .hint("begin --columns with one that says what a row is about"),
        );
    }
    labels.for_each(|cell| *cell = Cell::Blank);
    if table.rows.is_empty() {
        return Ok(());
    }
    let marks = Marks {
        is_total: true,
        ..Marks::default()
    };
    table.rows.push(Row {
        cells,
        marks,
        ..Row::default()
    });
    if !is_complete {
        let remark = "the totals are those of all selected rows, and not only of what is shown";
        table.remarks.push(remark.into());
    }
    Ok(())
}
