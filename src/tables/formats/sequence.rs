//! A column of whole numbers as the OEIS takes it: a b-file, or a line of terms.

use crate::base::error::{Error, Result};
use crate::tables::{Cell, Column, Kind, Role, Table};

/// The columns of a table that make a sequence.
struct Sequence<'a> {
    table: &'a Table,
    /// The column of `n`. Without one, `n` counts the rows from 1.
    index: Option<usize>,
    term: usize,
}

impl<'a> Sequence<'a> {
    fn of(table: &'a Table) -> Result<Self> {
        let (outline, columns) = (&table.outline, table.columns());
        let is_usual = |column: &Column| column.by_default && column.title.is_none();
        let own = [Role::Index, Role::Value].map(|role| outline.column_with(role));
        let is_own = outline.offset.is_some() && own == [Some(0), Some(1)];
        let (index, term) = match columns {
            [_] => (None, 0),
            [_, _] => (Some(0), 1),
            _ if is_own && columns.iter().all(is_usual) => (Some(0), 1),
            _ => {
                let names = Vec::from_iter(columns.iter().map(|column| &*column.name));
                let numbers = columns.iter().rfind(|column| column.kind == Kind::Number);
                let (all, last) = (names.join(", "), numbers.map_or(names[0], |it| &it.name));
                let message = format!("a sequence is one column, but the table has {all}");
                let hint = format!("choose one of whole numbers, as with --columns {last}");
                return Err(Error::usage(message).hint(hint));
            }
        };
        Ok(Self { table, index, term })
    }

    fn name(&self, column: usize) -> &str {
        &self.table.columns()[column].name
    }

    /// The exact terms, up to the first that is unsettled or the last that is filled in.
    fn terms(&self) -> Result<Vec<String>> {
        let cells = self.table.rows.iter().map(|row| &row.cells[self.term]);
        let mut cells = Vec::from_iter(cells.take_while(|it| !matches!(it, Cell::Interval(..))));
        while cells.pop_if(|cell| cell.is_blank()).is_some() {}
        let name = self.name(self.term);
        let term = |(&cell, row): (&&Cell, usize)| {
            whole(cell).ok_or_else(|| {
                let what = if cell.is_blank() {
                    "nothing".into()
                } else {
                    format!("`{cell}`")
                };
                Error::usage(format!(
                    "a sequence has whole numbers, but row {row} of `{name}` has {what}"
                ))
                .hint("choose another column with --columns, or another format, such as csv")
            })
        };
        cells.iter().zip(1..).map(term).collect()
    }

    /// The first `n`, which is the one `required` if that is given. Every other has to follow in order.
    fn offset(&self, required: Option<i64>) -> Result<i64> {
        let Some(index) = self.index else {
            return Ok(1);
        };
        let numbers = self.table.rows.iter().map(|row| match row.cells[index] {
            Cell::Number(n) => Some(n),
            _ => None,
        });
        let (name, term) = (self.name(index), self.name(self.term));
        let required = required.filter(|_| self.table.columns()[index].role == Role::Index);
        let Some(offset) = required.or(numbers.clone().next().unwrap_or(Some(1))) else {
            let message = format!(
                "`{name}` does not hold whole numbers, so it cannot be the n of a sequence"
            );
            return Err(Error::usage(message).hint("use another format, such as csv"));
        };
        match numbers.zip(offset..).find(|&(n, expected)| n != Some(expected)) {
            None => Ok(offset),
            Some((_, expected)) => Err(Error::usage(format!(
                "a sequence needs every {name} in order from {offset}, and this selection skips {expected}"
            ))
            .hint(format!(
                "select every row from {offset} on, as with --rows {offset}-{}, in the order of {name}; --columns {term} --format terms lists any rows", offset + 20
            ))),
        }
    }

    fn title(&self) -> String {
        let (outline, term) = (&self.table.outline, self.name(self.term));
        let is_own = outline.offset.is_some() && outline.columns[self.term].role == Role::Value;
        let table = outline.name;
        match self.index.map(|index| self.name(index)) {
            Some("n") if is_own => outline.summary.clone(),
            Some(n) if outline.is_grouped => format!("{}: {term} by {n}", outline.summary),
            Some(n) => format!("The column {term} of the table {table}, by {n}"),
            None => {
                format!("The column {term} of the table {table}; n counts the selected rows from 1")
            }
        }
    }
}

/// The digits of a whole number, however many they are.
fn whole(cell: &Cell) -> Option<String> {
    let written = cell.exact().map(|_| cell.to_string())?;
    let (digits, fraction) = written.split_once('.').unwrap_or((&written, ""));
    let (sign, digits) = digits.split_at(digits.find(|c| c != '+' && c != '-')?);
    let is_whole =
        digits.bytes().all(|it| it.is_ascii_digit()) && fraction.bytes().all(|it| it == b'0');
    is_whole.then(|| match digits.trim_start_matches('0') {
        "" => "0".into(),
        digits => [sign.trim_start_matches('+'), digits].concat(),
    })
}

impl Table {
    pub fn to_bfile(&self) -> Result<String> {
        let sequence = Sequence::of(self)?;
        let (title, offset) = (sequence.title(), sequence.offset(self.outline.offset)?);
        let mut head = format!("# {title}\n# Source: {}\n", self.outline.credit);
        head.extend(self.remarks.iter().map(|it| format!("# Note: {it}.\n")));
        let mut text = any_ascii::any_ascii(&head);
        let lines = sequence.terms()?.into_iter().zip(offset..);
        text.extend(lines.map(|(term, n)| format!("{n} {term}\n")));
        Ok(text)
    }

    pub fn to_terms(&self) -> Result<String> {
        let sequence = Sequence::of(self)?;
        sequence.offset(None)?;
        Ok(sequence.terms()?.join(", ") + "\n")
    }
}
