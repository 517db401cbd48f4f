//! The last stage of a query: which columns are shown, the order and number of the rows, and their marks.

use std::ops::ControlFlow;

use super::condition::Condition;
use super::order::{self, MakeRow, SortKey};
use crate::base::error::{Error, Result};
use crate::tables::{
    Column, Derivation, Kind, Marks, Outline, Request, Row, Scan, SourceRow, Table, column,
};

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
    pub fn new(request: &Request, outline: &Outline) -> Result<Self> {
        let (selection, columns) = (&request.selection, &outline.columns);
        let of = |option| move |error: Error| error.context(option);
        let mut shown = match &selection.columns {
            Some(list) => column::find_each(columns, list).map_err(of("--columns"))?,
            None => Vec::from_iter((0..columns.len()).filter(|&it| columns[it].by_default)),
        };
        // A b-file of one column has the table's own n, if the first column is that.
        let is_key = |column: &&Column| column.derivation.is_none();
        let has_index = match outline.is_grouped {
            true => {
                columns.iter().take_while(is_key).count() == 1 && columns[0].kind == Kind::Number
            }
            false => outline.offset.is_some(),
        };
        if request.is_bfile() && has_index && matches!(shown[..], [only] if only > 0) {
            shown.insert(0, 0);
        }
        // Error bars and the totals of a pivot need their columns, named or not.
        let errors = request
            .latex
            .error
            .as_deref()
            .map(|list| column::find_each(columns, list));
        let hint = "name a column of the table; for a mean, first ask for it, like --summary mean:eval,se:eval";
        let errors = errors
            .transpose()
            .map_err(|error| of("--error")(error).note(hint))?;
        let is_total = |&it: &usize| matches!(&columns[it].derivation, Some(Derivation::Value(cell)) if cell.is_all());
        for needed in errors
            .into_iter()
            .flatten()
            .chain((0..columns.len()).filter(is_total))
        {
            if !shown.contains(&needed) {
                shown.push(needed);
            }
        }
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
        // Collecting results would leave room to spare in every row.
        let mut cells = Vec::with_capacity(self.shown.len());
        for &column in &self.shown {
            cells.push(record.cell(column)?);
        }
        Ok(Row {
            cells,
            marks: Marks {
                bold: Condition::any_holds(&self.bold, record)?,
                highlight: Condition::any_holds(&self.highlight, record)?,
                is_total: false,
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
        let limit = self.limit.unwrap_or(usize::MAX);
        if self.reverse || !self.sort.is_empty() {
            let rows = order::first_rows(&self.sort, self.reverse, limit, scan, row)?;
            let count = rows.len();
            return rows.into_iter().try_for_each(emit).map(|()| count);
        }
        let mut count = 0;
        scan(&mut |record| {
            if count < limit {
                emit(row(record)?)?;
                count += 1;
            }
            Ok(match count < limit {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            })
        })?;
        Ok(count)
    }
}
