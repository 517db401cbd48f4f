//! What the variables of the templates are computed from.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock};

use serde_json::{Value, json};

use crate::base::error::{Error, Result};
use crate::pgn::{Kept, Played, Popular, Problem, Reader, Replay};
use crate::project::Project;
use crate::project::branding::Branding;
use crate::settings::{Config, ENGLISH, Key, Subject, main_text};
use crate::tables::TableName;
use crate::templates::{self, Template};
use crate::typeset::{Host, Repertoire, Typesetting, Words, score, variables};

/// Renders the templates of a project for one host, language and engine.
pub(crate) type Renderer = templates::Renderer<Facts>;

#[derive(Clone)]
pub(crate) struct Facts {
    pub project: Project,
    pub host: Host,
    /// Whether the document extends the layout, and so has loaded all of the package.
    pub in_layout: bool,
    pub language: String,
    pub words: Arc<Words>,
    /// Only a document has any.
    pub branding: Arc<Branding>,
    pub typesetting: Typesetting,
    /// The variables so far. A renderer for another engine takes them over.
    pub(super) computed: Arc<Mutex<Computed>>,
    /// Counted once, since the games may come from a pipe.
    pub(super) results: Arc<OnceLock<Result<Results>>>,
}

/// Variables, by their names and by which of their slow fields are filled.
type Computed = HashMap<(String, [bool; 2]), tera::Value>;
type Results = Arc<[Played]>;

impl Renderer {
    pub fn project(&self) -> &Project {
        &self.data.project
    }
}

impl Facts {
    pub fn typesetting_for(&self, repertoire: Repertoire) -> Typesetting {
        let has_font = self.branding.font.is_some();
        Typesetting::choose(self.project.config().engine, has_font, repertoire)
    }

    /// For a section that has no translation, down to its tables and charts.
    pub(super) fn in_english(&self) -> Result<Self> {
        Ok(Self {
            language: ENGLISH.into(),
            words: Arc::new(self.project.words(ENGLISH)?),
            computed: Arc::default(),
            ..self.clone()
        })
    }

    pub(super) fn booklet(&self) -> Result<Value> {
        let (project, sections) = (&self.project, &self.project.config().sections);
        let english = sections.iter().filter(|it| project.stays_english(it));
        let entry = project.store.home_of("entry");
        Ok(json!({
            "main_text": main_text(sections),
            "english": Vec::from_iter(english),
            "has_own_entry": entry.is_some_and(|it| !it.name.ends_with("sections/catalogue/entry.tex.tera")),
            "has_edited_entry": entry.is_some_and(Template::is_users),
            "uses_startentry": entry.is_some_and(|it| it.source.contains(r"\startentry")),
        }))
    }

    pub(super) fn positions(&self, with_terms: bool, with_results: bool) -> Result<tera::Value> {
        let (project, config) = (&self.project, self.project.config());
        let mut source = TableName::Positions.source()?;
        let query = project.joined(source.outline())?;
        query.tell(&project.warnings);
        let results = with_results.then(|| self.results()).transpose()?;
        let (table, results) = (query.table(&mut *source)?, results.unwrap_or_default());
        let convert = tera::Value::from_serializable;
        variables::positions(config, &table, &results, &self.words, with_terms, convert)
            .map(Into::into)
    }

    /// Also tells the user of any diagram that is asked for beyond the end of all the games.
    pub(super) fn style<'a>(
        &'a self,
        games: &[Kept],
        detail: &'a score::Detail,
    ) -> score::Style<'a> {
        for note in score::unreached(games, &detail.diagrams) {
            self.project.warnings.note(note);
        }
        score::Style {
            detail,
            words: &self.words,
            host: self.host,
            has_english_letters: self.language == ENGLISH,
        }
    }

    fn reader(&self) -> Reader {
        Reader {
            plies: Popular::PLIES,
            unique: true,
            ..self.project.games(&self.project.config().pgn)
        }
    }

    fn warn_of(&self, problems: Vec<Problem>) {
        for problem in problems {
            self.project.warnings.warn(Error::new(problem));
        }
    }

    pub(super) fn results(&self) -> Result<Results> {
        let count = || {
            let mut problems = Vec::new();
            let (results, _) = self.reader().results(&mut problems)?;
            self.warn_of(problems);
            Ok(results.into())
        };
        self.results.get_or_init(count).clone()
    }

    pub(super) fn book(&self) -> Result<score::Book> {
        let (config, warnings) = (self.project.config(), &self.project.warnings);
        let reader = Reader {
            replay: Replay::Selected,
            ..self.reader()
        };
        let (mut shelf, mut problems) = (score::Shelf::new(config), Vec::<Problem>::new());
        let summary = reader.each(&mut problems, &mut |game| {
            shelf.add(game).map(ControlFlow::Continue)
        })?;
        self.warn_of([problems, std::mem::take(&mut shelf.problems)].concat());
        let (settings, begun) = (&self.project.settings, shelf.begun);
        let (left_out, needs_games) = (
            begun - shelf.games.len(),
            settings.document().subject == Subject::Games,
        );
        if needs_games && summary.read > 0 {
            (shelf.check_round()).map_err(|error| settings.blame(Key::Round, error))?;
        }
        if needs_games && shelf.is_empty() {
            return Err(no_games(config, summary.read, begun));
        }
        shelf.warn_of_draw(warnings);
        if left_out > 0 {
            warnings.note(format_args!(
                "the book leaves out {left_out} of {begun} games, which are broken or of another variant"
            ));
        }
        if summary.copies > 0 {
            let copies = summary.copies;
            warnings.note(format_args!(
                "games in `pgn` that are left out as copies of others: {copies}"
            ));
        }
        let detail = score::Detail {
            diagrams: config.diagrams.clone(),
            annotations: config.annotations,
        };
        let (style, list) = (self.style(&shelf.games, &detail), self.project.ranking()?);
        score::book(&shelf, list.as_ref(), config, &style, warnings)
    }
}

/// Says why a book would be empty, though so many games were `read` and so many had `begun`.
fn no_games(config: &Config, read: usize, begun: usize) -> Error {
    let document = &config.document;
    if config.pgn.is_empty() {
        Error::new(format!("the document `{document}` has no games to print"))
            .hint("name their files in the setting `pgn`, as in --set pgn=club.pgn")
    } else if read == 0 {
        Error::new("the files of `pgn` hold no game").hint("check their names")
    } else if begun == 0 {
        Error::new("no game of `pgn` has begun: they are headers without moves or results")
            .hint("enter the games first; before that, print the document `sheets`")
    } else {
        Error::new("`pgn` holds no game of chess or Chess960 that can be replayed")
            .hint("`tabiya games --check FILE` says what is wrong with each")
    }
}
