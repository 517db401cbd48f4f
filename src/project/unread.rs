//! A file or a setting that nothing reads gets a warning, with the nearest name that would be read.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::Project;
use crate::base::error::Error;
use crate::base::names;
use crate::base::paths::Shown;
use crate::settings::{Document, FILE_NAME, Key};
use crate::tables::TableName;
use crate::templates::{
    FOLDER_NAME, SUFFIX, Store, Template, built_in, file_name, is_retired, nearest, translation,
    without_endings,
};

/// Any name will do in these folders, since the settings or a command choose among their files.
const OPEN_FOLDERS: [&str; 5] = [
    "documents/",
    "figures/",
    "languages/",
    "sections/",
    "themes/",
];
/// A file with another ending is a backup, or belongs to another tool.
const LIKELY_ENDINGS: [&str; 7] = ["tera", "tex", "sty", "bib", "toml", "txt", "rtf"];
const RETIRED: &str =
    "it was a part of an earlier release; CHANGELOG.md says where your edits go now";

fn unread(file: &str, hint: String) -> Error {
    Error::new(format!("{file} has no effect")).hint(hint)
}

fn misnamed(file: &str, meant: &str) -> Error {
    unread(file, format!("if it is meant as {meant}, rename it so"))
}

/// There is no settings file, so warn of any file that has nearly its name.
pub(super) fn settings_files() -> impl Iterator<Item = Error> {
    let entries = std::fs::read_dir(".").into_iter().flatten().flatten();
    let misplaced = Some(Path::new(FOLDER_NAME).join(FILE_NAME)).filter(|file| file.exists());
    let files = entries
        .map(|entry| entry.file_name().into())
        .chain(misplaced);
    files.filter_map(|file| {
        let name = file.file_name()?.to_str()?.trim_end_matches(".txt");
        // A longer name is that of a second file of settings, for --config.
        names::slip_for(name, [FILE_NAME]).filter(|_| name.len() <= FILE_NAME.len())?;
        Some(misnamed(&file.shown(), FILE_NAME))
    })
}

/// The files of the template folder that no command would read.
pub(crate) fn in_folder(store: &Store) -> Vec<Error> {
    let tables = TableName::NAMES.iter().chain(&TableName::OF_COMMANDS);
    let tables = Vec::from_iter(tables.map(|table| format!("tables/{table}{SUFFIX}")));
    let known = Vec::from_iter(built_in::names().chain(tables.iter().map(String::as_str)));
    let is_attempt = |name: &&String| {
        let mut endings = file_name(name).split('.').skip(1);
        let is_ours = |known: &&str| without_endings(known) == without_endings(name);
        endings.all(|ending| names::slip_for(ending, LIKELY_ENDINGS).is_some())
            && (name.to_lowercase().contains(".ter") || known.iter().any(is_ours))
            && *name != FILE_NAME
    };
    let files = uncalled(store).map(|template| &template.name);
    let files = files.chain(store.folder.others.iter().filter(is_attempt));
    let warning = |name: &String| {
        let is_language = |name| store.get(&format!("languages/{name}.toml")).is_some();
        let translated = translation(name).filter(|&(language, _)| is_language(language));
        let original = translated.map_or(&**name, |(_, original)| original);
        let (bare, file) = (without_endings(name), store.folder.file(name));
        let meant = match original.trim_end_matches(file_name(name)) {
            _ if known.contains(&original) => return None,
            _ if is_retired(name) => return Some(unread(&file, RETIRED.into())),
            "languages/" => Some(format!("{bare}.toml")),
            folder if OPEN_FOLDERS.contains(&folder) => Some(format!("{bare}{SUFFIX}")),
            _ => nearest(name, &known).map(String::from),
        };
        match meant {
            Some(meant) => (meant != *name).then(|| misnamed(&file, &store.folder.file(&meant))),
            None => Some(unread(
                &file,
                format!(
                    "include it with <% include \"{name}\" %>, or give it a name from `tabiya templates --all`"
                ),
            )),
        }
    };
    files.filter_map(warning).collect()
}

/// The user's templates that define no component, and that no string in a template could refer to.
fn uncalled(store: &Store) -> impl Iterator<Item = &Template> {
    let mut strings = Vec::from_iter(store.of_user().flat_map(Template::strings));
    strings.retain(|it| it.contains(['/', '.']) && !OPEN_FOLDERS.contains(it));
    let is_named = move |name: &str| strings.iter().any(|string| name.starts_with(string));
    (store.of_user()).filter(move |it| !it.defines_components() && !is_named(&it.name))
}

/// What the document has left unread, given the [paths](Template::paths) that its templates `read`.
pub(super) fn by_document(project: &Project, read: &HashSet<String>) -> Vec<Error> {
    let unchosen = uncalled(&project.store).filter_map(|template| unchosen(project, template));
    Vec::from_iter(unchosen.chain(keys(project, read)).chain(vars(project)))
}

