//! What is said on standard error while games are read, and after.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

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

/// Each kind after its count, leaving out those that do not occur.
fn counted(kinds: &[(usize, &str)]) -> Vec<String> {
    let kinds = kinds.iter().filter(|(count, _)| *count > 0);
    Vec::from_iter(kinds.map(|(count, kind)| format!("{count} {kind}")))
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
        let (read, no_start, broken) = (games(summary.read), summary.no_start, summary.broken);
        let mut line = format!("{read} read, {matched} matched, {no_start} with no start");
        let unchecked = if self.check { ", not replayed" } else { "" };
        let other_variant = format!("of another variant{unchecked}");
        let kinds = counted(&[
            (summary.double, "Double Fischer Random"),
            (summary.other_variant, &other_variant),
        ]);
        if !kinds.is_empty() {
            line += &format!(" ({})", kinds.join("; "));
        }
        for kind in counted(&[
            (summary.unplayed, "not played"),
            (summary.blank, "not begun"),
            (summary.copies, "passed over as copies"),
        ]) {
            line += &format!(", {kind}");
        }
        if self.check || broken > 0 {
            line += &format!(", {broken} broken");
        }
        if summary.stopped {
            line += "; reading stopped at --limit";
        }
        terminal::tell(line);
        if self.check && broken > 0 {
            let message = format!("--check found a fault in {}", games(broken));
            return Err(Error::new(message));
        }
        Ok(())
    }
}

fn bar(total_bytes: Option<u64>) -> ProgressBar {
    let template = match total_bytes {
        Some(_) => "{wide_bar} {percent}%, {msg}, {eta} left",
        None => "{spinner} {bytes}, {msg}",
    };
    let bar = total_bytes.map_or_else(ProgressBar::no_length, ProgressBar::new);
    terminal::styled(bar, template)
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
        let is_slow = |started: Instant| started.elapsed() > PATIENCE;
        if self.started.is_some_and(is_slow) {
            let bar = self.bar.get_or_insert_with(|| bar(self.total_bytes));
            bar.set_message(games(count));
            bar.set_position(bytes);
        }
    }

    fn finished(&mut self) {
        self.bar = None;
    }
}
