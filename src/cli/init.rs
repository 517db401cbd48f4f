//! `tabiya init`.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::templates::place_of_copy;
use super::terminal;
use crate::base::error::Result;
use crate::base::names;
use crate::base::paths::Shown;
use crate::project::Inputs;
use crate::settings::{self, ENGLISH};
use crate::templates::{Copier, FOLDER_NAME, Folder, Store, built_in, is_part};

/// Write a commented tabiya.toml and the templates that are for you to edit
///
/// `tabiya templates NAME` copies just one: the built-in ones stand in for the rest.
#[derive(Args)]
#[command(after_help = "Example:\n  tabiya init booklet && cd booklet && tabiya pdf --watch")]
pub(super) struct InitArgs {
    /// Where to write them; made if need be
    #[arg(default_value = ".", value_hint = ValueHint::DirPath)]
    dir: PathBuf,
    /// The language of the sections, such as de [default: that of tabiya.toml, or en]
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
    /// Replace files that you have changed, and keep each as NAME.bak
    #[arg(long)]
    force: bool,
}

pub(super) fn init(args: &InitArgs) -> Result<()> {
    let [file, folder] = [settings::FILE_NAME, FOLDER_NAME].map(|name| args.dir.join(name));
    let mut copier = Copier::new(args.force, terminal::warnings());
    let inputs = Inputs {
        config: Some(file.clone()),
        templates: Some(folder.clone()).filter(|folder| folder.is_dir()),
        ..Inputs::default()
    };
    let language = match &args.language {
        Some(typed) => {
            let known = Store::new(Folder::default()).in_folder("languages", ".toml");
            known[names::find("language", typed, &known)?].clone()
        }
        None => inputs.language(),
    };
    let sample = settings::sample(&language);
    let samples = [settings::sample(ENGLISH), sample.clone()];
    copier.file(&file, &sample, |old| samples.contains(&old))?;
    let words = format!("languages/{language}.toml");
    let is_wanted =
        |name: &&str| !is_part(name) && !name.starts_with("languages/") || *name == words;
    for name in built_in::names().filter(is_wanted) {
        copier.template(&folder, &place_of_copy(name, &language))?;
    }
    copier.finish()?;
    terminal::print(format!("{}\n{}\n", file.shown(), folder.shown()))
}
