//! Where a result goes, and in which format.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use same_file::Handle;

use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::format::Format;
use crate::project::Project;
use crate::project::output::Destination;

#[derive(Args)]
pub(super) struct OutputArgs {
    /// Write to this file instead of standard output; its extension picks the format
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Let --output replace a LaTeX file that tabiya did not write, or games that are read
    #[arg(long)]
    pub force: bool,
}

impl OutputArgs {
    /// None for standard output, under any of its names.
    pub fn path(&self) -> Option<&Path> {
        let is_stdout = |path| path == Path::new("-") || files::is_behind(path, Handle::stdout);
        self.output.as_deref().filter(|&path| !is_stdout(path))
    }

    /// The format that is `named`, or else the one that the extension stands for, or else `usual`.
    pub fn format(
        &self,
        named: Option<Format>,
        offered: &[Format],
        usual: Format,
    ) -> Result<Format> {
        let file = self.output.as_deref().unwrap_or(Path::new(""));
        named.map_or_else(|| Format::of_file(file, offered, usual), Ok)
    }

    pub fn destination(&self, format: Format, project: &Project) -> Result<Destination<'_>> {
        let is_binary = matches!(format, Format::Pdf | Format::Png);
        if is_binary && self.path().is_none() && std::io::stdout().is_terminal() {
            let error = Error::usage(format!("a {format} file cannot be shown here"));
            return Err(error.hint(format!("add -o NAME.{format}")));
        }
        Destination::open(self.path(), self.force, format, project)
    }
}
