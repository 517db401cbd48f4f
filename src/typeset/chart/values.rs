//! Which columns of a table run across a chart, and which up.

use super::MOST_ROWS;
use crate::base::error::{Error, Result};
use crate::tables::{Cell, ChartKind, Column, Kind, Presentation, Role, Row, Table};
use crate::typeset::table::{Headings, Label};

/// There are so many ways to draw a series that differ in grey.
const MOST_SERIES: usize = 8;
/// Beyond this a label would be a line of digits, and they no longer exact.
const LARGEST: f64 = 1e15;
/// A longer name gives up its middle.
const LONGEST_NAME: usize = 24;

pub(super) struct Values<'a> {
    pub kind: ChartKind,
    pub columns: &'a [Column],
    /// The columns that say what a row is about. A histogram has none.
    pub keys: Vec<usize>,
    /// Those of numbers.
    pub series: Vec<usize>,
    /// Those with something to draw.
    pub rows: Vec<&'a Row>,
}

impl<'a> Values<'a> {
    /// Columns that the user has not named are passed over if they do not suit.
    pub fn of(table: &'a Table, presentation: &Presentation, kind: ChartKind) -> Result<Self> {
        let (columns, is_named) = (table.columns(), presentation.names_columns);
        if kind == ChartKind::Histogram && table.outline.pivot.is_some() {
            return Err(Error::usage("a pivot has no histogram")
                .hint("use --chart bars or --chart heatmap"));
        }
        let is_group_key =
            |column: &Column| table.outline.is_grouped && column.derivation.is_none();
        let labels = |column: &&Column| match is_named {
            true => column.kind != Kind::Number && kind != ChartKind::Scatter,
            false => is_group_key(column),
        };
        let keys = 1 + columns[1..].iter().take_while(labels).count();
        let suits = |&index: &usize| {
            let Column { kind, role, .. } = columns[index];
            is_named
                || kind == Kind::Number && !matches!(role, Role::Sp | Role::Lex | Role::UpperBound)
        };
        let (keys, series) = match kind {
            ChartKind::Histogram if is_named => (
                0,
                Vec::from_iter((0..columns.len()).filter(|&it| !columns[it].is_count())),
            ),
            ChartKind::Histogram => (0, vec![0]),
            _ => (keys, Vec::from_iter((keys..columns.len()).filter(suits))),
        };
        let has_value = |row: &&Row| series.iter().any(|&index| !row.cells[index].is_blank());
        let values = Self {
            kind,
            columns,
            keys: Vec::from_iter(0..keys),
            rows: table.rows.iter().filter(has_value).collect(),
            series,
        };
        values.check().map(|()| values)
    }

    fn check(&self) -> Result<()> {
        if self.series.is_empty() {
            return Err(Error::usage("there is no column of numbers to draw").hint(
                "name one after the first with --columns, count rows with --group-by, or use --chart histogram",
            ));
        }
        if self.series.len() > MOST_SERIES && self.kind != ChartKind::Heatmap {
            let count = self.series.len();
            let message = format!("{count} series cannot be told apart; the most is {MOST_SERIES}");
            return Err(Error::usage(message).hint("select fewer columns, or use --chart heatmap"));
        }
        self.series
            .iter()
            .try_for_each(|&index| self.check_numbers(index))?;
        if self.rows.is_empty() {
            return Err(
                Error::usage("every cell to draw is empty").hint("select rows that have values")
            );
        }
        let is_too_large =
            |key: &&Column| matches!(key.kind, Kind::Fen | Kind::Board | Kind::Game | Kind::Army);
        match self
            .keys
            .iter()
            .map(|&key| &self.columns[key])
            .find(is_too_large)
        {
            Some(key) => Err(
                Error::usage(format!("`{}` is too large to label an axis", key.name))
                    .hint("put another column first, with --columns"),
            ),
            None => Ok(()),
        }
    }

    pub fn check_numbers(&self, index: usize) -> Result<()> {
        let name = &self.columns[index].name;
        if self.columns[index].kind != Kind::Number {
            return Err(
                Error::usage(format!("`{name}` holds no numbers")).hint(format!(
                    "leave it out, or count its values with --group-by {name} --chart bars"
                )),
            );
        }
        for cell in self.cells(index).filter(|cell| !cell.is_blank()) {
            let fault = match cell.bounds() {
                None => format!("the text `{cell}`"),
                Some((number, _)) if number.abs() > LARGEST => {
                    format!("{cell}, which is too large for an axis")
                }
                Some(_) => continue,
            };
            return Err(Error::usage(format!("`{name}` has {fault}")).hint(format!(
                "leave out such rows, as with --where '{name}!={cell}'"
            )));
        }
        Ok(())
    }

    /// For a column whose numbers need one place each.
    pub fn check_settled(&self, index: usize) -> Result<()> {
        match self
            .cells(index)
            .find(|cell| matches!(cell, Cell::Interval(..)))
        {
            Some(cell) => Err(Error::usage(format!(
                "`{}` has the unsettled term {cell}, which has no one place",
                self.columns[index].name
            ))
            .hint("keep the settled ones, as with --where value=upper")),
            None => Ok(()),
        }
    }

    pub fn refuse_highlights(&self) -> Result<()> {
        match self.rows.iter().any(|row| row.marks.highlight) {
            true => Err(Error::usage("this chart has no place for --highlight")
                .hint("leave it out; it marks points, or bars of a single series")),
            false => Ok(()),
        }
    }

    pub fn cells(&self, index: usize) -> impl Iterator<Item = &'a Cell> + Clone {
        self.rows.iter().map(move |row| &row.cells[index])
    }

    /// The cells of all series.
    pub fn numbers(&self) -> impl Iterator<Item = &'a Cell> {
        self.series.iter().flat_map(|&index| self.cells(index))
    }

    /// What the keys of these rows say.
    pub fn names(&self, rows: &[&Row], headings: &Headings) -> Result<Vec<Label>> {
        let style = headings.style;
        let mut names = vec![Vec::new(); rows.len()];
        for &key in &self.keys {
            let cell = |row: &&Row| match &row.cells[key] {
                Cell::Text(text) => Cell::Text(shortened(text)),
                cell => cell.clone(),
            };
            let labels =
                style.labels(&Vec::from_iter(rows.iter().map(cell)), &self.columns[key])?;
            names
                .iter_mut()
                .zip(labels)
                .for_each(|(name, label)| name.push(label));
        }
        Ok(names
            .iter()
            .map(|parts| Label::joined(parts, ", "))
            .collect())
    }

    pub fn key_title(&self, headings: &Headings) -> Result<String> {
        titles(&self.keys, headings).map(|titles| Label::joined(&titles, ", ").latex)
    }

    /// Whether each row can have a line of its own.
    pub fn are_few(&self) -> bool {
        self.rows.len() <= MOST_ROWS
    }
}

pub(super) fn titles(columns: &[usize], headings: &Headings) -> Result<Vec<Label>> {
    columns.iter().map(|&index| headings.title(index)).collect()
}

fn shortened(text: &str) -> String {
    let letters = Vec::from_iter(text.chars());
    match letters.len().checked_sub(LONGEST_NAME) {
        Some(excess @ 2..) => {
            let (first, rest) = letters.split_at(LONGEST_NAME * 2 / 3);
            String::from_iter([first, &['…'], &rest[excess..]].concat())
        }
        _ => text.to_owned(),
    }
}
