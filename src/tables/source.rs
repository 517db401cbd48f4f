//! Where rows come from.

use std::ops::{ControlFlow, RangeInclusive};

use super::{Cell, Column, Kind, Role};
use crate::base::error::{Error, Result};
use crate::pgn::Kept;

/// All that is known of a table before its rows are read.
#[derive(Debug, Clone, Default)]
pub(crate) struct Outline {
    /// Names the template `tables/NAME.tex.tera`.
    pub name: &'static str,
    pub summary: String,
    /// Whom to credit.
    pub credit: String,
    /// `--rows` counts by the first.
    pub columns: Vec<Column>,
    /// What the first column runs over, if that is known and it holds numbers.
    pub extent: Option<RangeInclusive<i64>>,
    /// The first `n` of a sequence, which has a b-file.
    pub offset: Option<i64>,
    /// Whether a row can be given as a game.
    pub has_pgn: bool,
    /// The rows come from the user's input: they can be read only once, and may be none.
    pub streams: bool,
    /// A row sums up rows of the source.
    pub is_grouped: bool,
    pub pivot: Option<Pivot>,
}

/// The two columns that a pivot has spread over many.
#[derive(Debug, Clone)]
pub(crate) struct Pivot {
    /// Its values head them.
    pub across: Column,
    /// Its cells fill them.
    pub measure: Column,
}

impl Pivot {
    /// No page has room for more columns, nor for more lines if it is transposed.
    pub const MOST_PRINTED: usize = 40;

    pub fn too_wide(&self, columns: usize) -> Error {
        let name = &self.across.name;
        Error::usage(format!("the pivot on `{name}` has {columns} columns, too many to print")).hint(
            "keep fewer of its values with --where, swap it with the column of --group-by, or use --chart heatmap or --format csv"
        )
    }
}

impl Outline {
    pub fn new(name: &'static str, summary: impl ToString, credit: impl ToString) -> Self {
        Self {
            name,
            summary: summary.to_string(),
            credit: credit.to_string(),
            ..Self::default()
        }
    }

    pub fn column_with(&self, role: Role) -> Option<usize> {
        self.columns.iter().position(|column| column.role == role)
    }
}

/// One row of a source. A cell is computed only if it is asked for.
pub(crate) trait SourceRow {
    fn cell(&self, column: usize) -> Cell;

    /// The row as a game that ends with a blank line, if the outline promises one.
    fn pgn(&self) -> Vec<u8> {
        Vec::new()
    }

    /// The user's game that the row is about, to be typeset.
    fn game(&self) -> Option<Kept> {
        None
    }
}

impl SourceRow for Vec<Cell> {
    fn cell(&self, column: usize) -> Cell {
        self[column].clone()
    }
}

/// Takes a row, and breaks off once it has enough.
pub(crate) type Visit<'a> = dyn FnMut(&dyn SourceRow) -> Result<ControlFlow<()>> + 'a;

/// What a source may ask of a query, to spare itself work.
pub(crate) trait Demand {
    /// Whether a row with this cell could be selected.
    fn admits(&self, column: usize, cell: &Cell) -> bool;

    /// Whether the cells of `column` are shown or looked at.
    fn uses(&self, column: usize) -> bool;

    /// Whether `--rows` was given, which lets a source reach beyond its usual rows.
    fn picks_rows(&self) -> bool;
}

pub(crate) trait Source {
    fn outline(&self) -> &Outline;

    /// Gives `visit` the rows in order. It may leave out any that `query` would reject.
    fn scan(&mut self, query: &dyn Demand, visit: &mut Visit) -> Result<()>;
}

/// A column, with the way to fill it from a row of type `R`.
#[derive(Clone)]
pub(crate) struct Field<R>(pub Column, pub fn(&R) -> Cell);

pub(super) const fn shown<R>(name: &'static str, kind: Kind, cell: fn(&R) -> Cell) -> Field<R> {
    Field(Column::shown(name, kind), cell)
}

pub(super) const fn offered<R>(name: &'static str, kind: Kind, cell: fn(&R) -> Cell) -> Field<R> {
    Field(Column::on_request(name, kind), cell)
}

pub(super) const fn phrase<R>(name: &'static str, cell: fn(&R) -> Cell) -> Field<R> {
    Field(Column::shown(name, Kind::Text).role(Role::Phrase), cell)
}

type Rows<R> = Box<dyn Fn(&dyn Demand) -> Result<Vec<R>>>;

/// A source whose rows are values of type `R`.
pub(crate) struct Listing<R> {
    outline: Outline,
    cells: Vec<fn(&R) -> Cell>,
    rows: Rows<R>,
    pgn: Box<dyn Fn(&R) -> String>,
}

impl<R: 'static> Listing<R> {
    pub fn new(outline: Outline, fields: impl IntoIterator<Item = Field<R>>, rows: Vec<R>) -> Self
    where
        R: Clone,
    {
        let fields: Vec<Field<R>> = fields.into_iter().collect();
        let numbers = rows.iter().filter_map(|row| match (fields[0].1)(row) {
            Cell::Number(number) => Some(number),
            _ => None,
        });
        let extent = numbers.clone().min().zip(numbers.max());
        let extent = extent.map(|(first, last)| first..=last);
        Self::on_demand(Outline { extent, ..outline }, fields, move |_| {
            Ok(rows.clone())
        })
    }

    /// For rows that are dear: `rows` need only give those that the query [admits](Demand::admits).
    pub fn on_demand(
        outline: Outline,
        fields: impl IntoIterator<Item = Field<R>>,
        rows: impl Fn(&dyn Demand) -> Result<Vec<R>> + 'static,
    ) -> Self {
        let (columns, cells) = fields
            .into_iter()
            .map(|Field(column, cell)| (column, cell))
            .unzip();
        Self {
            outline: Outline { columns, ..outline },
            cells,
            rows: Box::new(rows),
            pgn: Box::new(|_| String::new()),
        }
    }

    pub fn with_pgn(mut self, pgn: impl Fn(&R) -> String + 'static) -> Self {
        self.outline.has_pgn = true;
        self.pgn = Box::new(pgn);
        self
    }
}

impl<R> SourceRow for (&Listing<R>, &R) {
    fn cell(&self, column: usize) -> Cell {
        (self.0.cells[column])(self.1)
    }

    fn pgn(&self) -> Vec<u8> {
        (self.0.pgn)(self.1).into()
    }
}

impl<R> Source for Listing<R> {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn scan(&mut self, query: &dyn Demand, visit: &mut Visit) -> Result<()> {
        for row in &(self.rows)(query)? {
            if visit(&(&*self, row))?.is_break() {
                break;
            }
        }
        Ok(())
    }
}
