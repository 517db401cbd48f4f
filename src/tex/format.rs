//! A preamble that TeX reads once, and from then on loads as a format.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::SystemTime;

use flate2::read::GzDecoder;

use super::evidence::{Evidence, Recording};
use super::job::{Head, Phase, REST, build_file};
use super::log;
use super::process::Outcome;
use super::run::{Origin, Run};
use crate::base::engine::Engine;
use crate::base::error::{Error, Result};
use crate::base::files;

/// The lines of the source that the format stands in for.
const HEAD: &str = "head.tex";
pub(super) const FORMAT: &str = "head.fmt";
pub(super) const EVIDENCE: &str = "head.finished";
const LOG: &str = "head.log";
const CONSOLE: &str = "head.console";
/// TeX names the format after the job.
const DUMPED: &str = "fmt";

/// Writes the rest of the source, and the format unless it is up to date. False if there is none.
pub(super) fn prepare(run: &Run) -> Result<bool> {
    let job = run.job;
    // The other engines cannot keep their fonts in a format.
    let Some(Head { lines, ending }) = job.head.as_ref().filter(|_| job.engine == Engine::Pdflatex)
    else {
        return Ok(false);
    };
    let source = files::read_text(&job.source_file())?;
    let head = String::from_iter(source.split_inclusive('\n').take(*lines));
    let (rest, head) = ("%\n".repeat(*lines) + &source[head.len()..], head + ending);
    files::write_atomically(&job.build_file(REST), rest)?;

    let circumstances = files::digest(format!("{}{head}", run.circumstances));
    if !Evidence::read(&job.build_file(EVIDENCE)).is_some_and(|last| last.holds(&circumstances)) {
        files::remove(&job.build_file(EVIDENCE))?;
        files::remove(&job.build_file(FORMAT))?;
        files::write_atomically(&job.build_file(HEAD), head + "\\dump\n")?;
        dump(run, &circumstances)?;
    }
    Ok(job.build_file(FORMAT).is_file())
}

fn dump(run: &Run, circumstances: &str) -> Result<()> {
    let job = run.job;
    (job.progress)(Phase::Preamble);
    files::remove(&job.build_file(CONSOLE))?;
    // Making the format overwrites the list of what the last pass wrote, so save that first.
    let list = job.build_file("fls");
    let last_list = fs::read(&list).unwrap_or_default();
    let started = SystemTime::now();
    let mut command = run.tex();
    command
        .args(["-ini", "&pdflatex"])
        .arg(format!("{}.{HEAD}", job.name));
    let outcome = run.execute(&mut command, CONSOLE)?;
    let recording = Recording::read(&list);
    files::write_atomically(&list, last_list)?;
    let log = log::read(&job.build_file("log"));
    let _ = fs::rename(job.build_file("log"), job.build_file(LOG));

    // A format keeps neither open files nor an open \if.
    let is_whole = recording.outputs.iter().all(|file| {
        file.extension()
            .is_some_and(|kind| kind == "log" || kind == DUMPED)
    }) && !log.contains(r"(\end occurred");
    // A file of the user's may have done something that a format forgets.
    let origins = run.origins();
    let is_sound = is_whole
        && recording
            .inputs
            .iter()
            .all(|file| origins(file) != Origin::User);
    let (dumped, format) = (job.build_file(DUMPED), job.build_file(FORMAT));
    if outcome == Outcome::Succeeded && is_sound && unpack(&dumped, &format).is_err() {
        files::remove(&format)?;
    }
    files::remove(&dumped)?;
    match outcome {
        Outcome::Interrupted => Err(Error::interrupted()),
        // A failure is not recorded, since installing a package may mend it.
        Outcome::TimedOut | Outcome::Failed(_) => Ok(()),
        Outcome::Succeeded => {
            let mut evidence = run.evidence(circumstances, &recording.inputs, started);
            evidence.add_result(&format);
            evidence.write(&job.build_file(EVIDENCE))
        }
    }
}

/// TeX compresses a format, but loads a plain one as well, and sooner.
fn unpack(dumped: &Path, format: &Path) -> io::Result<()> {
    let mut packed = GzDecoder::new(File::open(dumped)?);
    if packed.header().is_none() {
        return fs::rename(dumped, format);
    }
    let mut plain = io::BufWriter::with_capacity(1 << 20, File::create(format)?);
    io::copy(&mut packed, &mut plain)?;
    io::Write::flush(&mut plain)
}

pub(super) fn remove(folder: &Path, name: &str) -> Result<()> {
    [EVIDENCE, FORMAT, DUMPED, HEAD, REST, LOG, CONSOLE]
        .iter()
        .try_for_each(|extension| files::remove(&build_file(folder, name, extension)))
}
