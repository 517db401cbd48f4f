//! `--rows`: values of the first column, and starts where the rows are starts.

use super::choice::{Choice, neither_number_nor_range};
use super::condition::Condition;
use super::limit::Span;
use super::list;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::base::pattern::Pattern;
use crate::chess::starts;
use crate::tables::{Kind, Outline, Role};

/// A row is picked if it meets any of these.
pub(super) fn parse(typed: Option<&str>, outline: &Outline) -> Result<Vec<Condition>> {
    check_prefixes(typed.unwrap_or_default(), outline)?;
    list::parse(typed, "1-20,39", |item| pick(item, outline))
}

/// In `sp:0,518`, the 518 looks like an SP number, but would count by the first column.
fn check_prefixes(list: &str, outline: &Outline) -> Result<()> {
    let key = &outline.columns[0];
    let lacks_prefix = |item: &&str| !item.to_lowercase().starts_with("sp:");
    let mut later = names::split_list(list).skip_while(lacks_prefix);
    match later.find(|item| item.starts_with(|c: char| c.is_ascii_digit())) {
        Some(bare) if key.role == Role::Lex => Err(Error::usage(format!(
            "`{bare}` counts by lex, though it follows an SP number"
        ))
        .hint(format!("say which you mean: sp:{bare} or lex:{bare}"))),
        _ => Ok(()),
    }
}

fn pick(item: &str, outline: &Outline) -> Result<Condition> {
    let key = &outline.columns[0];
    let by_key = |choice| Condition::any_of(0, vec![choice], format!("{} = {item}", key.name));
    if key.kind == Kind::Text {
        return Ok(by_key(Choice::Text(Pattern::new(item))));
    }
    let extent = outline.extent.as_ref();
    let ends = extent.map(|known| (known.start(), known.end()));
    let runs = ends.map(|(first, last)| format!("{} runs from {first} to {last}", key.name));
    if let Some(range) = Span::read_range(item, key)?
        && let Some((first, last)) = range.numbers().filter(|(first, _)| first.fract() == 0.0)
    {
        let is_known = |end: &f64| {
            end.is_infinite() || extent.is_none_or(|known| known.contains(&(*end as i64)))
        };
        if !is_known(&first) || !is_known(&last) {
            let error = Error::usage(format!("`{item}` is out of range"));
            return Err(error.hint(runs.unwrap_or_default()));
        }
        return Ok(by_key(Choice::Within(range)));
    }
    let unreadable = neither_number_nor_range(item);
    let runs = runs.map(|runs| format!("; {runs}")).unwrap_or_default();
    let Some(column) = outline.column_with(Role::Sp) else {
        return Err(unreadable.hint(format!("write it like 1-20,39 or 11-{runs}")));
    };
    let starts = starts::parse_list(item).map_err(|why| {
        unreadable
            .note(format!("nor is it a start: {}", why.message))
            .hint(format!("write it like 1-20,39, sp:518 or RNBQKBNR{runs}"))
    })?;
    // Neighbours make one range, so that a row is not asked about each of 960 starts.
    let numbers = Vec::from_iter(starts.iter().map(|start| f64::from(start.sp().get())));
    let runs = numbers.chunk_by(|a, b| a + 1.0 == *b);
    let choices = runs.map(|run| Choice::Within(Span::of_numbers(run[0], run[run.len() - 1])));
    let text = format!("the start {item}");
    Ok(Condition::any_of(column, choices.collect(), text))
}
