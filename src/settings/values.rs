//! Reading the value of one setting, from the file or from `--set` alike.

use std::path::PathBuf;
use std::str::FromStr;

use serde::{Serialize, Serializer};
use toml::Value;

use super::sections::BACK_COVER;
use super::{Diagrams, Font};
use crate::base::error::{Error, Result};
use crate::base::length::{INCH, Length};
use crate::base::names;
use crate::base::paths::{self, Shown};
use crate::base::sorting;
use crate::chess::draw::Seed;
use crate::chess::starts::{Alphabet, BackRank, parse_list};
use crate::pgn::{Round, Stage};
use crate::tables::file_of;

/// The sizes that the class `article` offers.
const FONT_SIZES: [&str; 3] = ["10", "11", "12"];
/// More than the largest tournaments have. Without a limit, a typing error could print for hours.
pub(crate) const MOST_TABLES: usize = 2000;

pub(super) const QUOTING_HINT: &str = r#"put text in straight quotes, like paper = "a4", and LaTeX in single quotes, like preamble = '\usepackage{bm}'; in a path, write / in place of \"#;

/// The documents, themes, sections and languages that have templates.
#[derive(Debug, Clone)]
pub(crate) struct Available {
    pub documents: Vec<String>,
    pub languages: Vec<String>,
    /// The piece letters of the user's own languages.
    pub alphabets: Vec<Alphabet>,
    pub themes: Vec<String>,
    pub sections: Vec<String>,
}

impl Available {
    /// A list of positions, with back ranks in the letters of the user's languages made English.
    pub fn in_english(&self, list: &str) -> String {
        let english = |item| Alphabet::to_english(item, &self.alphabets);
        Vec::from_iter(list.split(',').map(english)).join(",")
    }
}

/// Where a bulletin gets its table of points.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Standings {
    Counted,
    /// From the pairing program's list in this file.
    Listed(PathBuf),
    None,
}

impl Standings {
    pub fn file(&self) -> Option<&PathBuf> {
        match self {
            Self::Listed(named) => Some(named),
            _ => None,
        }
    }
}

/// A value as the user gave it.
pub(super) struct Typed<'a> {
    pub value: &'a Value,
    /// As it stands in the file, with its quotes.
    pub literal: &'a str,
    pub available: &'a Available,
}

impl<'a> Typed<'a> {
    pub fn new(value: &'a Value, available: &'a Available) -> Self {
        Self {
            value,
            literal: "",
            available,
        }
    }

    /// Any value as text, for a caller that reports a wrong value itself.
    fn loosely(&self) -> String {
        let text = plain(self.value).unwrap_or_else(|_| self.value.to_string());
        text.trim().to_owned()
    }
}