fn unchosen(project: &Project, template: &Template) -> Option<Error> {
    let (settings, config) = (&project.settings, project.config());
    let name = template.name.strip_suffix(SUFFIX)?;
    let (key, chosen, choice) = match name.split('/').collect::<Vec<_>>()[..] {
        ["sections", choice] if settings.document().is_booklet() => {
            (Key::Sections, &config.sections[..], choice)
        }
        ["themes", choice] => (Key::Theme, std::slice::from_ref(&config.theme), choice),
        // A translation in use goes by its original's name, so this one is not in use.
        ["languages", language, "sections", choice] if language == config.language => {
            let own = project
                .store
                .folder
                .file(&format!("sections/{choice}{SUFFIX}"));
            let hint = format!("{own} wins in every language; remove one of the two");
            return Some(unread(&template.file, hint));
        }
        _ => return None,
    };
    match names::slip_for(name, built_in::names().map(without_endings)) {
        _ if chosen.iter().any(|it| it == choice) => None,
        Some(meant) if meant != name => Some(misnamed(
            &template.file,
            &(project.store.folder.file(meant) + SUFFIX),
        )),
        // A user who has chosen one theme or document may keep others for later.
        None if !settings.is_given(key) => Some(unread(
            &template.file,
            format!("name \"{choice}\" in the setting `{key}`"),
        )),
        _ => None,
    }
}

fn reads(read: &HashSet<String>, path: &str) -> bool {
    let root = path.split('.').next().unwrap_or(path);
    let is_within = |other: &String| root == path && other.split('.').next() == Some(path);
    read.contains(path) || read.contains(root) || read.iter().any(is_within)
}

/// Whether templates that `read` these paths learn of the setting `key`.
pub(super) fn reads_key(read: &HashSet<String>, key: Key) -> bool {
    let paths = key.paths();
    paths.is_empty() || paths.iter().any(|path| reads(read, path))
}

fn keys(project: &Project, read: &HashSet<String>) -> Option<Error> {
    let (settings, document) = (&project.settings, project.settings.document());
    let is_set = |&key: &Key| settings.is_assigned(key) || settings.is_changed(key);
    let mut unread = Vec::from_iter(Key::ALL.iter().copied().filter(is_set));
    unread.retain(|&key| !reads_key(read, key));
    unread.first()?;
    // With other sections, the booklet might read a setting that it passes over now.
    let readers = Document::BUILT_IN.map(|other| {
        let templates = project.templates_of(other, &project.available.sections);
        (
            other.name,
            HashSet::<_>::from_iter(templates.into_iter().flat_map(Template::paths)),
        )
    });
    let readers_of = |key| {
        readers
            .iter()
            .filter(move |(_, read)| reads_key(read, key))
            .map(|it| it.0)
    };
    unread.retain(|&key| {
        // One file may serve several documents, once the user chooses among them.
        let is_for_another = settings.is_assigned(Key::Document)
            || settings.is_given(Key::Document) && readers_of(key).count() > 0;
        (settings.is_assigned(key) || !is_for_another)
            && readers_of(key).all(|it| it != document.name)
    });
    let place = settings.place(*unread.first()?);
    let names = Vec::from_iter(unread.iter().map(|key| format!("`{key}`"))).join(", ");
    let readers = Vec::from_iter(BTreeSet::from_iter(unread.into_iter().flat_map(readers_of)));
    let hint = match (1..Document::BUILT_IN.len()).contains(&readers.len()) {
        true => format!("set `document` to one that does: {}", readers.join(", ")),
        false => "begin its template with <% extends \"layout/document.tex.tera\" %>, and keep <@ super() @> in its blocks".into(),
    };
    let message = format!("nothing in the document `{}` reads {names}", document.name);
    Some(Error::new(message).at(place).hint(hint))
}

fn vars(project: &Project) -> Vec<Error> {
    let read = HashSet::<_>::from_iter(project.store.of_user().flat_map(Template::paths));
    let warning = |name: &String| {
        let wanted = read.iter().filter_map(|path| path.strip_prefix("vars."));
        let hint = match names::slip_for(name, Key::NAMES.iter().copied()) {
            Some(key) => format!("to set `{key}`, move this line above [vars]"),
            None => names::did_you_mean(name, wanted)
                .unwrap_or(format!("print it with <@ vars.{name} @>")),
        };
        let place = project.settings.places_of_vars.get(name).cloned();
        let message = format!("no template reads `vars.{name}`");
        Error::new(message).at(place).hint(hint)
    };
    let is_unread = |name: &&String| !reads(&read, &format!("vars.{name}"));
    Vec::from_iter(project.config().vars.keys().filter(is_unread).map(warning))
}
