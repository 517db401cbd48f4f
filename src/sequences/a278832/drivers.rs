//! Searching and checking whole tables of records, on many threads.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::store::{self, Draft};
use super::verify::{Checked, Rigour, verify};
use super::{RecordFile, SearchOptions, Series, Term};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};

/// The most work that a crash can lose. An interrupt loses only the starts in hand.
const SAVE_INTERVAL: Duration = Duration::from_secs(10);

/// The threads for one start. Many starts are best shared out whole, one to a thread.
fn per_start(threads: usize, series: Series) -> usize {
    match series {
        Series::Ordinary | Series::Black => threads,
        Series::AllStarts => 1,
    }
}

fn pool(threads: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| {
        Error::new(format!("cannot start {threads} threads: {cause}"))
            .hint("ask for fewer with --threads")
    })
}

/// Searches the starts that `draft` lacks, and saves it now and then, and whatever happens.
pub(crate) fn complete(
    draft: &mut Draft,
    threads: usize,
    cancel: &Cancel,
    on_term: &(dyn Fn(&Term) + Sync),
    on_start: &(dyn Fn() + Sync),
) -> Result<()> {
    // Saving at once shows a folder that cannot be written.
    draft.save()?;
    let (series, missing) = (draft.series(), draft.missing());
    let options = SearchOptions {
        threads: per_start(threads, series),
        deadline: None,
        cancel: cancel.clone(),
        counting_only: false,
    };
    let shared = Mutex::new((&mut *draft, Instant::now()));
    let search = |start| {
        let outcome = series.search(start, &options, on_term);
        if outcome.stopped {
            return Err(store::interrupted());
        }
        let (draft, saved) = &mut *shared.lock().expect("no search panics");
        draft.add(start, outcome.terms);
        on_start();
        if saved.elapsed() >= SAVE_INTERVAL {
            draft.save()?;
            *saved = Instant::now();
        }
        Ok(())
    };
    let outcome = pool(threads)?.install(|| missing.into_iter().par_bridge().try_for_each(search));
    draft.save().and(outcome)
}

/// Checks every start that `file` should hold, and reports the first fault in its order.
pub(crate) fn check(
    file: &RecordFile,
    in_full: bool,
    threads: usize,
    on_start: &(dyn Fn() + Sync),
) -> Result<Checked> {
    let rigour = match in_full {
        true => Rigour::Full {
            threads: per_start(threads, file.series()),
        },
        false => Rigour::Quick,
    };
    let total = Mutex::new(Checked::default());
    let check_start = |start| -> Result<()> {
        let checked = verify(file, start, rigour)?;
        let mut total = total.lock().expect("no check panics");
        *total = *total + checked;
        on_start();
        Ok(())
    };
    let starts = file.series().starts().into_par_iter();
    match pool(threads)?.install(|| starts.find_map_first(|start| check_start(start).err())) {
        Some(fault) => Err(fault),
        None => Ok(total.into_inner().expect("no check panics")),
    }
}
