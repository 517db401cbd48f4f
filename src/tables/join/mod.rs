//! The user's own columns, matched to a table's rows by start, by `n`, by both, or by player.

mod decimal_mark;
mod delimited;
mod grid;
mod keys;
mod ranking;
mod sheet;
mod survey;
mod typing;
mod workbook;

use std::collections::HashSet;
use std::path::Path;

use super::number::{Mark, Notation};
use super::{Cell, Column, Outline};
use crate::base::error::{Error, Result};
use crate::base::paths::Shown;
use crate::base::text::Encoding;
use crate::base::warnings::Warnings;
use keys::{Index, MOST_LINES_NAMED};
pub(crate) use ranking::{Ranked, Ranking};
use sheet::{Form, Sheet};
use survey::Survey;
use typing::{Texts, name_for};

/// One file. A cell is read only when it is asked for.
#[derive(Debug)]
pub(super) struct Join {
    pub columns: Vec<Column>,
    /// Where each of them is in the file.
    places: Vec<usize>,
    sheet: Sheet,
    mark: Mark,
    pub index: Index,
    warnings: Vec<String>,
}

/// The file that `--join` reads for this name, which may end in a sheet, as `evals.xlsx#Depth 20` does.
pub(crate) fn file_of(named: &Path) -> &Path {
    workbook::split(named).0
}

impl Join {
    /// `outline` has the columns of the files that were joined before.
    pub fn read(path: &Path, encoding: Option<Encoding>, outline: &Outline) -> Result<Self> {
        let offered = keys::offered(outline)?;
        let keys = Vec::from_iter(offered.iter().map(|&(key, _)| key));
        let (file, choice) = (path.shown(), keys.join(" or "));
        let message = format!("{file} has no line of headings that names a column to match on");
        let hint = format!("head one of its columns {choice}, and put your own beside it");
        let is_key = |title: &str| keys.contains(&name_for(title).as_str());
        let sheet = Sheet::read(path, encoding, is_key, Error::new(message).hint(hint))?;
        let surveys = Survey::of_each_column(&sheet);
        let (mark, notation) = decimal_mark::of(&sheet, &surveys)?;
        let names = Vec::from_iter(sheet.header().cells().map(name_for));
        let mut join = Self {
            columns: Vec::new(),
            places: Vec::new(),
            index: Index::new(&sheet, mark, &names, &offered, outline)?,
            sheet,
            mark,
            warnings: Vec::new(),
        };
        join.warnings = join.of_unmatched(&join.index.unmatched);
        join.add_columns(&names, &surveys, notation, outline);
        if join.columns.is_empty() {
            let error = Error::new("there is no column to join, only those to match on");
            let hint = "add your own columns, each with a heading";
            return Err(error.at(join.sheet.place(join.sheet.header())).hint(hint));
        }
        Ok(join)
    }

    fn add_columns(
        &mut self,
        names: &[String],
        surveys: &[Survey],
        notation: Notation,
        outline: &Outline,
    ) {
        let (sheet, header) = (&self.sheet, self.sheet.header());
        let usual = outline.columns.iter().filter(|column| column.by_default);
        let mut taken = HashSet::<_>::from_iter(usual.map(|column| column.name.to_string()));
        for (index, (name, survey)) in names.iter().zip(surveys).enumerate() {
            let is_empty = |line: grid::Line| line.cell(index).is_empty();
            if self.index.is_key(index, name) || is_empty(header) && sheet.lines().all(is_empty) {
                continue;
            }
            let wanted = match name.as_str() {
                "" => format!("column_{}", index + 1),
                _ => name.clone(),
            };
            let numbered = |number| match number {
                1 => wanted.clone(),
                _ => format!("{wanted}_{number}"),
            };
            let number = (1..).find(|&number| taken.insert(numbered(number)));
            let number = number.expect("the numbers never run out");
            let texts = Texts {
                sheet,
                index,
                survey,
                mark: self.mark,
            };
            let mut column = texts.column(numbered(number), notation);
            // pandas and R write the numbers of their rows first, without a heading.
            if index > 0 && is_empty(header) {
                let warning = format!(
                    "column {} has no heading, so it is called `{}`",
                    index + 1,
                    column.name
                );
                self.warnings.push(self.at(header.number, &warning));
            }
            if number > 1 {
                let name = &column.name;
                let warning =
                    format!("there is a column `{wanted}` already, so this one is called `{name}`");
                self.warnings.push(self.at(header.number, &warning));
                // Two columns under one heading could not be told apart in print.
                column.title = column.title.map(|title| format!("{title} ({number})"));
            }
            if let Some((line, doubt)) = texts.doubt(&column) {
                self.warnings.push(self.at(sheet.line(line).number, &doubt));
            }
            self.columns.push(column);
            self.places.push(index);
        }
    }

    fn at(&self, line: usize, warning: &str) -> String {
        format!("{}:{line}: {warning}", self.sheet.file)
    }

    /// The warnings for these lines, which match no row.
    fn of_unmatched(&self, lines: &[(usize, String)]) -> Vec<String> {
        let named = lines.iter().take(MOST_LINES_NAMED).map(|(line, why)| {
            let warning = format!("this line matches no row and is left out: {why}");
            self.at(self.sheet.line(*line).number, &warning)
        });
        let more = lines.len().saturating_sub(MOST_LINES_NAMED);
        let more =
            (more > 0).then(|| format!("{}: {more} more lines match no row", self.sheet.file));
        named.chain(more).collect()
    }

    pub fn tell(&self, warnings: &Warnings) {
        if let Form::Text { reading, .. } = self.sheet.form {
            reading.tell(&self.sheet.file, warnings);
        }
        for warning in &self.warnings {
            warnings.warn(Error::new(warning));
        }
    }

    /// Who has played is known only once the games are read.
    pub fn match_players(&self, outline: &Outline, warnings: &Warnings) -> Result<()> {
        for warning in self.of_unmatched(&self.index.match_players(&self.sheet, &outline.players)?)
        {
            warnings.warn(Error::new(warning));
        }
        Ok(())
    }

    /// What this `line` of the file has for one of the [`columns`](Self::columns).
    pub fn cell(&self, line: usize, column: usize) -> Cell {
        let text = self.sheet.line(line).cell(self.places[column]);
        typing::cell(text, &self.columns[column], self.mark)
    }
}
