//! What the layout of a table depends on, besides its rows and options.

use std::borrow::{Borrow, Cow};
use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::entry::{Entry, Look, Sign};
use super::measure;
use crate::base::error::Result;
use crate::tables::{Align, Cell, Column, Marks, Meaning, Role, Table};
use crate::typeset::{Host, Words};

/// The templates for single cells and headings, whose LaTeX the layout has to measure and align.
pub(crate) trait Components {
    fn heading(&self, call: &HeadingCall) -> Result<String>;

    /// Lines of LaTeX, one above another.
    fn stack(&self, lines: &[String], align: Align) -> Result<String>;

    /// One for each look, in order.
    fn entries(&self, looks: &[&Look]) -> Result<Vec<String>>;
}

/// What the template of a heading is told.
#[derive(Serialize)]
pub(crate) struct HeadingCall<'a> {
    pub column: &'a str,
    pub table: &'a str,
    /// How the lines of the heading are aligned.
    pub align: Align,
    /// Headings with other line breaks, which replace those of the language.
    pub rebroken: BTreeMap<String, String>,
}

#[derive(Debug, Clone)]
pub(crate) enum Purpose {
    /// A template has asked for the table, on a line of so many ems.
    InDocument(f32),
    /// It becomes a file of its own, which this command line writes.
    File(String),
    /// The same, but `generate` writes it beside a document without being asked.
    Companion(String),
}

/// A cell or a heading outside a table.
#[derive(Debug, Clone, Default)]
pub(crate) struct Label {
    pub latex: String,
    /// In ems.
    pub width: f32,
}

impl Label {
    pub fn joined(parts: &[Self], between: &str) -> Self {
        let gaps = parts.len().saturating_sub(1) as f32 * measure::text(between);
        Self {
            latex: Vec::from_iter(parts.iter().map(|part| &*part.latex)).join(between),
            width: parts.iter().map(|part| part.width).sum::<f32>() + gaps,
        }
    }
}

impl From<Label> for Entry {
    fn from(label: Label) -> Self {
        Self::heading(label.latex, label.width)
    }
}

pub(crate) struct Style<'a> {
    pub host: Host,
    pub words: &'a Words,
    pub components: &'a dyn Components,
}

