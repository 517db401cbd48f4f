//! The variables and filters that every template can use.

use std::sync::Arc;

use serde_json::{Value, json};
use tera::{ArgFromValue, TeraResult};

use super::facts::{Facts, Press};
use super::functions::FUNCTIONS;
use crate::base::error::Result;
use crate::chess::starts::{BackRank, Statistics};
use crate::project::{Project, clock};
use crate::templates::{Filter, Limits, Vocabulary, names_of};
use crate::typeset::{self, Host, PositionFacts, Repertoire, Typesetting, variables};

type Compute = fn(&Facts) -> Result<Value>;

/// `tabiya context` computes them all, so one whose settings are not given is empty, not an error.
const VARIABLES: &[(&str, Compute)] = &[
    ("config", config),
    ("vars", |facts| Ok(json!(facts.project.config().vars))),
    ("page", |facts| Ok(json!(facts.project.config().page()))),
    ("words", |facts| Ok(facts.words.to_value())),
    ("tabiya", program),
    ("references", |facts| {
        let list = facts
            .project
            .store
            .get("references.toml")
            .expect("it is built in");
        typeset::references(&list.file, &list.source)
    }),
    ("book", Facts::book),
    ("derivation", |_| Ok(variables::derivation())),
    ("statistics", |_| Ok(json!(Statistics::get()))),
    ("values", |_| Ok(variables::piece_values())),
    ("a380577", |_| Ok(variables::a380577())),
    ("a278832", |_| variables::a278832()),
    ("positions", |facts| {
        Ok(variables::positions(facts.project.config()))
    }),
    ("draw", |facts| {
        facts.project.config().draw().map(variables::draw)
    }),
    ("results", Facts::results),
    ("ordinary", |_| {
        Ok(json!(PositionFacts::of(BackRank::ORDINARY)?))
    }),
];

const FILTERS: &[(&str, Filter<Facts>)] = &[
    ("letters", |facts, text| {
        Ok(facts.words.alphabet.spell(<&str>::from_value(text)?))
    }),
    ("long_date", |facts, text| {
        Ok(facts.words.date(<&str>::from_value(text)?))
    }),
    ("series", |_, items| {
        <&[tera::Value]>::from_value(items).map(series)
    }),
    ("thousands", |_, number| thousands(u64::from_value(number)?)),
];

/// A press for the engine that plain text needs.
pub(crate) fn new(
    project: &Project,
    host: Host,
    language: &str,
    limits: Limits,
) -> Result<Arc<Press>> {
    let words = project.words(language)?;
    for warning in &words.warnings {
        project.warnings.warn(warning.clone());
    }
    let facts = Facts {
        project: project.clone(),
        host,
        language: language.to_owned(),
        words: Arc::new(words),
        typesetting: Typesetting::choose(project.config().engine, Repertoire::default()),
        computed: Arc::default(),
    };
    let vocabulary = Vocabulary {
        variables: names_of(VARIABLES),
        variable,
        functions: FUNCTIONS,
        filters: FILTERS,
        escape: host.autoescape(),
    };
    Ok(Press::new(
        Arc::clone(&project.store),
        vocabulary,
        facts,
        limits,
    ))
}

pub(crate) fn all_variables(press: &Press) -> Result<Value> {
    let entry = |&(name, compute): &(&str, Compute)| Ok((name.to_owned(), compute(&press.data)?));
    VARIABLES.iter().map(entry).collect()
}

fn variable(facts: &Facts, name: &str) -> Result<tera::Value> {
    let mut computed = facts.computed.lock().expect("no render has panicked");
    // That one tells of the engine.
    if let Some(value) = computed.get(name).filter(|_| name != "config") {
        return Ok(value.clone());
    }
    let (_, compute) = VARIABLES
        .iter()
        .find(|(known, _)| *known == name)
        .expect("it was offered");
    let value = tera::Value::from_serializable(&compute(facts)?);
    computed.insert(name.to_owned(), value.clone());
    Ok(value)
}

fn config(facts: &Facts) -> Result<Value> {
    let mut config = json!(facts.project.config());
    config["engine"] = json!(facts.typesetting.engine);
    config["language"] = json!(facts.language);
    Ok(config)
}

/// The program, and the names other than variables that templates can rely on.
fn program(facts: &Facts) -> Result<Value> {
    let Project {
        store, settings, ..
    } = &facts.project;
    Ok(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "date": facts.words.date(&clock::today()?.0.to_string()),
        "file": settings.document().files().0,
        "blocks": store.declared("block"),
        "components": store.declared("component"),
        "filters": names_of(FILTERS),
        "functions": names_of(FUNCTIONS),
    }))
}

/// `a, b and c`.
fn series(items: &[tera::Value]) -> String {
    let items: Vec<String> = items.iter().map(ToString::to_string).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `8,224,968`; four digits stay together, as is usual in mathematics.
fn thousands(number: u64) -> TeraResult<String> {
    let digits = number.to_string();
    let size = if digits.len() > 4 { 3 } else { 4 };
    let groups: Vec<&[u8]> = digits.as_bytes().rchunks(size).rev().collect();
    Ok(String::from_utf8(groups.join(&b','))?)
}
