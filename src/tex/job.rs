//! One document to compile, and the names of its files.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::log::TexError;
use crate::base::cancel::Cancel;
use crate::base::engine::Engine;
use crate::base::error::Error;

/// The folder for auxiliary files, within the folder of the sources.
pub(crate) const BUILD_FOLDER: &str = "build";

/// The package that is generated with every document.
pub(crate) const PACKAGE_FILE: &str = "tabiya.sty";

/// What the last build read, if it finished.
pub(super) const EVIDENCE: &str = "finished";

/// The copy of the source that TeX is given.
pub(super) const MAIN: &str = "main.tex";

/// The same without the lines that a format stands in for. It keeps their numbers.
pub(super) const REST: &str = "rest.tex";

pub(crate) enum Failure {
    /// TeX found fault with the document.
    Document(Box<TexError>),
    Other(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

/// What a job is about to do.
#[derive(Clone, Copy)]
pub(crate) enum Phase {
    Preamble,
    /// Counted from 1.
    Pass(usize),
    Latexmk,
}

/// The start of a source that a format may stand in for.
pub(crate) struct Head {
    pub lines: usize,
    /// What TeX does after those lines, when it makes the format.
    pub ending: String,
}

/// One document to compile.
pub(crate) struct Job<'a> {
    /// Holds the sources.
    pub folder: &'a Path,
    pub name: &'a str,
    pub engine: Engine,
    /// The user's LaTeX may test for a file that TeX does not list, so no run of it is ever skipped.
    pub has_users_latex: bool,
    /// The document has no references, so a second pass would change nothing.
    pub needs_one_pass: bool,
    pub head: Option<Head>,
    /// Counted from `started`, which may be when an earlier job began.
    pub time_limit: Duration,
    pub started: Instant,
    /// `SOURCE_DATE_EPOCH`, if set.
    pub epoch: Option<i64>,
    pub cancel: &'a Cancel,
    /// The folder's lock. TeX shares it, so that it is held until TeX has gone.
    pub lock: Option<&'a File>,
    pub progress: fn(Phase),
}

impl Job<'_> {
    pub fn build_file(&self, extension: &str) -> PathBuf {
        build_file(self.folder, self.name, extension)
    }

    pub(super) fn source_file(&self) -> PathBuf {
        self.folder.join(format!("{}.tex", self.name))
    }
}

pub(super) fn build_file(folder: &Path, name: &str, extension: &str) -> PathBuf {
    folder
        .join(BUILD_FOLDER)
        .join(format!("{name}.{extension}"))
}
