//! The templates in force: the built-in ones, overridden file by file from a folder.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::built_in::{self, PREFIX};
use super::folder::Folder;
use super::standing::Standing;
use super::tags::{Tag, tags};
use super::words::{paths, strings, words};
use crate::base::error::Place;
use crate::base::files;

pub(crate) const SUFFIX: &str = ".tex.tera";

/// The language of a translated template, and the name of its original.
pub(crate) fn translation(name: &str) -> Option<(&str, &str)> {
    name.strip_prefix("languages/")?.split_once('/')
}

/// The claims and the translations of a section share its name, but are not what that name means.
pub(crate) fn is_namesake(name: &str) -> bool {
    translation(name).is_some() || name.starts_with("claims/")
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
    /// Whether the user wrote or edited it.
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

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Store {
    by_name: BTreeMap<String, Template>,
    /// The names that have a translation in the language of the documents.
    translated: BTreeSet<String>,
    pub folder: Folder,
}

impl Store {
    pub fn new(folder: Folder) -> Self {
        let mut by_name = BTreeMap::new();
        let mut add = |name: String, file, source| {
            by_name.insert(name.clone(), Template { name, file, source });
        };
        for (name, source) in built_in::all() {
            let name = format!("{PREFIX}{name}");
            add(name.clone(), name, files::normalize_text(source));
        }
        for users in &folder.templates {
            let name = match users.standing {
                Standing::OldCopy(_) => continue,
                // It overrides nothing, but messages lead to it: it is there to be edited.
                Standing::Copy => format!("{PREFIX}{}", users.name),
                _ => users.name.clone(),
            };
            add(name, folder.file(&users.name), users.source.clone());
        }
        Self {
            by_name,
            translated: BTreeSet::new(),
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

    pub(super) fn all(&self) -> impl Iterator<Item = &Template> {
        self.by_name.values()
    }

    pub fn of_user(&self) -> impl Iterator<Item = &Template> {
        self.all().filter(|template| template.is_users())
    }

    /// Whether the name of an own or edited template begins so.
    pub fn has_users(&self, prefix: &str) -> bool {
        self.of_user()
            .any(|template| template.name.starts_with(prefix))
    }

    /// The names by which templates refer to one another.
    pub(super) fn names(&self) -> BTreeSet<&str> {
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

    /// A template, what it reaches, all the user's components, and the built-in ones that any of these call.
    pub(super) fn needed_by<'a>(&'a self, name: &'a str) -> Vec<&'a Template> {
        let defining = self.by_name.values().filter(|it| it.defines_components());
        let (users, mut idle): (Vec<_>, Vec<_>) = defining.partition(|it| it.is_users());
        let mut roots = Vec::from_iter(users.iter().map(|it| &*it.name).chain([name]));
        loop {
            let reached = self.reach(roots.clone());
            let tags = reached.iter().flat_map(|it| tags(&it.source));
            let said = BTreeSet::from_iter(tags.flat_map(|tag| words(tag.text)).map(|it| it.1));
            let is_called = |template: &mut &Template| {
                let mut names = template.statements("component").filter_map(Tag::name);
                names.any(|name| said.contains(name))
            };
            let called = Vec::from_iter(idle.extract_if(.., is_called));
            if called.is_empty() {
                return reached;
            }
            roots.extend(called.iter().map(|it| &*it.name));
        }
    }

    /// These templates, and what they extend and include. One that is missing is left to Tera.
    pub fn reach<'a>(&'a self, names: impl IntoIterator<Item = &'a str>) -> Vec<&'a Template> {
        let (mut reached, mut waiting) = (BTreeMap::new(), Vec::from_iter(names));
        while let Some(name) = waiting.pop() {
            if let Some(template) = self.get(name)
                && reached.insert(&template.name, template).is_none()
            {
                let links = template
                    .statements("extends")
                    .chain(template.statements("include"));
                waiting.extend(links.flat_map(|tag| strings(tag.text)));
            }
        }
        reached.into_values().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_under_templates_is_built_in() {
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("templates");
        let folder = Folder::find(Some(&path)).unwrap();
        assert_eq!(folder.templates.len(), built_in::names().count());
        assert_eq!(Store::new(folder).of_user().next(), None);
    }

    #[test]
    fn a_template_reaches_what_it_extends_and_includes() {
        let store = Store::new(Folder::default());
        let reached = store
            .reach(["figures/castling-patterns.tex.tera"])
            .into_iter();
        let names = Vec::from_iter(reached.map(|template| template.name.replace(SUFFIX, "")));
        assert_eq!(
            names.join(" ").replace("builtin/figures/", ""),
            "castling-patterns parts/figure parts/pen parts/plot builtin/parts/table/shorthands"
        );
    }
}
