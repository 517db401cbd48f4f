//! The columns of `positions`, which every table whose rows have a start offers too.

use crate::chess::starts::{BackRank, Sp};
use crate::pgn::Kept;
use crate::tables::sources::starts::POSITION_FIELDS;
use crate::tables::{Cell, Field, Outline, Role, SourceRow};

#[derive(Debug, Clone, Default)]
pub(super) struct Loan {
    own_columns: usize,
    sp_column: usize,
    cells: Vec<fn(&BackRank) -> Cell>,
}

/// A row with the lent cells after its own.
pub(super) struct Borrower<'a> {
    pub loan: &'a Loan,
    pub row: &'a dyn SourceRow,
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
        for Field(mut column, cell) in POSITION_FIELDS.clone() {
            if outline.columns.iter().all(|own| own.name != column.name) {
                column.by_default = false;
                outline.columns.push(column);
                loan.cells.push(cell);
            }
        }
        loan
    }
}

impl SourceRow for Borrower<'_> {
    fn cell(&self, column: usize) -> Cell {
        let Some(lent) = column.checked_sub(self.loan.own_columns) else {
            return self.row.cell(column);
        };
        let sp = match self.row.cell(self.loan.sp_column) {
            Cell::Number(number) => Sp::new(number as u16),
            _ => None,
        };
        sp.map_or(Cell::Blank, |sp| self.loan.cells[lent](&sp.into()))
    }

    fn pgn(&self) -> Vec<u8> {
        self.row.pgn()
    }

    fn game(&self) -> Option<Kept> {
        self.row.game()
    }
}
