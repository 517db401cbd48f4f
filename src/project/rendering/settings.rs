//! The settings as templates see them.

use std::path::Path;

use serde_json::{Value, json};

use super::facts::Facts;
use crate::chess::starts::BackRank;
use crate::settings::{COVER, Key};
use crate::typeset::Words;

/// The variable `config`, in which all that was left to tabiya has been decided.
pub(super) fn config(facts: &Facts) -> Value {
    let (settings, words) = (facts.project.config(), &facts.words);
    let mut config = json!(settings);
    config["engine"] = json!(facts.typesetting.engine);
    config["language"] = json!(facts.language);
    config["logo"] = json!(facts.branding.logo);
    config["font"] = json!(facts.branding.font);
    if config["title"] == json!(Key::Title.default()) {
        config["title"] = json!(words.text("in_booklet", "title"));
    }
    if settings.subtitle.is_none() {
        let is_booklet = facts.project.settings.document().is_booklet();
        let has_cover = is_booklet && settings.sections.iter().any(|it| it == COVER);
        let total = BackRank::all().len().to_string();
        let summary = words
            .text("in_booklet", "subtitle")
            .replace("{total}", &total);
        config["subtitle"] = json!(if has_cover { &summary } else { "" });
    }
    for key in ["title", "subtitle", "author", "event"] {
        config[key] = json!(words.punctuate(config[key].as_str().unwrap_or_default()));
    }
    config
}

pub(super) fn vars(facts: &Facts) -> Value {
    let mut vars = json!(facts.project.config().vars);
    punctuate_prose(&mut vars, &facts.words);
    vars
}

fn punctuate_prose(value: &mut Value, words: &Words) {
    match value {
        Value::String(text) if is_prose(text) => *text = words.punctuate(text),
        Value::Array(items) => items.iter_mut().for_each(|it| punctuate_prose(it, words)),
        Value::Object(fields) => fields
            .values_mut()
            .for_each(|it| punctuate_prose(it, words)),
        _ => {}
    }
}

/// A value of the user's own may also be LaTeX, an address or the name of a file, which must not change.
fn is_prose(text: &str) -> bool {
    let ending = Path::new(text).extension().unwrap_or_default();
    let ending = ending.as_encoded_bytes();
    let is_file = (2..=4).contains(&ending.len()) && ending.iter().all(u8::is_ascii_alphabetic);
    !is_file && !text.contains('\\') && !text.contains("://")
}