fn plain(value: &Value) -> Result<String> {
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

pub(super) fn text(typed: &Typed) -> Result<String> {
    plain(typed.value)
}

pub(super) fn parsed<T: FromStr<Err = Error>>(typed: &Typed) -> Result<T> {
    text(typed)?.parse()
}

/// None for `auto`, which leaves the choice to tabiya.
pub(super) fn unless_auto<T: FromStr<Err = Error>>(typed: &Typed) -> Result<Option<T>> {
    let name = text(typed)?;
    let is_given = !name.trim().is_empty() && !names::same(&name, "auto");
    let chosen = is_given.then(|| name.parse()).transpose();
    chosen.map_err(|error: Error| error.note("`auto` leaves the choice to tabiya"))
}

/// Unlike with [`unless_auto`], the empty text is a value.
pub(super) fn text_unless_auto(typed: &Typed) -> Result<Option<String>> {
    Ok(Some(text(typed)?).filter(|text| text != "auto"))
}

pub(super) fn font(typed: &Typed) -> Result<Option<Font>> {
    let name = text(typed)?;
    let name = Some(name.trim()).filter(|name| !name.is_empty());
    name.map(str::parse).transpose()
}

/// In double quotes, TOML would turn `\textbf` into a tab and `extbf`.
pub(super) fn latex(typed: &Typed) -> Result<String> {
    let unpaired = typed.literal.replace(r"\\", "");
    let is_command = |rest: &str| rest.chars().take_while(char::is_ascii_lowercase).count() > 2;
    if unpaired.starts_with('"') && unpaired.split('\\').skip(1).any(is_command) {
        let message = "in double quotes, TOML reads the start of a LaTeX command as an escape";
        return Err(Error::new(message).hint(QUOTING_HINT));
    }
    text(typed)
}

/// The items of an array, which `--set` may give as in the file, even without its quotes.
fn array(typed: &Typed) -> Option<Result<Vec<String>>> {
    let written = typed.value.as_str().map(str::trim);
    let inside = written.and_then(|list| list.strip_prefix('[')?.strip_suffix(']'));
    match written
        .and_then(|list| list.parse().ok())
        .as_ref()
        .unwrap_or(typed.value)
    {
        Value::Array(items) => Some(items.iter().map(plain).collect()),
        _ => inside.map(|items| Ok(split(&items.replace(['"', '\''], "")))),
    }
}

fn split(list: &str) -> Vec<String> {
    names::split_list(list).map(Into::into).collect()
}

/// An array, or items separated by commas.
pub(super) fn list(typed: &Typed) -> Result<Vec<String>> {
    array(typed).unwrap_or_else(|| Ok(split(&text(typed)?)))
}

pub(super) fn file(typed: &Typed) -> Result<Option<PathBuf>> {
    Ok(Some(text(typed)?)
        .filter(|path| !path.is_empty())
        .map(Into::into))
}

/// Commas separate file names only if each has an extension, since "Smith, A.pgn" is one name.
fn files(typed: &Typed) -> Result<Vec<PathBuf>> {
    let mut names = list(typed)?;
    if array(typed).is_none() && !names.iter().all(|name| name.contains('.')) {
        names = vec![text(typed)?];
    }
    Ok(names
        .iter()
        .filter(|name| !name.is_empty())
        .map(Into::into)
        .collect())
}

pub(super) fn files_of_games(typed: &Typed) -> Result<Vec<PathBuf>> {
    Ok(paths::expanded(&files(typed)?))
}

/// A text is one file, unless it is several that each end as a table or a sheet does.
pub(super) fn joined_files(typed: &Typed) -> Result<Vec<PathBuf>> {
    let is_table = |named: &PathBuf| {
        let ending = file_of(named).extension().unwrap_or_default();
        ["csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods"]
            .iter()
            .any(|it| ending.eq_ignore_ascii_case(it))
    };
    match files(typed)? {
        several if array(typed).is_some() || several.iter().all(is_table) => Ok(several),
        _ => Ok(Vec::from_iter(file(typed)?)),
    }
}

/// A template sees the names with commas between them, and none as nothing.
pub(super) fn as_typed<S: Serializer>(files: &[PathBuf], serializer: S) -> Result<S::Ok, S::Error> {
    let names = Vec::from_iter(files.iter().map(|file| file.shown()));
    (!names.is_empty())
        .then(|| names.join(", "))
        .serialize(serializer)
}

fn one_of(kind: &str, typed: &str, names: &[String]) -> Result<String> {
    Ok(names[names::find(kind, typed, names)?].clone())
}

pub(super) fn document(typed: &Typed) -> Result<String> {
    one_of("document", &text(typed)?, &typed.available.documents)
}

pub(super) fn theme(typed: &Typed) -> Result<String> {
    one_of("theme", &text(typed)?, &typed.available.themes)
}

pub(super) fn language(typed: &Typed) -> Result<String> {
    one_of("language", &text(typed)?, &typed.available.languages)
}

pub(super) fn sections(typed: &Typed) -> Result<Vec<String>> {
    let (available, mut sections) = (&typed.available.sections, Vec::new());
    for name in list(typed)? {
        let section = one_of("section", &name, available).map_err(|error| {
            error.note("a section of your own is a file templates/sections/NAME.tex.tera")
        })?;
        if sections.contains(&section) {
            let error = Error::new(format!("`{section}` is listed twice"));
            return Err(error.hint("list each section once"));
        }
        if sections.last().is_some_and(|last| last == BACK_COVER) {
            let message =
                format!("`{section}` comes after `{BACK_COVER}`, which is the back cover");
            return Err(Error::new(message).hint(format!("list `{BACK_COVER}` last")));
        }
        sections.push(section);
    }
    not_empty(sections, &format!("choose from: {}", available.join(", ")))
}

fn not_empty<T>(list: Vec<T>, hint: &str) -> Result<Vec<T>> {
    match list.is_empty() {
        true => Err(Error::new("the list is empty").hint(hint)),
        false => Ok(list),
    }
}

pub(super) fn positions(typed: &Typed) -> Result<Vec<BackRank>> {
    let mut starts = parse_list(&typed.available.in_english(&list(typed)?.join(",")))?;
    sorting::by_key(&mut starts, |&it| it);
    Ok(starts)
}

/// A list of starts, in the order given and with its repeats.
pub(super) fn starts(typed: &Typed) -> Result<Vec<BackRank>> {
    let start = |item: &String| typed.available.in_english(item).parse().map_err(Error::new);
    list(typed)?.iter().map(start).collect()
}

pub(super) fn some_positions(typed: &Typed) -> Result<Vec<BackRank>> {
    not_empty(positions(typed)?, "name at least one position, or \"all\"")
}

pub(super) fn diagrams(typed: &Typed) -> Result<Diagrams> {
    list(typed)?.join(",").parse()
}

pub(super) fn font_size(typed: &Typed) -> Result<u8> {
    let size = typed.loosely().to_lowercase();
    let size = size.trim_end_matches("pt").trim().trim_end_matches(".0");
    let known = size.parse().ok().filter(|_| FONT_SIZES.contains(&size));
    known.ok_or_else(|| {
        Error::new(format!("unknown font size `{size}`"))
            .hint(format!("choose from: {}", FONT_SIZES.join(", ")))
    })
}

pub(super) fn margin(typed: &Typed) -> Result<Option<Length>> {
    let length = typed.loosely();
    (!names::same(&length, "auto"))
        .then(|| length.parse())
        .transpose()
}

pub(super) fn bleed(typed: &Typed) -> Result<Length> {
    let bleed: Length = typed.loosely().parse()?;
    if bleed.mm() > INCH {
        return Err(
            Error::new(format!("{} is more than an inch", typed.loosely()))
                .hint("print shops mostly ask for \"3mm\" or \"0.125in\""),
        );
    }
    Ok(bleed)
}

pub(super) fn flag(typed: &Typed) -> Result<bool> {
    match typed.loosely().to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        other => {
            Err(Error::new(format!("`{other}` is neither true nor false"))
                .hint("write true or false"))
        }
    }
}

