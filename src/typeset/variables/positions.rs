//! The chosen starts, with the user's own columns.

use std::collections::HashMap;

use rayon::prelude::*;
use serde_json::{Map, Value, json};

use crate::base::error::Result;
use crate::base::sorting;
use crate::chess::starts::BackRank;
use crate::pgn::Played;
use crate::settings::{Config, Order};
use crate::tables::{Cell, Column, Table};
use crate::typeset::{PositionFacts, Words};

/// `table` is all of `positions`, with whatever is joined to it. Each start is converted as soon as it is
/// made, since all of them as JSON would double the memory.
pub(crate) fn positions<T: Send>(
    config: &Config,
    table: &Table,
    results: &[Played],
    words: &Words,
    with_terms: bool,
    convert: fn(&Value) -> T,
) -> Result<Vec<T>> {
    let mut starts = config.positions.clone();
    if config.order == Order::Sp {
        sorting::by_key(&mut starts, |start| start.sp());
    }
    let results = HashMap::<_, _>::from_iter(results.iter().map(|played| (played.start, played)));
    let columns = table.columns();
    let cells = Vec::from_iter(table.rows.iter().map(|row| &row.cells));
    let entry = |start: BackRank| {
        let mut entry = match with_terms {
            true => json!(PositionFacts::of(start)?),
            false => json!(PositionFacts::without_terms(start)?),
        };
        entry["highlight"] = config.highlight.contains(&start).into();
        entry["joined"] = Map::new().into();
        entry["results"] = json!(results.get(&start).copied().map(super::result));
        let cells = cells[usize::from(start.lex().get()) - 1];
        for (column, cell) in columns.iter().zip(cells) {
            if column.title.is_some() {
                entry["joined"][&*column.name] = cell.datum(false);
                let fields = entry.as_object_mut().expect("a position has fields");
                (fields.entry(&*column.name))
                    .or_insert_with(|| printed(cell, column, words).into());
            }
        }
        Ok(convert(&entry))
    };
    starts.into_par_iter().map(entry).collect()
}

/// As text, since a number would lose the last digit of 0.30.
fn printed(cell: &Cell, column: &Column, words: &Words) -> String {
    let meant = column.without_noise(cell);
    let cell = meant.as_ref().unwrap_or(cell);
    match cell {
        Cell::Number(_) | Cell::Decimal(_) => words.decimal(&cell.to_string()),
        _ => cell.to_string(),
    }
}
