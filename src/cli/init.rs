//! `tabiya init`.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::terminal;
use crate::base::error::Result;
use crate::settings;
use crate::templates::{Copier, FOLDER_NAME, built_in};

/// Write a commented tabiya.toml and all the templates, for you to edit
///
/// `tabiya templates NAME` copies just one: the built-in ones stand in for the rest.
#[derive(Args)]
#[command(after_help = "Example:\n  tabiya init booklet && cd booklet && tabiya pdf --watch")]
pub(super) struct InitArgs {
    /// Where to write them; made if need be
    #[arg(default_value = ".", value_hint = ValueHint::DirPath)]
    dir: PathBuf,
    /// Replace files that you have changed, and keep each as NAME.bak
    #[arg(long)]
    force: bool,
}

pub(super) fn init(args: &InitArgs) -> Result<()> {
    let [file, folder] = [settings::FILE_NAME, FOLDER_NAME].map(|name| args.dir.join(name));
    let mut copier = Copier::new(args.force, terminal::warnings());
    let sample = settings::sample();
    copier.file(&file, &sample, |old| old == sample)?;
    for name in built_in::names() {
        copier.template(&folder, name)?;
    }
    copier.finish()?;
    terminal::print(format!("{}\n{}\n", file.display(), folder.display()))
}
