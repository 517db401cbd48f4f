//! The user's copies that stand in for built-in templates, on which other built-in ones rely.

use std::collections::BTreeMap;

use super::built_in::PREFIX;
use super::store::{Store, Template};
use super::tags::{Tag, tags};
use crate::base::error::Error;

pub(crate) const CATCHING_UP: &str = "`tabiya templates --diff` shows how a copy differs; \
    get the present template with `tabiya templates NAME --force`, and repeat your edits";

impl Store {
    /// The built-in template that this one of the user's stands in for.
    pub fn replaced_by(&self, template: &Template) -> Option<&Template> {
        self.get(&format!("{PREFIX}{}", template.name))
    }

    /// The built-in template, or its unedited copy, in which `error` has its place.
    pub fn built_in_at(&self, error: &Error) -> Option<&Template> {
        let file = &error.place.as_ref()?.file;
        self.all().find(|it| it.file == *file && !it.is_users())
    }

    /// These templates, and all that they name or take a component from, at any depth.
    pub fn used_by<'a>(&'a self, names: impl IntoIterator<Item = &'a str>) -> Vec<&'a Template> {
        let mut homes = BTreeMap::<&str, Vec<&str>>::new();
        for template in self.all() {
            for component in template.statements("component").filter_map(Tag::name) {
                let home = template.name.trim_start_matches(PREFIX);
                homes.entry(component).or_default().push(home);
            }
        }
        let (mut used, mut waiting) = (BTreeMap::new(), Vec::from_iter(names));
        while let Some(name) = waiting.pop() {
            if let Some(template) = self.get(name)
                && used.insert(&template.name, template).is_none()
            {
                let called = tags(&template.source).flat_map(Tag::calls);
                waiting.extend(called.filter_map(|name| homes.get(name)).flatten());
                waiting.extend(template.strings());
            }
        }
        used.into_values().collect()
    }

    /// The user's copies that use `template`, or that it uses.
    pub(super) fn copies_around(&self, template: &Template) -> Vec<&Template> {
        let uses = |user: &Template, used: &Template| {
            let all = self.used_by([&*user.name]);
            all.iter().any(|it| it.name == used.name)
        };
        let copies = self.of_user().filter(|it| self.replaced_by(it).is_some());
        copies
            .filter(|copy| uses(copy, template) || uses(template, copy))
            .collect()
    }
}

/// The built-in templates agree with one another, so an `error` in one leads to the `copies` among them.
pub(crate) fn suspecting(copies: &[&Template], error: Error) -> Error {
    if copies.is_empty() {
        return error;
    }
    let hint = match &error.hint {
        Some(other) => format!("{CATCHING_UP}\nhelp: if that is not the cause, {other}"),
        None => CATCHING_UP.into(),
    };
    let files = Vec::from_iter(copies.iter().map(|copy| &*copy.file)).join(", ");
    let note = format!("this built-in template relies on your {files}, which may be outdated");
    error.note(note).hint(hint)
}
