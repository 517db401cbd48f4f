//! `tabiya pdf`, `tabiya generate`, `tabiya context` and `tabiya clean`.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;

use super::options::{self, InputArgs, OutArgs};
use super::terminal;
use crate::base::cancel::Cancel;
use crate::base::error::{Kind, Result};
use crate::base::paths::Shown;
use crate::base::warnings::Warnings;
use crate::project::build::{self, Build, Built};
use crate::project::output::OutputFolder;
use crate::project::{self, Project};
use crate::templates::Limits;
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
}

/// Print all that a template can use, as JSON
#[derive(Args)]
#[command(after_help = "Example:\n  tabiya context | jq .derivation")]
pub(super) struct ContextArgs {}

fn announce(phase: Phase) {
    match phase {
        Phase::Preamble => terminal::show_step("reading the preamble"),
        Phase::Pass(number) => terminal::show_step(format!("typesetting, pass {number}")),
        Phase::Latexmk => terminal::show_step("typesetting with latexmk"),
    }
}

impl OutArgs {
    fn build<'a>(&'a self, project: &'a Project, limits: &Limits) -> Build<'a> {
        Build {
            project,
            out: &self.out,
            limits: limits.clone(),
            progress: announce,
            notes: terminal::warnings(),
        }
    }
}

pub(super) fn generate(args: &GenerateArgs, project: &Project) -> Result<()> {
    let main = args.out.build(project, &Limits::default()).generate()?;
    terminal::print(format!("{}\n", main.shown()))
}

pub(super) fn context(_: &ContextArgs, project: &Project) -> Result<()> {
    terminal::print(format!("{:#}\n", build::variables(project)?))
}

pub(super) fn clean(args: &OutArgs) -> Result<()> {
    if !args.out.exists() {
        return Ok(());
    }
    OutputFolder::lock(&args.out, &Cancel::default(), &terminal::warnings())?.clean()
}

pub(super) fn pdf(args: &PdfArgs) -> Result<()> {
    let (cancel, time) = (Cancel::on_signals()?, args.time_limit);
    let limits = Limits { cancel, time };
    if args.requirements {
        return requirements(args, &limits);
    }
    if !args.watch {
        return build(args, &limits, None);
    }
    let watched = project::watch(&args.input.inputs(), &limits.cancel, |followed| {
        match build(args, &limits, Some(followed)) {
            Err(error) if error.kind == Kind::Failure => terminal::tell(error),
            built => built?,
        }
        terminal::tell("watching the settings, the templates and what they read; Ctrl-C stops");
        Ok(())
    });
    match watched {
        Err(error) if error.kind == Kind::Interrupted => Ok(()),
        watched => watched,
    }
}

/// Warnings are left to the build that follows, and so are errors if that is going to watch.
fn requirements(args: &PdfArgs, limits: &Limits) -> Result<()> {
    let project = Project::load(&args.input.inputs(), Warnings::default());
    match project.and_then(|project| args.out.build(&project, limits).requirements()) {
        Err(error) if args.watch && error.kind == Kind::Failure => Ok(()),
        groups => terminal::print(String::from_iter(
            groups?.iter().map(|group| format!("{group}\n")),
        )),
    }
}

/// Lists the files to be `followed` if the project could be loaded, even if the build then fails.
fn build(args: &PdfArgs, limits: &Limits, followed: Option<&mut Vec<PathBuf>>) -> Result<()> {
    let started = Instant::now();
    let spinner = terminal::spinner("writing the LaTeX");
    let project = Project::load(&args.input.inputs(), terminal::warnings())?;
    let build = args.out.build(&project, limits);
    let built = build.run();
    if let Some(followed) = followed {
        *followed = build.files_read();
    }
    drop(spinner);
    let mut pages = None;
    for Built { pdf, log, compiled } in built? {
        let shown = compiled.warnings.iter().take(MOST_WARNINGS_SHOWN);
        for warning in compiled.lost_symbols.iter().chain(shown) {
            terminal::tell(format!("warning: {warning}"));
        }
        if !compiled.warnings.is_empty() {
            terminal::tell(format!("note: the full log is {}", log.shown()));
        }
        terminal::print(format!("{}\n", pdf.shown()))?;
        pages = pages.or(compiled.pages);
    }
    if let Some(pages) = pages.filter(|_| std::io::stderr().is_terminal()) {
        let plural = if pages == 1 { "" } else { "s" };
        let seconds = started.elapsed().as_secs_f64();
        terminal::tell(format!("{pages} page{plural} in {seconds:.1} s"));
    }
    Ok(())
}
