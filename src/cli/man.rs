//! `tabiya man`.

use std::path::PathBuf;

use clap::{Args, Command, ValueHint};

use crate::base::error::{Error, Result};

/// Write a man page for each command into a folder
#[derive(Args)]
#[command(after_help = "Example:\n  tabiya man ~/.local/share/man/man1")]
pub(super) struct ManArgs {
    /// The folder for tabiya.1, tabiya-pdf.1 and the others
    #[arg(value_hint = ValueHint::DirPath)]
    dir: PathBuf,
}

pub(super) fn write(ManArgs { dir }: &ManArgs, program: Command) -> Result<()> {
    std::fs::create_dir_all(dir)
        .and_then(|()| clap_mangen::generate_to(program, dir))
        .map_err(|cause| Error::io("write in", dir, &cause))
}
