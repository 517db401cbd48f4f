//! Running TeX as seldom as will do, and reading its log.

mod build_folder;
mod diagnosis;
mod evidence;
mod format;
mod latexmk;
mod log;
mod passes;
mod paths;
mod picture;
mod process;
mod requirements;
mod run;
mod warnings;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub(crate) use build_folder::{clean, files_read};
pub(crate) use evidence::Stamp;
pub(crate) use log::{Location, TexError};
pub(crate) use picture::PictureFormat;
pub(crate) use requirements::{find_engine, groups_for, install_for};

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::settings::Engine;
use build_folder::{build_file, remove_auxiliary};
use evidence::Evidence;
use paths::Paths;
use run::Run;

/// The folder for auxiliary files, within the folder of the sources.
pub(crate) const BUILD_FOLDER: &str = "build";

/// The package that is generated with every document.
pub(crate) const PACKAGE_FILE: &str = "tabiya.sty";

/// What the last build read, if it finished.
const EVIDENCE: &str = "finished";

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

/// One document to compile.
pub(crate) struct Job<'a> {
    /// Holds the sources.
    pub folder: &'a Path,
    pub name: &'a str,
    pub engine: Engine,
    /// Then nobody knows which files TeX looks for in vain, so it has to run.
    pub has_users_latex: bool,
    /// How many of the source's first lines a format may stand in for.
    pub lines_to_cache: usize,
    /// Counted from `started`, which may be when an earlier job began.
    pub time_limit: Duration,
    pub started: Instant,
    /// `SOURCE_DATE_EPOCH`, if set.
    pub epoch: Option<i64>,
    pub cancel: &'a Cancel,
    /// The folder's lock. TeX shares it, so that it is held until TeX has gone.
    pub lock: Option<&'a File>,
    pub progress: &'a dyn Fn(Phase),
}

pub(crate) struct Compiled {
    pub pages: Option<usize>,
    pub warnings: Vec<String>,
    pub lost_symbols: Option<String>,
}

impl Job<'_> {
    pub fn build_file(&self, extension: &str) -> PathBuf {
        build_file(self.folder, self.name, extension)
    }

    fn source_file(&self) -> PathBuf {
        self.folder.join(format!("{}.tex", self.name))
    }

    /// Brings the PDF in the build folder up to date.
    pub fn compile(&self) -> Result<Compiled, Failure> {
        let program = find_engine(self.engine)?;
        let run = Run::new(self, &program)?;
        let last = Evidence::read(&self.build_file(EVIDENCE));
        if !self.has_users_latex
            && last
                .as_ref()
                .is_some_and(|last| last.holds(&run.circumstances))
        {
            files::write_atomically(&self.build_file("console"), "")?;
            return Ok(self.compiled(&log::read(&self.build_file("log"))));
        }
        // A run that was cut short leaves broken files, so only a finished one is built upon.
        files::remove(&self.build_file(EVIDENCE))?;
        // latexmk would keep a bibliography whose source has gone.
        let warm = last.is_some_and(|last| last.engine == self.engine.to_string())
            && !latexmk::is_needed(self);
        build_folder::stage(self)?;
        let finished = self.typeset(run, warm)?;
        finished.evidence.write(&self.build_file(EVIDENCE))?;
        Ok(self.compiled(&finished.log))
    }

    /// Tries the quick way and then the plain one, so that no cache is the cause of a failure.
    fn typeset(&self, run: Run, warm: bool) -> Result<passes::Finished, Failure> {
        let has_format = format::prepare(&run)?;
        let mut result = run.typeset(warm, has_format);
        if (warm || has_format) && result.is_err() && !run.must_stop() {
            result = run.typeset(false, false);
            if result.is_ok() {
                format::remove(self.folder, self.name)?;
            }
        }
        // Paths may also start from the folder of the sources, as they do for plain pdflatex.
        if matches!(&result, Err(Failure::Document(error)) if error.lacks_relative_path)
            && let Some(run) = run.moved_to(Paths::in_source_folder(self.folder))
        {
            let moved = run.typeset(false, false);
            if !matches!(&moved, Err(Failure::Document(error)) if error.lacks_relative_path) {
                return moved;
            }
        }
        result
    }

    fn compiled(&self, log: &str) -> Compiled {
        Compiled {
            pages: log::pages(log),
            warnings: warnings::find(log),
            lost_symbols: warnings::lost_symbols(log),
        }
    }
}
