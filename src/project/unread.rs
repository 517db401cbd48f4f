//! A file or a setting that nothing reads gets a warning, with the nearest name that would be read.

use std::collections::BTreeSet;
use std::path::Path;

use crate::base::error::Error;
use crate::base::names;
use crate::settings::{Document, FILE_NAME, Key, Settings};
use crate::tables::TableName;
use crate::templates::{
    FOLDER_NAME, SUFFIX, Store, Template, built_in, file_name, is_namesake, translation,
    without_endings,
};

/// Any name will do in these folders, with this ending.
const OPEN_FOLDERS: [(&str, &str); 5] = [
    ("documents/", SUFFIX),
    ("figures/", SUFFIX),
    ("languages/", ".toml"),
    ("sections/", SUFFIX),
    ("themes/", SUFFIX),
];
/// What a template may end in by mistake. Any other ending makes it a backup, or another tool's file.
const LIKELY_ENDINGS: [&str; 7] = ["tera", "tex", "sty", "bib", "toml", "txt", "rtf"];

fn unread(file: &str) -> Error {
    Error::new(format!("{file} has no effect"))
}

fn renaming(meant: &str) -> String {
    format!("if it is meant as {meant}, rename it so")
}

/// What lies in the current folder under nearly the name of the settings or the templates.
pub(super) fn beside(lacks_settings: bool, seeks_templates: bool) -> Vec<Error> {
    let entries = std::fs::read_dir(".").into_iter().flatten().flatten();
    let mut found =
        BTreeSet::from_iter(entries.map(|entry| entry.file_name().display().to_string()));
    found
        .extend(Some(format!("{FOLDER_NAME}/{FILE_NAME}")).filter(|file| Path::new(file).exists()));
    let meant = |name: &str| {
        let file = file_name(name).trim_end_matches(".txt");
        // A longer name makes a second file of settings, for --config.
        if file.len() <= FILE_NAME.len() && names::slip_for(file, [FILE_NAME]).is_some() {
            return lacks_settings.then(|| FILE_NAME.to_owned());
        }
        let holds_template = || built_in::names().any(|it| Path::new(name).join(it).exists());
        if !found.contains(FOLDER_NAME) && names::slip_for(name, [FOLDER_NAME]).is_some() {
            return (seeks_templates && holds_template()).then(|| FOLDER_NAME.to_owned());
        }
        let mut templates = built_in::names().filter(|it| !is_namesake(it));
        let template = templates.find(|it| file_name(it) == name && name.ends_with(".tera"))?;
        seeks_templates.then(|| format!("{FOLDER_NAME}/{template}"))
    };
    found
        .iter()
        .filter_map(|name| Some(unread(name).hint(renaming(&meant(name)?))))
        .collect()
}

/// The files of the template folder that no command would read.
pub(crate) fn in_folder(store: &Store) -> Vec<Error> {
    let tables = TableName::NAMES.iter().chain(&TableName::OF_COMMANDS);
    let tables = Vec::from_iter(tables.map(|table| format!("tables/{table}{SUFFIX}")));
    let known = Vec::from_iter(built_in::names().chain(tables.iter().map(String::as_str)));
    let is_attempt = |name: &&String| {
        let endings = Vec::from_iter(file_name(name).split('.').skip(1));
        let endings = endings
            .iter()
            .map(|ending| names::slip_for(ending, LIKELY_ENDINGS));
        let has_namesake = || {
            known
                .iter()
                .any(|it| without_endings(it) == without_endings(name))
        };
        let is_meant = |endings: Vec<&str>| endings.contains(&"tera") || has_namesake();
        *name != FILE_NAME && Option::from_iter(endings).is_some_and(is_meant)
    };
    let is_language = |language| store.get(&format!("languages/{language}.toml")).is_some();
    let original = |name| match translation(name) {
        Some((language, original)) if is_language(language) => original,
        _ => name,
    };
    let templates = uncalled(store).filter(|it| !known.contains(&original(&it.name)));
    let files = templates
        .map(|it| &it.name)
        .chain(store.folder.others.iter().filter(is_attempt));
    let warning = |name| {
        let (bare, file) = (without_endings(name), store.folder.file(name));
        let is_in =
            |(folder, _): &&(&str, _)| original(name).strip_suffix(file_name(name)) == Some(folder);
        let own = OPEN_FOLDERS
            .iter()
            .find(is_in)
            .map(|(_, ending)| format!("{bare}{ending}"));
        let hint = match own.as_deref().or_else(|| nearest(name, &known)) {
            Some(meant) if meant == name => return None,
            Some(meant) => renaming(&store.folder.file(meant)),
            None => format!(
                "include it with <% include \"{name}\" %>, or give it a name from `tabiya templates --all`"
            ),
        };
        Some(unread(&file).hint(hint))
    };
    files.map(String::as_str).filter_map(warning).collect()
}

/// The user's templates that define no component, and that no string in a template names or begins.
fn uncalled(store: &Store) -> impl Iterator<Item = &Template> {
    let mut strings = Vec::from_iter(store.of_user().flat_map(Template::strings));
    // The settings choose within an open folder, so its name says nothing of one file.
    strings.retain(|it| it.contains(['/', '.']) && OPEN_FOLDERS.iter().all(|(open, _)| open != it));
    let is_named = move |name: &str| strings.iter().any(|string| name.starts_with(string));
    store
        .of_user()
        .filter(move |it| !it.defines_components() && !is_named(&it.name))
}

