//! Why a run failed, and what to do about it.

use std::io::Write;
use std::path::Path;
use std::process::ExitStatus;

use super::job::{MAIN, REST};
use super::log::{self, Cause, Location, TexError, between};
use super::process::Outcome;
use super::run::{Origin, Run};
use super::{BUILD_FOLDER, Failure, PACKAGE_FILE, paths, requirements};
use crate::base::engine::Engine;
use crate::base::error::{Error, Result};
use crate::base::paths::Shown;
use crate::base::script;

/// How TeX, LaTeX and fontspec say that a file or a font is not there.
const SIGNS_OF_ABSENCE: [&str; 6] = [
    "not found",
    "cannot be found",
    "can't find",
    "not loadable",
    "cannot open",
    "Unable to load",
];
/// How the programs around TeX begin or mark the line that gives their reason.
const SIGNS_OF_A_REASON: [&str; 9] = [
    "could not find the script engine",
    "libpng error",
    "xdvipdfmx:fatal",
    "I couldn't open",
    "---line ",
    "ERROR - ",
    "not found",
    "No such file",
    "Can't locate",
];

/// Begins the error for text that a layout cannot hold. The rest is `WHICH TEXT: REMEDY`.
const NO_ROOM: &str = "Package tabiya Error: No room for ";

/// The package fontspec has these commands, and pdflatex cannot load it.
const FONT_COMMANDS: [&str; 5] = [
    r"\setmainfont",
    r"\setsansfont",
    r"\setmonofont",
    r"\newfontfamily",
    r"\fontspec",
];
const NEEDS_FONTSPEC: &str = "pdflatex cannot use such fonts: write font = \"NAME\" in its place, \
    or for other uses of fontspec, set engine = \"lualatex\"";

const NOT_UTF_8: &str = "save the file with the encoding UTF-8; \
    PowerShell's > writes UTF-16, so write what tabiya prints with -o FILE";

const DAMAGED_PICTURE: &str = "a picture seems to be damaged: save or export it again";
/// Each remedy applies if the message, in lower case, contains the words before it.
const REMEDIES: [(&str, &str); 6] = [
    ("no space left", "free some disk space"),
    ("perl", "latexmk needs Perl: install that"),
    (
        ".bib",
        "put the file in the current folder, and name it without ./",
    ),
    ("libpng", DAMAGED_PICTURE),
    ("writepng", DAMAGED_PICTURE),
    ("readpng", DAMAGED_PICTURE),
];

/// Fails unless `program` ran to its end without an error.
pub(super) fn check(run: &Run, program: &str, outcome: Outcome, log: &str) -> Result<(), Failure> {
    let error = match (outcome, log::first_error(log)) {
        (Outcome::Interrupted, _) => return Err(Error::interrupted().into()),
        (Outcome::Succeeded, None) => return Ok(()),
        (Outcome::TimedOut, found) => {
            let seconds = run.job.time_limit.as_secs_f64();
            let hint =
                "look for a macro that calls itself, or allow more time with --time-limit SECONDS";
            TexError {
                message: format!("TeX was stopped after {seconds} s"),
                hint: Some(hint.into()),
                ..found.unwrap_or_default()
            }
        }
        (_, Some(error)) => {
            check_space(run)?;
            diagnose(run, error)
        }
        (Outcome::Failed(status), None) => {
            check_space(run)?;
            let console = run.job.build_file("console");
            let reason = reason(&console, status);
            let mut error = Error::new(format!("{program} failed: {reason}"))
                .note(format!("all that it printed is in {}", console.shown()));
            error.hint = remedy_for(&reason);
            return Err(error.into());
        }
    };
    let location = error.location.map(|location| locate(run, location));
    Err(Failure::Document(Box::new(TexError { location, ..error })))
}

/// Fails if the disk is full, since TeX cannot write that to its log.
fn check_space(run: &Run) -> Result<()> {
    let build = run.job.folder.join(BUILD_FOLDER);
    let probe = tempfile::tempfile_in(&build).and_then(|mut file| file.write_all(&[1; 1 << 16]));
    probe.map_err(|cause| Error::io("write to", &build, &cause))
}

