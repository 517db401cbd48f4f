//! `tabiya figure`.

use clap::Args;

use super::output::OutputArgs;
use super::{options, terminal};
use crate::base::error::{Error, Result};
use crate::base::format::Format;
use crate::base::names::{self, OneOf};
use crate::project::press::fragments;
use crate::project::{Project, build};
use crate::templates::SUFFIX;

const FORMATS: &[Format] = &[Format::Latex, Format::Pdf, Format::Svg, Format::Png];

/// Print a chart as LaTeX or as a picture; without NAME, list the charts
#[derive(Args)]
#[command(after_help = "Examples:
  tabiya figure a380577 -o chart.tex
  tabiya figure piece-files -o files.svg")]
pub(super) struct FigureArgs {
    /// The chart: the NAME of a template figures/NAME.tex.tera
    name: Option<String>,
    /// The format, unless the extension of --output tells it [default: latex]
    #[arg(long, value_parser = OneOf("format", FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn figure(args: &FigureArgs, project: &Project) -> Result<()> {
    let format = args.output.format(args.format, FORMATS, Format::Latex)?;
    let names = project.store.in_folder("figures", SUFFIX);
    let name = match &args.name {
        Some(typed) => &names[names::find("figure", typed, &names)?],
        None if args.format.is_some() || args.output.path().is_some() => {
            return Err(Error::usage("no figure is named")
                .hint(format!("choose from: {}", names.join(", "))));
        }
        None => return terminal::print(names.join("\n") + "\n"),
    };
    let destination = args.output.destination(format, project)?;
    destination.finish(build::typeset(project, format, false, |press| {
        let chart = press.render(&format!("figures/{name}{SUFFIX}"))?;
        match format {
            Format::Latex => Ok(format!("% Command: {}\n{chart}", options::command_line())),
            _ => fragments::cropped(press, &chart),
        }
    })?)
}
