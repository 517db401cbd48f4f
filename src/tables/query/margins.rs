//! `--totals` and `--percent`. A margin is a group of groups, which has "All" in place of some keys.

use std::collections::{HashMap, HashSet};

use super::gather::{Identity, RowGroup, regroup};
use super::summary::Summary;
use crate::base::error::{Error, Result};
use crate::tables::request::Percent;
use crate::tables::rounding::fixed;
use crate::tables::{Cell, Column, Derivation, Selection, Statistic};

/// The decimal places of a share.
const PLACES: usize = 1;

#[derive(Debug, Clone)]
pub(super) struct Margins {
    /// How many keys a group has. The last is that of the pivot, if there is one.
    keys: usize,
    is_pivot: bool,
    are_shown: bool,
    /// What shares are taken of, and the place in a record of the count or the sum that is shared out.
    percent: Option<(Percent, usize)>,
}

impl Margins {
    /// `asked` are the summaries that the user has named.
    pub fn new(selection: &Selection, keys: usize, asked: &[Summary]) -> Result<Self> {
        let is_pivot = selection.pivot.is_some();
        let adds_up = |it: &Summary| matches!(it.statistic, Statistic::Count | Statistic::Sum);
        let sums = Vec::from_iter((1..).zip(asked).filter(|(_, it)| adds_up(it)));
        let (message, hint) = match (selection.percent, asked) {
            _ if keys == 0 && selection.totals => (
                "--totals would repeat the one row of --summary",
                "leave it out, or add --group-by",
            ),
            (Some(_), _) if keys == 0 => return Err(percent_without_groups()),
            (Some(Percent::Rows), _) if !is_pivot => (
                "--percent rows needs a pivot, since a row has only one count",
                "add --pivot, or use --percent all",
            ),
            (Some(_), [only]) if is_pivot && !adds_up(only) => (
                "--percent shares out counts or sums, and this pivot holds neither",
                "leave out --summary or --percent",
            ),
            (Some(_), _) if sums.len() > 1 => (
                "--percent shares out one count or sum, and --summary has several",
                "keep one of them",
            ),
            (percent, _) => {
                let shared = keys + sums.first().map_or(0, |&(place, _)| place);
                return Ok(Self {
                    keys,
                    is_pivot,
                    are_shown: selection.totals,
                    percent: percent.map(|whole| (whole, shared)),
                });
            }
        };
        Err(Error::usage(message).hint(hint))
    }

    /// The column of the shares, which ends each record.
    pub fn share_column(&self, columns: &[Column]) -> Option<Column> {
        let shared = columns[self.percent?.1].clone();
        Some(Column::derived(
            "percent".into(),
            Derivation::Share(shared.into()),
        ))
    }

    /// The keys of the margin that takes in the `whole` to which a group with these `keys` belongs.
    fn keys_of(&self, whole: Percent, keys: &[Cell]) -> Vec<Cell> {
        let is_kept = |place: usize| match whole {
            _ if !self.is_pivot => false,
            Percent::Rows => place + 1 < self.keys,
            Percent::Columns => place + 1 == self.keys,
            Percent::All => false,
        };
        let key = |place: usize| match is_kept(place) {
            true => keys[place].clone(),
            false => Cell::all(),
        };
        (0..self.keys).map(key).collect()
    }

    fn wholes(&self) -> &'static [Percent] {
        match (self.are_shown || self.percent.is_some(), self.is_pivot) {
            (false, _) => &[],
            (true, false) => &[Percent::All],
            (true, true) => Percent::ALL,
        }
    }

    /// The margins of these groups, made of their rows and not of their results.
    pub fn of(&self, groups: &[RowGroup], summaries: &[Summary]) -> Vec<RowGroup> {
        let margins = |&whole: &Percent| regroup(groups, summaries, |it| self.keys_of(whole, it));
        self.wholes().iter().flat_map(margins).collect()
    }

    pub fn is_margin(&self, record: &[Cell]) -> bool {
        record[..self.keys].iter().any(Cell::is_all)
    }

    /// Ends each record with its share. The records of the margins are among them.
    pub fn add_shares(&self, records: &mut [Vec<Cell>]) -> Result<()> {
        let Some((whole, shared)) = self.percent else {
            return Ok(());
        };
        let part = |record: &[Cell]| record[shared].exact();
        if records
            .iter()
            .any(|it| part(it).is_some_and(|part| part < 0.0))
        {
            let error = Error::usage("--percent cannot share out a sum that is below zero");
            return Err(error.hint("leave out --summary, to have the shares of the count"));
        }
        let margins = records.iter().filter(|record| self.is_margin(record));
        let wholes = margins.map(|it| (Identity::of_each(&it[..self.keys]), part(it)));
        let wholes = HashMap::<_, _>::from_iter(wholes);
        for record in records {
            let whole = wholes[&Identity::of_each(&self.keys_of(whole, record))];
            let both = part(record).zip(whole.filter(|&whole| whole > 0.0));
            record.push(both.map_or(Cell::Blank, |(part, whole)| share(100.0 * part / whole)));
        }
        Ok(())
    }

    /// Drops the margins that are not to be shown, or of which no group is left.
    pub fn retain(&self, records: &mut Vec<Vec<Cell>>) {
        let mut needed = HashSet::new();
        for record in records
            .iter()
            .filter(|it| self.are_shown && !self.is_margin(it))
        {
            let wholes = self.wholes().iter();
            needed.extend(wholes.map(|&it| Identity::of_each(&self.keys_of(it, record))));
        }
        records.retain(|record| {
            !self.is_margin(record) || needed.contains(&Identity::of_each(&record[..self.keys]))
        });
    }
}

pub(super) fn share(per_cent: f64) -> Cell {
    Cell::written(per_cent, fixed(per_cent, PLACES) + "%")
}

pub(super) fn percent_without_groups() -> Error {
    Error::usage("--percent gives the shares of groups, and there are none")
        .hint("add --group-by, and for a cross table --pivot")
}
