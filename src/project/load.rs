//! Finding and loading the user's settings and templates.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use super::unread;
use crate::base::error::{Error, Result};
use crate::base::warnings::Warnings;
use crate::pgn::{Reader, Sides};
use crate::settings::{
    self, Available, BOOKLET, Config, Document, ENGLISH, GroupBy, Section, Settings, System,
};
use crate::tables::{Outline, Query, Ranking, Request, file_of};
use crate::templates::{Folder, SUFFIX, Store, Template, built_in, file_name, without_endings};
use crate::tex::PACKAGE_FILE;
use crate::typeset::Words;

/// Where the user's input comes from. `None` means the default place, if anything is there.
#[derive(Debug, Default, Clone)]
pub(crate) struct Inputs {
    pub config: Option<PathBuf>,
    pub templates: Option<PathBuf>,
    pub assignments: Vec<String>,
}

/// All that a command works from. Clones share it.
#[derive(Clone)]
pub(crate) struct Project {
    pub settings: Arc<Settings>,
    pub store: Arc<Store>,
    pub available: Arc<Available>,
    pub warnings: Warnings,
    files_read: Arc<Mutex<BTreeSet<PathBuf>>>,
}

impl Inputs {
    fn config_file(&self) -> Option<&Path> {
        let default = Path::new(settings::FILE_NAME);
        let default = default.symlink_metadata().is_ok().then_some(default);
        self.config.as_deref().or(default)
    }

    /// The project's language. It is English if the settings cannot be read, so that `init` can still repair them.
    pub fn language(&self) -> String {
        let project = Project::load(self, Warnings::default());
        project.map_or(ENGLISH.into(), |it| it.config().language.clone())
    }

    /// A value that changes whenever what these inputs hold does.
    pub(super) fn snapshot(&self) -> impl PartialEq + use<> {
        let config = self.config_file().map(settings::read).transpose();
        let folder = Folder::find(self.templates.as_deref());
        let message = |error: Error| error.message;
        (config.map_err(message), folder.map_err(message))
    }
}

impl Project {
    pub fn load(inputs: &Inputs, warnings: Warnings) -> Result<Self> {
        let folder = Folder::find(inputs.templates.as_deref())?;
        Self::of(Store::new(folder), inputs, warnings)
    }

    fn of(mut store: Store, inputs: &Inputs, warnings: Warnings) -> Result<Self> {
        // These come first, since a misnamed file may be why the settings fail.
        let near_misses = inputs.config_file().is_none().then(unread::settings_files);
        let near_misses = near_misses.into_iter().flatten();
        for warning in near_misses.chain(unread::in_folder(&store)) {
            warnings.warn(warning);
        }
        let available = available(&store);
        let mut settings = Settings::load(inputs.config_file(), &inputs.assignments, &available)?;
        let themes = store.lineage(&format!("themes/{}{SUFFIX}", settings.config.theme));
        let themes = themes.iter().map(|it| without_endings(file_name(&it.name)));
        settings.follow_theme(&Vec::from_iter(themes));
        store.translate(&settings.config.language);
        store.folder.tell_of_changed_originals(&warnings);
        Ok(Self {
            settings: Arc::new(settings),
            store: Arc::new(store),
            available: Arc::new(available),
            warnings,
            files_read: Arc::default(),
        })
    }

    pub fn config(&self) -> &Config {
        &self.settings.config
    }

    pub fn words(&self, language: &str) -> Result<Words> {
        Ok(words(&self.store, language)?.promising(&self.config().features()))
    }

    /// Whether a document may hold LaTeX that tabiya does not ship, which could look for any file.
    pub(super) fn has_users_latex(&self) -> bool {
        let mut templates = self.store.of_user();
        self.config().has_latex() || templates.any(|it| !it.name.starts_with("languages/"))
    }

    /// The templates that a document uses, with the theme and the package. Only the booklet has `sections`.
    pub(super) fn templates_of(&self, document: Document, sections: &[String]) -> Vec<&Template> {
        let sections = sections.iter().filter(|_| document.is_booklet());
        let theme = format!("themes/{}", self.config().theme);
        let names = sections.map(|name| format!("sections/{name}"));
        let names = names
            .chain([document.files().1, theme])
            .map(|it| it + SUFFIX);
        let names = Vec::from_iter(names.chain([format!("{PACKAGE_FILE}.tera")]));
        self.store.used_by(names.iter().map(String::as_str))
    }

