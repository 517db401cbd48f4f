//! Telling the user, once, that the original of an edited template has changed.

use crate::base::error::Error;
use crate::base::files;
use crate::base::warnings::Warnings;
use crate::render::{self, Standing, Templates};

/// In the template folder: a line for each notice given, with the hash of the original at the time.
const TOLD_FILE: &str = ".tabiya-told";

pub(super) fn tell_of_changed_originals(templates: &Templates, warnings: &Warnings) {
    if templates.folder.is_checkout || !warnings.are_heard() {
        return;
    }
    let path = templates.folder.path.join(TOLD_FILE);
    let mut told = files::read_text(&path).unwrap_or_default();
    let mut outdated = Vec::new();
    for (name, template) in templates.of_user() {
        let Standing::EditedFrom(old) = Standing::of(name, &template.source) else {
            continue;
        };
        let line = format!(
            "{} {name}\n",
            files::digest(render::built_in(name).unwrap_or_default())
        );
        if !told.contains(&line) {
            told += &line;
            outdated.push(format!("{}, edited from {}", template.file, old.version));
        }
    }
    if outdated.is_empty() {
        return;
    }
    let notice = Error::new("your edited templates still apply, but these have newer originals");
    let notice = outdated.iter().fold(notice, Error::note);
    warnings.note(
        notice
            .hint("`tabiya templates --diff` shows your edits and what is new")
            .unlabelled(),
    );
    // If the folder cannot be written, the notice only comes again.
    let _ = files::write_atomically(&path, told);
}
