//! `tabiya records` and `tabiya verify`.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::options::Threads;
use super::terminal;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::chess::starts::BackRank;
use crate::sequences::a278832::store::{self, Archive, Draft};
use crate::sequences::a278832::{
    self, Checked, LongGames, RecordFile, Rigour, SearchOptions, Series, Term, WholeSequence,
};

/// The most work that a crash can lose. An interrupt loses only the starts in hand.
const SAVE_INTERVAL: Duration = Duration::from_secs(10);

/// Run the long searches for A278832 and store their results
///
/// Writes four files into DIR: a278832.txt (the ordinary start), a278832-960.txt (all starts),
/// a278832-black.txt (Black's lead) and a278832-long.txt (the games to the end of the sequence).
/// What is already there is kept, so a run that was interrupted resumes where it stopped.
#[derive(Args)]
#[command(after_help = "Examples:
  tabiya records fresh              search from nothing into fresh/
  tabiya records data --threads 1   add what data/ lacks, on one core")]
pub(super) struct RecordsArgs {
    /// The folder for the records; made if need be
    #[arg(value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,
    #[command(flatten)]
    threads: Threads,
}

/// Check the stored results for A278832
///
/// Replays every game, under the 75-move rule and fivefold repetition, shows that none ends early in
/// a dead position, and rederives every bound that needs no search.
#[derive(Args)]
#[command(after_help = "Examples:
  tabiya verify              check the records that are built in
  tabiya verify data --full  check data/, and rerun its exhaustive searches")]
pub(super) struct VerifyArgs {
    /// A folder written by `tabiya records` [default: the records that are built in]
    #[arg(value_hint = clap::ValueHint::DirPath)]
    dir: Option<PathBuf>,
    /// Also rerun the exhaustive searches, those of the ordinary start by two methods (minutes)
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    threads: Threads,
}

/// The threads for one start. Many starts are best shared out whole, one to a thread.
fn per_start(threads: &Threads, series: Series) -> usize {
    match series {
        Series::Ordinary | Series::Black => threads.count(),
        Series::AllStarts => 1,
    }
}

fn pool(threads: &Threads) -> Result<ThreadPool> {
    let count = threads.count();
    let pool = ThreadPoolBuilder::new().num_threads(count).build();
    pool.map_err(|cause| {
        Error::new(format!("cannot start {count} threads: {cause}"))
            .hint("ask for fewer with --threads")
    })
}

pub(super) fn records(args: &RecordsArgs) -> Result<()> {
    let cancel = Cancel::on_signals()?;
    // All files are read first, so that a fault in the last shows before any search.
    let drafts = Series::ALL.map(|series| Draft::open(&args.dir, series));
    let mut drafts = drafts.into_iter().collect::<Result<Vec<_>>>()?;
    let long = store::read_long(&args.dir)?;
    for draft in &mut drafts {
        let searched = draft.missing().len();
        if searched > 0 {
            // Saving at once shows a folder that cannot be written.
            draft.save()?;
            let outcome = complete(draft, &args.threads, &cancel);
            draft.save().and(outcome)?;
        }
        let exact = draft.terms().filter(|term| term.is_exact()).count();
        terminal::print(format!(
            "{}: {} terms, {exact} exact; searched {searched} of {} starts\n",
            draft.path().display(),
            draft.terms().count(),
            draft.series().starts().len(),
        ))?;
    }
    let ordinary = drafts.iter().filter(|d| d.series() == Series::Ordinary);
    let climb = ordinary.flat_map(Draft::terms).cloned().collect();
    complete_long(&args.dir, climb, long, &cancel)
}

/// Searches for the games that go on from `climb`, unless they are `stored`.
fn complete_long(
    folder: &Path,
    climb: Vec<Term>,
    stored: Option<LongGames>,
    cancel: &Cancel,
) -> Result<()> {
    let (long, done) = match stored {
        Some(long) => (long, "kept"),
        None => {
            let summit = &climb.last().expect("a complete table has terms").game;
            let spinner = terminal::spinner(LongGames::FILE_NAME);
            let long = store::search_long(folder, summit, cancel, &|game| {
                spinner.set_message(format!("{}, ply {}", LongGames::FILE_NAME, game.plies()));
            });
            (long?, "found")
        }
    };
    let (exact, terms) = WholeSequence::new(climb, &long).settled_by_long_games();
    terminal::print(format!(
        "{}: {terms} terms, {exact} exact; {done} {} games\n",
        folder.join(LongGames::FILE_NAME).display(),
        long.games().count(),
    ))
}

