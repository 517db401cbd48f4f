//! `tabiya figure`.

use clap::Args;

use super::output::OutputArgs;
use super::{options, terminal};
use crate::base::error::{Error, Result};
use crate::base::format::Format;
use crate::base::names::{self, OneOf};
use crate::project::rendering::{self, fragments};
use crate::project::{Project, build};
use crate::tables::{Frame, Request};
use crate::templates::{Limits, SUFFIX};
use crate::typeset::Host;
use crate::typeset::table::Purpose;

const FORMATS: &[Format] = &[Format::Latex, Format::Pdf, Format::Svg, Format::Png];

/// Print a ready-made chart as LaTeX or as a picture; without NAME, list them
///
/// For a chart of your own selection, see `tabiya table --chart`.
#[derive(Args)]
#[command(after_help = "Examples:
  tabiya figure a380577 --caption \"Armies by worth\" --label fig:armies -o chart.tex
  tabiya figure piece-files --height 5cm -o files.svg")]
pub(super) struct FigureArgs {
    /// The chart: the NAME of a template figures/NAME.tex.tera
    name: Option<String>,
    /// The format, unless the extension of --output tells it [default: latex]
    #[arg(long, value_parser = OneOf("format", FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
    /// Its height with its labels, such as 5cm
    #[arg(long, value_name = "LENGTH")]
    height: Option<String>,
    /// A caption that prints as typed; it makes the chart float
    #[arg(long, value_name = "TEXT", conflicts_with = "caption_latex")]
    caption: Option<String>,
    /// A caption in LaTeX, for mathematics
    #[arg(long, value_name = "LATEX")]
    caption_latex: Option<String>,
    /// A label for \ref
    #[arg(long, value_name = "KEY")]
    label: Option<String>,
    /// Where the float may go, such as tb
    #[arg(long, value_name = "LETTERS")]
    placement: Option<String>,
    /// Span both columns of the page
    #[arg(long)]
    wide: bool,
}

impl FigureArgs {
    fn frame(&self, format: Format) -> Result<Frame> {
        let mut request = Request::default();
        let Request { styling, latex, .. } = &mut request;
        (styling.caption, styling.caption_latex) =
            (self.caption.clone(), self.caption_latex.clone());
        (latex.height, latex.label) = (self.height.clone(), self.label.clone());
        (latex.placement, latex.wide) = (self.placement.clone(), self.wide);
        Frame::take_for_chart(&mut request, format)
    }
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
        None => return terminal::print(describe(&names, project)?),
    };
    let (frame, purpose) = (args.frame(format)?, Purpose::File(options::command_line()));
    let destination = args.output.destination(format, project)?;
    let render = |renderer: &_| fragments::figure(renderer, name, &frame, &purpose);
    destination.finish(build::typeset(project, format, false, render)?)
}

fn describe(names: &[String], project: &Project) -> Result<String> {
    let renderer = rendering::new(project, Host::Paper, Limits::default())?;
    let longest = names.iter().map(|name| name.chars().count()).max();
    let indent = longest.unwrap_or(0) + 2;
    let line = |name: &String| {
        let summary = renderer.render_block(&format!("figures/{name}{SUFFIX}"), "summary")?;
        let line = format!("{name:indent$}{}", summary.trim());
        Ok(format!("{}\n", line.trim_end()))
    };
    names.iter().map(line).collect()
}
