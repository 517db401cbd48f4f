//! Where rows come from.

use std::ops::{ControlFlow, RangeInclusive};
use std::rc::Rc;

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

/// One row of a source. A cell is computed, or its stored game replayed, only if it is asked for.
pub(crate) trait SourceRow {
    fn cell(&self, column: usize) -> Result<Cell>;

    /// The row as a game that ends with a blank line, if the outline promises one.
    fn pgn(&self) -> Result<Vec<u8>> {
        Ok(Vec::new())
    }

    /// The user's game that the row is about, to be typeset.
    fn game(&self) -> Option<Kept> {
        None
    }
}

impl SourceRow for Vec<Cell> {
    fn cell(&self, column: usize) -> Result<Cell> {
        Ok(self[column].clone())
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

    /// Whether `--rows` was given.
    fn picks_rows(&self) -> bool;

    /// Whether the answer would be false of only the usual rows, as a count or a b-file would.
    fn asks_of_all(&self) -> bool;
}

pub(crate) trait Source {
    fn outline(&self) -> &Outline;

    /// Gives `visit` the rows in order. It may leave out any that `query` would reject.
    fn scan(&mut self, query: &dyn Demand, visit: &mut Visit) -> Result<()>;

    /// What the last scan could not give, though a reader would expect it.
    fn remark(&self) -> Option<String> {
        None
    }
}

/// A column, with the way to fill it from a row of type `R`.
#[derive(Debug, Clone)]
pub(crate) struct Field<R> {
    pub column: Column,
    fill: Fill<R>,
}

#[derive(Debug, Clone)]
enum Fill<R> {
    Computed(fn(&R) -> Cell),
    /// From a record, which may be at fault.
    Stored(fn(&R) -> Result<Cell>),
}

impl<R> Field<R> {
    pub const fn new(column: Column, cell: fn(&R) -> Cell) -> Self {
        let fill = Fill::Computed(cell);
        Self { column, fill }
    }

    pub const fn role(mut self, role: Role) -> Self {
        self.column.role = role;
        self
    }

    pub fn cell(&self, row: &R) -> Result<Cell> {
        match self.fill {
            Fill::Computed(cell) => Ok(cell(row)),
            Fill::Stored(cell) => cell(row),
        }
    }
}

pub(super) const fn shown<R>(name: &'static str, kind: Kind, cell: fn(&R) -> Cell) -> Field<R> {
    Field::new(Column::shown(name, kind), cell)
}

pub(super) const fn offered<R>(name: &'static str, kind: Kind, cell: fn(&R) -> Cell) -> Field<R> {
    Field::new(Column::on_request(name, kind), cell)
}

/// A column on request that comes from the records.
pub(super) const fn stored<R>(
    name: &'static str,
    kind: Kind,
    cell: fn(&R) -> Result<Cell>,
) -> Field<R> {
    Field {
        column: Column::on_request(name, kind),
        fill: Fill::Stored(cell),
    }
}

pub(super) const fn phrase<R>(name: &'static str, cell: fn(&R) -> Cell) -> Field<R> {
    Field::new(Column::shown(name, Kind::Text).role(Role::Phrase), cell)
}

type Pgn<R> = Box<dyn Fn(&R) -> Result<String>>;
type Rows<R> = Box<dyn Fn(&dyn Demand) -> Result<Rc<Vec<R>>>>;

/// A source whose rows are values of type `R`.
pub(crate) struct Listing<R> {
    outline: Outline,
    fields: Vec<Field<R>>,
    rows: Rows<R>,
    pgn: Pgn<R>,
    /// Says where the rows end, if what they list goes on.
    end: Option<String>,
    is_asked_of_all: bool,
}

impl<R: 'static> Listing<R> {
    pub fn new(outline: Outline, fields: impl IntoIterator<Item = Field<R>>, rows: Vec<R>) -> Self {
        let fields: Vec<Field<R>> = fields.into_iter().collect();
        let numbers = rows.iter().filter_map(|row| match fields[0].cell(row) {
            Ok(Cell::Number(number)) => Some(number),
            _ => None,
        });
        let extent = numbers.clone().min().zip(numbers.max());
        let extent = extent.map(|(first, last)| first..=last);
        Self::held(Outline { extent, ..outline }, fields, rows)
    }

    /// The same without an extent, so that `--rows` may name any.
    pub fn held(
        outline: Outline,
        fields: impl IntoIterator<Item = Field<R>>,
        rows: Vec<R>,
    ) -> Self {
        let rows = Rc::new(rows);
        Self::of(outline, fields, Box::new(move |_| Ok(Rc::clone(&rows))))
    }

    /// For rows that are dear: `rows` need only give those that the query [admits](Demand::admits).
    pub fn on_demand(
        outline: Outline,
        fields: impl IntoIterator<Item = Field<R>>,
        rows: impl Fn(&dyn Demand) -> Result<Vec<R>> + 'static,
    ) -> Self {
        let rows = move |query: &dyn Demand| rows(query).map(Rc::new);
        Self::of(outline, fields, Box::new(rows))
    }

    fn of(outline: Outline, fields: impl IntoIterator<Item = Field<R>>, rows: Rows<R>) -> Self {
        let fields = Vec::from_iter(fields);
        let columns = fields.iter().map(|field| field.column.clone()).collect();
        Self {
            outline: Outline { columns, ..outline },
            fields,
            rows,
            pgn: Box::new(|_| Ok(String::new())),
            end: None,
            is_asked_of_all: false,
        }
    }

    /// For the beginning of a sequence: a question about all its rows gets this `remark`.
    pub fn ending_early(self, remark: String) -> Self {
        let end = Some(remark);
        Self { end, ..self }
    }

    pub fn with_pgn(mut self, pgn: impl Fn(&R) -> Result<String> + 'static) -> Self {
        self.outline.has_pgn = true;
        self.pgn = Box::new(pgn);
        self
    }
}

impl<R> SourceRow for (&Listing<R>, &R) {
    fn cell(&self, column: usize) -> Result<Cell> {
        self.0.fields[column].cell(self.1)
    }

    fn pgn(&self) -> Result<Vec<u8>> {
        (self.0.pgn)(self.1).map(Vec::from)
    }
}

impl<R> Source for Listing<R> {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn scan(&mut self, query: &dyn Demand, visit: &mut Visit) -> Result<()> {
        self.is_asked_of_all = query.asks_of_all() && !query.picks_rows();
        for row in (self.rows)(query)?.iter() {
            if visit(&(&*self, row))?.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn remark(&self) -> Option<String> {
        self.end.clone().filter(|_| self.is_asked_of_all)
    }
}
