//! Which engine sets a document, and what to say when none can.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Listener, Project};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Place, Result};
use crate::base::{files, text};
use crate::pgn::Reader;
use crate::render::{Renderer, Repertoire, Typesetting};
use crate::settings::{self, Engine};
use crate::tex;

impl Project {
    /// What `render` gives for the engine that its text calls for.
    pub(super) fn with_fitting_engine(
        &self,
        render: impl Fn(&Renderer) -> Result<String>,
    ) -> Result<String> {
        let (latex, repertoire) = self
            .document
            .with_fitting_engine(|| render(&self.document))?;
        if self.document.typesetting().engine == Engine::Pdflatex {
            self.document.warn_of_symbol(repertoire);
        }
        // A font has these letters, so TeX would not complain, but print them backwards.
        let may_be_set_up = self.settings.config.engine.is_some() && self.has_users_latex();
        match repertoire.right_to_left.filter(|_| !may_be_set_up) {
            Some(letter) => Err(self.point_at(
                letter,
                Error::new(format!("`{letter}` is written from right to left, which the built-in documents cannot do"))
                    .hint("spell it in Latin letters, or name an `engine` and set up its language in `preamble`"),
            )),
            None => Ok(latex),
        }
    }

    /// Fails if the engine is not installed, and says which letter of `latex` asked for it.
    pub(super) fn check_engine(&self, latex: &str) -> Result<()> {
        let engine = self.document.typesetting().engine;
        tex::find_engine(engine).map(drop).map_err(|error| {
            match Repertoire::of(latex)
                .letter
                .filter(|_| self.settings.config.engine.is_none())
            {
                Some(letter) => self.explain_missing_engine(letter),
                None => error,
            }
        })
    }

    pub(super) fn explain_missing_engine(&self, letter: char) -> Error {
        let message = format!(
            "`{letter}` (U+{:04X}) needs lualatex, which is not installed, or not on the PATH",
            u32::from(letter)
        );
        self.point_at(letter, Error::new(message).hint(tex::install_for(letter)))
    }

    /// What could set a `letter` that TeX met in a file of the user's, if that is not what failed.
    pub(super) fn typesetting_for(&self, letter: char) -> Option<Typesetting> {
        let wanted =
            Typesetting::choose(&self.settings.config, Repertoire::of(&letter.to_string()));
        (wanted.fallback > self.document.typesetting().fallback).then_some(wanted)
    }

    /// The groups of `scripts/requirements.txt` that a build needs, apart from that of pdflatex.
    /// The sources are written too, so that the build need not render them again.
    pub fn requirements(
        &self,
        out: &Path,
        time_limit: Option<Duration>,
        cancel: &Cancel,
        tell: Listener,
    ) -> Result<Vec<String>> {
        // A pipe can be read only once, and that is for the build.
        if self.reads_pipe() {
            return Ok(Vec::new());
        }
        let (sources, _) = self.prepare(out, time_limit, cancel, tell)?;
        let letters = Repertoire::of(&sources[0].text);
        let mut groups = tex::groups_for(
            self.document.typesetting().engine,
            letters.cjk.or(letters.letter),
        );
        if !self.document.words()?.get("babel").is_empty() {
            groups.push("language".into());
        }
        Ok(groups)
    }

    pub(super) fn reads_pipe(&self) -> bool {
        let config = &self.settings.config;
        let is_pipe = |file: &PathBuf| file == Path::new("-") || file.exists() && !file.is_file();
        config.pgn.iter().chain(&config.join).any(is_pipe)
    }

    /// Gives `error` the place where the user wrote `character`, if that can be found.
    pub(super) fn point_at(&self, character: char, error: Error) -> Error {
        let holds = |text: &str| Place::of_character("", text, character).is_some();
        let mut texts = self.settings.config.free_text().into_iter();
        if let Some((key, _)) = texts.find(|(_, text)| holds(text)) {
            let mut error = error.context(format!("in the setting `{key}`"));
            error.place = self.settings.place(key).cloned().map(Box::new);
            return error;
        }
        let in_settings = || {
            let file = self
                .settings
                .file
                .as_ref()
                .filter(|_| holds(&self.settings.config.vars.to_string()))?;
            Place::of_character(file.display(), &settings::read(file).ok()?, character)
        };
        let in_templates = || {
            let mut templates = self.document.templates.of_user();
            templates.find_map(|(_, template)| {
                Place::of_character(&template.file, &template.source, character)
            })
        };
        match self
            .place_in_data(character)
            .or_else(in_settings)
            .or_else(in_templates)
        {
            Some(place) => error.at(place),
            None => error,
        }
    }

    /// Looks through the games and spreadsheets that were printed from.
    fn place_in_data(&self, character: char) -> Option<Place> {
        let encoding = self.settings.config.encoding;
        let in_games = |file: &Path| {
            let (reader, mut place) = (
                Reader {
                    encoding,
                    ..Reader::new(&[file.to_owned()])
                },
                None,
            );
            let read = reader.each(&mut Vec::new(), &mut |game| {
                place = game.place_of(character);
                Ok(place
                    .as_ref()
                    .map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(())))
            });
            read.map(|_| place)
        };
        let in_sheet = |file: &Path| {
            let text = files::normalize_text(&text::decode(&std::fs::read(file).ok()?, encoding).0);
            Place::of_character(file.display(), &text, character)
        };
        let files = self.document.files_read();
        let mut files = files.iter().filter(|file| file.is_file());
        files.find_map(|file| in_games(file).unwrap_or_else(|_| in_sheet(file)))
    }
}
