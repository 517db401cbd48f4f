//! The variables and filters that every template can use.

use std::sync::Arc;

use serde_json::{Value, json};
use tera::ArgFromValue;

use super::facts::{Facts, Renderer};
use super::functions::FUNCTIONS;
use super::settings;
use crate::base::error::Result;
use crate::chess::starts::BackRank;
use crate::project::branding::Branding;
use crate::project::{Project, clock};
use crate::templates::{Filter, Limits, SUFFIX, Template, Vocabulary, names_of};
use crate::typeset::{self, Host, PositionFacts, Repertoire, Typesetting, variables};

/// Two fields of `positions` take long to fill, so they stay empty unless a template that reads it names them.
const SLOW_FIELDS: [&str; 2] = ["a278832", "results"];

/// Computes a variable. The flags say which of the slow fields are wanted.
type Compute = fn(&Facts, [bool; 2]) -> Result<tera::Value>;

fn value(computed: impl serde::Serialize) -> tera::Value {
    tera::Value::from_serializable(&computed)
}

/// `tabiya context` computes them all, so one whose settings are not given is empty, not an error.
const VARIABLES: &[(&str, Compute)] = &[
    ("config", |facts, _| Ok(value(settings::config(facts)))),
    ("vars", |facts, _| Ok(value(settings::vars(facts)))),
    ("page", |facts, _| {
        Ok(value(json!(facts.project.config().page())))
    }),
    ("words", |facts, _| Ok(value(facts.words.to_value()))),
    ("tabiya", |facts, _| program(facts).map(value)),
    ("references", |facts, _| {
        let list = facts
            .project
            .store
            .get("references.toml")
            .expect("it is built in");
        typeset::references(&list.file, &list.source).map(value)
    }),
    ("book", |facts, _| facts.book().map(value)),
    ("derivation", |_, _| Ok(value(variables::derivation()))),
    ("statistics", |_, _| Ok(value(variables::statistics()))),
    ("values", |_, _| Ok(value(variables::piece_values()))),
    ("a380577", |_, _| Ok(value(variables::a380577()))),
    ("armies", |_, _| variables::armies().map(value)),
    ("mates", |_, _| variables::mates().map(value)),
    ("a278832", |_, _| variables::a278832().map(value)),
    ("booklet", |facts, _| facts.booklet().map(value)),
    ("positions", |facts, [terms, results]| {
        facts.positions(terms, results)
    }),
    ("in_layout", |facts, _| Ok(value(facts.in_layout))),
    ("draw", |facts, _| {
        Ok(value(variables::draw(facts.project.settings.draw()?)))
    }),
    ("results", |facts, _| {
        Ok(value(variables::results(&facts.results()?)))
    }),
    ("ordinary", |_, _| {
        Ok(value(json!(PositionFacts::of(BackRank::ORDINARY)?)))
    }),
    ("example", |_, _| variables::example().map(value)),
];

const FILTERS: &[(&str, Filter<Facts>)] = &[
    ("letters", |facts, text| {
        Ok(facts.words.alphabet.spell(<&str>::from_value(text)?))
    }),
    ("long_date", |facts, text| {
        let date = facts.words.date(<&str>::from_value(text)?);
        Ok(facts.words.punctuate(&date))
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
    ("wrappable", |_, latex| {
        Ok(typeset::wrappable(<&str>::from_value(latex)?))
    }),
];

/// A renderer for the engine that plain text needs.
pub(crate) fn new(project: &Project, host: Host, limits: Limits) -> Result<Arc<Renderer>> {
    let language = &project.config().language;
    let words = project.words(language)?;
    for warning in &words.warnings {
        project.warnings.warn(warning.clone());
    }
    let facts = Facts {
        project: project.clone(),
        host,
        in_layout: false,
        language: language.to_owned(),
        words: Arc::new(words),
        branding: Arc::default(),
        typesetting: Typesetting::choose(project.config().engine, false, Repertoire::default()),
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
    Ok(Renderer::new(
        Arc::clone(&project.store),
        vocabulary,
        facts,
        limits,
    ))
}

pub(crate) fn for_document(project: &Project, limits: Limits) -> Result<Arc<Renderer>> {
    let lineage = (project.store).lineage(&(project.settings.document().files().1 + SUFFIX));
    let in_layout = (lineage.iter()).any(|it| it.name.ends_with("layout/document.tex.tera"));
    let renderer = new(project, Host::Document, limits)?;
    let mut facts = Facts {
        in_layout,
        branding: Arc::new(Branding::of(project)?),
        ..renderer.data.clone()
    };
    facts.typesetting = facts.typesetting_for(Repertoire::default());
    Ok(renderer.with_data(facts))
}

pub(crate) fn all_variables(renderer: &Renderer) -> Result<Value> {
    let readers = Vec::from_iter(renderer.store.of_user());
    let entry = |&(name, _): &(&'static str, _)| {
        Ok((name, json!(variable(&renderer.data, name, &readers)?)))
    };
    VARIABLES.iter().map(entry).collect()
}

fn variable(facts: &Facts, name: &str, readers: &[&Template]) -> Result<tera::Value> {
    let is_wanted = |field| name == "positions" && readers.iter().any(|it| it.names_field(field));
    let key = (name.to_owned(), SLOW_FIELDS.map(is_wanted));
    let mut computed = facts.computed.lock().expect("no render has panicked");
    // `config` names the engine, which may have changed.
    if let Some(value) = computed.get(&key).filter(|_| name != "config") {
        return Ok(value.clone());
    }
    let mut variables = VARIABLES.iter();
    let (_, compute) = variables.find(|it| it.0 == name).expect("it was offered");
    let value = compute(facts, key.1)?;
    computed.insert(key, value.clone());
    Ok(value)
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