    /// Whether a section's text is English in a document that is not.
    pub(super) fn stays_english(&self, section: &str) -> bool {
        let name = format!("sections/{section}{SUFFIX}");
        let is_untranslated = self.config().language != ENGLISH && !self.store.is_translated(&name);
        is_untranslated
            && match Section::named(section) {
                Section::Sequence => true,
                Section::MainText | Section::BackMatter => {
                    !self.store.get(&name).is_some_and(Template::is_users)
                }
                Section::WithoutProse | Section::Own => false,
            }
    }

    /// The games, spreadsheets, logos and fonts that have been asked for. An error may have its place there.
    pub fn files_read(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.files_read
            .lock()
            .expect("no holder of the lock panics")
    }

    pub fn games(&self, files: &[PathBuf]) -> Reader {
        self.files_read().extend(files.to_vec());
        Reader {
            encoding: self.config().encoding,
            warnings: self.warnings.clone(),
            ..Reader::new(files)
        }
    }

    /// The list of the setting `standings`, if a bulletin is to print it.
    pub fn ranking(&self) -> Result<Option<Ranking>> {
        let config = self.config();
        let Some(named) = config.standings.file() else {
            return Ok(None);
        };
        self.files_read().insert(file_of(named).to_owned());
        let sides = config.system.map_or(Sides::Players, System::sides);
        let read = || Ranking::read(named, config.encoding, sides, &self.warnings);
        (config.group_by == GroupBy::Round).then(read).transpose()
    }

    /// Asks for all rows of a table, with the columns of the setting `join`.
    pub fn joined(&self, outline: &Outline) -> Result<Query> {
        let (config, mut request) = (self.config(), Request::default());
        request.selection.join = Some(config.join.clone());
        self.query(&request, outline)
    }

    /// Reads the files that `request` joins, and remembers that it did.
    pub fn query(&self, request: &Request, outline: &Outline) -> Result<Query> {
        let joined = request.selection.joined_files().iter();
        self.files_read()
            .extend(joined.map(|it| file_of(it).to_owned()));
        Query::new(request, outline, self.config().encoding)
    }
}

fn available(store: &Store) -> Available {
    let languages = store.in_folder("languages", ".toml");
    let file = |name: &str| store.get(&format!("languages/{name}.toml"));
    let own = (languages.iter()).filter(|name| file(name).is_some_and(Template::is_users));
    Available {
        documents: [vec![BOOKLET.into()], store.in_folder("documents", SUFFIX)].concat(),
        // What is wrong with such a file is reported when its words are used.
        alphabets: own
            .filter_map(|name| Some(words(store, name).ok()?.alphabet))
            .collect(),
        languages,
        themes: store.in_folder("themes", SUFFIX),
        sections: store.in_folder("sections", SUFFIX),
    }
}

fn words(store: &Store, language: &str) -> Result<Words> {
    Words::load(language, |language| {
        let name = format!("languages/{language}.toml");
        let built_in = store.get(&format!("{}{name}", built_in::PREFIX));
        let files = built_in
            .into_iter()
            .chain(store.get(&name).filter(|file| file.is_users()));
        files.map(|file| [&*file.file, &*file.source]).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Project {
        /// A project that ignores the settings and templates of the current folder.
        pub fn built_in(assignments: &[&str]) -> Self {
            Self::assigned(Store::new(Folder::default()), assignments)
        }

        /// The same with one template of the user's, in their folder or compiled into the program.
        pub fn with_edit(
            name: &str,
            text: &str,
            is_compiled_in: bool,
            assignments: &[&str],
        ) -> Self {
            let edit = is_compiled_in.then_some((name, text));
            let folder = tempfile::tempdir().unwrap();
            if !is_compiled_in {
                crate::base::files::write_atomically(&folder.path().join(name), text).unwrap();
            }
            let folder = Folder::find(Some(folder.path())).unwrap();
            Self::assigned(Store::of(built_in::all().chain(edit), folder), assignments)
        }

        fn assigned(store: Store, assignments: &[&str]) -> Self {
            let config = tempfile::NamedTempFile::new().unwrap();
            let inputs = Inputs {
                config: Some(config.path().into()),
                templates: None,
                assignments: assignments.iter().map(|&it| it.into()).collect(),
            };
            Self::of(store, &inputs, Warnings::default()).unwrap()
        }
    }
}
