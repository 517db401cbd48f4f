//! What becomes of a document when copies of the user's stand in for its built-in templates.

use std::collections::HashSet;

use crate::base::error::{Error, Result};
use crate::project::{Project, unread};
use crate::settings::{Key, NEEDS, Need};
use crate::templates::{CATCHING_UP, Store, Template, built_in, without_endings};

/// Their fields are named like those of games, but reading `words.round` does not print a game's round.
const NAMESAKES: [&str; 5] = ["book", "config", "tabiya", "vars", "words"];

fn in_use(project: &Project) -> Vec<&Template> {
    project.templates_of(project.settings.document(), &project.config().sections)
}

/// The user's templates that the document uses in place of built-in ones.
pub(super) fn copies(project: &Project) -> Vec<&Template> {
    let is_copy = |template: &&Template| project.store.replaced_by(template).is_some();
    if !project.store.of_user().any(|it| is_copy(&it)) {
        return Vec::new();
    }
    in_use(project).into_iter().filter(is_copy).collect()
}

/// Fails if the user's copies ignore a setting that their originals honour. `read` lists what the document read.
pub(super) fn check_settings(project: &Project, read: &HashSet<String>) -> Result<()> {
    let (store, settings, copies) = (&project.store, &project.settings, copies(project));
    if copies.is_empty() {
        return Ok(());
    }
    let used = in_use(project);
    let unmet = NEEDS
        .iter()
        .filter(|need| (need.arises)(project.config()) && !is_met(need, &used));
    let unmet = Vec::from_iter(unmet);
    let changed = Key::ALL.iter().filter(|&&key| settings.is_changed(key));
    let unread = Vec::from_iter(changed.filter(|&&key| !unread::reads_key(read, key)));
    for copy in copies {
        let original = &*store.replaced_by(copy).expect("it is a copy").name;
        let paths = store
            .used_by([original])
            .into_iter()
            .flat_map(Template::paths);
        let paths = HashSet::<_>::from_iter(paths);
        let lost = unread
            .iter()
            .map(|&&key| key)
            .filter(|&key| unread::reads_key(&paths, key));
        let mut lost = Vec::from_iter(lost.map(|key| (key, key.paths().swap_remove(0))));
        let needs = unmet
            .iter()
            .filter(|need| is_to_blame(store, copy, original, need));
        lost.extend(needs.map(|need| (need.key, need.variables[0].to_owned())));
        if let Some(&(first, _)) = lost.first() {
            return Err(cannot_honour(copy, &lost).at(settings.place(first)));
        }
    }
    Ok(())
}

fn is_met(need: &Need, used: &[&Template]) -> bool {
    fn field(path: &str) -> Option<&str> {
        let (root, field) = path.split_once('.')?;
        (!NAMESAKES.contains(&root)).then_some(field)
    }
    let is_alike = |wanted, path: &str| field(wanted).is_some_and(|it| field(path) == Some(it));
    let is_needed = |path: String| {
        let mut variables = need.variables.iter();
        variables.any(|&wanted| wanted == path || is_alike(wanted, &path))
    };
    used.iter().any(|template| match template.is_users() {
        true => template.paths().any(is_needed),
        false => is_part(template, need),
    })
}

/// Whether `copy` replaces the template that meets `need`, or drops the call that its `original` has to it.
fn is_to_blame(store: &Store, copy: &Template, original: &str, need: &Need) -> bool {
    let uses_part = |name| store.used_by([name]).iter().any(|it| is_part(it, need));
    is_part(copy, need) || uses_part(original) && !uses_part(&copy.name)
}

fn is_part(template: &Template, need: &Need) -> bool {
    let name = without_endings(&template.name).trim_start_matches(built_in::PREFIX);
    need.parts.contains(&name)
}

/// `lost` pairs each ignored setting with the variable that the copy would have to read.
fn cannot_honour(copy: &Template, lost: &[(Key, String)]) -> Error {
    let list = |items: Vec<String>| format!("`{}`", items.join("`, `"));
    let keys = list(lost.iter().map(|(key, _)| key.to_string()).collect());
    let variables = list(lost.iter().map(|(_, path)| path.clone()).collect());
    Error::new(format!("{} cannot honour {keys}", copy.file))
        .note(format!(
            "it stands in for a built-in template, but does not read {variables}"
        ))
        .hint(format!("{CATCHING_UP}; or else do without {keys}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::templates::SUFFIX;

    #[test]
    fn the_part_of_each_need_would_meet_it_as_a_copy() {
        let project = Project::built_in(&[]);
        for need in NEEDS {
            for part in need.parts {
                let name = format!("{part}{SUFFIX}");
                let copy = project.store.get(&name).unwrap().clone();
                assert!(is_met(need, &[&Template { name, ..copy }]), "{part}");
            }
        }
    }
}
