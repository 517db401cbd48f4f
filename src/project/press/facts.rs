//! What the variables of the templates are computed from.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use serde_json::Value;

use crate::base::error::{Error, Result};
use crate::pgn::{Kept, Problem, Reader, Replay};
use crate::project::Project;
use crate::settings::{Diagrams, ENGLISH, Subject};
use crate::templates::Renderer;
use crate::typeset::{Host, Typesetting, Words, score, variables};

/// Renders the templates of a project for one host, language and engine.
pub(crate) type Press = Renderer<Facts>;

#[derive(Clone)]
pub(crate) struct Facts {
    pub project: Project,
    pub host: Host,
    pub language: String,
    pub words: Arc<Words>,
    pub typesetting: Typesetting,
    /// The variables so far. A press for another engine takes them over.
    pub(super) computed: Arc<Mutex<HashMap<String, tera::Value>>>,
}

impl Facts {
    /// Notes the `diagrams` that none of the games will get.
    pub(super) fn style<'a>(&'a self, games: &[Kept], diagrams: &'a Diagrams) -> score::Style<'a> {
        for note in score::unreached(games, diagrams) {
            self.project.warnings.note(note);
        }
        score::Style {
            diagrams,
            words: &self.words,
            host: self.host,
            has_english_letters: self.language == ENGLISH,
        }
    }

    fn reader(&self) -> Reader {
        self.project.games(&self.project.config().pgn)
    }

    fn warn_of(&self, problems: Vec<Problem>) {
        for problem in problems {
            self.project.warnings.warn(Error::new(problem));
        }
    }

    pub(super) fn results(&self) -> Result<Value> {
        let mut problems = Vec::new();
        let (results, _) = self.reader().results(&mut problems)?;
        self.warn_of(problems);
        Ok(variables::results(&results))
    }

    pub(super) fn book(&self) -> Result<Value> {
        let (project, config) = (&self.project, self.project.config());
        let reader = Reader {
            replay: Replay::Selected,
            ..self.reader()
        };
        let (mut games, mut problems, mut unreported) =
            (Vec::new(), Vec::<Problem>::new(), Vec::new());
        let summary = reader.each(&mut problems, &mut |game| {
            match game.keep() {
                Some(game) => games.push(game),
                None if game.problem().is_none() => unreported.extend(game.tree().err()),
                None => {}
            }
            score::check_number_of_games(games.len()).map(ControlFlow::Continue)
        })?;
        self.warn_of([problems, unreported].concat());
        let (read, left_out) = (summary.read, summary.read - games.len());
        if games.is_empty() && project.settings.document().subject == Subject::Games {
            return Err(match config.pgn.is_empty() {
                true => Error::new(format!(
                    "the document `{}` has no games to print",
                    config.document
                ))
                .hint("name their files in the setting `pgn`, as in --set pgn=club.pgn"),
                false => {
                    Error::new("`pgn` holds no game of chess or Chess960 that can be replayed")
                        .hint("`tabiya games --check FILE` says what is wrong with each")
                }
            });
        }
        if left_out > 0 {
            project.warnings.note(format_args!(
                "the book leaves out {left_out} of {read} games, which are broken or of another variant"
            ));
        }
        let style = self.style(&games, &config.diagrams);
        Ok(score::book(games, &style))
    }
}
