//! `--sort`: several keys, each rising or falling.

use std::cmp::Ordering;

use super::list;
use crate::base::error::Result;
use crate::base::names;
use crate::tables::value_type::Key;
use crate::tables::{Column, SourceRow, column};

#[derive(Debug, Clone)]
pub(super) struct SortKey {
    pub column: usize,
    of: Column,
    descending: bool,
}

impl SortKey {
    pub fn of(&self, row: &dyn SourceRow) -> Result<Key> {
        Ok(self.of.key(&row.cell(self.column)?))
    }
}

/// Reads `undefended:desc,sp`.
pub(super) fn parse(typed: Option<&str>, columns: &[Column]) -> Result<Vec<SortKey>> {
    let key = |item: &str| {
        let (name, direction) = match column::find(columns, item) {
            Ok(_) => (item, "asc"),
            Err(_) => item.rsplit_once(':').unwrap_or((item, "asc")),
        };
        let column = column::find(columns, name)?;
        columns[column].check_unit()?;
        Ok(SortKey {
            column,
            of: columns[column].clone(),
            descending: names::find("direction", direction, &["asc", "desc"])? == 1,
        })
    };
    list::parse(typed, "undefended:desc,sp", key)
}

/// Compares two rows by their places for `keys`. In either direction, text comes after the values
/// of a column's own type, and empty cells come last.
pub(super) fn compare(keys: &[SortKey], reverse: bool, a: &[Key], b: &[Key]) -> Ordering {
    let by_key = |(key, (a, b)): (&SortKey, (&Key, &Key))| {
        let rank = |it: &Key| (matches!(it, Key::Empty), matches!(it, Key::Text(..)));
        let is_falling = key.descending != reverse;
        let (first, second) = if is_falling { (b, a) } else { (a, b) };
        rank(a).cmp(&rank(b)).then_with(|| first.cmp(second))
    };
    let mut orders = keys.iter().zip(a.iter().zip(b)).map(by_key);
    let decisive = orders.find(|order| order.is_ne());
    decisive.unwrap_or(Ordering::Equal)
}
