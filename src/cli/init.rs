//! `tabiya init`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::terminal;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::project::TEMPLATE_FOLDER;
use crate::render::{self, Standing};
use crate::settings;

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
    let (settings, folder) = (
        args.dir.join(settings::FILE_NAME),
        args.dir.join(TEMPLATE_FOLDER),
    );
    let mut copies = vec![(settings.clone(), settings::FILE_NAME, settings::SAMPLE)];
    copies.extend(render::offered().map(|(name, text)| (folder.join(name), name, text)));
    hand_out(&copies, args.force)?;
    terminal::print(format!("{}\n{}\n", settings.display(), folder.display()))
}

/// Writes built-in files, each given by its path, name and text, and loses no work of the user's.
pub(super) fn hand_out(copies: &[(PathBuf, &str, &str)], force: bool) -> Result<()> {
    let mut kept = Vec::new();
    for (path, name, text) in copies {
        if holds_changes(path, name, text) {
            if !force {
                kept.push(path.display().to_string());
                continue;
            }
            // A broken link holds nothing to keep.
            if path.exists() {
                let copy = files::keep_aside(path)?;
                terminal::tell(format!(
                    "note: your {} was kept as {}",
                    path.display(),
                    copy.display()
                ));
            }
        }
        files::write_atomically(path, text)?;
    }
    if kept.is_empty() {
        return Ok(());
    }
    let error = Error::new(format!(
        "these files already exist, and were not overwritten: {}",
        kept.join(", ")
    ))
    .hint("--force replaces them, and keeps yours as NAME.bak");
    Err(match kept.len() < copies.len() {
        true => error.note("the other files were written"),
        false => error,
    })
}

fn holds_changes(path: &Path, name: &str, text: &str) -> bool {
    let is_unedited = |old: String| old == text || Standing::of(name, &old).is_unedited();
    path.symlink_metadata().is_ok() && !files::read_text(path).is_ok_and(is_unedited)
}
