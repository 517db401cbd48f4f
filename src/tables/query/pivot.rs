//! `--pivot`: the last key of the groups becomes the columns.

use std::collections::{HashMap, HashSet};

use super::gather::Identity;
use super::margins::share;
use crate::base::error::{Error, Result};
use crate::base::sorting;
use crate::tables::{Cell, Column, Derivation, Outline, Pivot, Statistic};

/// About 200 MB, and room for a column and a row for each start.
const MOST_CELLS: usize = 5_000_000;

pub(super) fn check(other_keys: usize, summaries: usize) -> Result<()> {
    match (other_keys, summaries) {
        (0, _) => Err(
            Error::usage("--pivot needs another column for the rows").hint(
                "name it with --group-by; for one row of counts, use --group-by and --transpose",
            ),
        ),
        (_, 2..) => Err(Error::usage("a cell of a pivot holds only one summary")
            .hint("keep one, or move the column from --pivot to --group-by")),
        _ => Ok(()),
    }
}

/// Each of the sorted `groups` has its `keys`, the value to pivot, and last its measure. A count is 0
/// where there is no group, as long as the groups are complete.
pub(super) fn spread(
    outline: &mut Outline,
    keys: usize,
    groups: Vec<Vec<Cell>>,
    are_complete: bool,
) -> Result<Vec<Vec<Cell>>> {
    let rest = outline.columns.split_off(keys);
    let (across, measure) = (rest[0].clone(), rest[rest.len() - 1].clone());
    let mut seen = HashSet::new();
    let values = groups.iter().map(|group| &group[keys]);
    let mut values = Vec::from_iter(values.filter(|value| seen.insert(Identity::of(value))));
    sorting::by_key(&mut values, |value| across.key(value));
    let places = values.iter().map(|value| Identity::of(value)).zip(keys..);
    let places = HashMap::<_, _>::from_iter(places);
    let is_one_row = |a: &Vec<Cell>, b: &Vec<Cell>| {
        Identity::of_each(&a[..keys]) == Identity::of_each(&b[..keys])
    };
    let rows = groups.chunk_by(is_one_row).count();
    if rows * values.len() > MOST_CELLS {
        return Err(Error::usage(format!(
            "--pivot: {rows} rows of {} columns are too many; the most is {MOST_CELLS} cells",
            values.len()
        ))
        .hint(format!("move `{}` from --pivot to --group-by", across.name)));
    }

    let mut names = HashSet::<_>::from_iter(outline.columns.iter().map(|it| it.name.to_string()));
    for &value in &values {
        let mut name = match value.is_blank() {
            true => "none".into(),
            false if value.is_all() => "all".into(),
            false => value.letters(),
        };
        while !names.insert(name.clone()) {
            name = format!("{}_{name}", across.name);
        }
        let derivation = Derivation::Value(value.clone());
        outline.columns.push(Column {
            kind: measure.kind,
            quantity: measure.quantity,
            ..Column::derived(name, derivation).of_type(measure.value_type)
        });
    }
    let counts = |column: &Column| {
        matches!(
            column.derivation,
            Some(Derivation::Count | Derivation::Summary(Statistic::Count, _))
        )
    };
    let missing = match &measure.derivation {
        Some(Derivation::Share(of)) if are_complete && counts(of) => share(0.0),
        _ if are_complete && counts(&measure) => Cell::Number(0),
        _ => Cell::Blank,
    };
    let row = |groups: &[Vec<Cell>]| {
        let mut row = groups[0][..keys].to_vec();
        row.resize(keys + values.len(), missing.clone());
        for group in groups {
            row[places[&Identity::of(&group[keys])]] = group[group.len() - 1].clone();
        }
        row
    };
    outline.pivot = Some(Pivot { across, measure });
    Ok(groups.chunk_by(is_one_row).map(row).collect())
}
