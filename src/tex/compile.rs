//! Skipping TeX if nothing has changed, and otherwise trying the quick way first.

use super::evidence::Evidence;
use super::job::{EVIDENCE, Failure, Job};
use super::passes::Shortcuts;
use super::paths::Paths;
use super::run::Run;
use super::{build_folder, find_engine, format, latexmk, log, passes, warnings};
use crate::base::engine::Engine;
use crate::base::files;

pub(crate) struct Compiled {
    pub pages: Option<usize>,
    pub warnings: Vec<String>,
    pub lost_symbols: Option<String>,
}

/// Brings the PDF in the build folder up to date.
pub(crate) fn compile(job: &Job) -> Result<Compiled, Failure> {
    let program = find_engine(job.engine)?;
    let run = Run::new(job, &program)?;
    let last = Evidence::read(&job.build_file(EVIDENCE));
    let is_current = |last: &Evidence| last.holds(&run.circumstances);
    if !job.has_users_latex && last.as_ref().is_some_and(is_current) {
        files::write_atomically(&job.build_file("console"), "")?;
        return Ok(compiled(&log::read(&job.build_file("log"))));
    }
    // A run that was cut short leaves broken files, so only those of a finished one are reused.
    files::remove(&job.build_file(EVIDENCE))?;
    // latexmk always starts afresh, since it would keep a bibliography whose source is gone.
    let warm = last.is_some_and(|last| last.engine == job.engine) && !latexmk::is_needed(job);
    build_folder::stage(job)?;
    let finished = typeset(job, run, warm)?;
    finished.evidence.write(&job.build_file(EVIDENCE))?;
    Ok(compiled(&finished.log))
}

/// If a run with shortcuts fails, it is repeated without them, so a cache never fails a build.
fn typeset(job: &Job, run: Run, warm: bool) -> Result<passes::Finished, Failure> {
    // Making a format saves time only if TeX runs more than once.
    let has_format = (warm || !job.needs_one_pass) && format::prepare(&run)?;
    let can_draft = has_format || job.head.is_some() && job.engine == Engine::Lualatex;
    let has_draft = can_draft && !warm && !job.needs_one_pass;
    let quick = Shortcuts {
        warm,
        has_format,
        has_draft,
    };
    let mut result = passes::typeset(&run, quick);
    if quick != Shortcuts::default() && result.is_err() && !run.must_stop() {
        result = passes::typeset(&run, Shortcuts::default());
        if result.is_ok() {
            format::remove(job.folder, job.name)?;
        }
    }
    // Paths may also start from the folder of the sources, as they do for plain pdflatex.
    if matches!(&result, Err(Failure::Document(error)) if error.lacks_relative_path)
        && let Some(run) = run.moved_to(Paths::in_source_folder(job.folder))
    {
        let moved = passes::typeset(&run, Shortcuts::default());
        if !matches!(&moved, Err(Failure::Document(error)) if error.lacks_relative_path) {
            return moved;
        }
    }
    result
}

fn compiled(log: &str) -> Compiled {
    Compiled {
        pages: log::pages(log),
        warnings: warnings::find(log),
        lost_symbols: warnings::lost_symbols(log),
    }
}
