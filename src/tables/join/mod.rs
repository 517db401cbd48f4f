//! The user's own columns, matched to a table's rows by start, by `n` or by both.

mod cells;
mod decimal_mark;
mod keys;
mod sheet;

use std::collections::HashMap;
use std::path::Path;

use super::{Cell, Column, Outline, Role, SourceRow};
use crate::base::error::{Error, Result};
use crate::base::text::{Encoding, Reading};
use crate::base::warnings::Warnings;
use cells::name_for;
use keys::{INDEX_KEY, START_KEYS, check_agreement, index, start};
use sheet::{Sheet, SheetRow};

/// More unmatched lines than this are only counted.
const MOST_LINES_NAMED: usize = 10;

#[derive(Debug)]
pub(super) struct Join {
    pub columns: Vec<Column>,
    /// The table's columns that hold the keys: its SP numbers, its index, or both.
    key_columns: Vec<usize>,
    /// The place in `cells` of each row's keys.
    places: HashMap<Vec<i64>, usize>,
    /// A list for each column.
    cells: Vec<Vec<Cell>>,
    file: String,
    reading: Reading,
    warnings: Vec<String>,
}

impl Join {
    pub fn read(path: &Path, encoding: Option<Encoding>, outline: &Outline) -> Result<Self> {
        let by_start = outline.column_with(Role::Sp).into_iter();
        let by_start = by_start.flat_map(|column| START_KEYS.map(|key| (key, column)));
        let by_index = outline.column_with(Role::Index).map(|at| (INDEX_KEY, at));
        let keys = Vec::from_iter(by_start.chain(by_index));
        let key_names: Vec<&str> = keys.iter().map(|&(key, _)| key).collect();
        if keys.is_empty() {
            let name = outline.name;
            let message = format!(
                "the table `{name}` has neither starts nor n, so nothing can be joined to it"
            );
            let hint = "join the file to another table, such as positions";
            return Err(Error::usage(message).hint(hint));
        }
        let no_key = || {
            let (file, keys) = (path.display(), key_names.join(" or "));
            let message = format!("{file} has no line of headings that names a column to match on");
            let hint = format!("head one of its columns {keys}, and put your own beside it");
            Error::new(message).hint(hint)
        };
        let is_key = |title: &str| key_names.contains(&name_for(title).as_str());
        let mut sheet = Sheet::read(path, encoding, is_key)?.ok_or_else(no_key)?;
        (sheet.mark, sheet.notation) = decimal_mark::of(&sheet)?;
        let names = Vec::from_iter(sheet.header.cells.iter().map(|title| name_for(title)));
        let in_file = |&(key, column)| Some((names.iter().position(|name| name == key)?, column));
        let mut matched = vec![keys.iter().find_map(in_file).ok_or_else(no_key)?];
        // A table that begins with a start and has an index has many rows for that start.
        if outline.columns[matched[0].1].role == Role::Sp && matched[0].1 == 0 {
            matched.extend(by_index.iter().find_map(in_file));
        }
        let (keys, key_columns): (Vec<usize>, _) = matched.into_iter().unzip();

        let mut join = Self {
            columns: Vec::new(),
            key_columns,
            places: HashMap::new(),
            cells: Vec::new(),
            file: sheet.file.clone(),
            reading: sheet.reading,
            warnings: Vec::new(),
        };
        join.match_lines(&sheet, &names, &keys, outline)?;
        let is_by_start = names[keys[0]] != INDEX_KEY;
        for (index, name) in names.iter().enumerate() {
            if !(keys.contains(&index) || is_by_start && START_KEYS.contains(&name.as_str())) {
                join.add_column(&sheet, index, name, outline);
            }
        }
        if join.columns.is_empty() {
            let error = Error::new("there is no column to join, only those to match on");
            let hint = "add your own columns, each with a heading";
            return Err(error.at(sheet.place(&sheet.header)).hint(hint));
        }
        Ok(join)
    }

