//! `--sort`: several keys, each rising or falling.

use std::cmp::Ordering;

use crate::base::error::{Error, Result};
use crate::base::names;
use crate::tables::{Cell, Column, column};

#[derive(Debug, Clone)]
pub(super) struct SortKey {
    pub column: usize,
    descending: bool,
}

/// Reads `undefended:desc,sp`.
pub(super) fn parse(list: &str, columns: &[Column]) -> Result<Vec<SortKey>> {
    let key = |item: &str| {
        let (name, direction) = item.rsplit_once(':').unwrap_or((item, "asc"));
        Ok(SortKey {
            column: column::find(columns, name)?,
            descending: names::find("direction", direction, &["asc", "desc"])? == 1,
        })
    };
    match names::split_list(list)
        .map(key)
        .collect::<Result<Vec<_>>>()?
    {
        keys if keys.is_empty() => {
            Err(Error::usage("the list is empty").hint("write it like undefended:desc,sp"))
        }
        keys => Ok(keys),
    }
}

/// Compares two rows by their cells for `keys`.
pub(super) fn compare(keys: &[SortKey], reverse: bool, a: &[Cell], b: &[Cell]) -> Ordering {
    in_directions(keys.iter().map(|key| key.descending != reverse), a, b)
}

pub(super) fn ascending(a: &[Cell], b: &[Cell]) -> Ordering {
    in_directions(std::iter::repeat(false), a, b)
}

/// Empty cells come last in either direction.
fn in_directions(descending: impl Iterator<Item = bool>, a: &[Cell], b: &[Cell]) -> Ordering {
    let by_key = |(descending, (a, b)): (bool, (&Cell, &Cell))| {
        let rank = |cell: &Cell| (cell.is_blank(), cell.bounds().is_none());
        let (first, second) = if descending { (b, a) } else { (a, b) };
        rank(a).cmp(&rank(b)).then_with(|| first.compare(second))
    };
    let mut orders = descending.zip(a.iter().zip(b)).map(by_key);
    orders
        .find(|order| order.is_ne())
        .unwrap_or(Ordering::Equal)
}
