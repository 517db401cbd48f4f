//! Files and settings that look meant for this build, and have no part in it.

use std::path::Path;

use super::project::TEMPLATE_FOLDER;
use super::{Inputs, Project};
use crate::base::error::Error;
use crate::base::names;
use crate::render::{self, bare_name};
use crate::settings::{self, Config, Key};

/// Keys, the built-in documents that use them, and the variables by which a user's template might.
const KEYS_OF_SOME_DOCUMENTS: [(&[Key], &[&str], &[&str]); 4] = [
    (&[Key::Sections, Key::Catalogue], &[settings::BOOKLET], &[]),
    (&[Key::Pgn], &["games", "sheets"], &["book", "results"]),
    (
        &[Key::Rounds, Key::Seed, Key::Exclude],
        &["sheets", "cards"],
        &["draw"],
    ),
    (&[Key::Tables], &["cards"], &[]),
];

impl Inputs {
    /// Looks in the current folder for what is nearly the settings file or the template folder.
    pub(super) fn warn_of_near_misses(&self) {
        let entries = std::fs::read_dir(".").into_iter().flatten().flatten();
        let mut found: Vec<String> = entries
            .map(|entry| entry.file_name().to_string_lossy().into_owned())
            .collect();
        found.sort();
        let warn = |found: &str, meant: &str| {
            let warning = Error::new(format!("{found} has no effect"));
            self.warnings
                .warn(warning.hint(format!("if it is meant as {meant}, rename it so")));
        };
        if self.config.is_none() && !Path::new(settings::FILE_NAME).exists() {
            let nested = format!("{TEMPLATE_FOLDER}/{}", settings::FILE_NAME);
            let nested = Path::new(&nested).exists().then_some(&nested);
            let misnamed = found.iter().filter(|name| is_nearly_settings(name));
            misnamed
                .chain(nested)
                .for_each(|name| warn(name, settings::FILE_NAME));
        }
        if self.templates.is_some() {
            return;
        }
        let is_nearly_folder = |name: &&String| {
            let is_rival = **name != TEMPLATE_FOLDER && !Path::new(TEMPLATE_FOLDER).exists();
            is_rival && names::slip_for(name, [TEMPLATE_FOLDER]).is_some()
        };
        let holds_template = |folder: &&String| {
            render::offered().any(|(name, _)| Path::new(folder).join(name).exists())
        };
        for folder in found.iter().filter(is_nearly_folder).filter(holds_template) {
            warn(folder, TEMPLATE_FOLDER);
        }
        for (name, _) in render::offered().filter(|(name, _)| name.ends_with(".tera")) {
            let file = name.rsplit('/').next().unwrap_or(name);
            if let Some(outside) = [name, file]
                .into_iter()
                .find(|path| Path::new(path).exists())
            {
                warn(outside, &format!("{TEMPLATE_FOLDER}/{name}"));
            }
        }
    }
}

fn is_nearly_settings(name: &str) -> bool {
    let name = name.to_lowercase();
    let plain = name.trim_start_matches('.').trim_end_matches(".txt");
    let plain = plain
        .strip_suffix(".toml.toml")
        .map_or(plain.to_owned(), |stem| format!("{stem}.toml"));
    // A digit more makes a second file of settings, for --config.
    !plain.contains(|c: char| c.is_ascii_digit())
        && strsim::damerau_levenshtein(&plain, settings::FILE_NAME) <= 1
}

/// Whether `name`, which is a fine name for a template of one's own, still looks like a try at `meant`.
fn is_likely(name: &str, meant: &str) -> bool {
    let (name, meant) = (Path::new(name), Path::new(meant));
    let is_misplaced = name.file_name() == meant.file_name()
        && meant.iter().count() == 2
        && !name.starts_with("documents");
    name != meant && (name.parent() == meant.parent() || is_misplaced)
}

impl Project {
    /// To be called once the document has been rendered.
    pub(super) fn warn_of_what_had_no_effect(&self) {
        self.warn_of_unchosen_templates();
        self.warn_of_keys_for_other_documents();
    }

    fn warn_of_keys_for_other_documents(&self) {
        let (settings, templates) = (&self.settings, &self.renderer.templates);
        let config = &settings.config;
        // One file may serve several documents, but these ask for one that was never chosen.
        let awaits_document = |key| {
            let is_set = (key == Key::Pgn && !config.pgn.is_empty())
                || (key == Key::Rounds && config.rounds != Config::default().rounds);
            is_set && !settings.is_given(Key::Document)
        };
        let is_meant_now = |&&key: &&Key| {
            settings.is_given(key) && (settings.place(key).is_none() || awaits_document(key))
        };
        for (keys, documents, variables) in KEYS_OF_SOME_DOCUMENTS {
            if documents.contains(&config.document.as_str())
                || variables.iter().any(|name| templates.user_mentions(name))
            {
                continue;
            }
            for key in keys
                .iter()
                .filter(is_meant_now)
                .filter(|key| !templates.user_mentions(&format!("config.{key}")))
            {
                let mut warning = Error::new(format!(
                    "`{key}` has no effect on the document `{}`",
                    config.document
                ))
                .hint(format!("set `document` to {}", documents.join(" or ")));
                warning.place = settings.place(*key).cloned().map(Box::new);
                self.renderer.warnings.warn(warning);
            }
        }
    }

    fn warn_of_unchosen_templates(&self) {
        for (name, template) in self.document.unrendered() {
            let Some((folder, choice)) = bare_name(name).and_then(|bare| bare.split_once('/'))
            else {
                continue;
            };
            let (key, remedy) = match folder {
                _ if choice.contains('/') => continue,
                "sections" if self.settings.config.document == settings::BOOKLET => (
                    Key::Sections,
                    format!("add \"{choice}\" to the setting `sections`"),
                ),
                "themes" => (Key::Theme, format!("set theme = \"{choice}\"")),
                "documents" => (Key::Document, format!("set document = \"{choice}\"")),
                _ => continue,
            };
            // Whoever has made a choice may well keep other templates for another day.
            let is_forgotten = key != Key::Document && !self.settings.is_given(key);
            let hint = match render::namesake(name).filter(|meant| is_likely(name, meant)) {
                Some(meant) => format!("{remedy}, or if it is meant as {meant}, rename it so"),
                None if is_forgotten => remedy,
                None => continue,
            };
            self.renderer
                .warnings
                .warn(Error::new(format!("{} has no effect", template.file)).hint(hint));
        }
    }
}
