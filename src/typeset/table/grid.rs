//! The layout `grid`: a number and its value, ten to a line.

use std::collections::BTreeMap;

use super::entry::Entry;
use super::sheet::{Sheet, Slot};
use super::style::{HeadingCall, Style};
use crate::base::error::{Error, Result};
use crate::tables::{Align, Cell, Column, Kind, Outline, Row, Table};

const OFFSETS: [&str; 10] = ["+0", "+1", "+2", "+3", "+4", "+5", "+6", "+7", "+8", "+9"];

/// The value for key 45 goes to the line 40 and the column `+5`.
pub(super) struct Grid<'a> {
    table: &'a Table,
    /// For each line, the rows of the table that fill it.
    lines: BTreeMap<i64, [Option<usize>; 10]>,
    /// Each text of a third column, with the letter that stands for it.
    letters: Vec<(String, char)>,
}

impl<'a> Grid<'a> {
    pub fn of(table: &'a Table) -> Result<Self> {
        let unsuited = |why: &str| {
            Error::usage(format!("the layout `grid` {why}"))
                .hint("pick a number and its value, like --columns n,value, or use another layout")
        };
        let value = match table.columns() {
            [_, value]
            | [
                _,
                value,
                Column {
                    kind: Kind::Text, ..
                },
            ] => value,
            _ => {
                return Err(unsuited(
                    "needs two columns, and takes a third only if that is text",
                ));
            }
        };
        if !matches!(
            value.kind,
            Kind::Number | Kind::Text | Kind::Flag | Kind::Letters
        ) {
            return Err(unsuited(&format!("has no room for `{}`", value.name)));
        }
        let mut grid = Self {
            table,
            lines: BTreeMap::new(),
            letters: Vec::new(),
        };
        for (index, row) in table.rows.iter().enumerate() {
            let Cell::Number(number) = row.cells[0] else {
                return Err(unsuited("needs whole numbers in the first column"));
            };
            let offset = number.rem_euclid(OFFSETS.len() as i64);
            if grid.lines.entry(number - offset).or_default()[offset as usize]
                .replace(index)
                .is_some()
            {
                return Err(unsuited(&format!(
                    "has one place for each number, but {number} repeats"
                )));
            }
            if let Some(text) = row
                .cells
                .get(2)
                .and_then(Cell::as_text)
                .filter(|_| grid.letter(row).is_none())
            {
                let letters = text
                    .chars()
                    .filter(char::is_ascii_alphabetic)
                    .map(|c| c.to_ascii_lowercase());
                let free = letters
                    .chain('a'..='z')
                    .find(|&letter| grid.letters.iter().all(|&(_, taken)| taken != letter));
                let free = free.ok_or_else(|| {
                    unsuited("has too few letters for the texts of the third column")
                })?;
                grid.letters.push((text.to_owned(), free));
            }
        }
        Ok(grid)
    }

    fn letter(&self, row: &Row) -> Option<char> {
        let text = row.cells.get(2)?.to_string();
        self.letters
            .iter()
            .find(|(known, _)| *known == text)
            .map(|&(_, letter)| letter)
    }

    /// `s: search; c: counting.`
    pub fn legend(&self) -> Option<String> {
        let keys: Vec<String> = self
            .letters
            .iter()
            .map(|(text, letter)| format!("{letter}:\u{a0}{text}"))
            .collect();
        (!keys.is_empty()).then(|| keys.join("; ") + ".")
    }

    /// Rearranges the `plain` sheet of the table.
    pub fn sheet(&self, plain: &Sheet, style: &Style) -> Result<Sheet> {
        let marked = |entry: Entry, letter: Option<char>| match self.letters.is_empty() {
            true => entry,
            false => entry.with_superscript(letter.map(String::from).unwrap_or_default()),
        };
        let mut head = vec![plain.head[0].clone()];
        for offset in OFFSETS {
            let call = HeadingCall {
                column: offset,
                table: self.table.outline.name,
                align: Align::Right,
                rebroken: BTreeMap::new(),
            };
            head.push(marked(style.heading(&call)?, None));
        }
        let value = |&row: &Option<usize>| {
            row.map(|row| {
                marked(
                    plain.lines[row][1].clone(),
                    self.letter(&self.table.rows[row]),
                )
            })
            .unwrap_or_default()
        };
        let line = |(&tens, rows): (&i64, &[Option<usize>; 10])| {
            let column = &self.table.columns()[0];
            let key = style.entry(&Cell::Number(tens), column);
            std::iter::once(key).chain(rows.iter().map(value)).collect()
        };
        let slots: Vec<Slot> = [vec![plain.slots[0]], vec![plain.slots[1]; OFFSETS.len()]].concat();
        Ok(Sheet {
            slots,
            head,
            lines: self.lines.iter().map(line).collect(),
            ..Sheet::default()
        })
    }

    /// The grid as the rows and columns that a template of the user's own is given.
    pub fn table(&self) -> Table {
        let columns = self.table.columns();
        let offsets = OFFSETS.map(|name| Column {
            name: name.into(),
            ..columns[1].clone()
        });
        let value = |&row: &Option<usize>| {
            row.map_or(Cell::Blank, |row| self.table.rows[row].cells[1].clone())
        };
        let row = |(&tens, rows): (&i64, &[Option<usize>; 10])| Row {
            cells: std::iter::once(Cell::Number(tens))
                .chain(rows.iter().map(value))
                .collect(),
            ..Row::default()
        };
        Table {
            remarks: Vec::new(),
            outline: Outline {
                columns: std::iter::once(columns[0].clone()).chain(offsets).collect(),
                ..self.table.outline.clone()
            },
            rows: self.lines.iter().map(row).collect(),
            selected: self.table.selected,
        }
    }
}
