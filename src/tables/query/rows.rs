//! `--rows`: values of the first column, and starts where the rows are starts.

use super::condition::{self, Choice, Condition};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::base::pattern::Pattern;
use crate::chess::starts::{self, BackRank};
use crate::tables::{Kind, Outline, Role};

/// A row is picked if it meets any of these.
pub(super) fn parse(list: &str, outline: &Outline) -> Result<Vec<Condition>> {
    let items = names::split_list(list).map(|item| pick(item, outline));
    match items.collect::<Result<Vec<_>>>()? {
        picks if picks.is_empty() => {
            Err(Error::usage("the list is empty").hint("write it like 1-20,39"))
        }
        picks => Ok(picks),
    }
}

fn pick(item: &str, outline: &Outline) -> Result<Condition> {
    let key = &outline.columns[0];
    let by_key = |choice| Condition::any_of(0, vec![choice], format!("{} = {item}", key.name));
    if key.kind == Kind::Text {
        return Ok(by_key(Choice::Text(Pattern::new(item))));
    }
    let extent = outline.extent.as_ref();
    let runs = extent.map(|known| {
        format!(
            "{} runs from {} to {}",
            key.name,
            known.start(),
            known.end()
        )
    });
    if let Some(range) = condition::range(item)?.filter(|range| range.start().fract() == 0.0) {
        let is_known = |end: &f64| {
            end.is_infinite() || extent.is_none_or(|known| known.contains(&(*end as i64)))
        };
        if !is_known(range.start()) || !is_known(range.end()) {
            return Err(
                Error::usage(format!("`{item}` is out of range")).hint(runs.unwrap_or_default())
            );
        }
        return Ok(by_key(Choice::Numbers(range)));
    }
    let unreadable = condition::neither_number_nor_range(item);
    let runs = runs.map(|runs| format!("; {runs}")).unwrap_or_default();
    let Some(column) = outline.column_with(Role::Sp) else {
        return Err(unreadable.hint(format!("write it like 1-20,39 or 11-{runs}")));
    };
    let starts = starts::parse_list(item).map_err(|why| {
        unreadable
            .note(format!("nor is it a start: {}", why.message))
            .hint(format!("write it like 1-20,39, sp:518 or RNBQKBNR{runs}"))
    })?;
    let number = |start: &BackRank| f64::from(start.sp().get());
    let choices = starts
        .iter()
        .map(|start| Choice::Numbers(number(start)..=number(start)));
    Ok(Condition::any_of(
        column,
        choices.collect(),
        format!("the start {item}"),
    ))
}
