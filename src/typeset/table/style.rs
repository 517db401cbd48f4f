//! What the layout of a table depends on, besides its rows and options.

use std::collections::HashMap;

use super::entry::{Entry, Look};
use super::measure;
use crate::base::error::Result;
use crate::base::origin::unmarked;
use crate::tables::{Cell, Role, Table};
use crate::typeset::{Host, Words};

/// The templates for single cells and headings, whose LaTeX the layout has to measure and align.
pub(crate) trait Components {
    fn heading(&self, column: &str, table: &str) -> Result<String>;

    /// One for each look, in order.
    fn entries(&self, looks: &[&Look]) -> Result<Vec<String>>;
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A template has asked for the table.
    InDocument,
    /// It becomes a file of its own, which this command line writes.
    File(String),
}

pub(crate) struct Style<'a> {
    pub host: Host,
    pub words: &'a Words,
    pub components: &'a dyn Components,
}

impl Style<'_> {
    /// Puts tabiya's own phrases into the language.
    pub(super) fn translate(&self, table: &mut Table) {
        for row in &mut table.rows {
            for (cell, column) in row.cells.iter_mut().zip(&table.outline.columns) {
                let translation = match cell {
                    Cell::Text(phrase) if column.role == Role::Phrase => {
                        let key = phrase.replace([' ', '-'], "_");
                        self.words.text("in_cells", &key).to_owned()
                    }
                    Cell::ManyStarts { count, .. } => (self.words.text("in_cells", "starts"))
                        .replace("{count}", &count.to_string()),
                    _ => continue,
                };
                *cell = Cell::Text(translation);
            }
        }
    }

    pub(super) fn heading(&self, column: &str, table: &str) -> Result<Entry> {
        let latex = self.components.heading(column, table)?;
        let width = measure::latex(&unmarked(&latex));
        Ok(Entry::heading(latex, width))
    }
}

/// Turns entries into LaTeX, and each distinct one only once.
pub(super) struct Speller<'a> {
    components: &'a dyn Components,
    /// Where each is in `spelt`.
    numbers: HashMap<Look, usize>,
    spelt: Vec<String>,
}

impl<'a> Speller<'a> {
    pub fn new(style: &Style<'a>) -> Self {
        Self {
            components: style.components,
            numbers: HashMap::new(),
            spelt: Vec::new(),
        }
    }

    pub fn latex(&mut self, lines: &[Vec<Look>]) -> Result<Vec<Vec<String>>> {
        let mut new = Vec::new();
        let mut number = |look| match self.numbers.get(look) {
            Some(&number) => number,
            None => {
                self.numbers.insert(Look::clone(look), self.numbers.len());
                new.push(look);
                self.numbers.len() - 1
            }
        };
        let lines = Vec::from_iter(
            lines
                .iter()
                .map(|line| Vec::from_iter(line.iter().map(&mut number))),
        );
        if !new.is_empty() {
            self.spelt.extend(self.components.entries(&new)?);
        }
        let line = |line: Vec<usize>| line.iter().map(|&it| self.spelt[it].clone()).collect();
        Ok(lines.into_iter().map(line).collect())
    }
}
