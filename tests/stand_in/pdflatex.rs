//! Stands in for pdflatex in the tests for Windows. It sets no type, but it finds, lists and names files
//! as MiKTeX does if the variable `STAND_IN` is `MiKTeX`, and otherwise as TeX Live does.
//!
//! It follows `\input` and `\documentclass`, fails at `\undefined`, and never ends after `\forever`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::{env, thread};

/// The options that both distributions know. MiKTeX stops at any other.
const OPTIONS: [&str; 11] = [
    "draftmode",
    "file-line-error",
    "fmt",
    "halt-on-error",
    "ini",
    "interaction",
    "jobname",
    "no-shell-escape",
    "output-directory",
    "progname",
    "recorder",
];

struct Tex {
    is_miktex: bool,
    /// The current folder, with forward slashes.
    here: String,
    /// The lines of the .fls file.
    listed: Vec<String>,
    text: String,
}

impl Tex {
    /// Adds a file to the list, and returns its name there.
    fn list(&mut self, kind: &str, path: &str) -> String {
        let name = match path.strip_prefix("./") {
            Some(inside) if self.is_miktex => format!("{}/{inside}", self.here),
            _ => path.to_owned(),
        };
        self.listed.push(format!("{kind} {name}"));
        name
    }

    /// Reads a file unless it is an installed one. An error is a line for the log.
    fn read(&mut self, name: &str) -> Result<(), String> {
        let folders = env::var("TEXINPUTS").unwrap_or_default();
        let mut paths = folders.split(';').map(|folder| format!("{folder}/{name}"));
        let Some(path) = paths.find(|path| Path::new(path).is_file()) else {
            return Ok(());
        };
        let text = fs::read_to_string(&path).map_err(|cause| format!("! {cause}"))?;
        let file = self.list("INPUT", &path);
        for (line, number) in text.lines().zip(1..) {
            let argument = || Some(line.split_once('{')?.1.split_once('}')?.0);
            match (line.split(['{', '[']).next(), argument()) {
                (Some(r"\input"), Some(name)) => self.read(&format!("{name}.tex"))?,
                (Some(r"\documentclass"), Some(name)) => self.read(&format!("{name}.cls"))?,
                (Some(r"\undefined"), _) => {
                    let error = format!("{file}:{number}: Undefined control sequence.");
                    return Err(format!("{error}\r\nl.{number} {line}"));
                }
                (Some(r"\forever"), _) => loop {
                    thread::park();
                },
                _ => self.text += line,
            }
        }
        Ok(())
    }
}

fn main() -> io::Result<ExitCode> {
    let arguments = Vec::from_iter(env::args().skip(1));
    let options = arguments.iter().filter_map(|it| it.strip_prefix('-'));
    let options = Vec::from_iter(options.map(|it| it.split_once('=').unwrap_or((it, ""))));
    assert!(options.iter().all(|(name, _)| OPTIONS.contains(name)));
    assert!(arguments.iter().all(|it| !it.contains('\\')));
    let option = |name| Some(options.iter().find(|option| option.0 == name)?.1);
    let job = [option("output-directory"), option("jobname")].map(Option::unwrap_or_default);
    let job = job.join("/");

    let mut runs = File::options().append(true).create(true).open("runs")?;
    writeln!(runs, "{}", arguments.join(" "))?;

    let is_miktex = env::var("STAND_IN").is_ok_and(|name| name == "MiKTeX");
    let mut here = env::current_dir()?.to_string_lossy().replace('\\', "/");
    if !is_miktex {
        here[..1].make_ascii_lowercase();
    }
    let mut tex = Tex {
        is_miktex,
        listed: vec![format!("PWD {here}")],
        here,
        text: String::new(),
    };
    let outcome = tex.read(arguments.last().map_or("", String::as_str));
    let result = format!("{job}.{}", option("ini").map_or("pdf", |_| "fmt"));
    let success = format!("Output written on {result} (1 page, 1 bytes).");
    let log = format!("{job}.log");
    fs::write(&log, outcome.clone().err().unwrap_or(success) + "\r\n")?;
    tex.list("OUTPUT", &log);
    if outcome.is_ok() && option("draftmode").is_none() {
        fs::write(&result, format!("%PDF {}", tex.text))?;
        tex.list("OUTPUT", &result);
    }
    fs::write(format!("{job}.fls"), tex.listed.join("\r\n") + "\r\n")?;
    Ok(ExitCode::from(u8::from(outcome.is_err())))
}
