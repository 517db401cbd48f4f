//! The built-in templates, overridden file by file from a folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::syntax;
use crate::base::error::Result;
use crate::base::files;
use crate::settings::Available;
pub(crate) use crate::templates::built_in::{
    PREFIX as BUILT_IN_PREFIX, all as offered, text as built_in,
};
use crate::templates::{Folder, Standing, file_name, without_endings};

pub(crate) const SUFFIX: &str = ".tex.tera";

/// `name` without its endings, unless one of them makes it a backup or another tool's file.
pub(crate) fn bare_name(name: &str) -> Option<&str> {
    let is_likely = |ending: &str| {
        let ending = ending.trim().to_lowercase();
        ["tera", "tex", "sty", "bib", "toml", "txt", "rtf"].contains(&ending.as_str())
            || strsim::damerau_levenshtein(&ending, "tera") == 1
    };
    file_name(name)
        .split('.')
        .skip(1)
        .all(is_likely)
        .then(|| without_endings(name))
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
        Folder::find(folder).map(Self::with)
    }

    fn with(folder: Folder) -> Self {
        let built_in = offered().map(|(name, source)| {
            let file = format!("{BUILT_IN_PREFIX}{name}");
            let source = files::normalize_text(source);
            (file.clone(), Template { file, source })
        });
        let mut by_name: BTreeMap<_, _> = built_in.collect();
        for users in &folder.templates {
            let name = match users.standing {
                Standing::OldCopy(_) => continue,
                // It overrides nothing, but messages lead to it: it is there to be edited.
                Standing::Copy => format!("{BUILT_IN_PREFIX}{}", users.name),
                _ => users.name.clone(),
            };
            let (file, source) = (folder.file(&users.name), users.source.clone());
            by_name.insert(name, Template { file, source });
        }
        Self { by_name, folder }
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
            let folder = tempfile::tempdir().unwrap();
            for (name, source) in sources {
                files::write_atomically(&folder.path().join(name), source).unwrap();
            }
            Self::load(Some(folder.path())).unwrap()
        }
    }

    #[test]
    fn every_file_under_templates_is_built_in() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("templates");
        let with_folder = Templates::load(Some(&folder)).unwrap();
        assert!(crate::templates::is_checkout(&folder));
        assert_eq!(with_folder.names(), Templates::load(None).unwrap().names());
        assert_eq!(with_folder.of_user().map(|(name, _)| name).next(), None);
    }
}
