//! Rows that have been selected.

use super::{Cell, Column, Outline};
use crate::pgn::Kept;

/// What a query has found.
#[derive(Debug, Clone)]
pub(crate) struct Table {
    /// The source's outline, with only the columns that are shown, in their order.
    pub outline: Outline,
    pub rows: Vec<Row>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Row {
    pub cells: Vec<Cell>,
    pub marks: Marks,
    /// The row as a game, if the query asked for that.
    pub pgn: Vec<u8>,
    /// The same, to be typeset.
    pub game: Option<Box<Kept>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Serialize)]
pub(crate) struct Marks {
    pub bold: bool,
    pub highlight: bool,
}

impl Table {
    pub fn columns(&self) -> &[Column] {
        &self.outline.columns
    }
}
