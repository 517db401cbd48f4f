//! The functions that every template can call.

use clap::Args;
use tera::{ArgFromValue, Kwargs, Value};

use super::facts::{Facts, Renderer};
use super::fragments;
use crate::base::error::{Error, Result};
use crate::base::format::Format;
use crate::base::names;
use crate::chess::starts::BackRank;
use crate::settings::ENGLISH;
use crate::tables::{Output, Request, Role, Selection, Table, TableName};
use crate::templates::{Function, without_endings};
use crate::typeset::chart::Chart;
use crate::typeset::table::{self as layout, Purpose};
use crate::typeset::{PositionFacts, variables};

pub(super) const FUNCTIONS: &[(&str, Function<Facts>)] = &[
    ("assert", assert),
    ("cells", cells),
    ("played", played),
    ("plot", plot),
    ("position", position),
    ("render", render),
    ("rows", rows),
    ("table", table),
];

/// Stops the build if a sentence no longer agrees with the computed figures.
fn assert(_: &Renderer, arguments: &Kwargs) -> Result<Value> {
    accept_only(arguments, &["that", "claim"])?;
    let claim = required::<&Value>(arguments, "claim")?;
    match required::<bool>(arguments, "that")? {
        true => Ok("".into()),
        false => Err(Error::new(format!("this claim is false: {claim}"))
            .hint("reword the text to agree with the computed values")),
    }
}

fn position(_: &Renderer, arguments: &Kwargs) -> Result<Value> {
    let facts = PositionFacts::of(only_start(arguments, "of")?)?;
    Ok(Value::from_serializable(&facts))
}

/// Only a template that calls this has the games read, unlike one that names the variable `results`.
fn played(renderer: &Renderer, arguments: &Kwargs) -> Result<Value> {
    let (start, results) = (only_start(arguments, "start")?, renderer.data.results()?);
    let played = results.iter().find(|played| played.start == start);
    Ok(Value::from_serializable(&played.map(variables::result)))
}

fn only_start(arguments: &Kwargs, name: &str) -> Result<BackRank> {
    accept_only(arguments, &[name])?;
    let typed = required::<&Value>(arguments, name)?.to_string();
    typed.parse().map_err(Error::new)
}

/// Unlike `include`, this takes a computed name, and a template that extends another.
fn render(renderer: &Renderer, arguments: &Kwargs) -> Result<Value> {
    accept_only(arguments, &["template"])?;
    let name = required::<&str>(arguments, "template")?;
    let section = name.strip_prefix("sections/").map(without_endings);
    let facts = &renderer.data;
    let latex = match section.is_some_and(|it| facts.project.stays_english(it)) {
        true if facts.language != ENGLISH => {
            renderer.with_data(facts.in_english()?).render(name)?
        }
        _ => renderer.render(name)?,
    };
    Ok(Value::safe_string(latex.trim_end_matches('\n')))
}

fn rows(renderer: &Renderer, arguments: &Kwargs) -> Result<Value> {
    let request = request::<Selection>(arguments, &[])?;
    let table = selected(renderer, arguments, request, false)?;
    Ok(Value::from_serializable(&table.to_objects()))
}

fn cells(renderer: &Renderer, arguments: &Kwargs) -> Result<Value> {
    let more = ["heading", "heading_latex", "align", "bold", "thousands"];
    let request = request::<Selection>(arguments, &more)?;
    let Output::Table(options) = Output::parse(&request, Format::Latex)? else {
        unreachable!("no argument asks for another form");
    };
    let table = selected(renderer, arguments, request, false)?;
    let cells = layout::cells(&table, &options, &renderer.table_style())?;
    Ok(Value::from_serializable(&cells))
}

fn plot(renderer: &Renderer, arguments: &Kwargs) -> Result<Value> {
    let more = "chart heading heading_latex highlight thousands range rule error bins log";
    let request = request::<Selection>(arguments, &Vec::from_iter(more.split(' ')))?;
    let Output::Chart(options) = Output::parse(&request, Format::Latex)? else {
        return Err(
            Error::new("the argument `chart` is missing").hint("add one, like chart=\"bars\"")
        );
    };
    let table = selected(renderer, arguments, request, true)?;
    let chart = Chart::of(&table, &options, &renderer.table_style())?;
    Ok(Value::from_serializable(&chart))
}

fn table(renderer: &Renderer, arguments: &Kwargs) -> Result<Value> {
    let request = request::<Request>(arguments, &[])?;
    let output = Output::parse(&request, Format::Latex)?;
    let table = selected(renderer, arguments, request, true)?;
    let purpose = Purpose::InDocument(renderer.project().config().page().ems as f32);
    let latex = fragments::table(renderer, &table, &output, &purpose)?;
    Ok(Value::safe_string(latex.trim_end_matches('\n')))
}

/// Accepts the options that `Flags` has on the command line, and some `more`.
fn request<Flags: Args>(arguments: &Kwargs, more: &[&str]) -> Result<Request> {
    let command = Flags::augment_args(clap::Command::new(""));
    let flags = command.get_arguments().filter_map(clap::Arg::get_long);
    let options = Vec::from_iter(flags.map(|flag| flag.replace('-', "_")));
    let options = options.iter().map(String::as_str);
    let options = Vec::from_iter(options.filter(|&option| option != "standalone"));
    accept_only(arguments, &[&["name"], &options[..], more].concat())?;
    arguments.deserialize().map_err(|cause| {
        Error::new(cause)
            .hint("the arguments are those of `tabiya table`, like limit=5 or caption=\"Text\"")
    })
}

fn selected(
    renderer: &Renderer,
    arguments: &Kwargs,
    mut request: Request,
    is_printed: bool,
) -> Result<Table> {
    let (project, selection) = (renderer.project(), &mut request.selection);
    let name: TableName = required::<&str>(arguments, "name")?.parse()?;
    let mut source = name.source()?;
    let outline = source.outline();
    selection.columns.take_if(|list| list.is_empty());
    if selection.join.is_none() && outline.column_with(Role::Sp).is_some() {
        selection.join = Some(project.config().join.clone());
        // A table shows a column of the setting `join` only if it is asked for by name.
        let is_plain = selection.group_by.is_none() && selection.summary.is_none();
        let usual = outline.columns.iter().filter(|column| column.by_default);
        let usual = Vec::from_iter(usual.map(|column| &*column.name)).join(",");
        if is_printed && is_plain {
            selection.columns.get_or_insert(usual);
        }
    }
    let query = project.query(&request, outline)?;
    query.tell(&project.warnings);
    let table = query.table(&mut *source)?;
    if is_printed {
        query.insist_on_rows(table.selected, table.rows.len(), &mut *source)?;
    }
    (table.remarks.iter()).for_each(|remark| project.warnings.note(remark));
    Ok(table)
}

fn accept_only(arguments: &Kwargs, known: &[&str]) -> Result<()> {
    for (name, value) in arguments.iter() {
        let name = name.to_string();
        if !known.contains(&name.as_str()) {
            return Err(names::unknown("argument", &name, known));
        }
        if value.is_undefined() {
            return Err(Error::new(format!("the value of `{name}` is not defined"))
                .hint("check its spelling"));
        }
    }
    Ok(())
}

fn required<'a, T: ArgFromValue<'a, Output = T>>(
    arguments: &'a Kwargs,
    name: &'a str,
) -> Result<T> {
    let value = arguments.must_get(name);
    value.map_err(|cause| Error::new(cause).hint(format!("check the argument `{name}`")))
}
