//! What a job leaves in the build folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::evidence::Recording;
use super::job::{BUILD_FOLDER, EVIDENCE, Job, MAIN, PACKAGE_FILE, REST, build_file};
use super::{diagnosis, format, latexmk, log, paths};
use crate::base::engine::Engine;
use crate::base::error::Result;
use crate::base::files;

/// The extensions of what a run may leave in the build folder without listing it.
const AUXILIARY: [&str; 11] = [
    "aux", "toc", "out", "lof", "lot", "xdv", "log", "pdf", "console", "fls", EVIDENCE,
];

/// Copies the source and its package into the build folder. TeX searches that folder first, so no
/// file of the user's can hide them.
pub(super) fn stage(job: &Job) -> Result<()> {
    let package = job.folder.join(BUILD_FOLDER).join(PACKAGE_FILE);
    let copy = |from: &Path, to: &Path| files::write_atomically(to, files::read(from)?);
    copy(&job.source_file(), &job.build_file(MAIN))?;
    copy(&job.folder.join(PACKAGE_FILE), &package)
}

/// Removes the files of earlier builds that the last pass read from the build folder. Returns
/// whether there were any.
pub(super) fn remove_leftovers(job: &Job) -> Result<bool> {
    let build = paths::canonical(&job.folder.join(BUILD_FOLDER));
    let staged =
        [MAIN, REST, format::FORMAT].map(|part| build.join(format!("{}.{part}", job.name)));
    let inputs = Recording::read(&job.build_file("fls")).inputs;
    let inputs = inputs.iter().map(|file| paths::canonical(file));
    let is_leftover = |file: &PathBuf| {
        file.starts_with(&build)
            && file.is_file()
            && !staged.contains(file)
            && !file.ends_with(PACKAGE_FILE)
    };
    let leftovers: Vec<PathBuf> = inputs.filter(is_leftover).collect();
    leftovers.iter().try_for_each(|file| files::remove(file))?;
    Ok(!leftovers.is_empty())
}

/// The files that the last run of this job read or failed to find, even if it did not finish.
pub(crate) fn files_read(folder: &Path, name: &str) -> Vec<PathBuf> {
    let recording = Recording::read(&build_file(folder, name, "fls"));
    let log = log::read(&build_file(folder, name, "log"));
    let missing = diagnosis::missing_file(&log).into_iter();
    let missing = missing
        .flat_map(|file| ["", ".tex", ".pdf", ".png", ".jpg"].map(|end| format!("{file}{end}")));
    let named = log::files_named(&log).map(String::from).chain(missing);
    let named = named.map(PathBuf::from);
    let read = recording.inputs.into_iter().chain(named);
    read.chain(latexmk::databases(folder, name)).collect()
}

/// Removes what one pass leaves for the next.
pub(super) fn remove_auxiliary(folder: &Path, name: &str) -> Result<()> {
    let recording = Recording::read(&build_file(folder, name, "fls"));
    let build = paths::canonical(&folder.join(BUILD_FOLDER));
    let listed = recording.outputs.into_iter();
    let listed = listed.filter(|file| paths::canonical(file).starts_with(&build));
    // A TeX that stops before it knows the job's name leaves its list as pdflatex1234.fls.
    let is_stray = |file: &PathBuf| {
        let number_after = |engine: &&str| {
            let name = file.file_name()?.to_str()?.strip_suffix(".fls")?;
            name.strip_prefix(engine)?.parse::<u32>().ok()
        };
        Engine::NAMES.iter().find_map(number_after).is_some()
    };
    let entries = fs::read_dir(&build).into_iter().flatten().flatten();
    let stray = entries.map(|entry| entry.path()).filter(is_stray);
    let known = AUXILIARY.iter().chain(&latexmk::AUXILIARY);
    let known = known.map(|extension| build_file(folder, name, extension));
    let mut all = listed.chain(stray).chain(known);
    all.try_for_each(|file| files::remove(&file))
}

/// Removes all that this job has left in the build folder.
pub(crate) fn clean(folder: &Path, name: &str) -> Result<()> {
    let written = Recording::read(&build_file(folder, name, "fls")).outputs;
    remove_auxiliary(folder, name)?;
    let build = paths::canonical(&folder.join(BUILD_FOLDER));
    let folders = written.iter().flat_map(|file| file.ancestors().skip(1));
    for subfolder in folders.map(paths::canonical) {
        if subfolder.starts_with(&build) && subfolder != build {
            // This fails, as it should, if anything else is there.
            let _ = fs::remove_dir(subfolder);
        }
    }
    files::remove(&build_file(folder, name, MAIN))?;
    files::remove(&build.join(PACKAGE_FILE))?;
    format::remove(folder, name)
}
