//! The last stage of a query: which columns are shown, the order and number of the rows, and their marks.

use std::ops::ControlFlow;

use super::condition::Condition;
use super::order::{self, SortKey};
use crate::base::error::{Error, Result};
use crate::tables::{Column, Marks, Outline, Request, Row, Scan, SourceRow, Table, column};

type MakeRow<'a> = dyn Fn(&dyn SourceRow) -> Result<Row> + 'a;

#[derive(Debug, Clone, Default)]
pub(super) struct Finish {
    pub shown: Vec<usize>,
    sort: Vec<SortKey>,
    reverse: bool,
    pub limit: Option<usize>,
    bold: Vec<Condition>,
    highlight: Vec<Condition>,
}

impl Finish {
    pub fn new(request: &Request, columns: &[Column]) -> Result<Self> {
        let selection = &request.selection;
        let of = |option| move |error: Error| error.context(option);
        let shown = match &selection.columns {
            Some(list) => column::find_each(columns, list).map_err(of("--columns"))?,
            None => Vec::from_iter((0..columns.len()).filter(|&it| columns[it].by_default)),
        };
        Ok(Self {
            shown,
            sort: order::parse(selection.sort.as_deref(), columns).map_err(of("--sort"))?,
            reverse: selection.reverse,
            limit: selection.limit.map(|limit| limit as usize),
            bold: Condition::parse_all("--bold", &request.styling.bold, columns)?,
            highlight: Condition::parse_all("--highlight", &request.latex.highlight, columns)?,
        })
    }

    /// `whole`, with only the columns that are shown.
    pub fn outline(&self, whole: &Outline) -> Outline {
        let columns = self.shown.iter().map(|&index| whole.columns[index].clone());
        Outline {
            columns: columns.collect(),
            ..whole.clone()
        }
    }

    pub fn uses(&self, column: usize) -> bool {
        let mut conditions = self.bold.iter().chain(&self.highlight);
        self.shown.contains(&column)
            || self.sort.iter().any(|key| key.column == column)
            || conditions.any(|condition| condition.uses(column))
    }

    pub fn row(&self, record: &dyn SourceRow) -> Result<Row> {
        Ok(Row {
            cells: Result::from_iter(self.shown.iter().map(|&column| record.cell(column)))?,
            marks: Marks {
                bold: Condition::any_holds(&self.bold, record)?,
                highlight: Condition::any_holds(&self.highlight, record)?,
            },
            ..Row::default()
        })
    }

    /// Collects the rows that [`run`](Self::run) gives. The records have the columns of `whole`.
    pub fn table(&self, whole: &Outline, scan: &mut Scan, row: &MakeRow) -> Result<Table> {
        let mut rows = Vec::new();
        let selected = self.run(scan, row, &mut |row| {
            rows.push(row);
            Ok(())
        })?;
        Ok(Table {
            outline: self.outline(whole),
            rows,
            selected,
            remarks: Vec::new(),
        })
    }

    /// Gives `emit` the `row` of each record that `scan` finds, as soon as its place is known, and counts them.
    pub fn run(
        &self,
        scan: &mut Scan,
        row: &MakeRow,
        emit: &mut dyn FnMut(Row) -> Result<()>,
    ) -> Result<usize> {
        let reorders = self.reverse || !self.sort.is_empty();
        let limit = self.limit.unwrap_or(usize::MAX);
        let (mut count, mut held) = (0, Vec::new());
        scan(&mut |record| {
            if reorders {
                let keys = self.sort.iter().map(|key| key.of(record));
                held.push((keys.collect::<Result<Vec<_>>>()?, row(record)?));
            } else if count < limit {
                emit(row(record)?)?;
                count += 1;
            }
            Ok(match count < limit {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            })
        })?;
        if self.reverse {
            held.reverse();
        }
        held.sort_by(|(a, _), (b, _)| order::compare(&self.sort, self.reverse, a, b));
        held.truncate(limit);
        count += held.len();
        held.into_iter().try_for_each(|(_, row)| emit(row))?;
        Ok(count)
    }
}
