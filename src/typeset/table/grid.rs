//! The layout `grid`: a number and its value, ten to a line.

use std::collections::BTreeMap;

use super::entry::Entry;
use super::sheet::Sheet;
use super::style::{HeadingCall, Style};
use crate::base::error::{Error, Result};
use crate::tables::{Align, Cell, Column, Kind, Row, Table};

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
            [_, value] => value,
            [_, value, third] if third.kind == Kind::Text => value,
            _ => {
                let why = "needs two columns, and takes a third only if that is text";
                return Err(unsuited(why));
            }
        };
        if ![Kind::Number, Kind::Text, Kind::Flag, Kind::Letters].contains(&value.kind) {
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
            let line = grid.lines.entry(number - offset).or_default();
            if line[offset as usize].replace(index).is_some() {
                let why = format!("has one place for each number, but {number} repeats");
                return Err(unsuited(&why));
            }
            if let Some(text) = row.cells.get(2).and_then(Cell::as_text)
                && grid.letter(row).is_none()
            {
                let why = "has too few letters for the texts of the third column";
                let letter = grid.free_letter(text).ok_or_else(|| unsuited(why))?;
                grid.letters.push((text.to_owned(), letter));
            }
        }
        Ok(grid)
    }

    /// A letter that stands for no other text: one of `text` itself, if possible.
    fn free_letter(&self, text: &str) -> Option<char> {
        let own = text.chars().filter(char::is_ascii_alphabetic);
        let mut letters = own.map(|c| c.to_ascii_lowercase()).chain('a'..='z');
        letters.find(|&letter| self.letters.iter().all(|&(_, taken)| taken != letter))
    }

    fn letter(&self, row: &Row) -> Option<char> {
        let text = row.cells.get(2)?.to_string();
        let (_, letter) = self.letters.iter().find(|(known, _)| *known == text)?;
        Some(*letter)
    }

    /// `s: search; c: counting.`
    pub fn legend(&self) -> Option<String> {
        let key = |(text, letter): &(String, char)| format!("{letter}:\u{a0}{text}");
        let keys = Vec::from_iter(self.letters.iter().map(key));
        (!keys.is_empty()).then(|| keys.join("; ") + ".")
    }

    /// Rearranges the `plain` sheet of the table.
    pub fn sheet(&self, plain: &Sheet, style: &Style) -> Result<Sheet> {
        let marked = |entry: Entry, letter: Option<char>| match self.letters.is_empty() {
            true => entry,
            false => entry.with_superscript(letter),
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
        let key = |tens| style.entry(&Cell::Number(tens), &self.table.columns()[0]);
        let value = |row: usize| {
            let letter = self.letter(&self.table.rows[row]);
            marked(plain.lines[row][1].clone(), letter)
        };
        Ok(Sheet {
            slots: [vec![plain.slots[0]], vec![plain.slots[1]; OFFSETS.len()]].concat(),
            head,
            lines: self.arranged(key, value, Entry::default()).collect(),
            ..Sheet::default()
        })
    }

    /// The grid as the columns and rows that a template of the user's own is given.
    pub fn columns_and_rows(&self) -> (Vec<Column>, Vec<Row>) {
        let own = self.table.columns();
        let offsets = OFFSETS.map(|name| Column {
            name: name.into(),
            ..own[1].clone()
        });
        let value = |row: usize| self.table.rows[row].cells[1].clone();
        let lines = self.arranged(Cell::Number, value, Cell::Blank);
        let rows = lines.map(|cells| Row {
            cells,
            ..Row::default()
        });
        ([&own[..1], &offsets].concat(), rows.collect())
    }

    /// Each line as the `key` of its first number, and then the `value` of each of its rows, or `blank`.
    fn arranged<T: Clone>(
        &self,
        key: impl Fn(i64) -> T,
        value: impl Fn(usize) -> T,
        blank: T,
    ) -> impl Iterator<Item = Vec<T>> {
        self.lines.iter().map(move |(&tens, rows)| {
            let values = rows.iter().map(|row| row.map_or(blank.clone(), &value));
            std::iter::once(key(tens)).chain(values).collect()
        })
    }
}
