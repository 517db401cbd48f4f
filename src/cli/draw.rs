//! `tabiya draw`.

use clap::Args;

use super::print::PrintArgs;
use super::terminal;
use crate::base::error::{Error, Kind, Result};
use crate::base::format::Format;
use crate::chess::draw::Seed;
use crate::chess::starts::parse_list;
use crate::pgn::write::Occasion;
use crate::project::Project;
use crate::settings::{Config, MOST_TABLES};
use crate::tables::Source;
use crate::tables::sources::draw;

/// Draw a start for each round of an event, by a rule that anyone can check
///
/// For k = 1, 2, …, the first three hex digits of the SHA-256 of SEED:k are a number v. If v is
/// under 3840, and v mod 960 is neither excluded nor drawn already, that is the next round's SP.
/// The seed and its SHA-256 go to standard error. Flags override the settings of the same names.
#[derive(Args)]
#[command(after_help = "Examples:
  tabiya draw --rounds 5
  tabiya draw --rounds 5 --seed 'Club night' --exclude 518,534 --columns round,sp,k
  tabiya draw --rounds 5 --seed 'Club night' --tables 8 --event 'Club night' -o rounds.pgn")]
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
    let config = project.config();
    let excluded = if args.exclude.is_empty() {
        config.exclude.clone()
    } else {
        parse_list(&project.available.in_english(&args.exclude.join(",")))
            .map_err(|error| error.context("--exclude").kind(Kind::Usage))?
    };
    let given = args.seed.as_deref().map(Seed::new).transpose()?;
    let given = given.or_else(|| config.seed.clone());
    let seed = given.clone().map_or_else(Seed::random, Ok)?;
    let rounds = seed.draw(args.rounds(config)?, &excluded)?;

    let occasion = Occasion::new(args.event.as_ref().unwrap_or(&config.event), &config.date);
    let tables = args.tables.map_or(config.tables, usize::from);
    let mut source = draw::rounds(rounds, occasion, tables);
    let printer = args
        .print
        .printer(project, source.outline(), Format::Markdown)?;
    // Before the table, so that a closed pipe cannot cost the seed.
    terminal::tell(format!("seed: {}\nSHA-256: {}", seed.text(), seed.sha256()));
    if given.is_none() {
        terminal::tell(format!(
            "note: to keep this draw, put seed = \"{}\" into tabiya.toml",
            seed.text()
        ));
    } else if seed.has_hidden_spaces() {
        terminal::tell("note: the seed has a space at one end, or an unusual one, and that counts");
    }
    printer.print(&mut source).map(drop)
}

impl DrawArgs {
    fn rounds(&self, config: &Config) -> Result<usize> {
        match self.rounds.unwrap_or(config.rounds) {
            0 => Err(Error::usage("there are no rounds to draw")
                .hint("say how many, with --rounds 5 or with `rounds` in tabiya.toml")),
            rounds => Ok(rounds),
        }
    }
}
