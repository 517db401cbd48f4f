//! `tabiya records` and `tabiya verify`.

use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::options::Threads;
use super::terminal;
use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::chess::starts::BackRank;
use crate::sequences::a278832::store::{self, Archive, Draft};
use crate::sequences::a278832::{LongGames, RecordFile, Series, Term, WholeSequence, drivers};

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

pub(super) fn records(args: &RecordsArgs) -> Result<()> {
    let cancel = Cancel::on_signals()?;
    // All files are read first, so that a fault in the last shows before any search.
    let drafts = Series::ALL.map(|series| Draft::open(&args.dir, series));
    let mut drafts = drafts.into_iter().collect::<Result<Vec<_>>>()?;
    let long = store::read_long(&args.dir)?;
    for draft in &mut drafts {
        let searched = draft.missing().len();
        if searched > 0 {
            let bar = progress_bar(draft.series(), draft.series().starts().len() - searched);
            let on_term =
                |term: &Term| bar.set_message(format!("{}, ply {}", term.game.start(), term.plies));
            drivers::complete(draft, args.threads.count(), &cancel, &on_term, &|| {
                bar.inc(1)
            })?;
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

pub(super) fn verify(args: &VerifyArgs) -> Result<()> {
    let records = match &args.dir {
        Some(folder) => Archive::read(folder)?,
        None => Archive::embedded()?,
    };
    let mut files = vec![&records.ordinary, &records.all_starts];
    files.extend(&records.black);
    let check = |file: &RecordFile, in_full| {
        let bar = progress_bar(file.series(), 0);
        drivers::check(file, in_full, args.threads.count(), &|| bar.inc(1))
    };
    if args.full {
        // A plain fault in the last record should not wait for the searches before it.
        for file in &files {
            check(file, false)?;
        }
    }
    for file in files {
        let (series, checked) = (file.series(), check(file, args.full)?);
        let searches = match (args.full, series) {
            (false, _) => "left to --full",
            (true, Series::Ordinary | Series::Black) => "proved again by two methods",
            (true, Series::AllStarts) => "proved again",
        };
        terminal::print(format!(
            "{}: {} games replayed, {} of them reach their bound; {} bounds rederived, \
             {} by search {searches}\n",
            series.file_name(),
            checked.games,
            checked.exact,
            checked.games - checked.by_search,
            checked.by_search,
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

/// Counts the starts of `series`. It draws on standard error, and only if that is a terminal.
fn progress_bar(series: Series, done: usize) -> ProgressBar {
    let template = "{prefix} {bar:24} {pos}/{len} starts, {elapsed} {wide_msg}";
    ProgressBar::new(series.starts().len() as u64)
        .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
        .with_prefix(series.file_name())
        .with_position(done as u64)
        .with_finish(ProgressFinish::AndClear)
}
