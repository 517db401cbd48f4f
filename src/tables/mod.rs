//! A table is a source of rows and a query on it. Here are both, and the data formats.

mod cell;
mod column;
pub(crate) mod formats;
mod join;
mod number;
mod presentation;
mod query;
mod source;
pub(crate) mod sources;

pub(crate) use cell::Cell;
pub(crate) use column::{Column, Kind, Role};
pub(crate) use formats::Format;
pub(crate) use presentation::{Align, Arrangement, Presentation, Wording};
pub(crate) use query::{Query, Selection};
pub(crate) use source::{Field, Listing, Outline, Sequence, Source, SourceRow, Visit};
pub(crate) use sources::TableName;

/// What a query has found.
#[derive(Debug)]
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
    pub game: Option<Box<crate::pgn::Kept>>,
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
