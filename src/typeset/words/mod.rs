//! What documents say, in the language of their readers.

mod numbers;
mod placeholders;
mod quotes;

use serde_json::{Map, Value};
use toml::de::{DeTable, DeValue};

use self::placeholders::Placeholders;
use crate::base::date::Date;
use crate::base::error::{Error, Place, Result};
use crate::base::names;
use crate::chess::starts::Alphabet;
use crate::settings::{self, ENGLISH};

/// How many missing words a warning names.
const MOST_NAMED: usize = 8;
const PIECES: [&str; 5] = ["king", "queen", "rook", "bishop", "knight"];

type WordTable = Map<String, Value>;

/// The template variable `words`: texts, and groups of texts.
#[derive(Debug, Clone)]
pub(crate) struct Words {
    words: WordTable,
    placeholders: Placeholders,
    pub alphabet: Alphabet,
    pub warnings: Vec<Error>,
}

impl Words {
    /// `files` gives the name and text of a language's files: the built-in one, then the user's.
    pub fn load<'a>(language: &str, files: impl Fn(&str) -> Vec<[&'a str; 2]>) -> Result<Self> {
        let mut loaded = Self {
            words: WordTable::new(),
            placeholders: Placeholders::default(),
            alphabet: Alphabet::ENGLISH,
            warnings: Vec::new(),
        };
        for file in files(ENGLISH) {
            loaded.apply(file)?;
        }
        if language != ENGLISH {
            let mut missing = paths(&loaded.words);
            for file in files(language) {
                let given = loaded.apply(file)?;
                missing.retain(|path| !given.contains(path));
            }
            loaded.warnings.extend(still_english(language, &missing));
        }
        Ok(loaded)
    }

    /// Lays a file's words over those so far, and returns their names.
    fn apply(&mut self, [file, source]: [&str; 2]) -> Result<Vec<String>> {
        let place = |span| Place::span(file, source, span);
        let table =
            DeTable::parse(source).map_err(|cause| settings::syntax_error(file, source, &cause))?;
        let known = paths(&self.words);
        let mut given = Vec::new();
        for (name, value) in table.get_ref() {
            let (group, entries) = match value.get_ref() {
                DeValue::Table(entries) => {
                    (Some(name.get_ref().as_ref()), entries.iter().collect())
                }
                _ => (None, vec![(name, value)]),
            };
            for (key, value) in entries {
                let at = |error: Error| error.at(place(key.span()));
                let path = path(group, key.get_ref());
                let text = value.get_ref().as_str();
                self.set(group, key.get_ref(), text)
                    .and_then(|()| self.placeholders.check(&path, text.unwrap_or_default()))
                    .map_err(|error| at(error.context(format!("`{path}`"))))?;
                if known.is_empty() {
                    self.placeholders.learn(&path, text.unwrap_or_default());
                } else if !known.contains(&path) {
                    self.warnings.extend(misspelt(&path, &known).map(at));
                }
                given.push(path);
            }
        }
        self.alphabet = self.letters().map_err(|error| error.context(file))?;
        Ok(given)
    }

    fn set(&mut self, group: Option<&str>, key: &str, text: Option<&str>) -> Result<()> {
        let text = text.ok_or_else(|| {
            Error::new("expected text")
                .hint("write each word as text in quotes, like round = \"Runde\"")
        })?;
        let words = match group {
            None => Some(&mut self.words),
            Some(group) => (self.words.entry(group))
                .or_insert_with(|| WordTable::new().into())
                .as_object_mut(),
        };
        let words = words.filter(|words| !words.get(key).is_some_and(Value::is_object));
        let clash = || {
            Error::new("one name cannot be both a word and a group of words")
                .hint("follow languages/en.toml, which `tabiya templates languages/en` writes out")
        };
        words.ok_or_else(clash)?.insert(key.into(), text.into());
        Ok(())
    }

    fn letters(&self) -> Result<Alphabet> {
        let names = PIECES.map(|piece| self.text("pieces", piece));
        for (nth, (piece, name)) in PIECES.iter().zip(names).enumerate() {
            if !Alphabet::can_name_a_piece(name) || names[..nth].contains(&name) {
                return Err(Error::new(format!("`pieces.{piece}` is `{name}`")).hint(
                    "give each piece a capital letter of its own, or one with up to two small letters after it",
                ));
            }
        }
        Ok(Alphabet(names.map(|name| name.to_owned().into())))
    }

    /// The empty text if there is no such word.
    pub fn text(&self, group: &str, key: &str) -> &str {
        let word = self.words.get(group).and_then(|group| group.get(key));
        word.and_then(Value::as_str).unwrap_or_default()
    }

    /// A word that is in no group.
    pub fn get(&self, key: &str) -> &str {
        let word = self.words.get(key);
        word.and_then(Value::as_str).unwrap_or_default()
    }

    /// `2026-01-31`, or a PGN date such as `2026.01.??`, in words. Other text stays as it is.
    pub fn date(&self, typed: &str) -> String {
        let Some(Date {
            year, month, day, ..
        }) = Date::in_full(typed)
        else {
            let is_unknown = typed.trim().starts_with("????.");
            return if is_unknown { "" } else { typed }.to_owned();
        };
        let (form, month, day) = match (month, day) {
            (None, _) => return year.to_string(),
            (Some(month), None) => ("month", month, 1),
            (Some(month), Some(1)) => ("first_day", month, 1),
            (Some(month), Some(day)) => ("day", month, day),
        };
        self.text("dates", form)
            .replace("{day}", &day.to_string())
            .replace("{month}", self.text("months", &month.to_string()))
            .replace("{year}", &year.to_string())
    }

    pub fn to_value(&self) -> Value {
        self.words.clone().into()
    }
}