/// Turns TeX's name for a file into the path that the user knows.
fn locate(run: &Run, location: Location) -> Location {
    let job = run.job;
    let tidy = |path: &Path| path.strip_prefix(".").unwrap_or(path).to_owned();
    let sources = tidy(run.paths.sources.as_ref());
    let location = relative(run, location);
    let is_part = |part| Path::new(&run.build_file(part)).ends_with(&location.file);
    let file = match location.file.strip_prefix(sources) {
        _ if is_part(REST) || is_part(MAIN) => job.source_file(),
        _ if location.file.ends_with(PACKAGE_FILE) => job.folder.join(PACKAGE_FILE),
        Ok(inside) => job.folder.join(inside),
        Err(_) => tidy(&run.paths.working.join(&location.file)),
    };
    Location { file, ..location }
}

/// MiKTeX gives the whole path of every file, and TeX Live only that of an installed one.
fn relative(run: &Run, location: Location) -> Location {
    let is_nearby =
        location.file.is_absolute() && run.origins()(&location.file) != Origin::Installed;
    let [file, working] = [&location.file, &run.paths.working].map(|it| paths::canonical(it));
    match file.strip_prefix(working).map(Into::into) {
        Ok(file) if is_nearby => Location { file, ..location },
        _ => location,
    }
}

/// Adds the culprit and the remedy.
fn diagnose(run: &Run, mut error: TexError) -> TexError {
    let message = error.message.as_str();
    if let Some(rest) = message.strip_prefix(NO_ROOM)
        && let Some((text, remedy)) = rest.rsplit_once(": ")
    {
        return TexError {
            message: format!("there is no room for {text}"),
            hint: Some(remedy.trim_end_matches('.').into()),
            cause: Cause::NoRoom,
            ..TexError::default()
        };
    }
    let character = between(message, "Unicode character ", " ")
        .or_else(|| between(message, "There is no ", " "));
    let quoted = quoted(message);
    error.character = character.and_then(|text| text.parse().ok());
    let (culprit, hint) = if character.is_some() {
        error.cause = Cause::Absence;
        let hint = |lacking| font_hint(lacking, run.job.engine);
        (character, error.character.map(hint))
    } else if message.starts_with("Undefined control sequence") {
        let start = error.context.rfind('\\');
        let command = start.map(|at| error.context[at..].trim());
        let hint = |command| match run.job.engine {
            Engine::Pdflatex if FONT_COMMANDS.contains(&command) => NEEDS_FONTSPEC.into(),
            _ => format!("check the spelling of {command}, or load the package that defines it"),
        };
        (command, command.map(hint))
    } else if message.to_lowercase().contains("invalid utf-8") {
        (None, Some(NOT_UTF_8.into()))
    } else if message.contains("fontspec package requires") {
        (Some("fontspec"), Some(NEEDS_FONTSPEC.into()))
    } else if SIGNS_OF_ABSENCE.iter().any(|sign| message.contains(sign)) {
        error.cause = Cause::Absence;
        error.lacks_relative_path = may_lack_relative_path(run);
        let hint = absence_hint(run, message);
        (quoted.map(without_extension), Some(hint))
    } else if let Some(file) =
        between(message, "(file ", "):").filter(|_| !message.contains("No space"))
    {
        let hint = format!("{file} seems to be damaged: save or export it again");
        let stem = Path::new(file).file_stem().and_then(|stem| stem.to_str());
        (stem, Some(hint))
    } else {
        (
            quoted.or_else(|| between(message, "Environment ", " undefined")),
            remedy_for(message).filter(|_| !message.contains("Error: ")),
        )
    };
    TexError {
        culprit: culprit.map(Into::into),
        hint,
        ..error
    }
}

fn may_lack_relative_path(run: &Run) -> bool {
    let source = log::read(&run.job.source_file());
    let mut paths = source.match_indices("./").map(|(at, _)| &source[..at]);
    source.contains("Path")
        || paths.any(|before| before.trim_end_matches('.').ends_with(['{', ' ', '=']))
}

