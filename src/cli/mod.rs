//! Arguments and messages.

mod build;
mod draw;
mod figure;
mod games;
mod init;
mod man;
mod options;
mod output;
mod print;
mod records;
mod search;
mod show;
mod slips;
mod table;
mod templates;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::options::WithProject;
use crate::base::error::{Kind, Result};

/// Computes the combinatorics of Chess960 and typesets it with LaTeX
#[derive(Parser)]
#[command(
    name = "tabiya",
    version,
    after_help = "Examples:
  tabiya pdf                          build out/fischer-random-chess.pdf
  tabiya pdf --set theme=modern       the same in another style
  tabiya templates sections/cover     get a template to edit
  tabiya table a380577 -o terms.tex   write a table for your own paper
  tabiya show 518                     look up a position"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Pdf(build::PdfArgs),
    Generate(WithProject<build::GenerateArgs>),
    Table(WithProject<table::TableArgs>),
    Figure(WithProject<figure::FigureArgs>),
    Show(WithProject<show::ShowArgs>),
    Games(WithProject<games::GamesArgs>),
    Results(WithProject<games::ResultsArgs>),
    Templates(templates::TemplatesArgs),
    Draw(WithProject<draw::DrawArgs>),
    Init(init::InitArgs),
    Context(WithProject<build::ContextArgs>),
    Search(WithProject<search::SearchArgs>),
    Records(records::RecordsArgs),
    Verify(records::VerifyArgs),
    /// Remove what `generate` and `pdf` wrote, and nothing else
    #[command(after_help = "Example:\n  tabiya clean --out handout")]
    Clean(options::OutArgs),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  tabiya completions fish > ~/.config/fish/completions/tabiya.fish"
    )]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    Man(man::ManArgs),
}

/// Runs the `tabiya` command with the arguments of this process.
pub fn run() -> ExitCode {
    let parse =
        || Cli::try_parse().unwrap_or_else(|it| slips::with_tip(it, &Cli::command()).exit());
    let outcome = slips::check_quotes().and_then(|()| execute(parse().command));
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    let code = match error.kind {
        Kind::ClosedPipe => return ExitCode::SUCCESS,
        Kind::Failure | Kind::Interrupted | Kind::Stuck => 1,
        Kind::Usage => 2,
    };
    terminal::tell(error);
    ExitCode::from(code)
}

fn execute(command: Command) -> Result<()> {
    match command {
        Command::Pdf(args) => build::pdf(&args),
        Command::Generate(args) => args.run(build::generate),
        Command::Table(args) => args.run(table::table),
        Command::Figure(args) => args.run(figure::figure),
        Command::Show(args) => args.run(show::show),
        Command::Templates(args) => templates::templates(&args),
        Command::Games(args) => args.run(games::games),
        Command::Results(args) => args.run(games::results),
        Command::Draw(args) => args.run(draw::draw),
        Command::Init(args) => init::init(&args),
        Command::Context(args) => args.run(build::context),
        Command::Search(args) => args.run(search::search),
        Command::Records(args) => records::records(&args),
        Command::Verify(args) => records::verify(&args),
        Command::Clean(args) => build::clean(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tabiya", &mut script);
            terminal::print(script)
        }
        Command::Man(args) => man::write(&args, Cli::command()),
    }
}