fn path(group: Option<&str>, key: &str) -> String {
    group.map_or(key.into(), |group| format!("{group}.{key}"))
}

/// The name of every word, such as `round` and `headings.sp`.
fn paths(words: &WordTable) -> Vec<String> {
    let within = |(name, value): (&String, &Value)| match value.as_object() {
        Some(group) => group.keys().map(|key| path(Some(name), key)).collect(),
        None => vec![name.clone()],
    };
    words.iter().flat_map(within).collect()
}

/// Users may add words for their own templates and columns, so only a near miss is suspect.
fn misspelt(path: &str, known: &[String]) -> Option<Error> {
    fn key(path: &str) -> &str {
        path.rsplit('.').next().unwrap_or_default()
    }
    // A line added at the end of a file falls into its last group, so the groups need not agree.
    let is_heading = |name: &str| name.starts_with("headings.");
    let known = known
        .iter()
        .filter(|name| is_heading(name) || !is_heading(path));
    let near = names::slip_for(key(path), known.clone().map(|name| key(name)));
    let namesakes = known.filter(|name| near == Some(key(name)) && key(path).len() > 4);
    let meant = namesakes.min_by_key(|name| name.len())?;
    let hint = match meant.split_once('.') {
        Some((group, key)) => format!("did you mean `{key}`, under [{group}]?"),
        None => format!("did you mean `{meant}`, above the first [group]?"),
    };
    Some(Error::new(format!("no built-in template uses the word `{path}`")).hint(hint))
}

fn still_english(language: &str, missing: &[String]) -> Option<Error> {
    let mut list = missing[..missing.len().min(MOST_NAMED)].join(", ");
    if missing.len() > MOST_NAMED {
        list += &format!(" and {} more", missing.len() - MOST_NAMED);
    }
    let message = format!("`{language}` lacks some words, which stay English: {list}");
    let hint = format!("add them to languages/{language}.toml; languages/en.toml has them all");
    (!missing.is_empty()).then(|| Error::new(message).hint(hint))
}

#[cfg(test)]
mod tests;
