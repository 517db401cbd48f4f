//! The functions that every template can call.

use serde_json::json;
use tera::{ArgFromValue, Kwargs, Value};

use super::facts::{Facts, Renderer};
use super::{charts, fragments};
use crate::base::error::{Error, Result};
use crate::base::format::Format;
use crate::base::names;
use crate::chess::starts::BackRank;
use crate::settings::ENGLISH;
use crate::tables::{Presentation, Query, Request, Role, Selection, Table, TableName};
use crate::templates::{Function, without_endings};
use crate::typeset::PositionFacts;
use crate::typeset::table::Purpose;

pub(super) const FUNCTIONS: &[(&str, Function<Facts>)] = &[
    ("assert", assert),
    ("cells", cells),
    ("plot", plot),
    ("position", position),
    ("render", render),
    ("rows", rows),
    ("table", table),
];

/// Keeps a sentence from outliving the figures that it describes.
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
    accept_only(arguments, &["of"])?;
    let typed = required::<&Value>(arguments, "of")?.to_string();
    let start: BackRank = typed.parse().map_err(Error::new)?;
    Ok(Value::from_serializable(&PositionFacts::of(start)?))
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
    let request = request(arguments, json!(Selection::default()), &[])?;
    let (table, _) = selected(renderer, arguments, request, false)?;
    Ok(Value::from_serializable(&table.to_objects()))
}

fn cells(renderer: &Renderer, arguments: &Kwargs) -> Result<Value> {
    let more = ["heading", "heading_latex", "align", "bold"];
    let request = request(arguments, json!(Selection::default()), &more)?;
    let (table, presentation) = selected(renderer, arguments, request, false)?;
    Ok(Value::from_serializable(&fragments::cells(
        renderer,
        table,
        &presentation,
    )?))
}

fn plot(renderer: &Renderer, arguments: &Kwargs) -> Result<Value> {
    let more = ["chart", "heading", "heading_latex", "highlight"];
    let request = request(arguments, json!(Selection::default()), &more)?;
    required::<&str>(arguments, "chart")?;
    let (table, presentation) = selected(renderer, arguments, request, true)?;
    Ok(Value::from_serializable(&charts::plot(
        renderer,
        &table,
        &presentation,
    )?))
}

fn table(renderer: &Renderer, arguments: &Kwargs) -> Result<Value> {
    let request = request(arguments, json!(Request::default()), &[])?;
    request.check(Format::Latex)?;
    let (table, presentation) = selected(renderer, arguments, request, true)?;
    let purpose = Purpose::InDocument(renderer.data.project.config().page().ems as f32);
    let latex = fragments::table(renderer, &table, &presentation, purpose)?;
    Ok(Value::safe_string(latex.trim_end_matches('\n')))
}

/// Accepts the fields of `options` and some `more`.
fn request(arguments: &Kwargs, options: serde_json::Value, more: &[&str]) -> Result<Request> {
    let options = options
        .as_object()
        .into_iter()
        .flat_map(|options| options.keys());
    let options = options
        .map(String::as_str)
        .filter(|&option| option != "standalone");
    accept_only(
        arguments,
        &[&["name"], &options.collect::<Vec<_>>()[..], more].concat(),
    )?;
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
) -> Result<(Table, Presentation)> {
    let (project, selection) = (&renderer.data.project, &mut request.selection);
    let mut source = required::<&str>(arguments, "name")?
        .parse::<TableName>()?
        .source()?;
    let outline = source.outline();
    selection.columns.take_if(|list| list.is_empty());
    let names_columns = selection.columns.is_some();
    let refuses_join = selection
        .join
        .take_if(|file| file.as_os_str().is_empty())
        .is_some();
    let takes_setting = !refuses_join && selection.join.is_none();
    if takes_setting && outline.column_with(Role::Sp).is_some() {
        selection.join.clone_from(&project.config().join);
        // The setting offers its columns to a printed table, but does not widen it.
        let is_plain = selection.group_by.is_none() && selection.summary.is_none();
        let usual = outline.columns.iter().filter(|column| column.by_default);
        let usual = Vec::from_iter(usual.map(|column| &*column.name)).join(",");
        selection.columns = selection
            .columns
            .take()
            .or((is_printed && is_plain).then_some(usual));
    }
    project.files_read().extend(selection.join.clone());
    let query = Query::new(&request, outline, project.config().encoding)?;
    query.tell(&project.warnings);
    let table = query.table(&mut *source)?;
    if is_printed {
        query.insist_on_rows(table.selected, table.rows.len(), &mut *source)?;
    }
    (table.remarks.iter()).for_each(|remark| project.warnings.note(remark));
    let mut presentation = Presentation::new(&request, Some(&table.outline))?;
    presentation.names_columns = names_columns;
    Ok((table, presentation))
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