    fn match_lines(
        &mut self,
        sheet: &Sheet,
        names: &[String],
        keys: &[usize],
        outline: &Outline,
    ) -> Result<()> {
        let number = |line: &SheetRow, key: usize| match names[key].as_str() {
            INDEX_KEY => index(line.cell(key), sheet.mark, outline),
            name => start(name, line.cell(key), sheet.mark).map(|start| start.sp().get().into()),
        };
        let mut unmatched = Vec::new();
        for (place, line) in sheet.lines.iter().enumerate() {
            check_agreement(sheet, line, names, keys[0])?;
            let numbers: Result<_, _> = keys.iter().map(|&key| number(line, key)).collect();
            match numbers.map(|numbers| self.places.insert(numbers, place)) {
                Ok(None) => {}
                Ok(Some(earlier)) => {
                    let named = |&key: &usize| format!("{} {}", names[key], line.cell(key));
                    let named = Vec::from_iter(keys.iter().map(named)).join(" with ");
                    let earlier = sheet.lines[earlier].number;
                    let error =
                        Error::new(format!("{named} is a duplicate: line {earlier} has it too"));
                    return Err(error.at(sheet.place(line)).hint("keep one line for each"));
                }
                Err(why) => unmatched.push((line, why)),
            }
        }
        if self.places.is_empty() {
            let no_lines = (&sheet.header, "nothing stands below the headings".into());
            let (line, why) = unmatched.pop().unwrap_or(no_lines);
            let error = Error::new(format!("no line matches a row of the table: {why}"));
            let key = &names[keys[0]];
            let hint = format!("check that the column `{key}` holds what its heading says");
            return Err(error.at(sheet.place(line)).hint(hint));
        }
        for (line, why) in unmatched.iter().take(MOST_LINES_NAMED) {
            let warning = format!("this line matches no row and is left out: {why}");
            self.warn(line, &warning);
        }
        if let Some(more @ 1..) = unmatched.len().checked_sub(MOST_LINES_NAMED) {
            self.warnings
                .push(format!("{}: {more} more lines match no row", sheet.file));
        }
        Ok(())
    }

    fn add_column(&mut self, sheet: &Sheet, index: usize, name: &str, outline: &Outline) {
        let is_untitled = sheet.header.cell(index).is_empty();
        if is_untitled && sheet.lines.iter().all(|line| line.cell(index).is_empty()) {
            return;
        }
        let wanted = match name {
            "" => format!("column_{}", index + 1),
            _ => name.to_owned(),
        };
        let usual = outline.columns.iter().filter(|column| column.by_default);
        let taken = usual.chain(&self.columns);
        let is_free = |name: &String| taken.clone().all(|column| column.name != *name);
        let numbered = (2..).map(|suffix| format!("{wanted}_{suffix}"));
        let name = [wanted.clone()].into_iter().chain(numbered).find(is_free);
        let name = name.expect("the numbers never run out");
        if name != wanted {
            let warning =
                format!("there is a column `{wanted}` already, so this one is called `{name}`");
            self.warn(&sheet.header, &warning);
        }
        let (column, cells) = cells::typed(sheet, index, name);
        if let Some((place, doubt)) = cells::doubt(&column, &cells) {
            self.warn(&sheet.lines[place], &doubt);
        }
        self.columns.push(column);
        self.cells.push(cells);
    }

    fn warn(&mut self, line: &SheetRow, warning: &str) {
        let (file, number) = (&self.file, line.number);
        self.warnings.push(format!("{file}:{number}: {warning}"));
    }

    pub fn tell(&self, warnings: &Warnings) {
        self.reading.tell(&self.file, warnings);
        for warning in &self.warnings {
            warnings.warn(Error::new(warning));
        }
    }

    pub fn matches_on(&self, column: usize) -> bool {
        self.key_columns.contains(&column)
    }

    /// What the file's column at `joined` has for a row of the table.
    pub fn cell(&self, joined: usize, row: &dyn SourceRow) -> Result<Cell> {
        let mut keys = Vec::new();
        for &column in &self.key_columns {
            match row.cell(column)? {
                Cell::Number(key) => keys.push(key),
                _ => return Ok(Cell::Blank),
            }
        }
        let place = self.places.get(&keys);
        Ok(place.map_or(Cell::Blank, |&place| self.cells[joined][place].clone()))
    }
}
