//! Applying `tabiya.toml`, then each `--set`, to the defaults.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use toml::{Spanned, Value};

use super::mistakes::{self, QUOTING_HINT};
use super::{Available, Config, Key};
use crate::base::error::{Error, Kind, Place, Result};
use crate::base::{files, names};

/// Hundreds of times the size of the sample.
const LARGEST_FILE: u64 = files::MEGABYTE;

#[derive(Debug, Default)]
pub(crate) struct Settings {
    pub config: Config,
    /// The file that was read.
    pub file: Option<PathBuf>,
    /// Where the file sets each key that no `--set` overrides.
    places: Vec<(Key, Place)>,
    /// The keys that the file or a `--set` gives.
    given: Vec<Key>,
    /// The names under `[vars]` that look like a key.
    among_vars: Vec<(Key, Place, String)>,
}

#[derive(serde::Deserialize)]
struct OwnValues {
    vars: BTreeMap<Spanned<String>, serde::de::IgnoredAny>,
}

impl Key {
    fn resembling(name: &str) -> Option<Self> {
        names::slip_for(name, Self::NAMES.iter().copied())?
            .parse()
            .ok()
    }
}

pub(crate) fn read(path: &Path) -> Result<String> {
    files::read_text_within(path, LARGEST_FILE)
}

pub(crate) fn load(
    file: Option<&Path>,
    assignments: &[String],
    available: &Available,
) -> Result<Settings> {
    let mut loaded = Settings {
        file: file.map(Into::into),
        ..Settings::default()
    };
    if let Some(path) = file {
        let source = read(path)?;
        loaded.apply_file(&path.display().to_string(), &source, available)?;
    }
    for assignment in assignments {
        let applied = loaded.apply_assignment(assignment, available);
        applied.map_err(|error| error.context("--set").kind(Kind::Usage))?;
    }
    for (key, typed) in super::document::defaults(&loaded.config.document) {
        if !loaded.given.contains(&key) {
            loaded
                .config
                .set(key, &typed_value(key, typed), available)?;
        }
    }
    loaded
        .config
        .check_margin()
        .map_err(|error| match loaded.place(Key::Margin) {
            Some(place) => error.at(place.clone()),
            None => error.context("--set").kind(Kind::Usage),
        })?;
    Ok(loaded)
}

impl Settings {
    pub fn place(&self, key: Key) -> Option<&Place> {
        self.places
            .iter()
            .find(|(set, _)| *set == key)
            .map(|(_, place)| place)
    }

    pub fn is_given(&self, key: Key) -> bool {
        self.given.contains(&key)
    }

    /// A warning for each setting that has slipped under `[vars]`, unless a template `reads` it there.
    pub fn misplaced(&self, reads: impl Fn(&str) -> bool) -> Vec<Error> {
        let unread = self.among_vars.iter().filter(|(.., name)| !reads(name));
        let warning = |(key, place, name): &(Key, Place, String)| {
            Error::new(format!("`{name}` has no effect: below [vars] it is a value of your own, which no template uses"))
                .at(place.clone())
                .hint(format!("to set `{key}`, move this line above [vars]"))
        };
        unread.map(warning).collect()
    }

    fn apply_file(&mut self, file: &str, source: &str, available: &Available) -> Result<()> {
        let place = |span| Place::span(file, source, span);
        let table: BTreeMap<Spanned<String>, Spanned<Value>> =
            toml::from_str(source).map_err(|cause| mistakes::explain(file, source, &cause))?;
        for (name, value) in &table {
            let at = |span| move |error: Error| error.at(place(span)).kind(Kind::Failure);
            let key = name.get_ref().parse::<Key>();
            let key = key.map_err(|error| {
                match value.get_ref().is_table()
                    && names::nearest(name.get_ref(), [Key::Vars.to_string().as_str()]).is_none()
                {
                    true => {
                        error.hint("settings need no heading, and your own values go under [vars]")
                    }
                    false => error,
                }
            });
            let key = key.map_err(at(name.span()))?;
            let is_raw = matches!(key, Key::Preamble | Key::Chessboard | Key::Metadata);
            let applied = if self.place(key).is_some() {
                Err(Error::new("it is set twice").hint("remove one of the two lines"))
            } else if is_raw && swallows_a_command(&source[value.span()]) {
                Err(Error::new(
                    "in double quotes, TOML reads the start of a LaTeX command as an escape",
                )
                .hint(QUOTING_HINT))
            } else {
                self.config.set(key, value.get_ref(), available)
            };
            applied
                .map_err(|error| error.context(format!("`{key}`")))
                .map_err(at(value.span()))?;
            self.given.push(key);
            self.places.push((key, place(value.span())));
        }
        if let Ok(OwnValues { vars }) = toml::from_str(source) {
            let placed = |name: Spanned<String>| {
                Some((
                    Key::resembling(name.get_ref())?,
                    place(name.span()),
                    name.into_inner(),
                ))
            };
            self.among_vars = vars.into_keys().filter_map(placed).collect();
        }
        Ok(())
    }

    fn apply_assignment(&mut self, assignment: &str, available: &Available) -> Result<()> {
        let Some((name, typed)) = assignment.split_once('=') else {
            return Err(Error::new(format!("`{assignment}` has no `=`"))
                .hint("write KEY=VALUE, such as paper=a4"));
        };
        let (key, value) = match name.trim().strip_prefix("vars.") {
            Some(var) => (
                Key::Vars,
                toml::Table::from_iter([(var.to_owned(), scalar(typed))]).into(),
            ),
            None => {
                let key = name.parse()?;
                (key, typed_value(key, typed))
            }
        };
        self.given.push(key);
        self.places.retain(|(set, _)| *set != key);
        self.config
            .set(key, &value, available)
            .map_err(|error| error.context(format!("`{key}`")))
    }
}

/// Lists may also be written as in the file, even without its quotes; all else is the text as typed.
fn typed_value(key: Key, typed: &str) -> Value {
    use Key::{Columns, Diagrams, Exclude, Highlight, Pgn, Positions, Sections};
    let is_list = matches!(
        key,
        Sections | Positions | Highlight | Exclude | Columns | Pgn | Diagrams
    );
    let list = typed.trim();
    match list
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
    {
        Some(items) if is_list => {
            (list.parse()).unwrap_or_else(|_| items.replace(['"', '\''], "").into())
        }
        _ => typed.into(),
    }
}

/// A whole number or a truth value if it prints back as typed, and otherwise text.
fn scalar(typed: &str) -> Value {
    let number = typed
        .parse::<i64>()
        .ok()
        .filter(|number| number.to_string() == typed);
    let flag = || typed.parse::<bool>().ok().map(Value::from);
    number
        .map(Value::from)
        .or_else(flag)
        .unwrap_or_else(|| typed.into())
}

/// Whether a TOML string, given with its quotes, turns `\textbf` into a tab and `extbf`.
fn swallows_a_command(literal: &str) -> bool {
    let unpaired = literal.replace(r"\\", "");
    let mut escapes = unpaired.split('\\').skip(1);
    literal.starts_with('"')
        && escapes.any(|rest| rest.chars().take_while(char::is_ascii_lowercase).count() > 2)
}

#[cfg(test)]
mod tests;
