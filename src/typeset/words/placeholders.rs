//! The names in braces, such as `{day}`, that tabiya replaces in some words.

use std::collections::HashMap;

use super::Words;
use crate::base::error::{Error, Result};

/// Which placeholders each word can have, by its path. In a word without any, braces are text.
#[derive(Debug, Clone, Default)]
pub(super) struct Placeholders(HashMap<String, Vec<String>>);

impl Placeholders {
    /// Takes those of the built-in English `text` as the ones that its word can have.
    pub fn learn(&mut self, path: &str, text: &str) {
        let closed = text.split('{').skip(1).filter_map(|it| it.split_once('}'));
        let names = Vec::from_iter(closed.map(|(name, _)| format!("{{{name}}}")));
        if !names.is_empty() {
            self.0.insert(path.to_owned(), names);
        }
    }

    pub fn check(&self, path: &str, text: &str) -> Result<()> {
        // The first of a month is a day too, though English needs no placeholder for it.
        let like = if path == "dates.first_day" {
            "dates.day"
        } else {
            path
        };
        let Some(known) = self.0.get(like) else {
            return Ok(());
        };
        let rest = known
            .iter()
            .fold(text.to_owned(), |rest, it| rest.replace(it, " "));
        let mut words = rest.split_inclusive('}').flat_map(str::split_whitespace);
        match words.find(|word| word.contains(['{', '}'])) {
            Some(stray) => Err(Error::new(format!("`{stray}` is no placeholder"))
                .hint(format!("this word can have {}", known.join(", ")))),
            None => Ok(()),
        }
    }
}

impl Words {
    /// Fills `{features}` in the subtitle with these words of the group `in_booklet`.
    pub fn promising(mut self, features: &[&str]) -> Self {
        let word = |key: &&str| self.text("in_booklet", key).to_owned();
        let list = self.series(&Vec::from_iter(features.iter().map(word)));
        if let Some((before, after)) = word(&"subtitle").split_once("{features}") {
            let before = match list.is_empty() {
                true => before.trim_end_matches([',', ':', ' ']),
                false => before,
            };
            self.words["in_booklet"]["subtitle"] = format!("{before}{list}{after}").into();
        }
        self
    }
}
