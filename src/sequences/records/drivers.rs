//! Searching and checking whole files of records, on many threads.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::store::{self, Draft};
use super::{Checked, Layout, RecordFile, Rigour};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::sequences::search::{Effort, Stopped};

/// A file is saved this often, which limits the work that a crash can lose.
const SAVE_INTERVAL: Duration = Duration::from_secs(10);

/// The threads that work on one subject. If there are many subjects, each gets a single thread.
fn per_subject(threads: usize, layout: &Layout) -> usize {
    if layout.subjects == 1 { threads } else { 1 }
}

fn pool(threads: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| {
        Error::new(format!("cannot start {threads} threads: {cause}"))
            .hint("ask for fewer with --threads")
    })
}

/// Searches the subjects that `draft` lacks. It is saved at intervals and at the end, even after an
/// error or an interrupt. `on_record` is called with the name of each new record.
pub(crate) fn complete(
    draft: &mut Draft,
    threads: usize,
    cancel: &Cancel,
    on_record: &(dyn Fn(String) + Sync),
    on_subject: &(dyn Fn() + Sync),
) -> Result<()> {
    // Save first, so that a folder that cannot be written is reported before the search.
    draft.save()?;
    let (kind, missing) = (draft.kind, draft.missing());
    let threads_each = per_subject(threads, &kind.layout());
    let shared = Mutex::new((&mut *draft, Instant::now()));
    let search = |subject| {
        let on_index = |index| on_record(kind.record_name(subject, index));
        let effort = Effort::new(threads_each, None).until(cancel);
        let lines = kind.search(subject, &effort, &on_index);
        let lines = lines.map_err(|Stopped| store::interrupted())?.join("\n");
        let checked = kind.check(subject, &lines, Rigour::Quick);
        let checked = checked.expect("a search finds only sound records");
        let (draft, saved) = &mut *shared.lock().expect("no search panics");
        draft.add(subject, &lines, checked);
        on_subject();
        if saved.elapsed() >= SAVE_INTERVAL {
            draft.save()?;
            *saved = Instant::now();
        }
        Ok(())
    };
    let outcome = pool(threads)?.install(|| missing.into_iter().par_bridge().try_for_each(search));
    draft.save().and(outcome)
}

/// Checks every subject that `file` should hold, and reports the first fault in its order.
pub(crate) fn check(
    file: &RecordFile,
    in_full: bool,
    threads: usize,
    on_subject: &(dyn Fn() + Sync),
) -> Result<Checked> {
    let layout = file.layout();
    let rigour = match in_full {
        true => Rigour::Full {
            threads: per_subject(threads, &layout),
        },
        false => Rigour::Quick,
    };
    let total = Mutex::new(Checked::default());
    let check = |subject| -> Result<()> {
        let checked = file.check(subject, rigour)?;
        *total.lock().expect("no check panics") += checked;
        on_subject();
        Ok(())
    };
    let subjects = (0..layout.subjects).into_par_iter();
    match pool(threads)?.install(|| subjects.find_map_first(|subject| check(subject).err())) {
        Some(fault) => Err(fault),
        None => Ok(total.into_inner().expect("no check panics")),
    }
}
