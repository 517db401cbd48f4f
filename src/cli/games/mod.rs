//! `tabiya games` and `tabiya results`.

mod report;

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::options::Threads;
use super::print::{PrintArgs, Printer};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Kind, Result};
use crate::base::format::Format;
use crate::base::names::OneOf;
use crate::chess::starts::parse_list;
use crate::pgn::{Reader, Replay};
use crate::project::{Project, output};
use crate::settings::Diagrams;
use crate::tables::sources::games::{self, Games};
use crate::tables::sources::results;
use crate::tables::{Layout, Source};
use crate::typeset::score::check_number_of_games;
use report::Report;

#[derive(Args)]
struct ReadArgs {
    /// PGN files, plain or as .gz, .zst or .zip; - is standard input [default: the setting pgn]
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// Only the games from these starts, such as 518, 0-9, lex:1 or RNBQKBNR; may be repeated
    #[arg(long, value_name = "POSITIONS")]
    start: Vec<String>,
    /// Replay every move, and exit with 1 if a game is broken
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    threads: Threads,
}

/// Find the games of PGN files by their starts, and list, tag, check or typeset them
///
/// --format pgn gives the games as they were, with the tags SP and Lex. Columns on request: event,
/// site, date, round, white_sp, black_sp, plies, fen, diagram, game, and those of the table positions.
#[derive(Args)]
#[command(after_help = "Examples:
  tabiya games club.pgn --start 518,BBQNNRKR
  tabiya games club.pgn --where 'white=Engine*' --columns n,sp,black,result,plies
  tabiya games club.pgn --group-by king_file --pivot result
  tabiya games club.pgn --check -o club.pgn
  tabiya games club.pgn --rows 3 --layout score --diagrams 12w,end -o game.tex")]
#[command(mut_arg("layout", |layout| layout.value_parser(OneOf("layout", Layout::ALL))))]
pub(super) struct GamesArgs {
    #[command(flatten)]
    read: ReadArgs,
    /// With --layout score, add diagrams after these moves, such as start,12w,20b,end
    #[arg(long, value_name = "LIST")]
    diagrams: Vec<String>,
    #[command(flatten)]
    print: PrintArgs,
}

/// Count the wins and draws from each start in PGN files
///
/// The score is White's per cent of the points of the finished games.
#[derive(Args)]
#[command(after_help = "Examples:
  tabiya results club.pgn --where 'games>=10' --sort score:desc
  tabiya results 2025.pgn.zst -o results.csv")]
pub(super) struct ResultsArgs {
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    print: PrintArgs,
}

impl ReadArgs {
    fn reader(&self, project: &Project) -> Result<Reader> {
        let files = [&self.files, &project.config().pgn]
            .into_iter()
            .find(|files| !files.is_empty());
        let mut reader = project.games(files.ok_or_else(|| {
            let hint = "name a PGN file, or - for standard input, or give the setting pgn";
            Error::usage("there is no file to read").hint(hint)
        })?);
        if !self.start.is_empty() {
            let starts = parse_list(&self.start.join(","));
            reader.starts =
                Some(starts.map_err(|error| error.context("--start").kind(Kind::Usage))?);
        }
        if self.check {
            reader.replay = Replay::All;
        }
        // This fails only if there are threads already, which will serve.
        let _ = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.count())
            .build_global();
        Ok(reader)
    }
}

impl GamesArgs {
    /// `None` unless the games themselves are to be typeset.
    fn diagrams(&self) -> Result<Option<Diagrams>> {
        if self.print.request.frame.layout == Some(Layout::Score) {
            let diagrams = self.diagrams.join(",").parse();
            return diagrams
                .map(Some)
                .map_err(|error: Error| error.context("--diagrams"));
        }
        match self.diagrams.is_empty() {
            true => Ok(None),
            false => Err(Error::usage("--diagrams is for --layout score").hint(
                "add that, or show the last position of each game with the column `diagram`",
            )),
        }
    }
}

/// Returns whether the output replaces a file that is read.
fn check_output(
    args: &PrintArgs,
    printer: &Printer,
    reader: &Reader,
    selects: bool,
) -> Result<bool> {
    let (path, force) = (args.output.path(), args.output.force);
    output::check_games(&reader.files, path, force, printer.format, selects)
}

pub(super) fn games(args: &GamesArgs, project: &Project) -> Result<()> {
    let (check, output) = (args.read.check, &args.print.output);
    let (mut reader, diagrams) = (args.read.reader(project)?, args.diagrams()?);
    let mut printer = (args.print).printer(project, &games::outline(), Format::Markdown)?;
    let selects = reader.starts.is_some() || printer.query.selects();
    let in_place = check_output(&args.print, &printer, &reader, selects)?;
    printer.destination.stakes.is_retagged = in_place;
    if printer.format == Format::Pgn {
        printer.destination.follow_encoding(&reader.files)?;
    }
    let streams = printer.format.streams() && !printer.query.groups();
    // Ctrl-C should take the half-written file away, but could not end a wait for input.
    if streams && output.path().is_some() && reader.files.iter().all(|file| Path::is_file(file)) {
        reader.cancel = Cancel::on_signals()?;
    }

    let mut report = Report::new(&reader.files, check, streams && output.path().is_none());
    let mut source = Games::new(reader, &mut report);
    source.in_place = in_place;
    let matched = match diagrams {
        Some(diagrams) => {
            let games = source.kept(&printer.query, check_number_of_games)?;
            printer.print_scores(&games, &diagrams)?;
            games.len()
        }
        None => printer.print(&mut source)?,
    };
    let Games {
        summary, left_out, ..
    } = source;
    report.conclude(summary, matched)?;
    match left_out {
        0 => Ok(()),
        count => Err(
            Error::new(format!("games beyond the limit were left out: {count}"))
                .hint("they are named above"),
        ),
    }
}

pub(super) fn results(args: &ResultsArgs, project: &Project) -> Result<()> {
    let (reader, empty) = (args.read.reader(project)?, results::by_start(Vec::new()));
    let printer = args
        .print
        .printer(project, empty.outline(), Format::Markdown)?;
    check_output(&args.print, &printer, &reader, true)?;

    let mut report = Report::new(&reader.files, args.read.check, false);
    let (rows, summary) = reader.results(&mut report)?;
    let matched = rows.iter().map(|(_, tally)| tally.games).sum();
    printer.print(&mut results::by_start(rows))?;
    report.conclude(summary, matched)
}
