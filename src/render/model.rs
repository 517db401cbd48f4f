//! The variables that every template can use. Each is computed when a template first does.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use chrono::NaiveDate;
use cozy_chess::{Color, Piece};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::event;
use super::words::Words;
use super::{PositionFacts, Renderer, functions, position};
use crate::base::error::Result;
use crate::chess::game::QUIET_PLIES;
use crate::chess::starts::{BackRank, Derivation, Statistics};
use crate::pgn::Reader;
use crate::pgn::write::movetext;
use crate::sequences::a278832::{self, EndPositions, Proof, Records, Spread, Term};
use crate::sequences::a380577::{self, ARMY, Composition};
use crate::sequences::value;
use crate::settings::{Config, Order};
use crate::tables::Cell;
use crate::tables::sources::a278832::PUBLISHED_PLIES;

/// The start that illustrates the derivation: its four choices all differ, and none is the first.
const EXAMPLE: &str = "sp:269";

type Compute = fn(&Renderer) -> Result<Value>;

/// `tabiya context` computes them all, so one whose settings are not given is empty, not an error.
const VARIABLES: &[(&str, Compute)] = &[
    ("config", |renderer| Ok(config(renderer))),
    ("vars", |renderer| Ok(json!(renderer.config().vars))),
    ("page", |renderer| Ok(json!(renderer.config().page()))),
    ("words", |renderer| Ok(renderer.words()?.to_value())),
    ("tabiya", program),
    ("book", super::score::book),
    ("derivation", |_| Ok(derivation())),
    ("statistics", |_| Ok(json!(Statistics::get()))),
    ("values", |_| Ok(piece_values())),
    ("a380577", |_| Ok(a380577_summary())),
    ("a278832", |_| a278832_summary()),
    ("positions", |renderer| Ok(positions(renderer.config()))),
    ("draw", event::draw),
    ("results", event::results),
    ("ordinary", |_| {
        Ok(json!(PositionFacts::of(BackRank::ORDINARY)?))
    }),
];

/// What the variables are computed from, and those computed so far.
pub(crate) struct Model {
    pub config: Config,
    pub today: NaiveDate,
    pub(super) words: OnceLock<Result<Words>>,
    /// The games and spreadsheets that have been asked for.
    pub(super) files_read: Arc<Mutex<BTreeSet<PathBuf>>>,
    pub(super) computed: Vec<OnceLock<Result<tera::Value>>>,
}

impl Model {
    pub fn new(config: &Config, today: NaiveDate) -> Self {
        Self {
            config: config.clone(),
            today,
            words: OnceLock::new(),
            files_read: Arc::default(),
            computed: vec![OnceLock::new(); VARIABLES.len()],
        }
    }
}

pub(super) fn names<'a>() -> impl Iterator<Item = &'a str> {
    VARIABLES.iter().map(|&(name, _)| name)
}

impl Renderer {
    pub fn config(&self) -> &Config {
        &self.model.config
    }

    /// The games and spreadsheets that templates have asked for so far.
    pub fn files_read(&self) -> Vec<PathBuf> {
        let files = self
            .model
            .files_read
            .lock()
            .expect("no render has panicked");
        files.iter().cloned().collect()
    }

    pub fn note_files_read<'a>(&self, files: impl IntoIterator<Item = &'a PathBuf>) {
        let mut noted = self
            .model
            .files_read
            .lock()
            .expect("no render has panicked");
        noted.extend(files.into_iter().cloned());
    }

    /// Reads the games of the setting `pgn`.
    pub fn games(&self) -> Reader {
        let config = self.config();
        self.note_files_read(&config.pgn);
        Reader {
            encoding: config.encoding,
            warnings: self.warnings.clone(),
            ..Reader::new(&config.pgn)
        }
    }

    /// The variable `name`, if there is one.
    pub(super) fn variable(&self, name: &str) -> Result<Option<tera::Value>> {
        let value = |index: usize| {
            let compute = || Ok(tera::Value::from_serializable(&VARIABLES[index].1(self)?));
            match name {
                // It tells of the engine, which may change once the text is known.
                "config" => compute(),
                _ => self.model.computed[index].get_or_init(compute).clone(),
            }
        };
        names()
            .position(|known| known == name)
            .map(value)
            .transpose()
    }

    /// All that a template can use.
    pub fn variables(&self) -> Result<Value> {
        let entry = |&(name, compute): &(&str, Compute)| Ok((name.to_owned(), compute(self)?));
        VARIABLES.iter().map(entry).collect()
    }
}

fn config(renderer: &Renderer) -> Value {
    let mut config = json!(renderer.config());
    config["engine"] = json!(renderer.typesetting().engine);
    config
}

/// The program, and the names other than variables that templates can rely on.
fn program(renderer: &Renderer) -> Result<Value> {
    Ok(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "date": renderer.words()?.date(&renderer.model.today.to_string()),
        "blocks": renderer.templates.declared("block"),
        "components": renderer.templates.declared("component"),
        "filters": functions::FILTERS,
        "functions": functions::names().collect::<Vec<_>>(),
    }))
}

fn derivation() -> Value {
    let mut derivation = json!(Derivation::new());
    derivation["example"] = EXAMPLE.into();
    derivation
}

fn positions(config: &Config) -> Value {
    let mut starts = config.positions.clone();
    if config.order == Order::Sp {
        starts.sort_by_cached_key(|start| start.sp());
    }
    let entry = |start: BackRank| {
        let mut columns = position::columns(start);
        columns.insert("highlight".into(), config.highlight.contains(&start).into());
        Value::from(columns)
    };
    starts.into_par_iter().map(entry).collect::<Vec<_>>().into()
}

fn piece_values() -> Value {
    let name = |piece| format!("{piece:?}").to_lowercase();
    ARMY.iter()
        .map(|&(piece, _)| (name(piece), value(piece)))
        .collect()
}

fn a380577_summary() -> Value {
    let terms = a380577::terms();
    json!({
        "total": a380577::compositions().len(),
        "initial": Composition::initial().worth(),
        "peak": (0..terms.len()).max_by_key(|&n| terms[n]),
        "unrestricted": a380577::unrestricted_terms(terms.len()),
        "terms": terms,
    })
}

fn a278832_summary() -> Result<Value> {
    let records = Records::embedded()?;
    let terms = records.ordinary()?;
    Ok(json!({
        "maximum": a278832::MAXIMUM,
        "period": QUIET_PLIES,
        "stages": a278832::stages(),
        "long_games": records.long()?.games().count(),
        "terms": terms.iter().map(term).collect::<Vec<_>>(),
        "starts": Spread::all()?,
    }))
}

fn term(term: &Term) -> Value {
    let board = term.game.final_board();
    json!({
        "n": term.plies,
        "value": Cell::term(term),
        "lower": term.value,
        "upper": term.upper,
        "proof": term.proof.to_string(),
        "counting_bound": a278832::counting_bound(term.plies),
        "published": term.plies <= PUBLISHED_PLIES,
        "game": movetext(&term.game),
        "fen": board.to_string(),
        "black_men": board.colors(Color::Black).len(),
        "end_positions": end_positions(term),
        "queens": board.colored_pieces(Color::White, Piece::Queen).len(),
    })
}

/// The survey behind a bound by end positions.
fn end_positions(term: &Term) -> Option<Value> {
    let plies = (term.proof == Proof::EndPositions).then_some(term.plies)?;
    let survey = EndPositions::after(term.game.start(), plies)?;
    Some(
        json!({ "count": survey.count, "fewest_attackers": survey.fewest_attackers, "example": survey.example }),
    )
}
