//! `--digits` and `--thousands`. They change how a number is printed, and never its value.

use std::collections::HashMap;

use crate::base::error::{Error, Result};
use crate::base::names;
use crate::tables::rounding::SURE_DIGITS;
use crate::tables::{
    Column, Derivation, Kind, Outline, Request, Row, Statistic, Table, ValueType, column,
};

#[derive(Debug, Clone, Default)]
pub(super) struct Numerals {
    /// The decimal places of every column that has any.
    of_all: Option<usize>,
    /// Those of single columns. Only the rows tell the columns of a pivot, so these go by name.
    of_named: Vec<(String, usize)>,
    groups_digits: bool,
}

/// What happens to the numbers of one column.
#[derive(Debug, Clone, Copy)]
pub(super) enum Places {
    AsTheyAre,
    OfAll(usize),
    /// Only of a number that has decimal places itself.
    OfFractions(usize),
}

impl Numerals {
    pub fn new(request: &Request) -> Result<Self> {
        let mut numerals = Self {
            groups_digits: request.styling.thousands,
            ..Self::default()
        };
        let items = request.selection.digits.iter();
        for item in
            items.flat_map(|list| names::split_list(list).chain(list.is_empty().then_some("")))
        {
            let (name, typed) = item.rsplit_once('=').unwrap_or(("", item));
            let Ok(places @ ..=SURE_DIGITS) = typed.trim().parse() else {
                let message =
                    format!("--digits: `{typed}` is not a number from 0 to {SURE_DIGITS}");
                return Err(
                    Error::usage(message).hint("write it like --digits 1 or --digits eval=2")
                );
            };
            match name {
                "" => numerals.of_all = Some(places),
                _ => numerals.of_named.push((name.into(), places)),
            }
        }
        Ok(numerals)
    }

    /// The places for each column of `outline`, of which these `rows` are known.
    pub fn places(&self, outline: &Outline, rows: &[Row]) -> Result<Vec<Places>> {
        let columns = &outline.columns;
        let has_fractions = |index: usize| {
            let column = &columns[index];
            let in_file = matches!(column.value_type, ValueType::Numbers(it) if it.has_fractions);
            in_file && column.derivation.is_none()
                || rows.iter().any(|row| row.cells[index].places() > 0)
        };
        // The columns of a pivot are one quantity.
        let is_spread =
            |index: usize| matches!(columns[index].derivation, Some(Derivation::Value(_)));
        let spread_has_fractions = (0..columns.len()).any(|it| is_spread(it) && has_fractions(it));
        let usual = |index: usize| match self.of_all {
            None => Places::AsTheyAre,
            Some(places)
                if outline.is_grouped
                    && columns[index].derivation.is_none()
                    && would_merge(rows, index, places) =>
            {
                Places::AsTheyAre
            }
            Some(places) if is_spread(index) && spread_has_fractions => Places::OfAll(places),
            Some(places) if has_fractions(index) => Places::OfAll(places),
            Some(places) => Places::OfFractions(places),
        };
        let mut all = Vec::from_iter((0..columns.len()).map(usual));
        let mut named = Vec::new();
        for (name, places) in &self.of_named {
            let found = meant_by(name, outline).map_err(|error| error.context("--digits"))?;
            named.extend(
                found
                    .into_iter()
                    .map(|(index, is_own)| (is_own, index, *places)),
            );
        }
        // A column's own name counts for more than that of what it was made from.
        named.sort_by_key(|&(is_own, ..)| is_own);
        for (_, index, places) in named {
            all[index] = Places::OfAll(places);
        }
        Ok(all)
    }

    pub fn apply(&self, table: &mut Table) -> Result<()> {
        let places = self.places(&table.outline, &table.rows)?;
        table.rows.iter_mut().for_each(|row| round(row, &places));
        let Outline { columns, pivot, .. } = &mut table.outline;
        let across = pivot.as_mut().map(|pivot| &mut pivot.across);
        for column in columns.iter_mut().chain(across) {
            column.groups_digits = self.groups_digits && !column.is_label();
        }
        Ok(())
    }
}

/// Whether two different cells of a column would read alike with these `places`.
fn would_merge(rows: &[Row], column: usize, places: usize) -> bool {
    let mut seen = HashMap::new();
    rows.iter().any(|row| {
        let (value, mut rounded) = (row.cells[column].exact(), row.cells[column].clone());
        rounded.round(places);
        *seen.entry(rounded.to_string()).or_insert(value) != value
    })
}

pub(super) fn round(row: &mut Row, places: &[Places]) {
    for (cell, places) in row.cells.iter_mut().zip(places) {
        match *places {
            Places::OfAll(places) => cell.round(places),
            Places::OfFractions(places) if cell.places() > 0 => cell.round(places),
            _ => {}
        }
    }
}

/// The column of this `name`, and those that were made from it: `eval` also means `mean_eval`.
/// With each comes whether it is the former.
fn meant_by(name: &str, outline: &Outline) -> Result<Vec<(usize, bool)>> {
    let is_named = |column: &Column| column::find(std::slice::from_ref(column), name).is_ok();
    let sums_up_named = |column: &Column| match &column.derivation {
        Some(Derivation::Summary(statistic, of)) => *statistic != Statistic::Count && is_named(of),
        _ => false,
    };
    let is_made_of_named = |column: &Column| match (&column.derivation, &outline.pivot) {
        (Some(Derivation::Value(_)), Some(it)) => {
            is_named(&it.measure) || sums_up_named(&it.measure)
        }
        _ => sums_up_named(column),
    };
    let made = (0..outline.columns.len()).filter(|&it| is_made_of_named(&outline.columns[it]));
    let mut found = Vec::from_iter(made.map(|index| (index, false)));
    match column::find(&outline.columns, name) {
        Ok(index) if outline.columns[index].kind != Kind::Number => {
            let error = Error::usage(format!("`{name}` holds no numbers"));
            return Err(error.hint("name a column of numbers"));
        }
        Ok(index) => found.push((index, true)),
        Err(error) if found.is_empty() => {
            return Err(error.note("a column must be among those that are shown"));
        }
        Err(_) => {}
    }
    Ok(found)
}
