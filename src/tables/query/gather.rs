//! Which rows are one group. Only the groups are held, never their rows.

use std::collections::HashMap;
use std::ops::ControlFlow;

use unicode_normalization::UnicodeNormalization;

use super::summary::{Summary, Totals};
use crate::base::date::Date;
use crate::base::error::Result;
use crate::base::sorting;
use crate::pgn::{Mention, Roster, Round};
use crate::tables::value_type::Magnitude;
use crate::tables::{Cell, Column, Meaning, Quantity, Scan};

/// Equal for cells that belong in one group, such as 0.3 and 0.30.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Identity {
    Empty,
    All,
    /// The bits of a number, and its digits if it has more than those bits hold.
    Number(u64, Option<String>),
    Date(Date),
    /// The number is a player's ID.
    Text(String, Option<u64>),
}

pub(super) struct RowGroup {
    pub keys: Vec<Cell>,
    pub count: usize,
    pub totals: Vec<Totals>,
}

impl Identity {
    pub fn of(cell: &Cell) -> Self {
        match (cell, cell.exact()) {
            (_, Some(number)) => {
                let Magnitude { value, digits } = Magnitude::of(number, cell);
                Self::Number(value.to_bits(), Some(digits).filter(|it| !it.is_empty()))
            }
            _ if cell.is_blank() => Self::Empty,
            _ if cell.is_all() => Self::All,
            (Cell::Typed(_, Meaning::Date(date)), _) => Self::Date(*date),
            (Cell::Typed(name, Meaning::Player(id)), _) => Self::Text(name.clone(), *id),
            (Cell::Typed(name, Meaning::Round(_)), _) => Self::Text(name.to_lowercase(), None),
            _ => Self::Text(cell.letters(), None),
        }
    }

    pub fn of_each(cells: &[Cell]) -> Vec<Self> {
        cells.iter().map(Self::of).collect()
    }
}

/// The groups, in the order in which they first occur.
#[derive(Default)]
struct Groups {
    places: HashMap<Vec<Identity>, usize>,
    all: Vec<RowGroup>,
}

impl Groups {
    fn with_keys(&mut self, keys: Vec<Cell>, summaries: usize) -> &mut RowGroup {
        let identities = Identity::of_each(&keys);
        let place = *self.places.entry(identities).or_insert(self.all.len());
        if place == self.all.len() {
            self.all.push(RowGroup {
                keys,
                count: 0,
                totals: vec![Totals::default(); summaries],
            });
        }
        &mut self.all[place]
    }
}

/// Merges the `groups` that have the same keys once `rekey` has changed them.
pub(super) fn regroup(
    groups: &[RowGroup],
    summaries: &[Summary],
    mut rekey: impl FnMut(&[Cell]) -> Vec<Cell>,
) -> Vec<RowGroup> {
    let mut merged = Groups::default();
    for part in groups {
        let whole = merged.with_keys(rekey(&part.keys), summaries.len());
        whole.count += part.count;
        for ((summary, totals), more) in summaries.iter().zip(&mut whole.totals).zip(&part.totals) {
            summary.merge(totals, more);
        }
    }
    merged.all
}

/// Puts the groups into the order of their keys, which are `columns`.
pub(super) fn sort(groups: &mut [RowGroup], columns: &[Column]) {
    sorting::by_key(groups, |group| {
        let keys = columns.iter().zip(&group.keys);
        Vec::from_iter(keys.map(|(column, cell)| column.key(cell)))
    });
}

/// The groups by these `keys`, which are `columns`. Without keys there is one group, even of no rows.
pub(super) fn gather(
    keys: &[usize],
    columns: &[Column],
    summaries: &[Summary],
    scan: &mut Scan,
) -> Result<Vec<RowGroup>> {
    let mut groups = Groups::default();
    if keys.is_empty() {
        groups.with_keys(Vec::new(), summaries.len());
    }
    scan(&mut |row| {
        let keys = keys.iter().zip(columns);
        let keys = keys.map(|(&key, column)| row.cell(key).map(|cell| as_key(cell, column)));
        let group = groups.with_keys(Result::from_iter(keys)?, summaries.len());
        group.count += 1;
        for (summary, totals) in summaries.iter().zip(&mut group.totals) {
            let added = summary.add(totals, row);
            added.map_err(|error| error.context("--summary"))?;
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(by_player(groups.all, summaries))
}

/// What a cell has in common with the others of its group.
fn as_key(cell: Cell, column: &Column) -> Cell {
    match cell {
        _ if cell.is_blank() => Cell::Blank,
        // Numbers that print alike are one group.
        Cell::Decimal(score) if column.quantity == Quantity::Score => {
            Cell::written(score.shown(), score.text)
        }
        Cell::Decimal(_) => column.without_noise(&cell).unwrap_or(cell),
        // A name is the same whether its accents are typed with their letters or after them.
        Cell::Text(text) if !text.is_ascii() => Cell::Text(text.nfc().collect()),
        Cell::Typed(_, Meaning::Date(date)) if date.day.is_none() => {
            Cell::Typed(date.to_string(), Meaning::Date(date))
        }
        Cell::Typed(_, Meaning::Round(round)) => {
            let round = Round::from(round.stage);
            Cell::Typed(round.to_string(), Meaning::Round(round.into()))
        }
        cell => cell,
    }
}

fn mention(cell: &Cell) -> Option<Mention> {
    let Cell::Typed(name, Meaning::Player(id)) = cell else {
        return None;
    };
    let (name, id) = (name.clone(), *id);
    Some(Mention { name, id })
}

/// Merges the groups that name the same player differently, which shows only after all rows are read.
fn by_player(groups: Vec<RowGroup>, summaries: &[Summary]) -> Vec<RowGroup> {
    let cells = groups.iter().flat_map(|group| &group.keys);
    let mentions = Vec::from_iter(cells.filter_map(mention));
    if mentions.is_empty() {
        return groups;
    }
    let (roster, mut names) = (Roster::of(&mentions), HashMap::new());
    let mut as_first_named = |cell: &Cell| match mention(cell) {
        Some(mention) => {
            let player = roster.who(&mention);
            let meaning = Meaning::Player(player.id());
            let name: &String = names.entry(player).or_insert(mention.name);
            Cell::Typed(name.clone(), meaning)
        }
        None => cell.clone(),
    };
    regroup(&groups, summaries, |keys| {
        keys.iter().map(&mut as_first_named).collect()
    })
}