/// Searches the starts that `draft` lacks, saving now and then.
fn complete(draft: &mut Draft, threads: &Threads, cancel: &Cancel) -> Result<()> {
    let (series, missing) = (draft.series(), draft.missing());
    let options = SearchOptions {
        threads: per_start(threads, series),
        deadline: None,
        cancel: cancel.clone(),
        counting_only: false,
    };
    let bar = progress_bar(series, series.starts().len() - missing.len());
    let shared = Mutex::new((draft, Instant::now()));
    let search = |start| {
        let outcome = series.search(start, &options, &|term| {
            bar.set_message(format!("{start}, ply {}", term.plies));
        });
        if outcome.stopped {
            return Err(store::interrupted());
        }
        let (draft, saved) = &mut *shared.lock().expect("no search panics");
        draft.add(start, outcome.terms);
        bar.inc(1);
        if saved.elapsed() >= SAVE_INTERVAL {
            draft.save()?;
            *saved = Instant::now();
        }
        Ok(())
    };
    let pool = pool(threads)?;
    pool.install(|| missing.into_iter().par_bridge().try_for_each(search))
}

pub(super) fn verify(args: &VerifyArgs) -> Result<()> {
    let records = match &args.dir {
        Some(folder) => Archive::read(folder)?,
        None => Archive::embedded()?,
    };
    let mut files = vec![&records.ordinary, &records.all_starts];
    files.extend(&records.black);
    if args.full {
        // A plain fault in the last record should not wait for the searches before it.
        for file in &files {
            check(file, Rigour::Quick, &args.threads)?;
        }
    }
    for file in files {
        let series = file.series();
        let threads = per_start(&args.threads, series);
        let (rigour, searches) = match (args.full, series) {
            (false, _) => (Rigour::Quick, "left to --full"),
            (true, Series::Ordinary | Series::Black) => {
                (Rigour::Full { threads }, "proved again by two methods")
            }
            (true, Series::AllStarts) => (Rigour::Full { threads }, "proved again"),
        };
        let tally = check(file, rigour, &args.threads)?;
        terminal::print(format!(
            "{}: {} games replayed, {} of them reach their bound; {} bounds rederived, \
             {} by search {searches}\n",
            series.file_name(),
            tally.games,
            tally.exact,
            tally.games - tally.by_search,
            tally.by_search,
        ))?;
    }
    if records.black.is_none() {
        report_absent(&Series::Black.file_name())?;
    }
    let Some(long) = &records.long else {
        return report_absent(LongGames::FILE_NAME);
    };
    let climb = records.ordinary.terms(BackRank::ORDINARY)?;
    let (exact, terms) = WholeSequence::new(climb, long).settled_by_long_games();
    terminal::print(format!(
        "{}: {} games replayed to mate; they reach the bound at {exact} of {terms} plies\n",
        LongGames::FILE_NAME,
        long.games().count(),
    ))
}

fn report_absent(name: &str) -> Result<()> {
    terminal::print(format!(
        "{name}: not in this folder; `tabiya records` adds it\n"
    ))
}

/// Checks every start that `file` should hold, and reports the first fault in its order.
fn check(file: &RecordFile, rigour: Rigour, threads: &Threads) -> Result<Checked> {
    let bar = progress_bar(file.series(), 0);
    let total = Mutex::new(Checked::default());
    let check_start = |start| -> Result<()> {
        let tally = a278832::verify(file, start, rigour)?;
        let mut total = total.lock().expect("no check panics");
        *total = *total + tally;
        bar.inc(1);
        Ok(())
    };
    let starts = file.series().starts().into_par_iter();
    let pool = pool(threads)?;
    match pool.install(|| starts.find_map_first(|start| check_start(start).err())) {
        Some(fault) => Err(fault),
        None => Ok(total.into_inner().expect("no check panics")),
    }
}

/// Counts the starts of `series`. It draws on standard error, and only if that is a terminal.
fn progress_bar(series: Series, done: usize) -> ProgressBar {
    let template = "{prefix} {bar:24} {pos}/{len} starts, {elapsed} {wide_msg}";
    ProgressBar::new(series.starts().len() as u64)
        .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
        .with_prefix(series.file_name())
        .with_position(done as u64)
        .with_finish(ProgressFinish::AndClear)
}
