//! Arguments and messages.

mod records;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::{Kind, Result};

/// Computes the combinatorics of Chess960 and typesets it with LaTeX
#[derive(Parser)]
#[command(name = "tabiya", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Records(records::RecordsArgs),
    Verify(records::VerifyArgs),
    /// Print a completion script for a shell
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the `tabiya` command with the arguments of this process.
pub fn run() -> ExitCode {
    let Err(error) = execute(Cli::parse().command) else {
        return ExitCode::SUCCESS;
    };
    let code = match error.kind {
        Kind::ClosedPipe => return ExitCode::SUCCESS,
        Kind::Failure | Kind::Interrupted => 1,
        Kind::Usage => 2,
    };
    terminal::tell(error);
    ExitCode::from(code)
}

fn execute(command: Command) -> Result<()> {
    match command {
        Command::Records(args) => records::records(&args),
        Command::Verify(args) => records::verify(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tabiya", &mut script);
            terminal::print(script)
        }
    }
}
