//! Reading the value of one setting, from the file or from `--set` alike.

use std::str::FromStr;

use toml::Value;

use super::Available;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::chess::starts::{BackRank, parse_list};

/// The sizes that the class `article` offers.
const FONT_SIZES: [u8; 3] = [10, 11, 12];

pub(super) fn text(value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Datetime(date) => Ok(date.to_string()),
        _ => Err(
            Error::new(format!("expected text, not a TOML {}", value.type_str()))
                .hint("give one value, in quotes"),
        ),
    }
}

/// None for `auto`, which leaves the choice to tabiya.
pub(super) fn unless_auto<T: FromStr<Err = Error>>(value: &Value) -> Result<Option<T>> {
    let typed = text(value)?;
    if typed.trim().is_empty() || names::same(&typed, "auto") {
        return Ok(None);
    }
    let chosen = typed.parse().map(Some);
    chosen.map_err(|error: Error| error.note("`auto` leaves the choice to tabiya"))
}

/// A TOML array, or items separated by commas.
pub(super) fn list(value: &Value) -> Result<Vec<String>> {
    match value {
        Value::Array(items) => items.iter().map(text).collect(),
        _ => Ok(names::split_list(&text(value)?).map(Into::into).collect()),
    }
}

/// A list of files. Commas part names only if each has an extension, since "Smith, A.pgn" is one.
pub(super) fn files(value: &Value) -> Result<Vec<std::path::PathBuf>> {
    let names = match value {
        Value::Array(_) => list(value)?,
        _ => {
            let typed = text(value)?;
            let parts: Vec<_> = typed
                .split(',')
                .map(|part| part.trim().to_owned())
                .collect();
            let named = |part: &String| part.is_empty() || part.contains('.');
            if parts.iter().all(named) {
                parts
            } else {
                vec![typed]
            }
        }
    };
    Ok(names
        .iter()
        .filter(|name| !name.is_empty())
        .map(Into::into)
        .collect())
}

pub(super) fn one_of(kind: &str, typed: &str, names: &[String]) -> Result<String> {
    Ok(names[names::find(kind, typed, names)?].clone())
}

pub(super) fn font_size(value: &Value) -> Result<u8> {
    let typed = match value {
        Value::Float(size) => size.to_string(),
        _ => text(value)?.to_lowercase(),
    };
    let size = typed.trim().trim_end_matches("pt").trim().parse().ok();
    size.filter(|size| FONT_SIZES.contains(size))
        .ok_or_else(|| {
            let sizes = FONT_SIZES.map(|size| size.to_string()).join(", ");
            Error::new(format!("unknown font size `{typed}`")).hint(format!("choose from: {sizes}"))
        })
}

pub(super) fn sections(value: &Value, available: &[String]) -> Result<Vec<String>> {
    let mut sections = Vec::new();
    for typed in list(value)? {
        let section = one_of("section", &typed, available).map_err(|error| {
            error.note("a section of your own is a file templates/sections/NAME.tex.tera")
        })?;
        if sections.contains(&section) {
            return Err(
                Error::new(format!("`{section}` is listed twice")).hint("list each section once")
            );
        }
        sections.push(section);
    }
    if sections.is_empty() {
        return Err(
            Error::new("the list is empty").hint(format!("choose from: {}", available.join(", ")))
        );
    }
    Ok(sections)
}

pub(super) fn positions(value: &Value, available: &Available) -> Result<Vec<BackRank>> {
    let mut starts = parse_list(&available.in_english(&list(value)?.join(",")))?;
    starts.sort_unstable();
    Ok(starts)
}

pub(super) fn some_positions(value: &Value, available: &Available) -> Result<Vec<BackRank>> {
    let starts = positions(value, available)?;
    if starts.is_empty() {
        return Err(Error::new("the list is empty").hint("name at least one position, or \"all\""));
    }
    Ok(starts)
}

pub(super) fn vars(value: &Value) -> Result<toml::Table> {
    match dates_as_text(value.clone()) {
        Value::Table(vars) => Ok(vars),
        _ => Err(Error::new("expected a table of your own values")
            .hint("write them under a line [vars], or use --set vars.NAME=VALUE")),
    }
}

/// Templates have no type for dates.
fn dates_as_text(value: Value) -> Value {
    match value {
        Value::Datetime(date) => date.to_string().into(),
        Value::Array(items) => Value::Array(items.into_iter().map(dates_as_text).collect()),
        Value::Table(table) => Value::Table(
            table
                .into_iter()
                .map(|(k, v)| (k, dates_as_text(v)))
                .collect(),
        ),
        other => other,
    }
}
