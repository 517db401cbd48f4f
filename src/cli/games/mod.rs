//! `tabiya games` and `tabiya results`.

mod report;

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::options::Threads;
use super::print::{PrintArgs, Printer};
use super::terminal;
use crate::base::error::{Error, Kind, Result};
use crate::base::format::Format;
use crate::base::names::OneOf;
use crate::base::paths;
use crate::base::shell::quoted;
use crate::chess::starts::parse_list;
use crate::pgn::{PlayerPattern, Reader, Replay, Summary};
use crate::project::{Project, output};
use crate::settings::{Annotations, Config, Diagrams, System};
use crate::tables::Layout;
use crate::tables::sources::games::{self, Games};
use crate::tables::sources::results::By;
use crate::typeset::score::{Detail, check_number_of_games};
use report::Report;

/// Beyond this, nearly every game is an opening of its own.
const MOST_PLIES: i64 = 40;

#[derive(Args)]
struct ReadArgs {
    /// PGN files, plain or as .gz, .zst or .zip; - is standard input [default: the setting pgn]
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// Only the games from these starts, such as 518, 0-9, lex:1 or RNBQKBNR; may be repeated
    #[arg(long, value_name = "POSITIONS")]
    start: Vec<String>,
    /// Only the games of this player, with either colour: a name, surname or FIDE ID, with * and ? as in --where; may be repeated
    #[arg(long, value_name = "PATTERN")]
    player: Vec<String>,
    /// Take each game once, though several files have it or it is also there unfinished
    #[arg(long)]
    unique: bool,
    /// Replay every move, and exit with 1 if a game is broken
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    threads: Threads,
}

/// Find the games of PGN files by their starts, and list, tag, check or typeset them
///
/// --format pgn gives the games as they were, with the tags SP and Lex. Columns on request: event,
/// site, date, round, white_elo, black_elo, white_team, black_team, board, played, white_sp, black_sp,
/// plies, fen, diagram, game, and those of the table positions.
#[derive(Args)]
#[command(after_help = "Examples:
  tabiya games club.pgn --start 518,BBQNNRKR
  tabiya games club.pgn --player \"Engine*\" --columns n,sp,black,result,plies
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
    /// With --layout score, the notes to print: comments leaves out variations [default: the setting annotations]
    #[arg(long, value_name = "WHICH", value_parser = OneOf("choice of annotations", Annotations::ALL))]
    annotations: Option<Annotations>,
    #[command(flatten)]
    print: PrintArgs,
}

/// Count the wins and draws in PGN files, for each start, opening, player or match
///
/// The score is White's per cent of the points of the finished games. Forfeits and byes count for
/// their players, and for no start or opening. By player or match, each game counts once, as with
/// --unique. --where also takes the columns of `tabiya games`, which choose the games that are counted.
#[derive(Args)]
#[command(after_help = "Examples:
  tabiya results club.pgn --where \"games>=10\" --sort score:desc
  tabiya results 2025.pgn.zst -o results.csv
  tabiya results club.pgn --by opening --plies 2 --start 518 --player \"Engine A\"
  tabiya results club.pgn --where \"date>=2026\" --where \"white_elo>2400\"
  tabiya results club.pgn --by player --caption Standings -o standings.tex
  tabiya results cup.pgn --by match")]
pub(super) struct ResultsArgs {
    #[command(flatten)]
    read: ReadArgs,
    /// What has a row: each start, each start with its first plies, each player, or each match
    #[arg(long, value_name = "WHAT", default_value = "start", ignore_case = true)]
    by: By,
    /// With --by opening, how many plies make an opening [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MOST_PLIES))]
    plies: Option<u8>,
    #[command(flatten)]
    print: PrintArgs,
}