impl Style<'_> {
    /// The table with tabiya's own phrases in the language, and without the noise of floats.
    pub fn for_print<'t>(&self, table: &'t Table) -> Cow<'t, Table> {
        let mut printed = Cow::Borrowed(table);
        for (place, row) in table.rows.iter().enumerate() {
            for (index, (cell, column)) in row.cells.iter().zip(table.columns()).enumerate() {
                if let Cow::Owned(cell) = self.cell_for_print(cell, column) {
                    printed.to_mut().rows[place].cells[index] = cell;
                }
            }
        }
        printed
    }

    pub(super) fn cell_for_print<'c>(&self, cell: &'c Cell, column: &Column) -> Cow<'c, Cell> {
        let word = |key: &str| self.words.text("in_cells", key);
        Cow::Owned(match cell {
            Cell::Text(phrase) if column.role == Role::Phrase => {
                Cell::text(word(&phrase.replace([' ', '-'], "_")))
            }
            Cell::Text(moves) if column.role == Role::Castling => {
                Cell::Text(self.words.alphabet.spell(moves))
            }
            Cell::ManyStarts { count, .. } => {
                Cell::Text(word("starts").replace("{count}", &count.to_string()))
            }
            Cell::Typed(_, Meaning::All) => Cell::Typed(word("all").into(), Meaning::All),
            _ => return (column.without_noise(cell)).map_or(Cow::Borrowed(cell), Cow::Owned),
        })
    }

    pub(super) fn entry(&self, cell: &Cell, column: &Column) -> Entry {
        Entry::new(cell, column, Marks::default(), 0, self.host, self.words)
    }

    /// The table's only cell. Its sign comes apart, since that of a cell would not work in a formula.
    pub fn value(&self, table: &Table) -> Result<(Option<Sign>, String)> {
        let column = &table.columns()[0];
        let cell = self.cell_for_print(table.only_cell()?, column);
        let mut entry = self.entry(&cell, column);
        let (sign, latex) = (entry.look.sign.take(), self.label(entry)?.latex);
        // In a formula, a bare comma would have a space after it.
        let braced = |part: &str| part.replace(',', "{,}");
        Ok(match cell.exact() {
            Some(_) => (
                sign,
                Vec::from_iter(latex.split(r"\,").map(braced)).join(r"\,"),
            ),
            None => (sign, latex),
        })
    }

    pub(super) fn heading(&self, call: &HeadingCall) -> Result<Entry> {
        let latex = self.components.heading(call)?;
        let width = measure::latex(&latex);
        Ok(Entry::heading(latex, width))
    }

    pub(super) fn typed(&self, text: &str) -> Label {
        Label {
            latex: self.host.escape(text),
            width: measure::text(text),
        }
    }

    /// The `lines` one above another. A single line stays as it is.
    pub fn stacked(&self, lines: &[Label], align: Align) -> Result<Label> {
        if let [only] = lines {
            return Ok(only.clone());
        }
        let latex = Vec::from_iter(lines.iter().map(|line| line.latex.clone()));
        Ok(Label {
            latex: self.components.stack(&latex, align)?,
            width: measure::widest(lines.iter().map(|line| line.width)),
        })
    }

    /// Cells of `column`, as a table would print them. An empty one gets the word for "none".
    pub fn labels(&self, cells: &[Cell], column: &Column) -> Result<Vec<Label>> {
        let entry = |cell: &Cell| match cell {
            _ if cell.is_blank() => self.typed(self.words.get("none")).into(),
            _ => self.entry(cell, column),
        };
        self.spelt(cells.iter().map(entry).collect())
    }

    pub(super) fn label(&self, entry: Entry) -> Result<Label> {
        Ok(self.spelt(vec![entry])?.remove(0))
    }

    fn spelt(&self, entries: Vec<Entry>) -> Result<Vec<Label>> {
        let spelt = Speller::new(self).latex(entries.iter().map(|entry| &entry.look))?;
        let label = |(latex, Entry { width, .. })| Label { latex, width };
        Ok(spelt.into_iter().zip(entries).map(label).collect())
    }
}

/// Turns entries into LaTeX, and each distinct one only once.
pub(super) struct Speller<'a> {
    components: &'a dyn Components,
    spelt: HashMap<Look, Box<str>>,
}

impl<'a> Speller<'a> {
    /// So many looks are rendered at once. Fewer take more time, and more take more memory.
    const BATCH: usize = 1000;

    pub fn new(style: &Style<'a>) -> Self {
        Self {
            components: style.components,
            spelt: HashMap::new(),
        }
    }

    /// Renders those of the `looks` that are new.
    pub fn learn(&mut self, looks: impl Iterator<Item = impl Borrow<Look>>) -> Result<()> {
        let (mut looks, mut new) = (looks.peekable(), Vec::new());
        while let Some(look) = looks.next() {
            if !self.spelt.contains_key(look.borrow()) {
                self.spelt.insert(look.borrow().clone(), Box::default());
                new.push(look);
            }
            if new.len() == Self::BATCH || looks.peek().is_none() && !new.is_empty() {
                let batch = Vec::from_iter(new.iter().map(Borrow::borrow));
                for (&look, latex) in batch.iter().zip(self.components.entries(&batch)?) {
                    // A copy, since a rendered string has much room to spare.
                    self.spelt.insert(look.clone(), latex.as_str().into());
                }
                new.clear();
            }
        }
        Ok(())
    }

    pub fn latex<'l>(
        &mut self,
        looks: impl Iterator<Item = &'l Look> + Clone,
    ) -> Result<Vec<String>> {
        let known = |speller: &Self| -> Option<Vec<String>> {
            let latex = |look| speller.spelt.get(look).map(|latex| String::from(&**latex));
            looks.clone().map(latex).collect()
        };
        if let Some(latex) = known(self) {
            return Ok(latex);
        }
        self.learn(looks.clone())?;
        Ok(known(self).expect("they have just been rendered"))
    }
}
