//! Arguments that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};

use super::terminal;
use crate::base::error::Result;
use crate::base::names;
use crate::base::shell::quoted;
use crate::base::text::Encoding;
use crate::project::{Inputs, Project};
use crate::settings::Key;

/// A larger number of threads is taken for a typing mistake.
const MAX_THREADS: i64 = 1024;

// A command that works from the settings and the templates. A doc comment would replace its help.
#[derive(Args)]
pub(super) struct WithProject<A: Args> {
    #[command(flatten)]
    args: A,
    #[command(flatten)]
    input: InputArgs,
}

impl<A: Args> WithProject<A> {
    pub fn run(&self, command: fn(&A, &Project) -> Result<()>) -> Result<()> {
        let project = Project::load(&self.input.inputs(), terminal::warnings())?;
        command(&self.args, &project)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Settings and templates")]
pub(super) struct InputArgs {
    /// The settings file [default: ./tabiya.toml, if there]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    config: Option<PathBuf>,
    /// Templates that override the built-in ones [default: ./templates, if there]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    templates: Option<PathBuf>,
    /// Override a setting, such as paper=a4; `tabiya init` lists them all
    #[arg(long = "set", value_name = "KEY=VALUE")]
    assignments: Vec<String>,
    /// The encoding of PGN and joined files, such as windows-1250 [default: told from their bytes]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<String>,
}

impl InputArgs {
    pub fn inputs(&self) -> Inputs {
        let encoding = self.encoding.iter();
        let encoding = encoding.map(|name| format!("{}={name}", Key::Encoding));
        Inputs {
            config: self.config.clone(),
            templates: self.templates.clone(),
            assignments: self.assignments.iter().cloned().chain(encoding).collect(),
        }
    }
}

fn sets(assignment: &str, key: Key) -> bool {
    let name = assignment.split_once('=').map(|(name, _)| name.parse());
    matches!(name, Some(Ok::<Key, _>(named)) if named == key)
}

fn encoding(name: &str) -> Result<String, String> {
    match name.parse::<Encoding>() {
        Err(error) if !names::same(name, "auto") => Err(error.hint.unwrap_or(error.message)),
        _ => Ok(name.to_owned()),
    }
}

#[derive(Args)]
pub(super) struct OutArgs {
    /// The output folder
    #[arg(long, value_name = "DIR", default_value = "out", value_hint = ValueHint::DirPath)]
    pub out: PathBuf,
}

#[derive(Args)]
pub(super) struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.threads.map_or_else(cores, usize::from)
    }
}

/// Reads seconds, or a number with the unit `s`, `m` or `h`.
pub(super) fn duration(text: &str) -> Result<Duration, String> {
    const YEAR: f64 = 365.0 * 24.0 * 3600.0;
    let units = [
        ("ms", 0.001),
        ("s", 1.0),
        ("m", 60.0),
        ("h", 3600.0),
        ("", 1.0),
    ];
    let read = |(unit, scale): (&str, f64)| {
        Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * scale)
    };
    let seconds = units
        .into_iter()
        .find_map(read)
        .filter(|&seconds| seconds > 0.0);
    let hint = "give a positive number of seconds, such as 90, or a time like 5m";
    seconds
        .map(|seconds| Duration::from_secs_f64(seconds.min(YEAR)))
        .ok_or(hint.into())
}

/// This command as a user could type it again, on one line, without its output file, seed or starts.
pub(super) fn command_line() -> String {
    let mut words = vec!["tabiya".to_owned()];
    let mut arguments = std::env::args_os()
        .skip(1)
        .map(|argument| argument.to_string_lossy().into_owned());
    while let Some(argument) = arguments.next() {
        let (flag, attached) = argument
            .split_once('=')
            .map_or((&*argument, None), |(flag, value)| (flag, Some(value)));
        let mut value = || match attached {
            Some(value) => value.to_owned(),
            None => arguments.next().unwrap_or_default(),
        };
        match flag {
            "-o" | "--output" => drop(value()),
            _ if flag.starts_with("-o") => {}
            // The seed is hidden, so that one round's file does not reveal the other rounds.
            "--seed" => {
                value();
                words.push("--seed SEED".into());
            }
            "--set" => words.push(match value() {
                assignment if sets(&assignment, Key::Seed) => "--set seed=SEED".into(),
                assignment if sets(&assignment, Key::Starts) => "--set starts=STARTS".into(),
                assignment => format!("--set {}", quoted(&assignment)),
            }),
            _ => words.push(quoted(&argument)),
        }
    }
    words.join(" ")
}
