//! Stopping a template that runs too long or takes too much memory.
//!
//! Tera cannot be interrupted. So it runs on a thread of its own, which is abandoned at a breach, and
//! ends with the process.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Kind, Result};
use crate::base::files::MEGABYTE;

const TIME_LIMIT: Duration = Duration::from_secs(120);
/// What one template may add to the memory in use, besides its [`Allowance`].
const MEMORY_LIMIT: u64 = 512 * MEGABYTE;
const LOOK_INTERVAL: Duration = Duration::from_millis(10);
/// Room for the deepest nesting that Tera and the renderer allow.
const STACK_SIZE: usize = 64 << 20;

#[derive(Debug, Clone, Default)]
pub(crate) struct Limits {
    pub cancel: Cancel,
    /// For a document, and for all the files that go with it.
    pub time: Option<Duration>,
}

/// The memory that goes to a template's variables. It grows with the input, not with a template's faults.
#[derive(Default)]
pub(super) struct Allowance(Mutex<Granted>);

#[derive(Default)]
struct Granted {
    bytes: u64,
    is_computing: bool,
}

impl Allowance {
    /// Grants what `compute` takes, and as much again for printing it.
    pub fn covering<T>(&self, compute: impl FnOnce() -> T) -> T {
        self.measuring(memory_in_use, compute)
    }

    fn measuring<T>(&self, in_use: impl Fn() -> u64, compute: impl FnOnce() -> T) -> T {
        let before = in_use();
        self.granted().is_computing = true;
        let computed = compute();
        let mut granted = self.granted();
        granted.bytes += 2 * in_use().saturating_sub(before);
        granted.is_computing = false;
        computed
    }

    fn granted(&self) -> MutexGuard<'_, Granted> {
        self.0.lock().expect("no render has panicked")
    }

    fn is_exceeded_by(&self, growth: u64) -> bool {
        let granted = self.granted();
        !granted.is_computing && growth > MEMORY_LIMIT + granted.bytes
    }
}

fn memory_in_use() -> u64 {
    memory_stats::memory_stats().map_or(0, |now| now.physical_mem as u64)
}

impl Limits {
    /// Runs `render`, and asks for the `culprit` if it has to be given up.
    pub(super) fn watch<T: Send + 'static>(
        &self,
        render: impl FnOnce() -> Result<T> + Send + 'static,
        allowance: &Allowance,
        culprit: impl Fn() -> String,
    ) -> Result<T> {
        let (sender, receiver) = mpsc::channel();
        std::thread::Builder::new()
            .stack_size(STACK_SIZE)
            .spawn(move || drop(sender.send(render())))
            .map_err(|cause| Error::new(format!("cannot start a thread: {cause}")))?;
        let (started, time) = (Instant::now(), self.time.unwrap_or(TIME_LIMIT));
        let mut first_memory = None;
        let (breach, hint) = loop {
            match receiver.recv_timeout(LOOK_INTERVAL) {
                Ok(rendered) => return rendered,
                Err(RecvTimeoutError::Disconnected) => panic!("rendering has panicked"),
                Err(_) if self.cancel.is_requested() => return Err(Error::interrupted()),
                Err(RecvTimeoutError::Timeout) => {}
            }
            let memory = memory_in_use();
            let growth = memory.saturating_sub(*first_memory.get_or_insert(memory));
            if allowance.is_exceeded_by(growth) {
                let limit = MEMORY_LIMIT / MEGABYTE;
                let hint = "look for a value that grows in a loop, or for loops within loops";
                break (
                    format!("needs more memory than the limit of {limit} MB"),
                    hint,
                );
            }
            if started.elapsed() > time {
                let hint =
                    "look for loops within loops; `tabiya pdf --time-limit` allows more time";
                break (format!("was stopped after {} s", time.as_secs_f64()), hint);
            }
        };
        let error = Error::new(format!("rendering {} {breach}", culprit()));
        Err(error.hint(hint).kind(Kind::Stuck))
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_large_variable_is_no_breach_but_growth_beyond_it_is() {
        let (allowance, in_use) = (Allowance::default(), Cell::new(0));
        let is_breach = |megabytes: u64| allowance.is_exceeded_by(megabytes * MEGABYTE);
        assert_eq!([512, 513].map(is_breach), [false, true]);
        let compute = || {
            in_use.set(600 * MEGABYTE);
            is_breach(600)
        };
        assert!(!allowance.measuring(|| in_use.get(), compute));
        assert_eq!([1712, 1713].map(is_breach), [false, true]);
    }
}
