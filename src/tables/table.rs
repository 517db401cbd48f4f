//! Rows that have been selected.

use super::{Cell, Column, Outline, Pivot};
use crate::base::error::{Error, Result};
use crate::pgn::Kept;

/// What a query has found.
#[derive(Debug, Clone)]
pub(crate) struct Table {
    /// The source's outline, with only the columns that are shown, in their order.
    pub outline: Outline,
    pub rows: Vec<Row>,
    /// How many rows of the source went into them.
    pub selected: usize,
    /// Notes for the reader where the figures are based on fewer rows than one would think.
    pub remarks: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Row {
    pub cells: Vec<Cell>,
    pub marks: Marks,
    /// The row as a game, if the query asked for that.
    pub pgn: Vec<u8>,
    /// The user's game that the row is about, if the query asked for it in order to typeset it.
    pub game: Option<Box<Kept>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Serialize)]
pub(crate) struct Marks {
    pub bold: bool,
    pub highlight: bool,
    pub is_total: bool,
}

impl Table {
    pub fn columns(&self) -> &[Column] {
        &self.outline.columns
    }

    pub fn check_printable(&self) -> Result<()> {
        match (&self.outline.pivot, self.columns().len()) {
            (Some(pivot), columns) if columns > Pivot::MOST_PRINTED => Err(pivot.too_wide(columns)),
            _ => Ok(()),
        }
    }

    /// For `--layout value`.
    pub fn only_cell(&self) -> Result<&Cell> {
        let names = Vec::from_iter(self.columns().iter().map(|column| &*column.name));
        let (fault, remedy) = match (&self.rows[..], &names[..]) {
            (_, [_, .., last]) => (
                format!("the columns {}", names.join(", ")),
                format!("keep one, as with --columns {last}"),
            ),
            ([row], _) if !row.cells[0].is_blank() => return Ok(&row.cells[0]),
            ([], _) => ("no row".into(), "widen the selection".into()),
            ([_], _) => (
                "only an empty one".into(),
                "select a row that has a value".into(),
            ),
            (rows, _) => (
                format!("{} rows", rows.len()),
                "pick one with --rows, --where or --limit 1, or sum them up with --summary".into(),
            ),
        };
        let message = format!("--layout value prints one cell, but the table has {fault}");
        Err(Error::usage(message).hint(remedy))
    }
}
