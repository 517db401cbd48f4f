//! Applying `tabiya.toml`, then each `--set`, to the defaults.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use toml::{Spanned, Value};

use super::documents::BOOK;
use super::values::{Available, QUOTING_HINT, Typed};
use super::{Config, Document, GroupBy, Key};
use crate::base::engine::Engine;
use crate::base::error::{Error, Kind, Place, Result};
use crate::base::files;
use crate::base::paths::Shown;

pub(crate) const FILE_NAME: &str = "tabiya.toml";
/// Hundreds of times the size of the sample.
const LARGEST_FILE: u64 = files::MEGABYTE;

/// The values of the settings, and where each came from.
#[derive(Debug, Clone)]
pub(crate) struct Settings {
    pub config: Config,
    /// The file that was read.
    pub file: Option<PathBuf>,
    given: BTreeMap<Key, Given>,
    /// Where the file has each name under `[vars]`.
    pub places_of_vars: BTreeMap<String, Place>,
}

#[derive(Debug, Clone)]
struct Given {
    /// None for `--set`.
    place: Option<Place>,
    is_default: bool,
}

pub(crate) fn read(path: &Path) -> Result<String> {
    files::read_text_within(path, LARGEST_FILE)
}

/// For any file in TOML.
pub(crate) fn syntax_error(file: &str, source: &str, cause: &toml::de::Error) -> Error {
    Error::new(format!("invalid TOML: {}", cause.message()))
        .at(Place::span(file, source, cause.span().unwrap_or_default()))
        .hint(QUOTING_HINT)
}

impl Settings {
    pub fn load(
        file: Option<&Path>,
        assignments: &[String],
        available: &Available,
    ) -> Result<Self> {
        let mut settings = Self {
            config: Config::defaults(available)?,
            file: file.map(Into::into),
            given: BTreeMap::new(),
            places_of_vars: BTreeMap::new(),
        };
        if let Some(path) = file {
            settings.apply_file(&path.shown(), &read(path)?, available)?;
        }
        for assignment in assignments {
            let applied = settings.apply_assignment(assignment, available);
            applied.map_err(|error| error.context("--set").kind(Kind::Usage))?;
        }
        for &(key, default) in settings.document().defaults {
            if !settings.is_given(key) {
                settings
                    .config
                    .set(key, &Typed::new(&default.into(), available))?;
            }
        }
        // These settings are about an event, which only a bulletin shows.
        let of_event = [Key::System, Key::Standings, Key::Round];
        if settings.config.document == BOOK
            && !settings.is_given(Key::GroupBy)
            && of_event.iter().any(|&key| settings.is_changed(key))
        {
            settings.config.group_by = GroupBy::Round;
        }
        let fits = settings.config.page().check_margin();
        fits.map_err(|error| settings.blame(Key::Margin, error))?;
        if settings.config.font.is_some() && settings.config.engine == Some(Engine::Pdflatex) {
            let error = Error::new("pdflatex cannot use the setting `font`")
                .hint("remove the setting `engine`, so that tabiya can choose lualatex");
            return Err(settings.blame(Key::Engine, error));
        }
        Ok(settings)
    }

    fn apply_file(&mut self, file: &str, source: &str, available: &Available) -> Result<()> {
        #[derive(serde::Deserialize)]
        struct OwnValues {
            vars: BTreeMap<Spanned<String>, serde::de::IgnoredAny>,
        }

        let place = |span| Place::span(file, source, span);
        let at = |span| move |error: Error| error.at(place(span)).kind(Kind::Failure);
        let table: BTreeMap<Spanned<String>, Spanned<Value>> =
            toml::from_str(source).map_err(|cause| syntax_error(file, source, &cause))?;
        for (name, value) in &table {
            let explain = |error: Error| match value.get_ref().is_table() {
                true => error.note("settings need no heading, and your own values go under [vars]"),
                false => error,
            };
            let key = name.get_ref().parse().map_err(explain);
            let key = key.map_err(at(name.span()))?;
            if self.is_given(key) {
                let error = Error::new(format!("`{key}` is set twice"));
                return Err(at(name.span())(error.hint("remove one of the two lines")));
            }
            let typed = Typed {
                value: value.get_ref(),
                literal: &source[value.span()],
                available,
            };
            self.set(key, &typed, Some(place(value.span())))
                .map_err(at(value.span()))?;
        }
        if let Ok(OwnValues { vars }) = toml::from_str(source) {
            let placed = |name: Spanned<String>| (name.get_ref().clone(), place(name.span()));
            self.places_of_vars = vars.into_keys().map(placed).collect();
        }
        Ok(())
    }

    fn apply_assignment(&mut self, assignment: &str, available: &Available) -> Result<()> {
        let Some((name, typed)) = assignment.split_once('=') else {
            return Err(Error::new(format!("`{assignment}` has no `=`"))
                .hint("write KEY=VALUE, such as paper=a4"));
        };
        let Some(var) = name.trim().strip_prefix("vars.") else {
            return self.set(name.parse()?, &Typed::new(&typed.into(), available), None);
        };
        self.config.vars.insert(var.to_owned(), scalar(typed));
        Ok(())
    }

    fn set(&mut self, key: Key, typed: &Typed, place: Option<Place>) -> Result<()> {
        let set = self.config.set(key, typed);
        set.map_err(|error| error.context(format!("`{key}`")))?;
        // One value has several spellings, such as 11 and "11".
        let mut reset = self.config.clone();
        reset.set(key, &Typed::new(&key.default(), typed.available))?;
        let is_default = reset == self.config;
        self.given.insert(key, Given { place, is_default });
        Ok(())
    }

    pub fn document(&self) -> Document<'_> {
        Document::named(&self.config.document)
    }

    /// Where the file sets `key`, unless `--set` overrides that.
    pub fn place(&self, key: Key) -> Option<Place> {
        self.given.get(&key)?.place.clone()
    }

    pub fn is_given(&self, key: Key) -> bool {
        self.given.contains_key(&key)
    }

    /// Whether `--set` gives it.
    pub fn is_assigned(&self, key: Key) -> bool {
        self.is_given(key) && self.place(key).is_none()
    }

    pub fn is_changed(&self, key: Key) -> bool {
        self.given.get(&key).is_some_and(|given| !given.is_default)
    }

    /// Places `error` at the line, or else the `--set`, that gave `key`.
    pub fn blame(&self, key: Key, error: Error) -> Error {
        match self.place(key) {
            Some(place) => error.at(place).kind(Kind::Failure),
            None => error.context("--set").kind(Kind::Usage),
        }
    }
}

/// A whole number or a truth value if it prints back as typed, and otherwise text.
fn scalar(typed: &str) -> Value {
    match (typed.parse::<i64>(), typed.parse::<bool>()) {
        (Ok(number), _) if number.to_string() == typed => number.into(),
        (_, Ok(flag)) => flag.into(),
        _ => typed.into(),
    }
}

#[cfg(test)]
mod tests;
