//! A row with more than its source's cells: those that `positions` lends to every table whose rows
//! have a start, and then the joined ones.

use std::cell;

use crate::base::error::Result;
use crate::chess::starts::{BackRank, Sp};
use crate::pgn::Kept;
use crate::tables::join::Join;
use crate::tables::sources::starts::{POSITION_FIELDS, mate_as_pgn};
use crate::tables::{Cell, Column, Field, Outline, Role, SourceRow};

/// The columns that `positions` adds to another table.
#[derive(Debug, Clone)]
pub(super) struct Loan {
    own_columns: usize,
    sp_column: Option<usize>,
    fields: Vec<&'static Field<BackRank>>,
}

pub(super) struct WideRow<'a> {
    pub loan: &'a Loan,
    pub joins: &'a [Join],
    /// The line of each joined file that belongs to it, once that has been looked up.
    pub lines: &'a [cell::Cell<Option<Option<usize>>>],
    pub row: &'a dyn SourceRow,
    /// Whether its game is the shortest mate from its start.
    pub is_mate: bool,
}

impl Loan {
    /// If the rows have a start, adds each column of `positions` whose name `outline` lacks.
    pub fn to(outline: &mut Outline) -> Self {
        let (own_columns, sp_column) = (outline.columns.len(), outline.column_with(Role::Sp));
        let is_new = |name| outline.columns.iter().all(|own| own.name != name);
        let offered = POSITION_FIELDS.iter().filter(|_| sp_column.is_some());
        let fields = Vec::from_iter(offered.filter(|field| is_new(&*field.column.name)));
        outline.columns.extend(fields.iter().map(|field| Column {
            by_default: false,
            ..field.column.clone()
        }));
        Self {
            own_columns,
            sp_column,
            fields,
        }
    }
}

impl WideRow<'_> {
    /// `column` counts through the columns of all joined files.
    fn joined(&self, mut column: usize) -> Result<Cell> {
        let mut file = 0;
        while let Some(later) = column.checked_sub(self.joins[file].columns.len()) {
            (file, column) = (file + 1, later);
        }
        let (join, known) = (&self.joins[file], &self.lines[file]);
        let line = (known.get()).map_or_else(|| join.index.line_of(self.row), Ok)?;
        known.set(Some(line));
        Ok(line.map_or(Cell::Blank, |line| join.cell(line, column)))
    }

    fn start(&self) -> Result<Option<BackRank>> {
        let sp = self.loan.sp_column.map(|column| self.row.cell(column));
        Ok(match sp.transpose()? {
            Some(Cell::Number(number)) => Sp::new(number as u16).map(Into::into),
            _ => None,
        })
    }
}

impl SourceRow for WideRow<'_> {
    fn cell(&self, column: usize) -> Result<Cell> {
        let Some(added) = column.checked_sub(self.loan.own_columns) else {
            return self.row.cell(column);
        };
        if let Some(joined) = added.checked_sub(self.loan.fields.len()) {
            return self.joined(joined);
        }
        let lent = |start| self.loan.fields[added].cell(&start);
        self.start()?.map_or(Ok(Cell::Blank), lent)
    }

    fn pgn(&self) -> Result<Vec<u8>> {
        if self.is_mate
            && let Some(start) = self.start()?
        {
            return mate_as_pgn(start).map(Vec::from);
        }
        self.row.pgn()
    }

    fn game(&self) -> Option<Kept> {
        self.row.game()
    }
}
