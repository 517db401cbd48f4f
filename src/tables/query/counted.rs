//! Telling the conditions on a table of counts from those on the rows that it counts.

use super::condition;
use super::group::Grouping;
use super::wide::Loan;
use crate::base::names;
use crate::tables::{Column, Outline, column};

/// The conditions on `outline` and its groups, and then those on the table that it has counted.
/// A column that both have is that of `outline`.
pub(super) fn part(
    filters: &[String],
    outline: &Outline,
    grouping: Option<&Grouping>,
) -> (Vec<String>, Vec<String>) {
    let Some(mut counted) = outline.counted.as_deref().cloned() else {
        return (filters.to_vec(), Vec::new());
    };
    Loan::to(&mut counted);
    let own = [
        &outline.columns[..],
        grouping.map_or(&[][..], Grouping::columns),
    ]
    .concat();
    let has = |columns: &[Column], name: &str| column::find(columns, name).is_ok();
    filters.iter().cloned().partition(|typed| {
        let Ok((name, ..)) = condition::split(typed) else {
            return true;
        };
        // A misspelt name goes to the table that can suggest the right one.
        let names = own.iter().chain(&counted.columns).map(|it| &*it.name);
        let meant = names::slip_for(name.trim(), names).unwrap_or(name);
        has(&own, name) || !has(&counted.columns, name) && (has(&own, meant) || meant == name)
    })
}
