//! `tabiya search`.

use std::time::{Duration, Instant};

use clap::Args;

use super::print::PrintArgs;
use super::{options, terminal};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::format::Format;
use crate::chess::starts::BackRank;
use crate::project::Project;
use crate::sequences::a278832::{self, MAX_PLIES, SearchOptions};
use crate::tables::sources::a278832::of_terms;
use crate::tables::{Outline, Source};

/// Compute A278832 afresh, from any start, and print it like the table a278832
///
/// No stored result is used. After --time-limit or Ctrl-C, the plies that are not yet
/// settled are printed as intervals.
#[derive(Args)]
#[command(after_help = "Examples:
  tabiya search --plies 24 --format markdown
  tabiya search --plies 40 --start sp:0 --time-limit 30 --format pgn")]
pub(super) struct SearchArgs {
    /// Compute plies 1 to N
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_PLIES as u64))]
    plies: u64,
    /// The start, in any form that `tabiya show` takes
    #[arg(long, value_name = "POSITION", default_value_t = BackRank::ORDINARY)]
    start: BackRank,
    /// Stop after this long
    #[arg(long, value_name = "SECONDS", value_parser = options::duration)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    threads: options::Threads,
    /// Prune by the counting bound alone: much slower, and a check on the sharper bounds
    #[arg(long)]
    counting_only: bool,
    /// Report the number of moves made, on standard error
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    print: PrintArgs,
}

pub(super) fn search(args: &SearchArgs, project: &Project) -> Result<()> {
    let mut options = SearchOptions {
        threads: args.threads.count(),
        deadline: None,
        cancel: Cancel::default(),
        counting_only: args.counting_only,
    };
    let mut sample = of_terms(a278832::search(args.start, 1, &options, &|_| {}).terms);
    let outline = Outline {
        extent: Some(1..=args.plies as i64),
        ..sample.outline().clone()
    };
    let printer = args.print.printer(project, &outline, Format::Latex)?;
    printer.rehearse(&mut sample)?;

    options.cancel = Cancel::on_signals()?;
    options.deadline = args.time_limit.map(|limit| Instant::now() + limit);
    let spinner = terminal::spinner("searching");
    let plies = args.plies as usize;
    let outcome = a278832::search(args.start, plies, &options, &|term| {
        spinner.set_message(format!("searching, {} of {plies} plies done", term.plies));
    });
    drop(spinner);

    printer.print(&mut of_terms(outcome.terms.clone()))?;
    if args.stats {
        terminal::tell(format!("moves made: {}", outcome.moves_made));
    }
    let open = outcome.terms.iter().filter(|term| !term.is_exact()).count();
    if open > 0 {
        let why = if outcome.stopped {
            "the search was stopped"
        } else {
            "no game was found that meets the bound"
        };
        terminal::tell(format!(
            "note: {open} of {plies} plies are intervals, because {why}"
        ));
    }
    if options.cancel.is_requested() {
        return Err(Error::interrupted());
    }
    Ok(())
}
