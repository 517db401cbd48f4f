//! A document with a bibliography or an index is left to latexmk, which knows their programs.

use std::path::{Path, PathBuf};

use super::evidence::Recording;
use super::job::build_file;
use super::run::{OPTIONS, Run};
use super::{Failure, Job, Phase, diagnosis, log, requirements};
use crate::base::engine::Engine;

pub(super) const AUXILIARY: [&str; 8] = [
    "fdb_latexmk",
    "bbl",
    "blg",
    "bcf",
    "run.xml",
    "idx",
    "ind",
    "ilg",
];

/// Whether the last pass left work for another program.
pub(super) fn is_needed(job: &Job) -> bool {
    let asks = |file: &PathBuf| match file.extension().and_then(|kind| kind.to_str()) {
        Some("bcf" | "idx") => true,
        Some("aux") => log::read(file).contains(r"\bibdata{"),
        _ => false,
    };
    Recording::read(&job.build_file("fls"))
        .outputs
        .iter()
        .any(asks)
}

/// Returns the log.
pub(super) fn typeset(run: &Run) -> Result<String, Failure> {
    let job = run.job;
    let program = requirements::find_program("latexmk")
        .map_err(|error| error.note("it makes this document's bibliography or index"))?;
    (job.progress)(Phase::Latexmk);
    let mut command = run.command(&program);
    // An rc file could switch shell escape back on.
    command.arg("-norc").args(OPTIONS);
    // Or a bibliography that is not there would be passed over.
    command.arg("-bibtex");
    command.arg(match job.engine {
        Engine::Pdflatex => "-pdf",
        Engine::Lualatex => "-pdflua",
        Engine::Xelatex => "-pdfxe",
    });
    command.arg(format!("-outdir={}", run.paths.build()));
    command.arg(format!("{}/{}.tex", run.paths.sources, job.name));
    for variable in ["BIBINPUTS", "BSTINPUTS", "INDEXSTYLE"] {
        command.env(variable, run.paths.search_path(variable));
    }
    let outcome = run.execute(&mut command, "console")?;
    let log = log::read(&job.build_file("log"));
    diagnosis::check(run, "latexmk", outcome, &log).map(|()| log)
}

/// The bibliographies that latexmk has used, as paths from the user's folder.
pub(super) fn databases(folder: &Path, name: &str) -> Vec<PathBuf> {
    let memory = log::read(&build_file(folder, name, "fdb_latexmk"));
    let quoted = memory.lines().filter_map(|line| line.split('"').nth(1));
    quoted
        .filter(|file| file.ends_with(".bib"))
        .map(Into::into)
        .collect()
}
