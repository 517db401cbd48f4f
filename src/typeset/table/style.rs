//! What the layout of a table depends on, besides its rows and options.

use std::collections::{HashMap, HashSet};

use super::entry::{Entry, Look};
use super::measure;
use crate::base::error::Result;
use crate::base::origin::unmarked;
use crate::typeset::Host;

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
    pub decimal_mark: &'a str,
    pub components: &'a dyn Components,
}

impl Style<'_> {
    pub(super) fn heading(&self, column: &str, table: &str) -> Result<Entry> {
        let latex = self.components.heading(column, table)?;
        let width = measure::latex(&unmarked(&latex));
        Ok(Entry::heading(latex, width))
    }
}

/// Turns entries into LaTeX, and each distinct one only once.
pub(super) struct Speller<'a> {
    components: &'a dyn Components,
    known: HashMap<Look, String>,
}

impl<'a> Speller<'a> {
    pub fn new(style: &Style<'a>) -> Self {
        Self {
            components: style.components,
            known: HashMap::new(),
        }
    }

    pub fn latex(&mut self, lines: &[Vec<Look>]) -> Result<Vec<Vec<String>>> {
        let (mut seen, looks) = (HashSet::new(), lines.iter().flatten());
        let new = Vec::from_iter(
            looks.filter(|&look| !self.known.contains_key(look) && seen.insert(look)),
        );
        if !new.is_empty() {
            let latex = self.components.entries(&new)?;
            self.known.extend(new.into_iter().cloned().zip(latex));
        }
        let line = |line: &Vec<Look>| line.iter().map(|look| self.known[look].clone()).collect();
        Ok(lines.iter().map(line).collect())
    }
}
