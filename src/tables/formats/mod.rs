//! A table as data: CSV, TSV, JSON, Markdown, a sequence for the OEIS, or PGN.

mod markdown;
mod sequence;

use serde_json::{Map, Value};

use super::{Cell, Column, Kind, Outline, Role, Row, Table, Titles, Wording, number};
use crate::base::error::Result;
use crate::base::format::Format;

/// Writes a number such as `-1234.5` for Markdown, with a mark between its thousands or without.
pub(crate) type Numeral<'a> = dyn Fn(&str, bool) -> String + 'a;

impl Cell {
    /// The cell as a JSON value. A program would take the lower bound of an interval for the term,
    /// so that bound is given only `with_upper`, when the upper bound is printed too.
    pub fn datum(&self, with_upper: bool) -> Value {
        match self {
            Self::Number(number) => (*number).into(),
            Self::Decimal(decimal) if decimal.is_exact() => decimal.shown().into(),
            Self::Interval(low, _) => with_upper.then_some(*low).into(),
            Self::Flag(flag) => (*flag).into(),
            _ if self.is_blank() => Value::Null,
            _ => self.to_string().into(),
        }
    }
}

impl Outline {
    fn object(&self, row: &Row) -> Value {
        let with_upper = self.column_with(Role::UpperBound).is_some();
        let fields = self.columns.iter().zip(&row.cells);
        let fields = fields.map(|(column, cell)| {
            // Where a program expects text, a mark such as `?` is text too.
            let text = cell.as_text().filter(|_| column.kind != Kind::Number);
            let datum = text.map_or_else(|| cell.datum(with_upper), Value::from);
            (column.name.to_string(), datum)
        });
        fields.collect::<Map<_, _>>().into()
    }
}

impl Table {
    /// Its one cell on a line, in a `format` of data or in Markdown.
    pub fn to_value(&self, format: Format, numeral: &Numeral) -> Result<String> {
        let cell = self.only_cell()?;
        let text = match (format, cell.as_text()) {
            (Format::Json, _) => cell.datum(false).to_string(),
            (Format::Markdown, _) => markdown::cell(cell, &self.columns()[0], numeral),
            (Format::Csv | Format::Tsv, Some(text)) => guarded(text),
            _ => cell.to_string(),
        };
        Ok(text + "\n")
    }

    pub fn to_objects(&self) -> Vec<Value> {
        Vec::from_iter(self.rows.iter().map(|row| self.outline.object(row)))
    }
}

/// Writes a row at a time, in the formats that allow it, so that memory does not grow with the table.
pub(crate) struct Encoder {
    format: Format,
    outline: Outline,
    /// What stands before the first row, until that is written.
    head: Vec<u8>,
    csv: csv::WriterBuilder,
}

impl Encoder {
    /// `format` is one that [streams](Format::streams).
    pub fn new(format: Format, outline: Outline, titles: &Titles) -> Result<Self> {
        let presentation = titles.of(&outline)?;
        let heading = |(index, column): (usize, &Column)| {
            let given = presentation.heading(index).map(Wording::as_typed);
            guarded(given.unwrap_or(&column.name))
        };
        let mut csv = csv::WriterBuilder::new();
        csv.delimiter(if format == Format::Tsv { b'\t' } else { b',' })
            .buffer_capacity(256);
        let head = match format {
            Format::Pgn => Vec::new(),
            Format::Json => "[".into(),
            _ => line(&csv, outline.columns.iter().enumerate().map(heading)),
        };
        Ok(Self {
            format,
            outline,
            head,
            csv,
        })
    }

    /// The bytes of the next row, after those of the table's head if it is the first.
    pub fn row(&mut self, row: Row) -> Vec<u8> {
        let mut bytes = std::mem::take(&mut self.head);
        match self.format {
            Format::Pgn => bytes.extend(row.pgn),
            // One row a line, which keeps diffs short.
            Format::Json => {
                let comma = if bytes.is_empty() { "," } else { "" };
                bytes.extend(format!("{comma}\n  {}", self.outline.object(&row)).bytes());
            }
            _ => bytes.extend(line(&self.csv, row.cells.iter().map(|it| self.field(it)))),
        }
        bytes
    }

    pub fn finish(mut self) -> Vec<u8> {
        if self.format == Format::Json {
            self.head.extend(b"\n]\n");
        }
        self.head
    }

    fn field(&self, cell: &Cell) -> String {
        match cell {
            Cell::Interval(low, _) if self.outline.column_with(Role::UpperBound).is_some() => {
                low.to_string()
            }
            Cell::Interval(..) => String::new(),
            _ => cell.as_text().map_or_else(|| cell.to_string(), guarded),
        }
    }
}

fn line(csv: &csv::WriterBuilder, fields: impl Iterator<Item = String>) -> Vec<u8> {
    let mut line = Vec::new();
    let written = csv.from_writer(&mut line).write_record(fields);
    written.expect("memory takes any line");
    line
}

/// Whether a spreadsheet would run `text`. A number is harmless, and so are signs such as `+=` and `-/+`.
fn is_formula(text: &str) -> bool {
    let rest = text.trim_start().strip_prefix(['=', '+', '-', '@']);
    rest.is_some_and(|rest| rest.contains(|c: char| c.is_alphanumeric() || c == '"'))
        && number::parse(text).is_none()
}

/// An apostrophe tells a spreadsheet that text follows.
fn guarded(text: &str) -> String {
    if is_formula(text) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

pub(super) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'')
        .filter(|rest| is_formula(rest))
        .unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sequences::a278832::Records;
    use crate::tables::sources::a278832::of_terms;
    use crate::tables::{Query, Source};

    /// The first four terms, with the third made out to be unsettled.
    fn unsettled(columns: &str) -> Table {
        let mut terms = Records::embedded().unwrap().ordinary().unwrap();
        terms[2].upper = 5;
        let mut source = of_terms(terms[..4].to_vec());
        let mut query = Query::of_all(source.outline());
        query.show(columns).unwrap();
        query.with_pgn = true;
        query.table(&mut source).unwrap()
    }

    fn encoded(format: Format, columns: &str) -> String {
        let table = unsettled(columns);
        let mut encoder = Encoder::new(format, table.outline, &Titles::default()).unwrap();
        let rows: Vec<Vec<u8>> = table.rows.into_iter().map(|row| encoder.row(row)).collect();
        String::from_utf8([rows.concat(), encoder.finish()].concat()).unwrap()
    }

    #[test]
    fn a_bound_never_passes_for_a_value() {
        let csv = encoded(Format::Csv, "n,value");
        assert_eq!(csv, "n,value\n1,0\n2,0\n3,\n4,3\n");
        assert!(encoded(Format::Csv, "n,value,upper").contains("\n3,3,5\n"));
        assert!(encoded(Format::Json, "n,value").contains(r#"{"n":3,"value":null}"#));
        assert!(encoded(Format::Pgn, "n").contains("[UpperBound \"5\"]"));
        let table = unsettled("n,value");
        let markdown = table
            .to_markdown(&Default::default(), &|number, _| number.into())
            .unwrap();
        assert!(markdown.contains("| [3, 5] |"));
        assert!(table.to_bfile().unwrap().ends_with("\n1 0\n2 0\n"));
    }
}
