//! Templates and components that look meant for tabiya, and have no effect.

mod parts;

use super::needs::Needs;
use super::syntax;
use super::templates::{Template, bare_name, built_in, offered};
use super::{Renderer, SUFFIX, Templates};
use crate::base::error::Error;
use crate::base::names;
use crate::base::warnings::Warnings;
use crate::tables::TableName;

/// A new file in one of these adds a section, a theme and so on.
const OPEN_FOLDERS: [&str; 5] = ["documents", "figures", "languages", "sections", "themes"];

/// The tables that have a command of their own.
const TABLES_OF_COMMANDS: [&str; 3] = ["draw", "games", "results"];

impl Renderer {
    /// The user's well-named templates that no rendering has reached so far.
    pub fn unrendered(&self) -> Vec<(&str, &Template)> {
        let templates = &self.templates;
        let mut idle: Vec<_> = templates.of_user().collect();
        idle.retain(|&(name, template)| {
            templates.misnamed(name, template).is_none()
                && !templates.is_called(name)
                && template.declared("component").is_empty()
        });
        for root in self.rendered() {
            idle.retain(|(name, _)| !Needs::of(&root, templates).templates.contains_key(name));
        }
        idle
    }
}

impl Templates {
    /// `raw` is the LaTeX in the settings, which may read files from the template folder.
    pub fn warn_of_misfits(&self, raw: &str, warnings: &Warnings) {
        for name in &self.folder.others {
            self.stray(name, raw)
                .into_iter()
                .for_each(|warning| warnings.warn(warning));
        }
        for (name, template) in self.of_user() {
            let misnamed = self.misnamed(name, template).into_iter();
            misnamed
                .chain(parts::idle(self, template))
                .for_each(|warning| warnings.warn(warning));
        }
    }

    /// Whether a template may use `vars.NAME`.
    pub fn reads_var(&self, name: &str) -> bool {
        let tags = self
            .all()
            .filter(|(_, template)| template.source.contains("vars"));
        let tags = tags.flat_map(|(_, template)| syntax::tags(&template.source));
        let mut paths = tags.flat_map(|(_, tag)| syntax::paths(tag));
        paths.any(|path| {
            path.root() == "vars" && path.names.get(1).is_none_or(|field| field.1 == name)
        })
    }

    /// A file that is not read, for the way that its name ends.
    fn stray(&self, name: &str, raw: &str) -> Option<Error> {
        let bare = bare_name(name)?;
        let folder = bare.rsplit_once('/').map_or("", |(folder, _)| folder);
        let ends = |text: &str, end: &str| text.contains(&format!("/{bare}{end}"));
        let is_input = |text: &str| ["}", ".tex}"].iter().any(|end| ends(text, end));
        if is_input(raw)
            || self
                .of_user()
                .any(|(_, template)| is_input(&template.source))
        {
            return None;
        }
        let says_tera = name[bare.len()..].to_lowercase().contains("tera");
        // The top folder may be shared with another program's templates.
        let is_meant = |meant: &&str| {
            says_tera || !folder.is_empty() || meant.strip_suffix(".tera") == Some(name)
        };
        let is_new = says_tera
            || OPEN_FOLDERS.contains(&folder)
                && [".tex", ".toml"].iter().any(|end| name.contains(end));
        let new = is_new.then(|| format!("{bare}{}", ending_in(folder)));
        let meant = namesake(name).filter(is_meant).map(Into::into).or(new)?;
        Some(self.ignored(name, &meant))
    }

    /// A template that nothing leads to, or that stands beside the one it was meant to replace.
    fn misnamed(&self, name: &str, template: &Template) -> Option<Error> {
        if built_in(name).is_some()
            || self.is_called(name)
            || !template.declared("component").is_empty()
        {
            return None;
        }
        let bare = bare_name(name).unwrap_or(name);
        let folder = bare.rsplit_once('/').map_or("", |(folder, _)| folder);
        let is_well_ended = name.ends_with(ending_in(folder));
        let tables = TableName::NAMES
            .iter()
            .chain(&TABLES_OF_COMMANDS)
            .map(|table| format!("tables/{table}{SUFFIX}"));
        let tables: Vec<String> = tables.collect();
        if tables.iter().any(|table| table == name) {
            return None;
        }
        if OPEN_FOLDERS.contains(&folder) && is_well_ended {
            let same = offered().find(|(offered, _)| names::same(offered, name));
            return same.map(|(meant, _)| self.ignored(name, meant));
        }
        let table = tables
            .iter()
            .find(|table| names::slip_for(bare, bare_name(table)).is_some());
        let table = table
            .filter(|_| folder == "tables")
            .and_then(|_| names::nearest(name, tables.iter().map(String::as_str)));
        Some(match table.or(namesake(name)) {
            Some(meant) => self.ignored(name, meant),
            None if OPEN_FOLDERS.contains(&folder) => self.ignored(name, &format!("{bare}{}", ending_in(folder))),
            None => Error::new(format!("{} has no effect", template.file)).hint(format!(
                "include it with <% include \"{name}\" %>, or give it a name from `tabiya templates --all`"
            )),
        })
    }

    /// Whether a template of the user's names `name`, or computes a name that may be it.
    fn is_called(&self, name: &str) -> bool {
        let mut tags = self
            .of_user()
            .flat_map(|(_, template)| syntax::tags(&template.source));
        tags.any(|(_, tag)| {
            let computed = tag
                .split_once("render(")
                .and_then(|(_, call)| call.split_once('='));
            let may_compute = computed.is_some_and(|(_, argument)| {
                let prefix = syntax::quoted(argument)
                    .filter(|_| argument.trim_start().starts_with(['"', '\'', '`']));
                // The settings choose among those, so that such a call says nothing of one file.
                let is_choice = |prefix: &str| OPEN_FOLDERS.contains(&prefix.trim_end_matches('/'));
                prefix.is_none_or(|prefix| name.starts_with(prefix) && !is_choice(prefix))
            });
            may_compute
                || tag
                    .match_indices(name)
                    .any(|(at, _)| tag[..at].ends_with(['"', '\'', '`']))
        })
    }

    fn ignored(&self, name: &str, meant: &str) -> Error {
        let [file, meant] = [name, meant].map(|name| self.folder.path.join(name));
        Error::new(format!("{} has no effect", file.display())).hint(format!(
            "if it is meant as {}, rename it so",
            meant.display()
        ))
    }
}

fn ending_in(folder: &str) -> &'static str {
    if folder == "languages" {
        ".toml"
    } else {
        SUFFIX
    }
}

/// The built-in template that `name` misses by its endings, its folder, or a slip of the hand.
pub(crate) fn namesake(name: &str) -> Option<&'static str> {
    let bare = bare_name(name)?;
    let file = |bare: &str| bare.rsplit('/').next().unwrap_or(bare).to_owned();
    let candidates = || offered().filter_map(|(name, _)| Some((name, bare_name(name)?)));
    let same_path = candidates().filter(|(_, other)| names::same(other, bare));
    let same_file = candidates().filter(|(_, other)| names::same(&file(other), &file(bare)));
    let slips = candidates()
        .filter(|(_, other)| names::slip_for(&file(bare), [file(other).as_str()]).is_some());
    let closest = |group: Vec<(&'static str, _)>| {
        let others = group.into_iter().map(|(other, _)| other);
        others.min_by_key(|other| strsim::levenshtein(other, name))
    };
    [same_path.collect(), same_file.collect(), slips.collect()]
        .into_iter()
        .find_map(closest)
}
