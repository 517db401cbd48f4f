//! The user's copies of built-in templates, and the errors that they may cause in other built-in ones.

use super::built_in::PREFIX;
use super::store::{Store, Template};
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

/// The built-in templates work together. So if one has an `error`, the likely cause is one of these `copies`.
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
