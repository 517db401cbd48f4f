//! Where rows come from.

use std::ops::{ControlFlow, RangeInclusive};
use std::rc::Rc;
use std::sync::Arc;

use super::{Cell, Column, Kind, Quantity, Role};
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
    /// The table whose rows are counted in this one. A condition may be on its columns.
    pub counted: Option<Arc<Outline>>,
    /// The players whom the rows are about, once the games have been read.
    pub players: Arc<[Known]>,
}

/// A player, with each name that the games have for them. The first is the one that is printed.
#[derive(Debug)]
pub(crate) struct Known {
    pub id: Option<u64>,
    pub names: Vec<String>,
}

/// The two columns that a pivot has spread over many.
#[derive(Debug, Clone)]
pub(crate) struct Pivot {
    /// The values of this column become the headings.
    pub across: Column,
    /// The cells of this column fill the table.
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

/// Gives each of its rows to a visitor.
pub(super) type Scan<'a> = dyn FnMut(&mut Visit) -> Result<()> + 'a;

/// What a source may ask of a query, to spare itself work.
pub(crate) trait Demand {
    /// Whether a row with this cell could be selected.
    fn admits(&self, column: usize, cell: &Cell) -> bool;

    /// Whether the cells of `column` are shown or looked at.
    fn uses(&self, column: usize) -> bool;

    /// Whether `--rows` was given.
    fn picks_rows(&self) -> bool;

    /// Whether the query needs all rows and not only the usual first ones, as a count or a b-file does.
    fn asks_of_all(&self) -> bool;
}

pub(crate) trait Source {
    fn outline(&self) -> &Outline;

    /// Gives `visit` the rows in order. It may leave out any that `query` would reject.
    fn scan(&mut self, query: &dyn Demand, visit: &mut Visit) -> Result<()>;

    /// A note for the reader if the last scan left out something that they would expect.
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

    pub const fn quantity(mut self, quantity: Quantity) -> Self {
        self.column.quantity = quantity;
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

/// A column of fixed phrases, which are translated in print.
pub(super) const fn phrase<R>(name: &'static str, cell: fn(&R) -> Cell) -> Field<R> {
    shown(name, Kind::Text, cell).role(Role::Phrase)
}

/// A column that a chart draws unless the user names others.
pub(super) const fn charted<R>(name: &'static str, kind: Kind, cell: fn(&R) -> Cell) -> Field<R> {
    shown(name, kind, cell).role(Role::Charted)
}

type Pgn<R> = Box<dyn Fn(&R) -> Result<String>>;
type Rows<R> = Box<dyn Fn(&dyn Demand) -> Result<Rc<Vec<R>>>>;

/// A source whose rows are values of type `R`.
pub(crate) struct Listing<R> {
    outline: Outline,
    fields: Vec<Field<R>>,
    rows: Rows<R>,
    pgn: Pgn<R>,
    /// The remark that says where the rows end, if the sequence that they list goes on.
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
        // With the user's own input, `--rows` may name numbers that do not occur.
        let ends = (!outline.streams).then(|| numbers.clone().min().zip(numbers.max()));
        let extent = ends.flatten().map(|(first, last)| first..=last);
        let (outline, rows) = (Outline { extent, ..outline }, Rc::new(rows));
        Self::on_demand(outline, fields, move |_| Ok(Rc::clone(&rows)))
    }

    /// For rows that are slow to compute: `rows` need only give those that the query [admits](Demand::admits).
    pub fn on_demand(
        outline: Outline,
        fields: impl IntoIterator<Item = Field<R>>,
        rows: impl Fn(&dyn Demand) -> Result<Rc<Vec<R>>> + 'static,
    ) -> Self {
        let fields = Vec::from_iter(fields);
        let columns = fields.iter().map(|field| field.column.clone()).collect();
        Self {
            outline: Outline { columns, ..outline },
            fields,
            rows: Box::new(rows),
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
