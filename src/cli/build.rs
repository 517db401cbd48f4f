//! `tabiya pdf`, `tabiya generate` and `tabiya clean`.

use std::io::IsTerminal;
use std::path::Path;
use std::time::{Duration, Instant};

use clap::Args;

use super::options::{self, InputArgs, OutArgs};
use super::{terminal, watch};
use crate::base::cancel::Cancel;
use crate::base::error::{Kind, Result};
use crate::base::warnings::Warnings;
use crate::project::{Built, Event, Inputs, OutputFolder, Project};
use crate::tex::Phase;

const MOST_WARNINGS_SHOWN: usize = 5;

/// Generate the booklet, or another document, and compile it to a PDF in out/
#[derive(Args)]
#[command(after_help = "Examples:
  tabiya pdf --set paper=a4 --set theme=modern
  tabiya pdf --set sections=catalogue --set catalogue=boards --set positions=518,0,959
  tabiya pdf --watch")]
pub(super) struct PdfArgs {
    /// Rebuild whenever the settings, a template or a file that they read change, until Ctrl-C
    #[arg(long)]
    watch: bool,
    /// Stop TeX after this long in all [default: 120, and more for a long document]
    #[arg(long, value_name = "SECONDS", value_parser = options::duration)]
    time_limit: Option<Duration>,
    /// Write only the sources, and name what they need besides pdflatex, for make to install
    #[arg(long)]
    requirements: bool,
    #[command(flatten)]
    out: OutArgs,
    #[command(flatten)]
    input: InputArgs,
}

/// Write the LaTeX sources of the booklet, its tables and its figures; needs no TeX
#[derive(Args)]
#[command(after_help = "Example:\n  tabiya generate --out paper/tabiya")]
pub(super) struct GenerateArgs {
    #[command(flatten)]
    out: OutArgs,
    #[command(flatten)]
    input: InputArgs,
}

fn announce(event: Event) {
    let changed = |file: &Path, outcome: &str| {
        terminal::tell(format!(
            "note: {} may hold changes of yours, so it was {outcome}",
            file.display()
        ));
    };
    match event {
        Event::Waiting => terminal::tell("waiting for another build in the same folder"),
        Event::Phase(Phase::Preamble) => terminal::show_step("reading the preamble"),
        Event::Phase(Phase::Pass(number)) => {
            terminal::show_step(format!("typesetting, pass {number}"))
        }
        Event::Phase(Phase::Latexmk) => terminal::show_step("typesetting with latexmk"),
        Event::KeptAside { file, copy } => changed(&file, &format!("kept as {}", copy.display())),
        Event::Left(file) => changed(&file, "not removed"),
    }
}

pub(super) fn generate(args: &GenerateArgs) -> Result<()> {
    let main = args
        .input
        .inputs()
        .load_document()?
        .generate(&args.out.out, &announce)?;
    terminal::print(format!("{}\n", main.display()))
}

pub(super) fn clean(args: &OutArgs) -> Result<()> {
    if !args.out.exists() {
        return Ok(());
    }
    OutputFolder::lock(&args.out, &Cancel::default(), &announce)?.clean()
}

pub(super) fn pdf(args: &PdfArgs) -> Result<()> {
    let cancel = Cancel::on_signals()?;
    if args.requirements {
        return requirements(args, &cancel);
    }
    if !args.watch {
        return build(args, &cancel, |_| {});
    }
    watch::watch(&args.input.inputs(), &cancel, |followed| {
        build(args, &cancel, |project| {
            *followed = project.files_read(&args.out.out)
        })
    })
}

/// Warnings are left to the build that follows, and so are errors if that is going to watch.
fn requirements(args: &PdfArgs, cancel: &Cancel) -> Result<()> {
    let inputs = Inputs {
        warnings: Warnings::default(),
        ..args.input.inputs()
    };
    let groups = inputs.load_document().and_then(|project| {
        project.requirements(&args.out.out, args.time_limit, cancel, &announce)
    });
    match groups {
        Err(error) if args.watch && error.kind == Kind::Failure => Ok(()),
        groups => terminal::print(String::from_iter(
            groups?.iter().map(|group| format!("{group}\n")),
        )),
    }
}

/// Calls `afterwards` if the project could be loaded, even if the build then failed.
fn build(args: &PdfArgs, cancel: &Cancel, afterwards: impl FnOnce(&Project)) -> Result<()> {
    let started = Instant::now();
    let spinner = terminal::spinner("writing the LaTeX");
    let project = args.input.inputs().load_document()?;
    let built = project.build(&args.out.out, args.time_limit, cancel, &announce);
    afterwards(&project);
    drop(spinner);
    let mut pages = None;
    for Built { pdf, log, compiled } in built? {
        for warning in compiled
            .lost_symbols
            .iter()
            .chain(compiled.warnings.iter().take(MOST_WARNINGS_SHOWN))
        {
            terminal::tell(format!("warning: {warning}"));
        }
        if !compiled.warnings.is_empty() {
            terminal::tell(format!("note: the full log is {}", log.display()));
        }
        terminal::print(format!("{}\n", pdf.display()))?;
        pages = pages.or(compiled.pages);
    }
    if let Some(pages) = pages.filter(|_| std::io::stderr().is_terminal()) {
        let (plural, seconds) = (
            if pages == 1 { "" } else { "s" },
            started.elapsed().as_secs_f64(),
        );
        terminal::tell(format!("{pages} page{plural} in {seconds:.1} s"));
    }
    Ok(())
}
