//! The templates in force: the built-in ones, overridden file by file from a folder.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Range;
use std::sync::OnceLock;

use super::built_in::{self, PREFIX, translation};
use super::folder::{Folder, without_endings};
use super::standing::{Standing, release_of};
use super::tags::{Tag, tags};
use super::words::{paths, strings};
use crate::base::error::Place;
use crate::base::{files, names};

pub(crate) const SUFFIX: &str = ".tex.tera";

/// Whether it is machinery, which users do not edit and which may change in any release.
pub(crate) fn is_part(name: &str) -> bool {
    name.starts_with("parts/")
}

/// A section's claims and translations have its file name, but by `cover` a user means the section.
pub(super) fn is_namesake(name: &str) -> bool {
    translation(name).is_some() || name.starts_with("claims/")
}

/// The `known` name that is most like `name`. Endings only break a tie, since they make all names alike.
pub(crate) fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let known = known.iter().copied().filter(|it| !is_namesake(it));
    let bare = names::nearest(without_endings(name), known.clone().map(without_endings))?;
    let mut alike = known.filter(|it| without_endings(it) == bare);
    names::nearest(name, alike.clone()).or(alike.next())
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Template {
    /// What Tera knows it by.
    pub name: String,
    /// What a message calls it.
    pub file: String,
    pub source: String,
}

impl Template {
    /// Whether its text is not one that tabiya ships, be it in the folder or compiled into the program.
    pub fn is_users(&self) -> bool {
        !self.name.starts_with(PREFIX)
    }

    pub(super) fn place(&self, span: Range<usize>) -> Place {
        Place::span(&self.file, &self.source, span)
    }

    pub(super) fn statements<'a>(&'a self, keyword: &'a str) -> impl Iterator<Item = Tag<'a>> {
        let source = Some(&*self.source).filter(|source| source.contains(keyword));
        tags(source.unwrap_or_default()).filter(move |tag| tag.keyword() == keyword)
    }

    /// Whether it may ask some value for this field.
    pub fn names_field(&self, field: &str) -> bool {
        let mut paths = tags(&self.source).flat_map(|tag| paths(tag.text));
        paths.any(|path| path.names[1..].iter().any(|&(_, name)| name == field))
            || self.strings().any(|string| string == field)
    }

    pub fn defines_component(&self, name: &str) -> bool {
        let mut components = self.statements("component");
        components.any(|tag| tag.name() == Some(name))
    }

    pub fn defines_components(&self) -> bool {
        self.statements("component").next().is_some()
    }

    /// The strings in its tags, among which are the names of the templates that it uses.
    pub fn strings(&self) -> impl Iterator<Item = &str> {
        tags(&self.source).flat_map(|tag| strings(tag.text))
    }

    /// The variables that it may read, each with its first field if it has one: `config.title`, `draw`.
    pub fn paths(&self) -> impl Iterator<Item = String> {
        // A component that takes `@config` has not yet read any of it.
        let tags = tags(&self.source).filter(|tag| tag.keyword() != "component");
        tags.flat_map(|tag| paths(tag.text))
            .map(|path| match path.names[..] {
                [(_, root), (_, field), ..] => format!("{root}.{field}"),
                _ => path.root().to_owned(),
            })
    }
}

pub(crate) struct Store {
    by_name: BTreeMap<String, Template>,
    /// The names that have a translation in the language of the documents.
    translated: HashSet<String>,
    /// For each component, the template whose definition is in force.
    homes: OnceLock<HashMap<String, String>>,
    pub folder: Folder,
}

impl Store {
    pub fn new(folder: Folder) -> Self {
        Self::of(built_in::all(), folder)
    }

