//! `tabiya templates`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::terminal;
use crate::base::error::Result;
use crate::base::names;
use crate::project::{Inputs, unread};
use crate::templates::{self, Copier, FOLDER_NAME, Folder, Store, built_in, is_part, translation};

const PARTS: &str = "\nThe parts behind those. A later release may change or remove any of them:\n";

/// List your templates, copy built-in ones to edit, or compare the two
#[derive(Args)]
#[command(after_help = "Examples:
  tabiya templates --all              list what there is to copy
  tabiya templates sections/cover     copy one into ./templates
  tabiya templates --diff             show how yours differ")]
pub(super) struct TemplatesArgs {
    /// Templates or folders to copy, such as sections/cover, cover or themes
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Copy nothing, but show how your templates differ from the built-in ones
    #[arg(long)]
    diff: bool,
    /// List the built-in templates too
    #[arg(long, conflicts_with_all = ["names", "diff"])]
    all: bool,
    /// Replace a template that you have edited, and keep it as NAME.bak
    #[arg(long, requires = "names", conflicts_with = "diff")]
    force: bool,
    /// Your template folder
    #[arg(long, value_name = "DIR", default_value = FOLDER_NAME, value_hint = ValueHint::DirPath)]
    templates: PathBuf,
}

pub(super) fn templates(args: &TemplatesArgs) -> Result<()> {
    if !args.diff && !args.names.is_empty() {
        return copy(args);
    }
    let named = Some(args.templates.as_path()).filter(|&path| path != Path::new(FOLDER_NAME));
    let store = Store::new(Folder::find(named)?);
    for warning in unread::in_folder(&store) {
        terminal::warnings().warn(warning);
    }
    if templates::is_checkout(&args.templates) {
        terminal::tell(
            "note: these are the sources of the built-in templates, so `git diff` knows best what you have edited",
        );
    }
    terminal::print(match args.diff {
        true => differences(&store.folder, args)?,
        false => listing(&store.folder, args.all),
    })
}

/// Those that users edit come first, each with what it is for, and then the parts.
fn listing(folder: &Folder, with_built_in: bool) -> String {
    let built_in = built_in::all().filter(|_| with_built_in);
    let row = |(name, text)| ((is_part(name), name), ("built in".to_owned(), text));
    let mut rows = BTreeMap::from_iter(built_in.map(row));
    for file in &folder.templates {
        let row = (file.standing.to_string(), &*file.source);
        rows.insert((is_part(&file.name), &file.name), row);
    }
    if rows.is_empty() {
        terminal::tell(
            "you have no templates yet: `tabiya templates --all` lists the built-in ones, and `tabiya templates NAME` copies one",
        );
    }
    let width = rows.keys().map(|(_, name)| name.chars().count()).max();
    let (width, mut text, mut heading) = (width.unwrap_or(0), String::new(), Some(PARTS));
    for ((is_part, name), (standing, source)) in rows {
        text.extend(heading.take_if(|_| is_part && with_built_in));
        // A translation is for the same as its original.
        let original = built_in::text(translation(name).map_or(name, |(_, it)| it));
        text += &match templates::description(original.as_deref().unwrap_or(source)) {
            purpose if purpose.is_empty() || is_part || !with_built_in => {
                format!("{name:width$}  {standing}\n")
            }
            purpose => format!("{name:width$}  {standing:13}  {purpose}\n"),
        };
    }
    text
}

fn differences(folder: &Folder, args: &TemplatesArgs) -> Result<String> {
    let files = folder.templates.iter();
    let chosen = choose(args, files.clone().map(|file| &*file.name))?;
    let files = files.filter(|file| chosen.is_empty() || chosen.contains(&*file.name));
    let text = String::from_iter(files.map(|file| templates::differences(folder, file)));
    if text.is_empty() {
        terminal::tell("note: there is no edit of a built-in template to show");
    }
    Ok(text)
}

fn copy(args: &TemplatesArgs) -> Result<()> {
    let mut copier = Copier::new(args.force, terminal::warnings());
    let mut paths = String::new();
    let inputs = Inputs {
        templates: Some(args.templates.clone()).filter(|folder| folder.is_dir()),
        ..Inputs::default()
    };
    let language = inputs.language();
    let own = Folder::find(inputs.templates.as_deref()).unwrap_or_default();
    for name in choose(args, [])? {
        // An edited section applies in every language, so that is the file which the user means.
        let name = match own.templates.iter().find(|file| file.name == name) {
            Some(file) if !file.standing.is_unedited() => name,
            _ => built_in::in_language(name, &language),
        };
        paths += &format!("{}\n", copier.template(&args.templates, name)?.display());
    }
    copier.finish()?;
    terminal::print(paths)
}

/// Those of the built-in templates and the user's `own` that the arguments name.
fn choose<'a>(
    args: &TemplatesArgs,
    own: impl IntoIterator<Item = &'a str>,
) -> Result<BTreeSet<&'a str>> {
    let known = built_in::names().chain(own).collect();
    let mut chosen = BTreeSet::new();
    for typed in args.names.iter().flat_map(|list| names::split_list(list)) {
        let path = Path::new(
            typed
                .trim_start_matches("./")
                .trim_start_matches(built_in::PREFIX),
        );
        let within = path.strip_prefix(&args.templates).unwrap_or(path);
        let name = within.to_string_lossy().replace('\\', "/");
        chosen.extend(templates::meant(name.trim_end_matches('/'), &known)?);
    }
    Ok(chosen)
}
