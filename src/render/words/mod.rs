//! What documents say, in the language of their readers.

mod dates;
mod warnings;

use std::sync::Arc;

use serde_json::{Map, Value};
use toml::de::{DeTable, DeValue};

use super::templates::{BUILT_IN_PREFIX, Template};
use super::{Model, Renderer, Templates};
use crate::base::error::{Error, Place, Result};
use crate::chess::starts::Alphabet;
use crate::settings::{Config, ENGLISH, mistakes};
use warnings::{misspelt, still_english};

const PIECES: [&str; 5] = ["king", "queen", "rook", "bishop", "knight"];

type Group = Map<String, Value>;

/// The template variable `words`: texts, and groups of texts.
#[derive(Debug, Clone)]
pub(crate) struct Words {
    words: Group,
    pub alphabet: Alphabet,
    warnings: Vec<Error>,
}

impl Templates {
    /// Each NAME for which there is a `languages/NAME.toml`.
    pub fn languages(&self) -> Vec<String> {
        let names = self.names().into_iter().filter_map(language_of);
        names.map(Into::into).collect()
    }

    /// The piece letters of the languages that the user has added or changed. What is wrong with
    /// such a file is reported when its words are used.
    pub fn own_alphabets(&self) -> Vec<Alphabet> {
        let languages = self.languages().into_iter();
        let own = languages.filter(|language| self.is_users(&file_of(language)));
        own.filter_map(|language| Some(Words::load(self, &language).ok()?.alphabet))
            .collect()
    }

    /// The built-in file of a language and then the user's, as far as they exist.
    fn word_files(&self, language: &str) -> impl Iterator<Item = &Template> {
        let name = file_of(language);
        let own = self.resolve(&name).filter(|_| self.is_users(&name));
        let built_in = self.resolve(&format!("{BUILT_IN_PREFIX}{name}"));
        built_in.into_iter().chain(own)
    }
}

impl Renderer {
    /// The words of the setting `language`.
    pub fn words(&self) -> Result<&Words> {
        let load = || {
            let words = Words::load(&self.templates, &self.config().language)?;
            for warning in &words.warnings {
                self.warnings.warn(warning.clone());
            }
            Ok(words)
        };
        let words = self.model.words.get_or_init(load);
        words.as_ref().map_err(Error::clone)
    }

    pub fn in_english(&self) -> Arc<Self> {
        let config = Config {
            language: ENGLISH.into(),
            ..self.config().clone()
        };
        self.with_model(Model {
            files_read: Arc::clone(&self.model.files_read),
            ..Model::new(&config, self.model.today)
        })
    }
}

fn file_of(language: &str) -> String {
    format!("languages/{language}.toml")
}

fn language_of(name: &str) -> Option<&str> {
    let language = name.strip_prefix("languages/")?.strip_suffix(".toml")?;
    (!language.contains('/')).then_some(language)
}

impl Words {
    /// The user's words, or else the built-in ones, or else the English.
    pub fn load(templates: &Templates, language: &str) -> Result<Self> {
        let mut loaded = Self {
            words: Group::new(),
            alphabet: Alphabet::ENGLISH,
            warnings: Vec::new(),
        };
        for file in templates.word_files(ENGLISH) {
            loaded.apply(file)?;
        }
        if language != ENGLISH {
            let mut missing = paths(&loaded.words);
            for file in templates.word_files(language) {
                let given = loaded.apply(file)?;
                missing.retain(|path| !given.contains(path));
            }
            loaded.warnings.extend(still_english(language, &missing));
        }
        Ok(loaded)
    }

    /// Lays a file's words over those so far, and returns their names.
    fn apply(&mut self, file: &Template) -> Result<Vec<String>> {
        let place = |span| Place::span(&file.file, &file.source, span);
        let table = DeTable::parse(&file.source)
            .map_err(|cause| mistakes::explain(&file.file, &file.source, &cause))?;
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
                self.set(group, key.get_ref(), value.get_ref().as_str())
                    .map_err(|error| at(error.context(format!("`{path}`"))))?;
                self.warnings.extend(misspelt(&path, &known).map(at));
                given.push(path);
            }
        }
        self.alphabet = self.letters().map_err(|error| error.context(&file.file))?;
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
                .or_insert_with(|| Group::new().into())
                .as_object_mut(),
        };
        let words = words.filter(|words| !words.get(key).is_some_and(Value::is_object));
        let clash = || {
            Error::new("one name cannot be both a word and a group of words")
                .hint("follow languages/en.toml, which `tabiya init` writes out")
        };
        words.ok_or_else(clash)?.insert(key.into(), text.into());
        Ok(())
    }

    fn letters(&self) -> Result<Alphabet> {
        let mut letters = Vec::new();
        for piece in PIECES {
            let text = self.text("pieces", piece);
            match text.parse::<char>() {
                Ok(letter) if letter.is_uppercase() && !letters.contains(&letter) => {
                    letters.push(letter);
                }
                _ => {
                    return Err(Error::new(format!("`pieces.{piece}` is `{text}`"))
                        .hint("give each piece one capital letter of its own"));
                }
            }
        }
        Ok(Alphabet(letters.try_into().expect("there are five pieces")))
    }

    fn text(&self, group: &str, key: &str) -> &str {
        let word = self.words.get(group).and_then(|group| group.get(key));
        word.and_then(Value::as_str).unwrap_or_default()
    }

    /// A word that is in no group.
    pub fn get(&self, key: &str) -> &str {
        let word = self.words.get(key);
        word.and_then(Value::as_str).unwrap_or_default()
    }

    pub fn to_value(&self) -> Value {
        self.words.clone().into()
    }
}

fn path(group: Option<&str>, key: &str) -> String {
    group.map_or(key.into(), |group| format!("{group}.{key}"))
}

/// The name of every word, such as `round` and `headings.sp`.
fn paths(words: &Group) -> Vec<String> {
    let within = |(name, value): (&String, &Value)| match value.as_object() {
        Some(group) => group.keys().map(|key| path(Some(name), key)).collect(),
        None => vec![name.clone()],
    };
    words.iter().flat_map(within).collect()
}

#[cfg(test)]
mod tests;