    /// An edit in a checkout is `embedded` by the next compile, and must not change its meaning then.
    /// So a template's text decides whether it is the user's, and not where that text was found.
    pub fn of<'a>(embedded: impl Iterator<Item = (&'a str, &'a str)>, folder: Folder) -> Self {
        let (mut by_name, mut in_force) = (BTreeMap::new(), HashMap::new());
        let mut add = |name: String, file, source| {
            by_name.insert(name.clone(), Template { name, file, source });
        };
        for (name, source) in embedded {
            let (file, source) = (format!("{PREFIX}{name}"), files::normalize_text(source));
            add(file.clone(), file.clone(), source.clone());
            in_force.insert(name, (file, source));
        }
        for it in &folder.templates {
            let is_untranslated =
                it.standing.is_unedited() && built_in::source_of(&it.name) != it.name;
            if !matches!(it.standing, Standing::OldCopy(_)) && !is_untranslated {
                in_force.insert(&it.name, (folder.file(&it.name), it.source.clone()));
            }
        }
        for (name, (file, source)) in in_force {
            let prefix = release_of(name, &source).map_or("", |_| PREFIX);
            add(format!("{prefix}{name}"), file, source);
        }
        Self {
            by_name,
            translated: HashSet::new(),
            homes: OnceLock::new(),
            folder,
        }
    }

    /// Lets each `languages/LANGUAGE/NAME` stand for NAME, unless the user has a NAME of their own.
    pub fn translate(&mut self, language: &str) {
        for key in Vec::from_iter(self.by_name.keys().cloned()) {
            let (prefix, path) = key.split_at(key.len() - key.trim_start_matches(PREFIX).len());
            let Some((_, original)) = translation(path).filter(|(of, _)| *of == language) else {
                continue;
            };
            self.translated.insert(original.to_owned());
            let name = format!("{prefix}{original}");
            let template = match prefix {
                PREFIX => self.by_name[&key].clone(),
                _ if self.by_name.contains_key(&name) => continue,
                _ => self.by_name.remove(&key).expect("it is a key"),
            };
            self.by_name
                .insert(name.clone(), Template { name, ..template });
        }
    }

    pub fn is_translated(&self, name: &str) -> bool {
        self.translated.contains(name)
    }

    /// The template that `name` refers to: the user's, or else the built-in one.
    pub fn get(&self, name: &str) -> Option<&Template> {
        let built_in = || self.by_name.get(&format!("{PREFIX}{name}"));
        self.by_name.get(name).or_else(built_in)
    }

    pub fn all(&self) -> impl Iterator<Item = &Template> {
        self.by_name.values()
    }

    pub fn of_user(&self) -> impl Iterator<Item = &Template> {
        self.all().filter(|template| template.is_users())
    }

    /// The names by which templates refer to one another.
    pub(super) fn names(&self) -> Vec<&str> {
        self.by_name
            .keys()
            .map(|name| name.trim_start_matches(PREFIX))
            .collect()
    }

    /// Each NAME for which there is a `folder/NAME` with this `ending`, in any language.
    pub fn in_folder(&self, folder: &str, ending: &str) -> Vec<String> {
        let stem = |name: &str| {
            let stem = (translation(name).map_or(name, |(_, original)| original))
                .strip_prefix(folder)?
                .strip_prefix('/')?
                .strip_suffix(ending)?;
            (!stem.contains('/')).then(|| stem.to_owned())
        };
        let stems = BTreeSet::from_iter(self.names().into_iter().filter_map(stem));
        stems.into_iter().collect()
    }

    /// The names that follow `keyword`, such as `block`, in any template.
    pub fn declared<'a>(&'a self, keyword: &'a str) -> BTreeSet<&'a str> {
        let tags = self
            .by_name
            .values()
            .flat_map(|template| template.statements(keyword));
        tags.filter_map(Tag::name).collect()
    }

    /// Where a component is defined. A definition of the user's replaces the built-in one.
    pub fn home_of(&self, component: &str) -> Option<&Template> {
        let homes = self.homes.get_or_init(|| {
            let mut homes = HashMap::new();
            for template in self.all().chain(self.of_user()) {
                let components = template.statements("component").filter_map(Tag::name);
                homes.extend(components.map(|it| (it.to_owned(), template.name.clone())));
            }
            homes
        });
        self.get(homes.get(component)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_under_templates_is_built_in_and_listed_as_released() {
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("templates");
        let folder = Folder::find(Some(&path)).unwrap();
        assert_eq!(folder.templates.len(), built_in::names().count());
        let store = Store::new(folder);
        let unlisted = Vec::from_iter(store.of_user().map(|it| &it.name));
        assert_eq!(unlisted, [""; 0], "run scripts/digest-templates.sh");
    }
}
