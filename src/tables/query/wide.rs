//! A row with more than its source's cells: those that `positions` lends to every table whose rows
//! have a start, and then the joined ones.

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
    pub join: Option<&'a Join>,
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
        if let Some((join, joined)) = self.join.zip(added.checked_sub(self.loan.fields.len())) {
            return join.cell(joined, self.row);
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
