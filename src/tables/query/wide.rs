//! A row with more than its source's cells: those that `positions` lends to every table whose rows
//! have a start, and then the joined ones.

use crate::base::error::Result;
use crate::chess::starts::{BackRank, Sp};
use crate::pgn::Kept;
use crate::tables::join::Join;
use crate::tables::sources::starts::{POSITION_FIELDS, mate_as_pgn};
use crate::tables::{Cell, Column, Field, Outline, Role, SourceRow};

#[derive(Debug, Clone, Default)]
pub(super) struct Loan {
    own_columns: usize,
    sp_column: usize,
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
    /// Adds those columns to `outline` whose names it has no use of its own for.
    pub fn to(outline: &mut Outline) -> Self {
        let mut loan = Self {
            own_columns: outline.columns.len(),
            ..Self::default()
        };
        let Some(sp_column) = outline.column_with(Role::Sp) else {
            return loan;
        };
        loan.sp_column = sp_column;
        for field in &POSITION_FIELDS {
            if outline
                .columns
                .iter()
                .all(|own| own.name != field.column.name)
            {
                outline.columns.push(Column {
                    by_default: false,
                    ..field.column.clone()
                });
                loan.fields.push(field);
            }
        }
        loan
    }
}

impl WideRow<'_> {
    fn start(&self) -> Result<Option<BackRank>> {
        Ok(match self.row.cell(self.loan.sp_column)? {
            Cell::Number(number) => Sp::new(number as u16).map(Into::into),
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
