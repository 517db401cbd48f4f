//! `tabiya templates`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::terminal;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::base::paths::Shown;
use crate::project::{Inputs, unread};
use crate::settings::{ENGLISH, Section};
use crate::templates::{
    self, Copier, FOLDER_NAME, Folder, Store, Template, built_in, is_part, translation,
};

const PARTS: &str = "\nThe parts behind those. A later release may change or remove any of them:\n";

/// List your templates, copy built-in ones to edit, or compare the two
#[derive(Args)]
#[command(after_help = "Examples:
  tabiya templates --all                  list what there is to copy
  tabiya templates sections/cover         copy one into ./templates
  tabiya templates --diff                 show how yours differ
  tabiya templates total --language it    copy a section to translate it")]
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
    /// Copy sections into this language's folder [default: the language of tabiya.toml]
    #[arg(long, value_name = "NAME", requires = "names", conflicts_with = "diff")]
    language: Option<String>,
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
    let own = Store::new(Folder::find(inputs.templates.as_deref()).unwrap_or_default());
    let chosen = choose(args, [])?;
    let copies = match &args.language {
        Some(typed) if !names::same(typed, ENGLISH) => {
            let known = own.in_folder("languages", ".toml");
            let found = known.iter().find(|it| names::same(it, typed));
            let language = found.map_or_else(|| new_language(typed), |it| Ok(it.as_str()))?;
            let copies = translations(chosen, language)?;
            if found.is_none() {
                let path = args.templates.join(format!("languages/{language}.toml"));
                copier.file(&path, &words_to_translate(), |_| false)?;
                paths += &format!("{}\n", path.shown());
            }
            copies
        }
        Some(_) => chosen.into_iter().map(String::from).collect(),
        None => {
            let language = inputs.language();
            // An edited section applies in every language, so that is the file which the user means.
            let place = |name| match own.get(name).is_some_and(Template::is_users) {
                true => name.to_owned(),
                false => place_of_copy(name, &language),
            };
            chosen.into_iter().map(place).collect()
        }
    };
    for name in copies {
        paths += &format!("{}\n", copier.template(&args.templates, &name)?.shown());
    }
    copier.finish()?;
    terminal::print(paths)
}

/// A section with prose goes into the folder of the project's `language`.
pub(super) fn place_of_copy(name: &str, language: &str) -> String {
    match language != ENGLISH && built_in::has_translations(name) {
        true => built_in::in_language(name, language),
        false => name.to_owned(),
    }
}

/// Where those of the `chosen` templates that have prose go in the folder of `language`.
fn translations(chosen: BTreeSet<&str>, language: &str) -> Result<Vec<String>> {
    let has_prose = |name: &&str| {
        let section = name
            .strip_prefix("sections/")
            .and_then(|it| it.split(['/', '.']).next());
        built_in::has_translations(name) || section.map(Section::named) == Some(Section::Sequence)
    };
    let with_prose = chosen.into_iter().filter(has_prose);
    let copies = Vec::from_iter(with_prose.map(|name| built_in::in_language(name, language)));
    if copies.is_empty() {
        return Err(
            Error::usage("none of these templates has prose to translate").hint(format!(
                "leave out --language; the words that they print are in languages/{language}.toml"
            )),
        );
    }
    Ok(copies)
}

fn new_language(typed: &str) -> Result<&str> {
    let is_plain = |c: char| c.is_alphanumeric() || "-_".contains(c);
    match !typed.is_empty() && typed.chars().all(is_plain) {
        true => Ok(typed),
        false => Err(Error::usage(format!("`{typed}` cannot name a language"))
            .hint("give a short name of letters, such as it or pt-BR")),
    }
}

/// The English words, under a comment that says what to do with them.
fn words_to_translate() -> String {
    let english = built_in::text("languages/en.toml").expect("it is built in");
    let (_, words) = english
        .split_once("\n\n")
        .expect("it begins with a comment");
    format!(
        "# Translate the words in quotes. They are text, not LaTeX.\n\
         # Keep the names in braces, such as {{day}}, which tabiya replaces.\n\n{words}"
    )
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
        let name = within.shown().replace('\\', "/");
        chosen.extend(templates::meant(name.trim_end_matches('/'), &known)?);
    }
    Ok(chosen)
}