impl ReadArgs {
    fn reader(&self, project: &Project) -> Result<Reader> {
        let named = paths::expanded(&self.files);
        let files = [&named, &project.config().pgn]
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
        reader.players = Vec::from_iter(self.player.iter().map(|it| PlayerPattern::new(it)));
        reader.unique = self.unique;
        if self.check {
            reader.replay = Replay::All;
        }
        // This fails only if the pool already exists, and then that one is used.
        let _ = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.count())
            .build_global();
        Ok(reader)
    }

    fn conclude(&self, report: &Report, summary: Summary, matched: usize) -> Result<()> {
        let verdict = report.conclude(summary, matched);
        let whole_name = self.player.iter().find(|it| !it.contains('*'));
        if let Some(name) = whole_name.filter(|_| matched == 0) {
            terminal::tell(format!(
                "note: --player matches a whole name or surname; for a part of one, write {}",
                quoted(&format!("*{name}*"))
            ));
        }
        verdict
    }
}

impl GamesArgs {
    /// `None` unless the games themselves are to be typeset.
    fn detail(&self, config: &Config) -> Result<Option<Detail>> {
        if self.print.request.latex.layout == Some(Layout::Score) {
            let diagrams = self.diagrams.join(",").parse::<Diagrams>();
            let mut diagrams = diagrams.map_err(|error| error.context("--diagrams"))?;
            diagrams.drawings |= self.diagrams.is_empty();
            let annotations = self.annotations.unwrap_or(config.annotations);
            return Ok(Some(Detail {
                diagrams,
                annotations,
            }));
        }
        match (&self.diagrams[..], self.annotations) {
            ([], None) => Ok(None),
            ([], _) => Err(Error::usage("--annotations is for --layout score")
                .hint("add that; PGN output keeps every game as it was")),
            _ => Err(Error::usage("--diagrams is for --layout score").hint(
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
    let (mut reader, detail) = (args.read.reader(project)?, args.detail(project.config())?);
    let mut printer = (args.print).printer(project, &games::outline(), Format::Markdown)?;
    let picks = reader.starts.is_some() || !reader.players.is_empty() || reader.unique;
    let selects = picks || printer.query.selects();
    let in_place = check_output(&args.print, &printer, &reader, selects)?;
    // Otherwise `games *.pgn -o all.pgn` would add every game again each time that it is run.
    let is_merged_into = in_place && reader.files.len() > 1;
    reader.unique |= is_merged_into;
    printer.destination.replaced.is_retagged = in_place && !is_merged_into;
    let is_pgn = printer.format == Format::Pgn;
    if is_pgn {
        printer.destination.follow_encoding(&reader.files)?;
    }

    let prints_meanwhile = printer.streams() && args.print.output.path().is_none();
    let mut report = Report::new(&reader.files, args.read.check, prints_meanwhile);
    let mut source = Games::new(reader, &mut report);
    source.in_place = in_place;
    let matched = match detail {
        Some(detail) => {
            let games = source.kept(&printer.query, check_number_of_games)?;
            printer.print_scores(&games, &detail)?;
            games.len()
        }
        None => printer.print(&mut source)?,
    };
    let (summary, left_out) = (source.summary, source.left_out);
    if is_pgn && summary.mixes_encodings {
        let warning =
            Error::new("the files seem to have different encodings, and the output mixes them");
        (project.warnings)
            .warn(warning.hint("save each as UTF-8 first, or some names will be misread"));
    }
    args.read.conclude(&report, summary, matched)?;
    if left_out > 0 {
        let message = format!("games beyond the limit were left out: {left_out}");
        return Err(Error::new(message).hint("they are named above"));
    }
    Ok(())
}

pub(super) fn results(args: &ResultsArgs, project: &Project) -> Result<()> {
    let mut reader = args.read.reader(project)?;
    reader.plies = match (args.by, args.plies) {
        (By::Opening, plies) => plies.map_or(1, usize::from),
        (_, None) => 0,
        _ => return Err(Error::usage("--plies is for --by opening").hint("add that")),
    };
    reader.unique |= matches!(args.by, By::Player | By::Match);
    let printer = (args.print).printer(project, &args.by.outline(), Format::Markdown)?;
    check_output(&args.print, &printer, &reader, true)?;

    let mut report = Report::new(&reader.files, args.read.check, false);
    let sides = project.config().system.map(System::sides);
    let (mut source, matched, summary) =
        args.by.count(reader, &printer.query, sides, &mut report)?;
    printer.print(&mut *source)?;
    args.read.conclude(&report, summary, matched)
}
