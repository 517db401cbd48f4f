//! Charts as LaTeX: those of a table, and the named figures.

use serde_json::json;

use super::facts::Renderer;
use super::fragments::{context, cropped, style};
use crate::base::error::Result;
use crate::tables::{Presentation, Table};
use crate::templates::SUFFIX;
use crate::typeset::chart::{Chart, Mount};
use crate::typeset::table::{self, Purpose};

pub(super) fn plot(
    renderer: &Renderer,
    table: &Table,
    presentation: &Presentation,
) -> Result<Chart> {
    Chart::of(table.clone(), presentation, &style(renderer))
}

pub(super) fn of_table(
    renderer: &Renderer,
    table: &Table,
    presentation: &Presentation,
    purpose: &Purpose,
) -> Result<String> {
    let mut mount = Mount::new(presentation, purpose, renderer.data.host)?;
    mount.needs = table::needs(presentation, table);
    let mut context =
        context(&json!({ "table": table.outline.name, "credit": table.outline.credit }));
    context.insert("chart", &plot(renderer, table, presentation)?);
    let drawing = renderer.render_with("tables/chart.tex.tera", context)?;
    mounted(
        renderer,
        &drawing,
        &mount,
        &table::packages(presentation, table),
    )
}

/// `figures/NAME.tex.tera`, which may be the user's and draw boards.
pub(crate) fn figure(
    renderer: &Renderer,
    name: &str,
    presentation: &Presentation,
    purpose: &Purpose,
) -> Result<String> {
    let mount = Mount::new(presentation, purpose, renderer.data.host)?;
    mounted(
        renderer,
        &renderer.render(&template(name))?,
        &mount,
        &["tabiya"],
    )
}

/// What a figure says that it shows, if it does.
pub(crate) fn summary(renderer: &Renderer, name: &str) -> Result<Option<String>> {
    renderer.render_block(&template(name), "summary")
}

fn template(figure: &str) -> String {
    format!("figures/{figure}{SUFFIX}")
}

fn mounted(renderer: &Renderer, drawing: &str, mount: &Mount, packages: &[&str]) -> Result<String> {
    let context = context(&json!({ "mount": mount, "drawing": drawing.trim_end() }));
    let latex = renderer.render_with("parts/chart/mount.tex.tera", context)?;
    match mount.surroundings.standalone {
        true => cropped(renderer, &latex, packages),
        false => Ok(latex),
    }
}
