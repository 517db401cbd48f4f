//! Running a command in a scratch folder, and reporting what it cost.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub struct Cost {
    /// By the clock on the wall.
    pub seconds: f64,
    /// Of the program and all that it ran, in user and system mode.
    processor_seconds: f64,
    /// The peak of resident memory.
    pub megabytes: f64,
    /// Standard error.
    pub messages: String,
}

impl Cost {
    /// The same with processor time in place of the wall clock's.
    pub fn in_processor_time(self) -> Self {
        Self {
            seconds: self.processor_seconds,
            ..self
        }
    }
}

/// The run that took the middle time; of two, the slower.
pub fn median(mut costs: Vec<Cost>) -> Cost {
    costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    costs.swap_remove(costs.len() / 2)
}

/// The median of each way. Taking turns spreads any drift of the machine over all of them.
pub fn in_turns<const N: usize>(runs: usize, ways: [&dyn Fn() -> Cost; N]) -> [Cost; N] {
    let mut costs = ways.map(|_| Vec::new());
    for _ in 0..runs {
        for (way, costs) in ways.iter().zip(&mut costs) {
            costs.push(way());
        }
    }
    costs.map(median)
}

pub fn row(name: &str, cost: &Cost, note: &str) {
    let decimals = if cost.seconds < 10.0 { 2 } else { 0 };
    println!("| {name} | {:.decimals$} s | {note} |", cost.seconds);
}

pub fn target(goal: &str, met: bool) -> String {
    format!("target {goal}: {}", if met { "met" } else { "MISSED" })
}

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().expect("a scratch folder"))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().expect("a folder")).expect("a folder");
        fs::write(path, text).expect("a scratch file");
    }

    pub fn tabiya(&self, arguments: &str) -> Cost {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya"));
        command.args(arguments.split_whitespace());
        self.run(command.current_dir(self.0.path()))
    }

    pub fn pdflatex(&self, folder: &str, name: &str) -> Cost {
        let mut command = Command::new("pdflatex");
        command.args(["-interaction=nonstopmode", "-no-shell-escape", name]);
        self.run(command.current_dir(self.path(folder)))
    }

    /// Runs another program, whose standard output goes to the file `output`.
    pub fn tool(&self, program: &str, arguments: &[&str]) -> Cost {
        // Debian keeps pgn-extract among its games.
        let path = format!("{}:/usr/games", std::env::var("PATH").unwrap_or_default());
        let output = File::create(self.path("output")).expect("a scratch file");
        let mut command = Command::new(program);
        command.args(arguments).env("PATH", path);
        self.run_into(command.current_dir(self.0.path()), output.into())
    }

    fn run(&self, command: &mut Command) -> Cost {
        self.run_into(command, Stdio::null())
    }

    fn run_into(&self, command: &mut Command, output: Stdio) -> Cost {
        let log = self.path("messages");
        command
            .stdin(Stdio::null())
            .stdout(output)
            .stderr(File::create(&log).expect("a scratch file"));
        let started = Instant::now();
        let finished = command.spawn().and_then(|mut child| child.wait4());
        let seconds = started.elapsed().as_secs_f64();
        let finished = finished.unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
        let messages = fs::read_to_string(log).unwrap_or_default();
        assert!(finished.status.success(), "{command:?}: {messages}");
        Cost {
            seconds,
            processor_seconds: (finished.rusage.utime + finished.rusage.stime).as_secs_f64(),
            megabytes: finished.rusage.maxrss as f64 / 1e6,
            messages,
        }
    }
}
