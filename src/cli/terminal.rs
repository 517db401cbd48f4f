//! Results go to standard output, everything else to standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Mutex;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle, WeakProgressBar};

pub(super) use crate::base::files::print;
use crate::base::warnings::Warnings;

/// The current spinner. It is hidden while a message is printed.
static SPINNER: Mutex<Option<WeakProgressBar>> = Mutex::new(None);

fn turning() -> Option<ProgressBar> {
    SPINNER.lock().ok()?.as_ref()?.upgrade()
}

/// Prints a message. Unlike `eprintln!`, this does not panic when nobody listens.
pub(super) fn tell(message: impl Display) {
    let write = || drop(writeln!(io::stderr(), "{message}"));
    match turning() {
        Some(spinner) => spinner.suspend(write),
        None => write(),
    }
}

pub(super) fn warnings() -> Warnings {
    Warnings::to(tell)
}

/// Changes the words beside the spinner, if there is one.
pub(super) fn show_step(step: impl Display) {
    if let Some(spinner) = turning() {
        spinner.set_message(step.to_string());
    }
}

/// Draws `bar` by this template, and clears it when it is dropped.
pub(super) fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Shows that a long step is under way, on a terminal only, until it is dropped.
pub(super) fn spinner(message: &'static str) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_message(message);
    let spinner = styled(spinner, "{spinner} {msg} ({elapsed})");
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(100));
    }
    if let Ok(mut current) = SPINNER.lock() {
        *current = Some(spinner.downgrade());
    }
    spinner
}
