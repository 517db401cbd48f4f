//! Where a result goes, and in which format.

mod destination;
mod keeping;

use std::fmt::Display;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::{Args, ValueHint};
use same_file::Handle;

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::project::Project;
use crate::render::{Renderer, STAMP};
use crate::settings::Settings;
pub(super) use destination::Destination;
use keeping::Stakes;

/// Extensions that promise what tabiya does not write, and the way to each.
const FOREIGN: [(&[&str], &str); 4] = [
    (
        &[
            "docx", "doc", "odt", "rtf", "html", "htm", "xhtml", "epub", "pptx", "odp", "typ",
            "rst", "org", "adoc",
        ],
        "write a table to a .md file and convert that with pandoc, or insert a .png",
    ),
    (
        &["xlsx", "xls", "xlsm", "ods", "numbers"],
        "write a .csv file, which every spreadsheet opens",
    ),
    (
        &[
            "jpg", "jpeg", "gif", "webp", "tif", "tiff", "bmp", "eps", "ps", "dvi", "emf", "wmf",
        ],
        "write a .pdf, .svg or .png file",
    ),
    (
        &[
            "xml", "yaml", "yml", "toml", "sql", "db", "sqlite", "parquet", "zip", "gz", "zst",
        ],
        "write a .csv or .json file, and convert that",
    ),
];

/// Enough of a file to tell whose it is.
const TELLING_BYTES: u64 = 1 << 20;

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

    fn extension(&self) -> String {
        let extension = self
            .output
            .as_deref()
            .and_then(Path::extension)
            .unwrap_or_default();
        extension.to_string_lossy().to_lowercase()
    }

    /// The format that is `named`, or else the one that the extension stands for, or else `usual`.
    pub fn format<F: FromStr<Err = Error> + Display>(
        &self,
        named: Option<&str>,
        usual: F,
    ) -> Result<F> {
        if let Some(name) = named {
            return name.parse();
        }
        let extension = self.extension();
        let refusal = || {
            Error::usage(format!("this command does not write .{extension} files"))
                .note(format!("--format {usual} writes {usual} under any name"))
        };
        if let Some((_, way)) = FOREIGN.iter().find(|(all, _)| all.contains(&&*extension)) {
            return Err(refusal().hint(way));
        }
        let name = match extension.as_str() {
            "md" => "markdown",
            "tex" | "ltx" => "latex",
            other => other,
        };
        match name.parse() {
            Err(_) if crate::tables::Format::NAMES.contains(&name) => {
                Err(refusal().hint("see its --help for the formats"))
            }
            format => Ok(format.unwrap_or(usual)),
        }
    }

    /// Refuses, before any work is done, what cannot or must not be written.
    pub fn destination(
        &self,
        format: impl Display,
        settings: &Settings,
    ) -> Result<Destination<'_>> {
        let format = format.to_string();
        self.check_binary(&format)?;
        self.protect_read_only()?;
        self.protect_latex(format == "latex")?;
        let stakes = self.path().map(|path| Stakes::of(path, settings));
        Ok(Destination::new(self.path(), stakes.unwrap_or_default()))
    }

    /// To replace a file asks only its folder for leave.
    fn protect_read_only(&self) -> Result<()> {
        let is_read_only = |path: &&Path| {
            path.metadata()
                .is_ok_and(|file| file.is_file() && file.permissions().readonly())
        };
        self.path().filter(is_read_only).map_or(Ok(()), |path| {
            Err(Error::new(format!("{} is read-only", path.display()))
                .hint("write to another file, or make this one writable"))
        })
    }

    /// `-o chapter.tex` is an easy slip, and would cost the author the chapter.
    fn protect_latex(&self, writes_latex: bool) -> Result<()> {
        let Some(path) = self.path().filter(|path| !self.force && path.is_file()) else {
            return Ok(());
        };
        let head = files::read_head(path, TELLING_BYTES)?;
        let old = String::from_utf8_lossy(&head);
        let has_command = || {
            old.split('\\')
                .skip(1)
                .any(|rest| rest.starts_with(char::is_alphabetic))
        };
        let kind = match self.extension().as_str() {
            _ if old.trim().is_empty() || old.trim_start_matches('\u{feff}').starts_with(STAMP) => {
                return Ok(());
            }
            _ if old.contains(r"\documentclass") => "document",
            "tex" | "ltx" | "sty" | "cls" | "bib" | "tera" => "file",
            _ if writes_latex && has_command() => "file",
            _ => return Ok(()),
        };
        Err(Error::new(format!(
            "{} is a LaTeX {kind} that tabiya did not write",
            path.display()
        ))
        .hint("write to a file of its own and \\input that; --force replaces this one"))
    }

    /// A PDF or PNG would garble a terminal.
    fn check_binary(&self, format: &str) -> Result<()> {
        if ["pdf", "png"].contains(&format)
            && self.path().is_none()
            && std::io::stdout().is_terminal()
        {
            return Err(
                Error::usage(format!("a {format} file cannot be shown here"))
                    .hint(format!("add -o NAME.{format}")),
            );
        }
        Ok(())
    }
}

impl Destination<'_> {
    /// Writes what `render` gives as LaTeX, or compiles it if `format` is that of a picture. Then
    /// it has to be a document of its own, as it may be otherwise.
    pub fn typeset(
        self,
        project: &Project,
        format: impl Display,
        is_standalone: bool,
        render: impl Fn(&Renderer) -> Result<String>,
    ) -> Result<()> {
        match format.to_string().parse() {
            Ok(picture) => self.finish(project.picture(render, picture, &Cancel::on_signals()?)?),
            Err(_) => self.finish(project.for_paper(is_standalone, render)?),
        }
    }
}
