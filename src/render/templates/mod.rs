//! The built-in templates, overridden file by file from a folder.

mod folder;
mod standing;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub(crate) use folder::{Folder, bare_name};
pub(crate) use standing::Standing;

use super::syntax;
use crate::base::error::Result;
use crate::base::files;
use crate::compat::releases;
use crate::settings::Available;

/// Under this prefix an override can still reach, and extend, the template that it replaces.
pub(crate) const BUILT_IN_PREFIX: &str = "builtin/";
pub(crate) const SUFFIX: &str = ".tex.tera";

/// The path and text of every file under `templates/`, listed by `build.rs`.
const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/templates.rs"));

/// Holds what only the templates of earlier releases use, each under the name that it had then.
const COMPAT_FOLDER: &str = "compat/";

/// The name and text of each built-in template that users are given to edit.
pub(crate) fn offered() -> impl Iterator<Item = (&'static str, &'static str)> {
    BUILT_IN
        .iter()
        .copied()
        .filter(|(path, _)| !is_retired(path))
}

pub(crate) fn is_retired(path: &str) -> bool {
    path.starts_with(COMPAT_FOLDER)
}

/// The text of the built-in template `name`, current or retired.
pub(crate) fn built_in(name: &str) -> Option<String> {
    let (_, source) = BUILT_IN.iter().find(|(path, _)| name_of(path) == name)?;
    Some(files::normalize_text(source))
}

