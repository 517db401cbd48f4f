//! Handing out built-in files to edit, and comparing the edits with them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::built_in;
use super::folder::{Folder, UsersFile, file_name, without_endings};
use super::standing::{Standing, is_checkout, original_file};
use super::store::{is_namesake, is_part};
use crate::base::error::{Error, Result};
use crate::base::paths::Shown;
use crate::base::warnings::Warnings;
use crate::base::{files, names};

/// Writes files for the user to edit, and loses no work of theirs.
pub(crate) struct Copier {
    /// Replaces an edited file, and keeps it aside.
    force: bool,
    warnings: Warnings,
    refused: Vec<String>,
    has_written: bool,
}

impl Copier {
    pub fn new(force: bool, warnings: Warnings) -> Self {
        Self {
            force,
            warnings,
            refused: Vec::new(),
            has_written: false,
        }
    }

    /// Returns whether it was written. A file whose text `is_unedited` is simply replaced.
    pub fn file(
        &mut self,
        path: &Path,
        text: &str,
        is_unedited: impl Fn(String) -> bool,
    ) -> Result<bool> {
        if path.symlink_metadata().is_ok() && !files::read_text(path).is_ok_and(is_unedited) {
            if !self.force {
                self.refused.push(path.shown());
                return Ok(false);
            }
            // A broken link holds nothing to keep.
            if path.exists() {
                let copy = files::keep_aside(path)?;
                let note = format!("your {} was kept as {}", path.shown(), copy.shown());
                self.warnings.note(note);
            }
        }
        self.has_written = true;
        files::write_atomically(path, text).map(|()| true)
    }

    /// Copies a built-in template, and keeps a second copy to tell later what was edited.
    pub fn template(&mut self, folder: &Path, name: &str) -> Result<PathBuf> {
        let text = built_in::text(built_in::source_of(name)).unwrap_or_default();
        let path = folder.join(name);
        let is_unedited = |old: String| Standing::of(folder, name, &old).is_unedited();
        if self.file(&path, &text, is_unedited)? && !is_checkout(folder) {
            files::write_atomically(&original_file(folder, name), text)?;
        }
        Ok(path)
    }

    /// Fails if any file was left as it was.
    pub fn finish(self) -> Result<()> {
        if self.refused.is_empty() {
            return Ok(());
        }
        let files = self.refused.join(", ");
        let error = Error::new(format!(
            "these files already exist, and were not overwritten: {files}"
        ))
        .hint("--force replaces them, and keeps yours as NAME.bak");
        Err(match self.has_written {
            true => error.note("the other files were written"),
            false => error,
        })
    }
}

/// What a template is for: the first sentence of its first comment, or a figure's summary.
pub(crate) fn description(source: &str) -> &str {
    let mut lines = source.lines().take(2);
    let openings = ["<! ", "% ", "# ", "<% block summary %>"];
    let comment = lines.find_map(|line| openings.iter().find_map(|it| line.strip_prefix(it)));
    let comment = comment.unwrap_or_default();
    let ends = [". ", " !>", "<%"].into_iter();
    let end = ends.filter_map(|end| comment.find(end)).min();
    comment[..end.unwrap_or(comment.len())].trim_end_matches('.')
}

/// The user's edits of `file`, and then what has changed in its original, as unified diffs.
pub(crate) fn differences(folder: &Folder, file: &UsersFile) -> String {
    let diff = |[old_name, old]: [&String; 2], [new_name, new]: [&String; 2]| {
        let mut options = diffy::DiffOptions::new();
        options.set_original_filename(old_name.clone());
        options.set_modified_filename(new_name.clone());
        options.create_patch(old, new).to_string()
    };
    let name = &file.name;
    let users = [&folder.file(name), &file.source];
    let source = built_in::source_of(name);
    let text = built_in::text(source).unwrap_or_default();
    let current = [&format!("{}{source}", built_in::PREFIX), &text];
    match &file.standing {
        Standing::Edited => diff(current, users),
        Standing::Outdated(text) => {
            let path = original_file(&folder.path, name).shown();
            let original = [&path, text];
            diff(original, users) + &diff(original, current)
        }
        Standing::Own | Standing::Copy | Standing::OldCopy(_) => String::new(),
    }
}

/// The templates that `typed` names: by path, with or without endings; by folder; or by file name.
pub(crate) fn meant<'a>(typed: &str, known: &BTreeSet<&'a str>) -> Result<Vec<&'a str>> {
    let is_typed = |name: &str| {
        let forms = [name, name.trim_end_matches(".tera"), without_endings(name)];
        forms.iter().any(|form| names::same(form, typed))
    };
    let matching = |test: &dyn Fn(&str) -> bool| -> Vec<&'a str> {
        known.iter().copied().filter(|name| test(name)).collect()
    };
    let folder = format!("{}/", typed.to_lowercase());
    let by_path = [
        matching(&is_typed),
        matching(&|name| name.starts_with(&folder)),
    ];
    if let Some(found) = by_path.into_iter().find(|found| !found.is_empty()) {
        return Ok(found);
    }
    let mut namesakes = matching(&|name| is_typed(file_name(name)));
    namesakes.retain(|name| !is_namesake(name) && !is_part(name));
    match namesakes[..] {
        [] => {
            let bare = known.iter().map(|name| without_endings(name));
            // A part is found only by its whole path.
            let short = |name| if is_part(name) { name } else { file_name(name) };
            let forms = bare.flat_map(|name| [name, short(name)]);
            let hint = names::did_you_mean(without_endings(typed), forms)
                .unwrap_or("`tabiya templates --all` lists them".into());
            Err(Error::usage(format!("unknown template `{typed}`")).hint(hint))
        }
        [only] => Ok(vec![only]),
        ref several => {
            let choices = Vec::from_iter(several.iter().map(|name| without_endings(name)));
            Err(
                Error::usage(format!("several templates are called `{typed}`"))
                    .hint(format!("choose from: {}", choices.join(", "))),
            )
        }
    }
}
