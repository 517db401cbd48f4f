//! Running TeX until its auxiliary files stop changing.

use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use super::build_folder::{remove_auxiliary, remove_leftovers};
use super::evidence::{Evidence, Recording};
use super::job::{BUILD_FOLDER, Failure, MAIN, PACKAGE_FILE, Phase, REST};
use super::run::Run;
use super::{diagnosis, format, latexmk, log, paths, warnings};
use crate::base::error::Error;
use crate::base::files;
use crate::base::paths::Shown;

/// As many as latexmk allows.
const MOST_PASSES: usize = 5;

pub(super) struct Finished {
    pub log: String,
    pub evidence: Evidence,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Shortcuts {
    /// The first pass starts from the auxiliary files of the last build.
    pub warm: bool,
    pub has_format: bool,
    /// The first pass only finds the page numbers, and writes no PDF.
    pub has_draft: bool,
}

pub(super) fn typeset(run: &Run, mut shortcuts: Shortcuts) -> Result<Finished, Failure> {
    let job = run.job;
    if shortcuts.warm {
        files::remove(&job.build_file("console"))?;
    } else {
        remove_auxiliary(job.folder, job.name)?;
    }
    let started = SystemTime::now();
    let mut written = notes(run);
    for pass in 1..=MOST_PASSES {
        (job.progress)(Phase::Pass(pass));
        let is_draft = pass == 1 && shortcuts.has_draft;
        let (outcome, log) = loop {
            let mut command = command_for_pass(run, shortcuts.has_format, is_draft);
            let outcome = run.execute(&mut command, "console")?;
            let log = log::read(&job.build_file("log"));
            if run.must_stop() || !made_missing_folder(run, &log) {
                break (outcome, log);
            }
        };
        if pass == 1 && job.has_users_latex && !run.must_stop() && remove_leftovers(job)? {
            shortcuts.warm = false;
            return typeset(run, shortcuts);
        }
        diagnosis::check(run, &job.engine.to_string(), outcome, &log)?;
        if latexmk::is_needed(job) {
            // Only latexmk knows what the other programs read, so it is asked every time.
            let evidence = Evidence::new(job.engine, None);
            return finish(run, latexmk::typeset(run)?, evidence);
        }
        let earlier = std::mem::replace(&mut written, notes(run));
        if written == earlier && !is_draft || job.needs_one_pass {
            let evidence = evidence_of_pass(run, shortcuts.has_format, &log, started);
            return finish(run, log, evidence);
        }
    }
    Err(Error::new(format!("the document still changes after {MOST_PASSES} passes of TeX"))
            .hint("look for a reference that moves what it refers to, or a macro that writes something new each time")
            .into())
}

fn command_for_pass(run: &Run, has_format: bool, is_draft: bool) -> std::process::Command {
    let (mut command, name) = (run.tex(), run.job.name);
    if is_draft {
        command.arg("-draftmode");
    }
    if has_format {
        // Without this, TeX would choose its search paths by the name of the format.
        command.arg("-progname=pdflatex");
        command.arg(format!("-fmt={}", run.build_file(format::FORMAT)));
        command.arg(format!("{name}.{REST}"));
    } else {
        command.arg(format!("{name}.{MAIN}"));
    }
    command
}

/// \include{parts/one} writes to a subfolder of the build folder, which TeX cannot make.
fn made_missing_folder(run: &Run, log: &str) -> bool {
    let file = log::between(log, "I can't write on file `", "'").map(|file| file.replace('"', ""));
    let Some(folder) = file.as_ref().and_then(|file| Path::new(file).parent()) else {
        return false;
    };
    let stays_inside = folder
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let folder = run.job.folder.join(BUILD_FOLDER).join(folder);
    stays_inside && !folder.exists() && fs::create_dir_all(folder).is_ok()
}

/// What the last pass wrote for the next one to read.
fn notes(run: &Run) -> HashMap<PathBuf, Vec<u8>> {
    let outputs = Recording::read(&run.job.build_file("fls")).outputs;
    let build = paths::canonical(&run.job.folder.join(BUILD_FOLDER));
    // What LuaTeX writes elsewhere is its cache of fonts.
    let is_note = |file: &PathBuf| {
        let kind = file.extension().unwrap_or_default();
        let is_result = ["log", "pdf", "xdv"].iter().any(|result| kind == *result);
        !is_result && paths::canonical(file).starts_with(&build)
    };
    let note = |file: PathBuf| {
        let text = fs::read(&file).unwrap_or_default();
        let lines = text.split_inclusive(|&byte| byte == b'\n');
        let text = Vec::from_iter(lines.filter(|line| !is_idle(line)).flatten().copied());
        (!text.is_empty()).then_some((file, text))
    };
    let notes = outputs.into_iter().filter(is_note);
    notes.filter_map(note).collect()
}

fn evidence_of_pass(run: &Run, has_format: bool, log: &str, started: SystemTime) -> Evidence {
    let job = run.job;
    let mut inputs = Recording::read(&job.build_file("fls")).inputs;
    let sources = [job.source_file(), job.folder.join(PACKAGE_FILE)];
    // XeTeX does not list the PDFs that it includes as pictures.
    let pictures = log::files_named(log).map(|name| job.folder.join(BUILD_FOLDER).join(name));
    let unlisted = pictures.filter(|file| file.is_file()).chain(sources);
    inputs.extend(unlisted.map(|file| paths::canonical(&file)));
    let mut evidence = run.evidence(&run.circumstances, &inputs, started);
    if has_format {
        evidence.include(Evidence::read(&job.build_file(format::EVIDENCE)));
    }
    // The user may install the missing font before the next build.
    if warnings::missing_fonts(log).next().is_some() || warnings::lost_symbols(log).is_some() {
        evidence.distrust();
    }
    evidence
}

fn finish(run: &Run, log: String, mut evidence: Evidence) -> Result<Finished, Failure> {
    let (pdf, log_file) = (run.job.build_file("pdf"), run.job.build_file("log"));
    if log.contains("No pages of output") || !pdf.is_file() {
        return Err(Error::new("the document has no pages")
            .note(format!("the full log is {}", log_file.shown()))
            .hint("check that the main template prints something")
            .into());
    }
    evidence.add_result(&pdf);
    evidence.add_result(&log_file);
    Ok(Finished { log, evidence })
}

/// Whether this line of an auxiliary file is no reason for another pass. LaTeX writes some lines even
/// for one plain page. Bookmarks and lists are written out by the same pass that records them.
fn is_idle(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    matches!(line, b"" | br"\relax" | br"\gdef \@abspage@last{1}")
        || line.starts_with(br"\BKM@entry{")
        || line.starts_with(br"\@writefile{")
}
