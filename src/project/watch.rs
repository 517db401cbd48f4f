//! Building again whenever a file is saved.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::Inputs;
use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::tex::Stamp;

/// Looking again and again sees every way of saving on every file system.
const INTERVAL: Duration = Duration::from_millis(120);

/// Calls `build` after each change, until Ctrl-C or an error. It names the other files that it depends on.
pub(crate) fn watch(
    inputs: &Inputs,
    cancel: &Cancel,
    build: impl Fn(&mut Vec<PathBuf>) -> Result<()>,
) -> Result<()> {
    let stamps = |files: &[PathBuf]| -> Vec<Stamp> {
        files.iter().map(|file| Stamp::outward(file)).collect()
    };
    let mut followed = Vec::new();
    let (mut built_from, mut seen) = (None, (inputs.snapshot(), Vec::new()));
    while !cancel.is_requested() {
        let now = (inputs.snapshot(), stamps(&followed));
        // Two equal looks in a row mean that the editor has finished saving.
        if now == seen && built_from.as_ref() != Some(&now) {
            let started = SystemTime::now();
            build(&mut followed)?;
            let read = stamps(&followed);
            let missed_a_save = read.iter().any(|stamp| stamp.is_since(started));
            built_from = (!missed_a_save).then_some((seen.0, read));
        }
        seen = now;
        std::thread::sleep(INTERVAL);
    }
    Ok(())
}
