//! What is said on standard error while games are read, and after.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::base::error::{Error, Result};
use crate::cli::terminal;
use crate::pgn::{Problem, Summary, Watcher};

/// A read that is shorter than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);

pub(super) struct Report {
    check: bool,
    /// Unknown for a pipe.
    total_bytes: Option<u64>,
    /// `None` if no progress is to be shown.
    started: Option<Instant>,
    bar: Option<ProgressBar>,
}

fn games(count: usize) -> String {
    format!("{count} game{}", if count == 1 { "" } else { "s" })
}

impl Report {
    /// `prints_meanwhile` is whether rows go to standard output during the read.
    pub fn new(files: &[PathBuf], check: bool, prints_meanwhile: bool) -> Self {
        let size = |file: &PathBuf| Some(file.metadata().ok().filter(|m| m.is_file())?.len());
        let has_room =
            io::stderr().is_terminal() && !(prints_meanwhile && io::stdout().is_terminal());
        Self {
            check,
            total_bytes: files.iter().map(size).sum(),
            started: has_room.then(Instant::now),
            bar: None,
        }
    }

    /// Gives the summary, and the verdict of `--check`.
    pub fn conclude(&self, summary: Summary, matched: usize) -> Result<()> {
        let Summary {
            read,
            no_start,
            broken,
            ..
        } = summary;
        let mut line = format!(
            "{} read, {matched} matched, {no_start} with no start",
            games(read)
        );
        let unchecked = if self.check { ", not replayed" } else { "" };
        let kinds = [
            (summary.double, "Double Fischer Random".to_owned()),
            (
                summary.other_variant,
                format!("of another variant{unchecked}"),
            ),
        ];
        let kinds = kinds.iter().filter(|(count, _)| *count > 0);
        let kinds: Vec<_> = kinds
            .map(|(count, kind)| format!("{count} {kind}"))
            .collect();
        if !kinds.is_empty() {
            line += &format!(" ({})", kinds.join("; "));
        }
        for (count, kind) in [
            (summary.unplayed, "not played"),
            (summary.blank, "not begun"),
            (summary.copies, "passed over as copies"),
        ] {
            line.extend((count > 0).then(|| format!(", {count} {kind}")));
        }
        if self.check || broken > 0 {
            line += &format!(", {broken} broken");
        }
        if summary.stopped {
            line += "; reading stopped at --limit";
        }
        terminal::tell(line);
        if self.check && broken > 0 {
            return Err(Error::new(format!(
                "--check found a fault in {}",
                games(broken)
            )));
        }
        Ok(())
    }
}

fn bar(total_bytes: Option<u64>) -> ProgressBar {
    let (bar, template) = match total_bytes {
        Some(total) => (
            ProgressBar::new(total),
            "{wide_bar} {percent}%, {msg}, {eta} left",
        ),
        None => (ProgressBar::no_length(), "{spinner} {bytes}, {msg}"),
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

impl Watcher for Report {
    fn problem(&mut self, problem: Problem) {
        let label = if self.check { "error" } else { "warning" };
        let tell = || terminal::tell(format!("{label}: {problem}"));
        match &self.bar {
            Some(bar) => bar.suspend(tell),
            None => tell(),
        }
    }

    fn progress(&mut self, bytes: u64, count: usize) {
        if self
            .started
            .is_some_and(|started| started.elapsed() > PATIENCE)
        {
            let bar = self.bar.get_or_insert_with(|| bar(self.total_bytes));
            bar.set_message(games(count));
            bar.set_position(bytes);
        }
    }

    fn finished(&mut self) {
        self.bar = None;
    }
}
