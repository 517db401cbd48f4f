//! `--sort`: several keys, each rising or falling.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::list;
use crate::base::error::Result;
use crate::base::names;
use crate::tables::value_type::Key;
use crate::tables::{Column, Row, Scan, SourceRow, column};

pub(super) type MakeRow<'a> = dyn Fn(&dyn SourceRow) -> Result<Row> + 'a;

#[derive(Debug, Clone)]
pub(super) struct SortKey {
    pub column: usize,
    of: Column,
    descending: bool,
}

/// A cell's place in the order. In either direction, text comes after the values of a column's own
/// type, and empty cells come last.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    is_empty: bool,
    is_text: bool,
    key: Directed<Key>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Directed<T> {
    Rising(T),
    Falling(Reverse<T>),
}

impl<T> Directed<T> {
    fn new(value: T, is_falling: bool) -> Self {
        match is_falling {
            true => Self::Falling(Reverse(value)),
            false => Self::Rising(value),
        }
    }
}

impl SortKey {
    fn place(&self, row: &dyn SourceRow, reverse: bool) -> Result<Place> {
        let key = self.of.key(&row.cell(self.column)?);
        Ok(Place {
            is_empty: key == Key::Empty,
            is_text: matches!(key, Key::Text(..)),
            key: Directed::new(key, self.descending != reverse),
        })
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

/// The first `limit` rows in the order of `keys`, and then in that of the source. A row that cannot be
/// among them is not even made.
pub(super) fn first_rows(
    keys: &[SortKey],
    reverse: bool,
    limit: usize,
    scan: &mut Scan,
    row: &MakeRow,
) -> Result<Vec<Row>> {
    // The best rows so far, in order, are followed by some newer ones that beat the last of them.
    let (mut held, mut is_full, mut count) = (Vec::new(), false, 0_usize);
    let keep_best = |held: &mut Vec<(_, Row)>| {
        held.sort_unstable_by(|a, b| Ord::cmp(&a.0, &b.0));
        held.truncate(limit);
    };
    scan(&mut |record| {
        let places = Result::<Vec<_>>::from_iter(keys.iter().map(|it| it.place(record, reverse)))?;
        let place = (places, Directed::new(count, reverse));
        count += 1;
        if !is_full
            || held
                .get(limit.saturating_sub(1))
                .is_some_and(|(last, _)| place < *last)
        {
            held.push((place, row(record)?));
        }
        if held.len() > limit.saturating_add(limit / 8) {
            keep_best(&mut held);
            is_full = true;
        }
        Ok(ControlFlow::Continue(()))
    })?;
    keep_best(&mut held);
    Ok(held.into_iter().map(|(_, row)| row).collect())
}
