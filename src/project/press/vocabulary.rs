//! The variables and filters that every template can use.

use std::sync::Arc;

use serde_json::{Value, json};
use tera::ArgFromValue;

use super::facts::{Facts, Press};
use super::functions::FUNCTIONS;
use crate::base::error::Result;
use crate::chess::starts::BackRank;
use crate::project::{Project, clock};
use crate::settings::Key;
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
    ("statistics", |_| Ok(variables::statistics())),
    ("values", |_| Ok(variables::piece_values())),
    ("a380577", |_| Ok(variables::a380577())),
    ("armies", |_| variables::armies()),
    ("mates", |_| variables::mates()),
    ("a278832", |_| variables::a278832()),
    ("booklet", Facts::booklet),
    ("positions", Facts::positions),
    ("draw", |facts| {
        facts.project.settings.draw().map(variables::draw)
    }),
    ("results", |facts| Ok(variables::results(&facts.results()?))),
    ("ordinary", |_| {
        Ok(json!(PositionFacts::of(BackRank::ORDINARY)?))
    }),
    ("example", |_| variables::example()),
];

const FILTERS: &[(&str, Filter<Facts>)] = &[
    ("letters", |facts, text| {
        Ok(facts.words.alphabet.spell(<&str>::from_value(text)?))
    }),
    ("long_date", |facts, text| {
        Ok(facts.words.date(<&str>::from_value(text)?))
    }),
    ("series", |facts, items| {
        let items = <&[tera::Value]>::from_value(items)?.iter();
        Ok(facts
            .words
            .series(&Vec::from_iter(items.map(ToString::to_string))))
    }),
    ("spelt", |facts, number| {
        Ok(facts.words.spelt(u64::from_value(number)?))
    }),
    ("thousands", |facts, number| {
        Ok(facts.words.thousands(u64::from_value(number)?))
    }),
];

/// A press for the engine that plain text needs.
pub(crate) fn new(project: &Project, host: Host, limits: Limits) -> Result<Arc<Press>> {
    let language = &project.config().language;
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
        results: Arc::default(),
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
    if config["title"] == json!(Key::Title.default()) {
        config["title"] = json!(facts.words.text("in_booklet", "title"));
    }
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