/// The name of the template at `path`. A current template keeps its name from a retired one.
fn name_of(path: &str) -> &str {
    let retired = path.strip_prefix(COMPAT_FOLDER);
    retired
        .filter(|&old| offered().all(|(name, _)| name != old))
        .unwrap_or(path)
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Template {
    /// What to call it in a message.
    pub file: String,
    pub source: String,
}

impl Template {
    /// Whether it was read from the user's folder, edited or not.
    pub(super) fn is_from_folder(&self) -> bool {
        !self.file.starts_with(BUILT_IN_PREFIX)
    }

    /// The names that follow `keyword`, such as `block`.
    pub(super) fn declared(&self, keyword: &str) -> Vec<&str> {
        if !self.source.contains(keyword) {
            return Vec::new();
        }
        let tags = syntax::statements(&self.source, &[keyword]).into_iter();
        tags.filter_map(|(_, tag)| Some(syntax::dotted_name(&tag[syntax::words(tag).nth(1)?.0..])))
            .collect()
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Templates {
    /// Every template in force, by the name that Tera knows it by.
    by_name: BTreeMap<String, Template>,
    pub folder: Folder,
}

impl Templates {
    pub fn load(folder: Option<&Path>) -> Result<Self> {
        let folder = folder.map(Folder::read).transpose()?;
        Ok(Self::with(folder.unwrap_or_default()))
    }

    fn with(folder: Folder) -> Self {
        let built_in = BUILT_IN.iter().map(|(path, source)| {
            let file = format!("{BUILT_IN_PREFIX}{}", name_of(path));
            let source = files::normalize_text(source);
            (file.clone(), Template { file, source })
        });
        let mut by_name: BTreeMap<_, _> = built_in.collect();
        for (path, template) in &folder.templates {
            let name = name_of(path);
            let was_released = || releases::with_text(name, &template.source).is_some();
            // A checkout's edits get built in, yet only an edit puts a retired template back to work.
            let is_revived = name != path && !was_released() && releases::of(name).next().is_some();
            match by_name.get_mut(&format!("{BUILT_IN_PREFIX}{name}")) {
                // A mere copy overrides nothing, but messages lead to it: it is there to be edited.
                Some(built_in) if built_in.source == template.source && !is_revived => {
                    built_in.clone_from(template)
                }
                Some(_) if !folder.is_checkout && was_released() => {}
                _ => drop(by_name.insert(name.to_owned(), template.clone())),
            }
        }
        Self { by_name, folder }
    }

    /// These templates, with the built-in `stand_in` in the place of the built-in `name`.
    pub(super) fn with_built_in(&self, name: &str, stand_in: &str) -> Self {
        let mut templates = self.clone();
        if let Some(template) = self.resolve(stand_in) {
            templates
                .by_name
                .insert(format!("{BUILT_IN_PREFIX}{name}"), template.clone());
        }
        templates
    }

    pub(super) fn all(&self) -> impl Iterator<Item = (&str, &Template)> {
        self.by_name
            .iter()
            .map(|(name, template)| (name.as_str(), template))
    }

    /// The user's own and edited templates.
    pub fn of_user(&self) -> impl Iterator<Item = (&str, &Template)> {
        self.all()
            .filter(|(name, _)| !name.starts_with(BUILT_IN_PREFIX))
    }

    /// Whether the user has an own or edited template at `path`, or in the folder of that name.
    pub fn is_users(&self, path: &str) -> bool {
        self.of_user()
            .any(|(name, _)| Path::new(name).starts_with(path))
    }

    /// Whether the user has written any LaTeX, as opposed to words.
    pub fn has_users_latex(&self) -> bool {
        self.of_user().any(|(name, _)| name.ends_with(".tera"))
    }

    /// Whether the text of an own or edited template holds `text`.
    pub fn user_mentions(&self, text: &str) -> bool {
        self.of_user()
            .any(|(_, template)| template.source.contains(text))
    }

    /// The names by which templates refer to one another.
    pub(super) fn names(&self) -> BTreeSet<&str> {
        self.all()
            .map(|(name, _)| name.trim_start_matches(BUILT_IN_PREFIX))
            .collect()
    }

    /// The template that `name` refers to: the user's, or else the built-in one.
    pub fn resolve(&self, name: &str) -> Option<&Template> {
        self.entry(name).map(|(_, template)| template)
    }

    /// The same, with the name that Tera knows it by.
    pub(super) fn entry(&self, name: &str) -> Option<(&str, &Template)> {
        let built_in = || {
            self.by_name
                .get_key_value(&format!("{BUILT_IN_PREFIX}{name}"))
        };
        let (name, template) = self.by_name.get_key_value(name).or_else(built_in)?;
        Some((name, template))
    }

    /// The templates that define `component`.
    pub(super) fn defining(&self, component: &str) -> impl Iterator<Item = &str> {
        let defines = move |template: &Template| {
            template.source.contains(component)
                && template.declared("component").contains(&component)
        };
        self.all()
            .filter(move |(_, template)| defines(template))
            .map(|(name, _)| name)
    }

    /// Each NAME for which there is a `folder/NAME.tex.tera`.
    pub fn in_folder(&self, folder: &str) -> Vec<String> {
        let stems = self.names().into_iter().filter_map(|name| {
            name.strip_prefix(folder)?
                .strip_prefix('/')?
                .strip_suffix(SUFFIX)
        });
        stems
            .filter(|stem| !stem.contains('/'))
            .map(Into::into)
            .collect()
    }

    /// The names that follow `keyword`, such as `block`, in any template.
    pub(super) fn declared(&self, keyword: &str) -> Vec<&str> {
        let names = self
            .by_name
            .values()
            .flat_map(|template| template.declared(keyword));
        BTreeSet::from_iter(names).into_iter().collect()
    }

    pub fn available(&self) -> Available {
        Available {
            documents: self.in_folder("documents"),
            alphabets: self.own_alphabets(),
            languages: self.languages(),
            themes: self.in_folder("themes"),
            sections: self.in_folder("sections"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Templates {
        pub fn of(sources: &[(&str, &str)]) -> Self {
            let entry = |&(name, source): &(&str, &str)| {
                let (file, source) = (name.to_owned(), source.to_owned());
                (file.clone(), Template { file, source })
            };
            Self::with(Folder {
                templates: sources.iter().map(entry).collect(),
                ..Folder::default()
            })
        }
    }

    #[test]
    fn every_file_under_templates_is_built_in() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("templates");
        let with_folder = Templates::load(Some(&folder)).unwrap();
        assert!(with_folder.folder.is_checkout);
        assert_eq!(with_folder.names(), Templates::load(None).unwrap().names());
        assert_eq!(with_folder.of_user().map(|(name, _)| name).next(), None);
    }
}
