//! The works that the booklet and tabiya.bib list.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::base::error::Result;
use crate::settings;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct References {
    work: Vec<Work>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Work {
    key: String,
    section: Option<String>,
    author: String,
    title: String,
    source: Option<String>,
    year: u16,
    note: Option<String>,
    url: String,
    /// By language.
    #[serde(default)]
    translations: BTreeMap<String, Translation>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Translation {
    title: Option<String>,
    source: Option<String>,
    note: Option<String>,
}

pub(crate) fn references(file: &str, source: &str) -> Result<Value> {
    let References { work } =
        toml::from_str(source).map_err(|cause| settings::syntax_error(file, source, &cause))?;
    Ok(json!(work))
}
