//! Misspelt names in a condition or an alternative, which Tera would take for false.

use std::collections::{BTreeSet, HashSet};

use tera::{Context, Value};

use super::store::Template;
use super::tags::{Tag, tags};
use super::words::{Path, paths, words};
use crate::base::error::{Error, Result};
use crate::base::names;

/// Its fields are the user's own, and any may be left out.
pub(super) const OWN_VALUES: &str = "vars";
/// Ends the search through `set a = a.b`.
const LONGEST_CHAIN: usize = 4;

/// What is known of the names in some templates before they are rendered.
pub(super) struct Scope<'a> {
    context: &'a Context,
    /// What Tera says that they look up.
    variables: &'a HashSet<&'a str>,
    /// The names that they give values to, each with the plain path that it stands for, if any.
    bindings: Vec<(&'a str, Option<Path<'a>>)>,
}

impl<'a> Scope<'a> {
    pub fn new(
        templates: &[&'a Template],
        variables: &'a HashSet<&str>,
        context: &'a Context,
    ) -> Self {
        let tags = templates.iter().flat_map(|template| tags(&template.source));
        Self {
            context,
            variables,
            bindings: tags.flat_map(bindings).collect(),
        }
    }

    /// `globals` are the names of all variables, whether or not they are in the context.
    pub fn check(&self, template: &'a Template, globals: &[&str]) -> Result<()> {
        let in_tag = |tag: Tag<'a>| paths(tag.text).into_iter().map(move |path| (tag, path));
        let all = Vec::from_iter(tags(&template.source).flat_map(in_tag));
        let optional = all.iter().filter(|(_, path)| path.is_optional);
        let optional = optional.flat_map(|(_, path)| &path.names);
        let optional = HashSet::<_>::from_iter(optional.map(|name| name.1));
        for (tag, path) in &all {
            let fault = self
                .unknown_variable(path, *tag, globals)
                .or_else(|| self.unknown_field(path));
            if let Some(((at, name), hint)) =
                fault.filter(|((_, name), _)| !optional.contains(name))
            {
                let place = template.place(tag.at + at..tag.at + at + name.len());
                return Err(Error {
                    hint,
                    ..Error::new(format!("`{name}` is not defined")).at(place)
                });
            }
        }
        Ok(())
    }

    /// A template that includes this one may set the variable, so only a near miss counts.
    fn unknown_variable(&self, path: &Path<'a>, tag: Tag, globals: &[&str]) -> Option<Fault<'a>> {
        let (root, bound) = (path.root(), self.bindings.iter().map(|(name, _)| *name));
        let is_unknown = self.variables.contains(root) && !self.context.contains_key(root);
        if !is_unknown || !words(tag.text).any(|(_, word)| ["if", "elif"].contains(&word)) {
            return None;
        }
        let meant = names::slip_for(root, globals.iter().copied().chain(bound))?;
        (meant != root).then(|| (path.names[0], names::did_you_mean(root, [meant])))
    }

    fn unknown_field(&self, path: &Path<'a>) -> Option<Fault<'a>> {
        let is_global = self.bindings.iter().all(|(name, _)| *name != path.root());
        (1..path.names.len()).find_map(|index| {
            let (name, values) = (path.names[index].1, self.values(&path.names[..index], 0)?);
            let keys = values
                .iter()
                .filter_map(Value::as_map)
                .flat_map(|map| map.keys());
            let keys = BTreeSet::from_iter(keys.filter_map(|key| key.as_str()));
            // The items of a list have the columns that the settings give them, so only a near miss counts.
            let is_fixed = is_global && index == 1 && self.context.get(path.root())?.is_map();
            let is_wrong = is_fixed || names::slip_for(name, keys.iter().copied()).is_some();
            (is_wrong && !keys.contains(name))
                .then(|| (path.names[index], names::did_you_mean(name, keys)))
        })
    }

    /// All that a path may stand for, with the items of a list in its place; none if that is unknown.
    fn values(&self, path: &[(usize, &str)], depth: usize) -> Option<Vec<Value>> {
        let root = Some(path[0].1).filter(|&root| root != OWN_VALUES && depth < LONGEST_CHAIN)?;
        let mut values = Vec::from_iter(self.context.get(root).into_iter().flat_map(items));
        for (_, source) in self.bindings.iter().filter(|(name, _)| *name == root) {
            values.extend(self.values(&source.as_ref()?.names, depth + 1)?);
        }
        Some(path[1..].iter().fold(values, |values, (_, field)| {
            let fields = values.iter().filter_map(|value| value.get_from_path(field));
            fields.flat_map(items).collect()
        }))
    }
}

/// A name with its offset in the tag, and a hint.
type Fault<'a> = ((usize, &'a str), Option<String>);

fn items(value: &Value) -> Vec<Value> {
    let alone = std::slice::from_ref(value);
    value.as_array().unwrap_or(alone).to_vec()
}

fn bindings(tag: Tag<'_>) -> Vec<(&str, Option<Path<'_>>)> {
    let (mut paths, is_plain) = (paths(tag.text), !tag.text.contains(['[', '{', '(']));
    let roots = Vec::from_iter(paths.iter().map(Path::root));
    let mut bound = match roots[..] {
        ["set" | "set_global", name, _] | ["for", name, "in", _] if is_plain => {
            return vec![(name, paths.pop())];
        }
        ["set" | "set_global", name, ..] => vec![name],
        // A parameter with `@` is the caller's variable of that name.
        ["component", _, ..] => {
            let own = paths[2..]
                .iter()
                .filter(|path| !tag.text[..path.names[0].0].ends_with('@'));
            own.map(Path::root).collect()
        }
        _ => Vec::new(),
    };
    for after_for in roots.split(|&word| word == "for").skip(1) {
        bound.extend(after_for.iter().take_while(|&&word| word != "in"));
    }
    bound.into_iter().map(|name| (name, None)).collect()
}
