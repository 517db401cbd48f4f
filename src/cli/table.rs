//! `tabiya table`.

use clap::Args;

use super::print::PrintArgs;
use super::terminal;
use crate::base::error::{Error, Result};
use crate::base::format::Format;
use crate::base::names::OneOf;
use crate::pgn::write::Occasion;
use crate::project::Project;
use crate::tables::sources::starts::positions;
use crate::tables::{Query, Role, TableName};

/// Print a table as LaTeX, as data, as a chart or as a picture; without NAME, list the tables
#[derive(Args)]
#[command(after_help = "Examples:
  tabiya table a380577 -o terms.tex
  tabiya table a380577 --layout grid --caption \"Armies by worth\" --label tab:armies
  tabiya table positions --where \"undefended>=3\" --columns sp,back_rank,diagram -o loose.png
  tabiya table positions --join evals.csv --sort eval:desc --limit 10
  tabiya table positions --group-by undefended --pivot first_moves
  tabiya table positions --join evals.csv --group-by king_file --summary mean:eval --chart bars -o chart.tex
  tabiya table a278832 --rows 1-10 --format pgn")]
pub(super) struct TableArgs {
    /// The table
    #[arg(value_parser = OneOf("table", TableName::ALL))]
    name: Option<TableName>,
    #[command(flatten)]
    print: PrintArgs,
}

pub(super) fn table(args: &TableArgs, project: &Project) -> Result<()> {
    let Some(name) = args.name else {
        if args.print.format.is_some() || args.print.output.path().is_some() {
            let hint = format!("choose from: {}", TableName::NAMES.join(", "));
            return Err(Error::usage("no table is named").hint(hint));
        }
        let descriptions = TableName::ALL.iter().map(|&name| describe(name));
        return terminal::print(descriptions.collect::<Result<String>>()?);
    };
    let config = project.config();
    let mut source = match name {
        TableName::Positions => Box::new(positions(Occasion::new(&config.event, &config.date))),
        _ => name.source()?,
    };
    let printer = args
        .print
        .printer(project, source.outline(), Format::Latex)?;
    printer.print(&mut *source).map(drop)
}

fn describe(name: TableName) -> Result<String> {
    let longest = TableName::NAMES.iter().map(|name| name.len()).max();
    let indent = longest.unwrap_or(0) + 2;
    let mut source = name.source()?;
    let outline = source.outline().clone();
    let rows = Query::of_all(&outline).run(&mut *source, |_| Ok(()))?;
    let mut text = format!("{name:indent$}{} ({rows} rows)\n", outline.summary);
    for (label, by_default) in [("columns", true), ("on request", false)] {
        let columns = outline.columns.iter();
        let columns = columns.filter(|column| column.by_default == by_default);
        let names: Vec<&str> = columns.map(|column| &*column.name).collect();
        if !names.is_empty() {
            text += &format!("{:indent$}{label}: {}\n", "", names.join(", "));
        }
    }
    if name != TableName::Positions && outline.column_with(Role::Sp).is_some() {
        text += &format!("{:indent$}and those of positions\n", "");
    }
    Ok(text)
}
