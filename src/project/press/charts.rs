//! Charts as LaTeX: those of a table, and the named figures.

use serde_json::json;

use super::facts::Press;
use super::fragments::{context, cropped, style};
use crate::base::error::Result;
use crate::tables::{Presentation, Table};
use crate::templates::SUFFIX;
use crate::typeset::chart::{Chart, Mount};
use crate::typeset::table::{self, Purpose};

pub(super) fn plot(press: &Press, table: &Table, presentation: &Presentation) -> Result<Chart> {
    Chart::of(table.clone(), presentation, &style(press))
}

pub(super) fn of_table(
    press: &Press,
    table: &Table,
    presentation: &Presentation,
    purpose: &Purpose,
) -> Result<String> {
    let mut mount = Mount::new(presentation, purpose, press.data.host)?;
    mount.needs = table::needs(presentation, table);
    let mut context =
        context(&json!({ "table": table.outline.name, "credit": table.outline.credit }));
    context.insert("chart", &plot(press, table, presentation)?);
    let drawing = press.render_with("tables/chart.tex.tera", context)?;
    mounted(
        press,
        &drawing,
        &mount,
        &table::packages(presentation, table),
    )
}

/// `figures/NAME.tex.tera`, which may be the user's and draw boards.
pub(crate) fn figure(
    press: &Press,
    name: &str,
    presentation: &Presentation,
    purpose: &Purpose,
) -> Result<String> {
    let mount = Mount::new(presentation, purpose, press.data.host)?;
    mounted(press, &press.render(&template(name))?, &mount, &["tabiya"])
}

/// What a figure says that it shows, if it does.
pub(crate) fn summary(press: &Press, name: &str) -> Result<Option<String>> {
    press.render_block(&template(name), "summary")
}

fn template(figure: &str) -> String {
    format!("figures/{figure}{SUFFIX}")
}

fn mounted(press: &Press, drawing: &str, mount: &Mount, packages: &[&str]) -> Result<String> {
    let context = context(&json!({ "mount": mount, "drawing": drawing.trim_end() }));
    let latex = press.render_with("figures/parts/mount.tex.tera", context)?;
    match mount.surroundings.standalone {
        true => cropped(press, &latex, packages),
        false => Ok(latex),
    }
}
