//! `tabiya templates`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use similar::TextDiff;

use super::{init, terminal};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::base::warnings::Warnings;
use crate::project::TEMPLATE_FOLDER;
use crate::render::{self, BUILT_IN_PREFIX, Folder, Standing, Template, Templates, bare_name};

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
    #[arg(long, value_name = "DIR", default_value = TEMPLATE_FOLDER, value_hint = ValueHint::DirPath)]
    templates: PathBuf,
}

pub(super) fn templates(args: &TemplatesArgs) -> Result<()> {
    if !args.diff && !args.names.is_empty() {
        return copy(args);
    }
    let is_absent = args.templates == Path::new(TEMPLATE_FOLDER) && !args.templates.is_dir();
    let templates = Templates::load((!is_absent).then_some(&args.templates))?;
    templates.warn_of_misfits("", &Warnings::to(terminal::tell));
    if templates.folder.is_checkout {
        terminal::tell(
            "note: these are the sources of the built-in templates, so `git diff` knows best what you have edited",
        );
    }
    let printed = match args.diff {
        true => differences(&templates, args)?,
        false => listing(&templates.folder, args.all),
    };
    terminal::print(printed)
}

fn listing(folder: &Folder, with_built_in: bool) -> String {
    let mut rows = BTreeMap::new();
    if with_built_in {
        rows.extend(render::offered().map(|(name, _)| (name, "built in".to_owned())));
    }
    let listed = folder
        .templates
        .iter()
        .filter(|(name, _)| !render::is_retired(name));
    for (name, template) in listed {
        rows.insert(name, standing(folder, name, template).to_string());
    }
    if rows.is_empty() {
        terminal::tell(
            "you have no templates yet: `tabiya templates --all` lists the built-in ones, and `tabiya templates NAME` copies one",
        );
    }
    let width = rows
        .keys()
        .map(|name| name.chars().count())
        .max()
        .unwrap_or(0);
    let line = |(name, standing)| format!("{name:width$}  {standing}\n");
    rows.into_iter().map(line).collect()
}

/// In a checkout every file is in force, whichever release it resembles.
fn standing(folder: &Folder, name: &str, template: &Template) -> Standing {
    match Standing::of(name, &template.source) {
        Standing::OldCopy(_) | Standing::EditedFrom(_) if folder.is_checkout => Standing::Edited,
        standing => standing,
    }
}

fn differences(templates: &Templates, args: &TemplatesArgs) -> Result<String> {
    let in_folder = templates
        .folder
        .templates
        .iter()
        .map(|(name, _)| name.as_str());
    let known = in_folder.chain(render::offered().map(|(name, _)| name));
    let chosen = choose(args, &known.collect())?;
    let mut text = String::new();
    for (name, template) in templates.of_user() {
        let is_chosen = args.names.is_empty() || chosen.contains(name);
        let Some(current) = render::built_in(name).filter(|_| is_chosen) else {
            continue;
        };
        let built_in = format!("{BUILT_IN_PREFIX}{name}");
        let (current, users) = ([&built_in, &current], [&template.file, &template.source]);
        match standing(&templates.folder, name, template) {
            Standing::EditedFrom(old) => {
                let released = [&format!("{}/{name}", old.version), &old.source];
                text += &(diff(released, users) + &diff(released, current));
                if render::offered().all(|(offered, _)| offered != name) {
                    terminal::tell(format!(
                        "note: today's templates no longer use {name}; remove yours to get what replaced it"
                    ));
                }
            }
            _ => text += &diff(current, users),
        }
    }
    if text.is_empty() {
        terminal::tell("note: there is no edit of a built-in template to show");
    }
    Ok(text)
}

fn diff([old_name, old]: [&String; 2], [new_name, new]: [&String; 2]) -> String {
    let lines = TextDiff::from_lines(old, new);
    lines.unified_diff().header(old_name, new_name).to_string()
}

fn copy(args: &TemplatesArgs) -> Result<()> {
    let chosen = choose(args, &render::offered().map(|(name, _)| name).collect())?;
    let copies: Vec<_> = render::offered()
        .filter(|(name, _)| chosen.contains(name))
        .map(|(name, text)| (args.templates.join(name), name, text))
        .collect();
    init::hand_out(&copies, args.force)?;
    let paths = copies
        .iter()
        .map(|(path, ..)| format!("{}\n", path.display()));
    terminal::print(paths.collect::<String>())
}

fn choose<'a>(args: &TemplatesArgs, known: &BTreeSet<&'a str>) -> Result<BTreeSet<&'a str>> {
    let mut chosen = BTreeSet::new();
    for typed in args.names.iter().flat_map(|list| names::split_list(list)) {
        let path = Path::new(
            typed
                .trim_start_matches("./")
                .trim_start_matches(BUILT_IN_PREFIX),
        );
        let within = path.strip_prefix(&args.templates).unwrap_or(path);
        let name = within.to_string_lossy().replace('\\', "/");
        chosen.extend(meant(name.trim_end_matches('/'), known)?);
    }
    Ok(chosen)
}

/// The templates that `typed` names: by path, with or without endings; by folder; or by file name.
fn meant<'a>(typed: &str, known: &BTreeSet<&'a str>) -> Result<Vec<&'a str>> {
    let bare = |name: &'a str| bare_name(name).unwrap_or(name);
    let is_typed = |name: &str| {
        [Some(name), name.strip_suffix(".tera"), bare_name(name)]
            .into_iter()
            .flatten()
            .any(|form| names::same(form, typed))
    };
    let file = |name: &'a str| name.rsplit('/').next().unwrap_or(name);
    let matching = |test: &dyn Fn(&'a str) -> bool| -> Vec<&'a str> {
        known.iter().copied().filter(|&name| test(name)).collect()
    };
    let folder = format!("{}/", typed.to_lowercase());
    let by_path = matching(&is_typed);
    let in_folder = matching(&|name| name.starts_with(&folder));
    if let Some(found) = [by_path, in_folder]
        .into_iter()
        .find(|found| !found.is_empty())
    {
        return Ok(found);
    }
    match matching(&|name| is_typed(file(name)))[..] {
        [] => {
            let wanted = bare_name(typed).unwrap_or(typed);
            let forms = known
                .iter()
                .flat_map(|&name| [bare(name), file(bare(name))]);
            let hint = match names::nearest(wanted, forms) {
                Some(name) => format!("did you mean `{name}`?"),
                None => "`tabiya templates --all` lists them".into(),
            };
            Err(Error::usage(format!("unknown template `{typed}`")).hint(hint))
        }
        [only] => Ok(vec![only]),
        ref several => {
            let choices: Vec<&str> = several.iter().map(|&name| bare(name)).collect();
            Err(
                Error::usage(format!("several templates are called `{typed}`"))
                    .hint(format!("choose from: {}", choices.join(", "))),
            )
        }
    }
}