fn absence_hint(run: &Run, message: &str) -> String {
    let file = quoted(message).or_else(|| between(message, "(file ", ")"));
    let own = match file {
        Some(font) if message.contains("fontspec") => format!(
            "check the spelling of {font}: `fc-list : family` lists the installed fonts, and the setting `font` also takes the path of a file"
        ),
        Some(file) if file.contains('/') || !is_tex_file(file) => {
            format!("check the path {file}, which starts from the current folder")
        }
        Some(file) => requirements::remedy(file),
        None => "check the name, or install the package that has it".into(),
    };
    let Some((missing, command)) = requirements::missing_files(run.job.engine) else {
        return own;
    };
    let lacks = format!(
        "this TeX lacks {}, which tabiya needs: {command}",
        missing.join(", ")
    );
    // A file that TeX did not name may still be the cause, so then both remedies are given.
    let is_named = |need: &&str| file.map(without_extension) == Some(without_extension(need));
    match missing.iter().any(is_named) {
        true => lacks,
        false => format!("{lacks}\nhelp: if that is not the cause, {own}"),
    }
}

fn quoted(message: &str) -> Option<&str> {
    between(message, "`", "'").or_else(|| between(message, "\"", "\""))
}

fn without_extension(file: &str) -> &str {
    let extension = Path::new(file).extension();
    &file[..file.len() - extension.map_or(0, |extension| extension.len() + 1)]
}

/// Whether this is the kind of file that packages bring, and not a text or a picture of the user's.
fn is_tex_file(file: &str) -> bool {
    let kind = Path::new(file).extension().and_then(|kind| kind.to_str());
    file.ends_with(".code.tex")
        || !matches!(kind, None | Some("tex" | "pdf" | "png" | "jpg" | "jpeg"))
}

fn font_hint(character: char, engine: Engine) -> String {
    let own_font = format!(
        "choose a font that has it, with font = \"NAME\"; `fc-list :charset={:x} family` lists such fonts",
        u32::from(character)
    );
    let remedy = match engine {
        Engine::Pdflatex if script::is_letter(character) => {
            "remove the setting `engine`, so that tabiya can choose lualatex".into()
        }
        Engine::Pdflatex => "remove it, or set engine = \"lualatex\"".into(),
        Engine::Xelatex => format!("remove the setting `engine`, or {own_font}"),
        Engine::Lualatex => requirements::missing_font(character).unwrap_or(own_font),
    };
    format!("the fonts lack this character: {remedy}")
}

/// The missing file that made TeX stop.
pub(super) fn missing_file(log: &str) -> Option<String> {
    let message = log::first_error(log)?.message;
    let is_absent = SIGNS_OF_ABSENCE.iter().any(|sign| message.contains(sign));
    quoted(&message).filter(|_| is_absent).map(Into::into)
}

/// The line in which a failed program gave its reason, or else its last line, or else its `status`.
pub(super) fn reason(console: &Path, status: ExitStatus) -> String {
    let text = log::read(console);
    // MiKTeX ends even a good run with a reminder to update it.
    let is_telling = |line: &&str| !line.is_empty() && !line.contains(": major issue: ");
    let lines = Vec::from_iter(text.lines().map(str::trim).filter(is_telling));
    let marked = SIGNS_OF_A_REASON.iter().find_map(|sign| {
        let at = lines.iter().position(|line| line.contains(sign))?;
        let line = lines[at];
        Some(match lines.get(at + 1) {
            Some(next) if line.ends_with(':') => format!("{line} {next}"),
            // libpng writes its message into the middle of one of TeX's lines.
            _ if sign.starts_with("libpng") => line[line.find(sign)?..].to_owned(),
            _ => line.to_owned(),
        })
    });
    let found = marked.or_else(|| lines.last().map(|&line| line.to_owned()));
    found.unwrap_or_else(|| status.to_string())
}

fn remedy_for(message: &str) -> Option<String> {
    let message = message.to_lowercase();
    let (_, remedy) = REMEDIES.iter().find(|(sign, _)| message.contains(sign))?;
    Some((*remedy).to_owned())
}