/// Endings only break a tie, since they make all names alike.
fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let known = Vec::from_iter(known.iter().copied().filter(|it| !is_namesake(it)));
    let bare = names::nearest(
        without_endings(name),
        known.iter().map(|it| without_endings(it)),
    )?;
    let mut namesakes = known
        .iter()
        .copied()
        .filter(|it| without_endings(it) == bare);
    names::nearest(name, namesakes.clone()).or(namesakes.next())
}

/// What a document has left unread, given the [paths](Template::paths) that its templates `read`.
pub(super) fn by_document(
    store: &Store,
    settings: &Settings,
    read: &BTreeSet<String>,
) -> Vec<Error> {
    let templates = uncalled(store).filter_map(|template| unchosen(template, store, settings));
    templates
        .chain(keys(settings, read))
        .chain(vars(store, settings))
        .collect()
}

fn unchosen(template: &Template, store: &Store, settings: &Settings) -> Option<Error> {
    let (config, name) = (&settings.config, without_endings(&template.name));
    let (key, chosen, choice) = match name.split('/').collect::<Vec<_>>()[..] {
        ["sections", choice] if settings.document().is_booklet() => {
            (Key::Sections, &config.sections[..], choice)
        }
        ["themes", choice] => (Key::Theme, std::slice::from_ref(&config.theme), choice),
        // A translation that is in force has the name of its original.
        ["languages", language, "sections", choice] if language == config.language => {
            let own = store.folder.file(&format!("sections/{choice}{SUFFIX}"));
            let hint = format!("{own} wins in every language; remove one of the two");
            return Some(unread(&template.file).hint(hint));
        }
        _ => return None,
    };
    let meant = names::slip_for(name, built_in::names().map(without_endings));
    let remedy = format!("name \"{choice}\" in the setting `{key}`");
    let hint = match meant {
        _ if chosen.iter().any(|it| it == choice) || !template.name.ends_with(SUFFIX) => {
            return None;
        }
        Some(meant) if meant != name => {
            let meant = store.folder.file(meant) + SUFFIX;
            format!("{remedy}, or {}", renaming(&meant))
        }
        // Whoever has made a choice may well keep other templates for another day.
        None if !settings.is_given(key) => remedy,
        _ => return None,
    };
    Some(unread(&template.file).hint(hint))
}

fn reads(read: &BTreeSet<String>, path: &str) -> bool {
    let root = path.split('.').next().unwrap_or(path);
    let is_within = |other: &String| root == path && other.split('.').next() == Some(path);
    read.contains(path) || read.contains(root) || read.iter().any(is_within)
}

/// Whether templates that `read` these paths learn of the setting `key`.
pub(super) fn reads_key(read: &BTreeSet<String>, key: Key) -> bool {
    let paths = key.paths();
    paths.is_empty() || paths.iter().any(|path| reads(read, path))
}

fn keys(settings: &Settings, read: &BTreeSet<String>) -> Option<Error> {
    let takers = |key| {
        Document::BUILT_IN
            .into_iter()
            .filter(move |it| it.keys.contains(&key))
    };
    let is_unread = |&&key: &&Key| {
        // One file may serve several documents, once the user chooses among them.
        let is_for_another = settings.is_assigned(Key::Document)
            || settings.is_given(Key::Document) && takers(key).count() > 0;
        let is_meant = settings.is_assigned(key) || settings.is_changed(key) && !is_for_another;
        is_meant && !reads_key(read, key) && !settings.document().keys.contains(&key)
    };
    let unread = Vec::from_iter(Key::ALL.iter().filter(is_unread).copied());
    let (first, document) = (*unread.first()?, settings.document().name);
    let names = Vec::from_iter(unread.iter().map(|key| format!("`{key}`"))).join(", ");
    let takers = BTreeSet::from_iter(unread.into_iter().flat_map(takers).map(|it| it.name));
    let hint = match Vec::from_iter(takers).join(" or ") {
        none if none.is_empty() => "begin its template with <% extends \"layout/document.tex.tera\" %>, and keep <@ super() @> in its blocks".into(),
        takers => format!("set `document` to {takers}"),
    };
    let message = format!("nothing in the document `{document}` reads {names}");
    Some(Error::new(message).at(settings.place(first)).hint(hint))
}

fn vars(store: &Store, settings: &Settings) -> Vec<Error> {
    let read = BTreeSet::from_iter(store.of_user().flat_map(Template::paths));
    let warning = |name: &String| {
        let wanted = read.iter().filter_map(|path| path.strip_prefix("vars."));
        let hint = match names::slip_for(name, Key::NAMES.iter().copied()) {
            Some(key) => format!("to set `{key}`, move this line above [vars]"),
            None => names::did_you_mean(name, wanted)
                .unwrap_or(format!("print it with <@ vars.{name} @>")),
        };
        let place = settings.places_of_vars.get(name).cloned();
        Error::new(format!("no template reads `vars.{name}`"))
            .at(place)
            .hint(hint)
    };
    let names = settings.config.vars.keys();
    names
        .filter(|name| !reads(&read, &format!("vars.{name}")))
        .map(warning)
        .collect()
}
