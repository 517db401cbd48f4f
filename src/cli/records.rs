//! `tabiya records` and `tabiya verify`.

use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::ProgressBar;

use super::options::Threads;
use super::terminal;
use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::base::paths::Shown;
use crate::sequences::a278832::{LongGames, WholeSequence};
use crate::sequences::archive::{self, Archive, KINDS};
use crate::sequences::records::store::Draft;
use crate::sequences::records::{Layout, RecordFile, drivers};

/// Run the long searches for A278832, the armies and the mates, and store their results
///
/// Writes six files into DIR: mates.txt (the shortest mate from each start), a380577.txt (a game for
/// each army), and for A278832 a278832.txt (the ordinary start), a278832-960.txt (all starts),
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

/// Check the stored results for A278832, the armies and the mates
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
    /// Also rerun the exhaustive searches, those of A278832 from the ordinary start by two methods (minutes)
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn records(args: &RecordsArgs) -> Result<()> {
    let cancel = Cancel::on_signals()?;
    // All files are read first, so that a fault in the last shows before any search.
    let drafts = KINDS.map(|kind| Draft::open(&args.dir, kind));
    let drafts = drafts.into_iter().collect::<Result<Vec<_>>>()?;
    let long = archive::read_long(&args.dir)?;
    for mut draft in drafts {
        let (layout, searched) = (draft.kind.layout(), draft.missing().len());
        if searched > 0 {
            let bar = progress_bar(&layout, layout.subjects - searched);
            let (on_record, on_subject) = (|name| bar.set_message(name), || bar.inc(1));
            let threads = args.threads.count();
            drivers::complete(&mut draft, threads, &cancel, &on_record, &on_subject)?;
        }
        terminal::print(format!(
            "{}: {} records, {} exact; searched {searched} of {} {}\n",
            draft.path.shown(),
            draft.checked.games,
            draft.checked.exact,
            layout.subjects,
            layout.noun,
        ))?;
    }
    complete_long(&args.dir, long, &cancel)
}

/// Searches for the long games, unless they are `stored`.
fn complete_long(folder: &Path, stored: Option<LongGames>, cancel: &Cancel) -> Result<()> {
    let climb = archive::read_climb(folder)?;
    let (long, done) = match stored {
        Some(long) => (long, "kept"),
        None => {
            let summit = &climb.last().expect("a complete table has terms").game;
            let spinner = terminal::spinner(LongGames::FILE_NAME);
            let long = archive::search_long(folder, summit, cancel, &|game| {
                spinner.set_message(format!("{}, ply {}", LongGames::FILE_NAME, game.plies()));
            });
            (long?, "found")
        }
    };
    let (exact, terms) = WholeSequence::new(climb, &long).settled_by_long_games();
    terminal::print(format!(
        "{}: {terms} terms, {exact} exact; {done} {} games\n",
        folder.join(LongGames::FILE_NAME).shown(),
        long.games().count(),
    ))
}

pub(super) fn verify(args: &VerifyArgs) -> Result<()> {
    let records = match &args.dir {
        Some(folder) => Archive::read(folder)?,
        None => Archive::built_in()?,
    };
    let check = |file: &RecordFile, in_full| {
        let bar = progress_bar(&file.layout(), 0);
        drivers::check(file, in_full, args.threads.count(), &|| bar.inc(1))
    };
    if args.full {
        // The quick checks come first, so that a simple fault shows before any long search.
        for file in &records.files {
            check(file, false)?;
        }
    }
    for file in &records.files {
        let (layout, checked) = (file.layout(), check(file, args.full)?);
        let searches = match (args.full, layout.proves_twice) {
            (false, _) => "left to --full",
            (true, true) => "proved again by two methods",
            (true, false) => "proved again",
        };
        terminal::print(format!(
            "{}: {} games replayed, {} of them reach their bound; {} bounds rederived, \
             {} by search {searches}\n",
            layout.file_name(),
            checked.games,
            checked.exact,
            checked.games - checked.by_search,
            checked.by_search,
        ))?;
    }
    if let Some(long) = &records.long {
        let (exact, terms) = WholeSequence::new(records.climb, long).settled_by_long_games();
        terminal::print(format!(
            "{}: {} games replayed to mate; they reach the bound at {exact} of {terms} plies\n",
            LongGames::FILE_NAME,
            long.games().count(),
        ))?;
    }
    records.absent.iter().try_for_each(|name| {
        terminal::print(format!(
            "{name}: not in this folder; `tabiya records` adds it\n"
        ))
    })
}

/// Counts the subjects of a file. It draws on standard error, and only if that is a terminal.
fn progress_bar(layout: &Layout, done: usize) -> ProgressBar {
    let noun = layout.noun;
    let template =
        format!("{{prefix}} {{bar:24}} {{pos}}/{{len}} {noun}, {{elapsed}} {{wide_msg}}");
    terminal::styled(ProgressBar::new(layout.subjects as u64), &template)
        .with_prefix(layout.file_name())
        .with_position(done as u64)
}