pub(super) fn flag_unless_auto(typed: &Typed) -> Result<Option<bool>> {
    let is_given = !names::same(&typed.loosely(), "auto");
    is_given.then(|| flag(typed)).transpose()
}

pub(super) fn count(typed: &Typed) -> Result<usize> {
    let count = typed.loosely();
    count.parse().map_err(|_| {
        Error::new(format!("`{count}` is not a count")).hint("give a whole number, such as 5")
    })
}

pub(super) fn round(typed: &Typed) -> Result<Option<Stage>> {
    let written = typed.loosely();
    let round = Round::read(&written);
    let is_name = written.contains(|c: char| c.is_alphabetic() || c == '/');
    match round.stage {
        Stage::Number(0) => Ok(None),
        Stage::Number(_) if round.within.is_empty() => Ok(Some(round.stage)),
        Stage::Name(_) if is_name && typed.value.is_str() => Ok(Some(round.stage)),
        _ => Err(Error::new(format!("`{written}` is not a round"))
            .hint("give a whole number, such as 5, or a name, such as \"Final\"")),
    }
}

pub(super) fn standings(typed: &Typed) -> Result<Standings> {
    let name = text(typed)?;
    Ok(match &*name.trim().to_lowercase() {
        "" | "auto" => Standings::Counted,
        "none" => Standings::None,
        _ => Standings::Listed(name.into()),
    })
}

pub(super) fn tables(typed: &Typed) -> Result<usize> {
    match count(typed)? {
        tables @ 1..=MOST_TABLES => Ok(tables),
        tables => Err(Error::new(format!("there cannot be {tables} tables"))
            .hint(format!("give a number from 1 to {MOST_TABLES}"))),
    }
}

/// The empty text is no seed.
pub(super) fn seed(typed: &Typed) -> Result<Option<Seed>> {
    let text = text(typed)?;
    (!text.is_empty()).then(|| Seed::new(&text)).transpose()
}

pub(super) fn vars(typed: &Typed) -> Result<toml::Table> {
    match dates_as_text(typed.value.clone()) {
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
