//! `tabiya draw`.

use clap::Args;

use super::print::PrintArgs;
use super::terminal;
use crate::base::error::{Error, Kind, Result};
use crate::base::format::Format;
use crate::chess::draw::Seed;
use crate::chess::starts::parse_list;
use crate::project::Project;
use crate::settings::{Config, Key, MOST_TABLES};
use crate::tables::Source;
use crate::tables::sources::draw;

/// Draw a start for each round of an event, by a rule that anyone can check
///
/// For k = 1, 2, …, the first three hex digits of the SHA-256 of SEED:k are a number v. If v is
/// under 3840, and v mod 960 is neither excluded nor drawn already, that is the next round's SP.
/// The seed and its SHA-256 go to standard error. Flags override the settings of the same names.
/// With the setting starts, nothing is drawn: those are printed. The setting round picks one round.
#[derive(Args)]
#[command(after_help = "Examples:
  tabiya draw --rounds 5
  tabiya draw --rounds 5 --seed \"Club night\" --exclude 518,534 --columns round,sp,k
  tabiya draw --rounds 5 --seed \"Club night\" --tables 8 --event \"Club night\" -o rounds.pgn
  tabiya draw --set starts=946,97,574 --set round=3 --tables 8 -o round-3.pgn")]
pub(super) struct DrawArgs {
    /// How many rounds to draw
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    rounds: Option<usize>,
    /// The text that decides the draw [default: a random one]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Starts that must not be drawn, such as 518,534; may be repeated
    #[arg(long, value_name = "POSITIONS")]
    exclude: Vec<String>,
    /// For PGN: the number of games in a round
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_TABLES as i64))]
    tables: Option<u16>,
    /// For PGN: the name of the event
    #[arg(long, value_name = "TEXT")]
    event: Option<String>,
    #[command(flatten)]
    print: PrintArgs,
}

pub(super) fn draw(args: &DrawArgs, project: &Project) -> Result<()> {
    let mut config = args.laid_over(project)?;
    let is_seed_new = config.seed.is_none() && config.starts.is_empty();
    if is_seed_new {
        config.seed = Some(Seed::random()?);
    }
    if config.rounds == 0 && config.starts.is_empty() {
        return Err(Error::usage("there are no rounds to draw")
            .hint("say how many, with --rounds 5 or with `rounds` in tabiya.toml"));
    }
    let rounds = config.draw().map_err(|(key, error)| match key {
        Key::Rounds => error,
        _ => project.settings.blame(key, error),
    })?;
    let mut source = draw::rounds(rounds, config.event, config.tables);
    let printer = args
        .print
        .printer(project, source.outline(), Format::Markdown)?;
    // The seed is printed before the table, so that it is not lost if the pipe closes.
    if let Some(seed) = &config.seed {
        tell_of(seed, is_seed_new);
    }
    printer.print(&mut source).map(drop)
}

fn tell_of(seed: &Seed, is_new: bool) {
    terminal::tell(format!("seed: {}\nSHA-256: {}", seed.text(), seed.sha256()));
    if is_new {
        terminal::tell(format!(
            "note: to keep this draw, put seed = \"{}\" into tabiya.toml",
            seed.text()
        ));
    } else if seed.has_hidden_spaces() {
        terminal::tell("note: the seed has a space at one end, or an unusual one, and that counts");
    }
}

impl DrawArgs {
    /// The settings, with each one replaced by the flag of the same name if that is given.
    fn laid_over(&self, project: &Project) -> Result<Config> {
        let mut config = project.config().clone();
        if !self.exclude.is_empty() {
            config.exclude = parse_list(&project.available.in_english(&self.exclude.join(",")))
                .map_err(|error| error.context("--exclude").kind(Kind::Usage))?;
        }
        if let Some(seed) = &self.seed {
            config.seed = Some(Seed::new(seed)?);
        }
        config.rounds = self.rounds.unwrap_or(config.rounds);
        config.tables = self.tables.map_or(config.tables, usize::from);
        config.event = self.event.clone().unwrap_or(config.event);
        Ok(config)
    }
}
