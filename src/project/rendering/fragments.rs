//! Tables, charts, games and positions as LaTeX.

use serde_json::json;

use super::facts::Renderer;
use super::finishing::below_top_comment;
use crate::base::error::{Error, Result};
use crate::pgn::Kept;
use crate::tables::{Frame, Output, Table, TableOptions};
use crate::templates::{SUFFIX, Store, Template};
use crate::typeset::chart::Chart;
use crate::typeset::score;
use crate::typeset::table::{self as layout, Purpose, Surroundings};

/// About so many are rendered at once. Fewer take more time, and more take more memory.
const TABULARS_AT_ONCE: usize = 300;

/// The table as rows, as a chart or as a value.
pub(crate) fn table(
    renderer: &Renderer,
    table: &Table,
    output: &Output,
    purpose: &Purpose,
) -> Result<String> {
    let (style, outline, bare) = (renderer.table_style(), &table.outline, Frame::default());
    let (frame, packages) = (output.frame(), layout::packages(output, table));
    let around = Surroundings::new(frame.unwrap_or(&bare), packages, purpose, style.host);
    let latex = match output {
        Output::Table(options) => rows(renderer, table, options, around, purpose),
        Output::Chart(options) => {
            let chart = Chart::of(table, options, &style)?;
            let told = json!({ "table": outline.name, "credit": outline.credit, "chart": chart });
            let drawing = renderer.render_with("tables/chart.tex.tera", &told)?;
            mounted(renderer, &drawing, &around, &around.packages)
        }
        Output::Value => {
            let ((sign, text), mut value) = (style.value(table)?, json!(around));
            (value["source"], value["sign"]) = (json!(outline.credit), json!(sign));
            value["text"] = json!(text);
            renderer.render_with("tables/value.tex.tera", &json!({ "value": value }))
        }
        Output::Score { .. } | Output::Data(_) => {
            let error = Error::usage("the layout `score` prints games, and no table");
            Err(error.hint("choose another layout"))
        }
    }?;
    let is_file = !matches!(purpose, Purpose::InDocument(_));
    let remarks = table.remarks.iter().filter(|_| is_file);
    let remarks = String::from_iter(remarks.map(|remark| format!("% Note: {remark}.\n")));
    Ok(below_top_comment(latex, &remarks))
}

/// Renders `tables/NAME.tex.tera` if there is one, and otherwise the template of all tables.
fn rows(
    renderer: &Renderer,
    table: &Table,
    options: &TableOptions,
    around: Surroundings,
    purpose: &Purpose,
) -> Result<String> {
    let (store, style) = (&renderer.store, renderer.table_style());
    let own = format!("tables/{}{SUFFIX}", table.outline.name);
    let name = store.get(&own).map_or("tables/fragment.tex.tera", |_| &own);
    let reads_rows = |it: &&Template| it.names_field("rows") || it.names_field("widest");
    let with_rows = store.needed_by(name).iter().any(reads_rows);
    let (mut fragment, mut parts) =
        layout::lay_out(table, options, around, purpose, &style, with_rows)?;
    if let Some(remark) = fragment.remark {
        renderer.project().warnings.note(remark);
    }
    if !prints_tabulars(store, name) {
        fragment.uncut(&mut parts);
    }
    let at_once = TABULARS_AT_ONCE / parts[0].count_tabulars().max(1);
    let at_once = if with_rows { 1 } else { at_once.max(1) };
    let (mut latex, mut parts) = (String::new(), parts.into_iter().peekable());
    while parts.peek().is_some() {
        let context = |part| {
            fragment.part = part;
            let mut context = tera::Context::new();
            context.insert("fragment", &fragment);
            fragment.part = Default::default();
            context
        };
        let contexts = parts.by_ref().take(at_once);
        latex.extend(renderer.render_each(name, contexts.map(context).collect())?);
    }
    Ok(latex)
}

/// Whether the template prints the tabulars that tabiya has laid out, and not a body of its own.
fn prints_tabulars(store: &Store, name: &str) -> bool {
    let pieces = store.block(name, "body");
    pieces.iter().any(|piece| piece.names_field("tabulars"))
        || store.block_uses(name, "body", |it| it.defines_component("table_body"))
}

/// `figures/NAME.tex.tera`, which may be the user's and draw boards.
pub(crate) fn figure(
    renderer: &Renderer,
    name: &str,
    frame: &Frame,
    purpose: &Purpose,
) -> Result<String> {
    let around = Surroundings::new(frame, Vec::new(), purpose, renderer.data.host);
    let drawing = renderer.render(&format!("figures/{name}{SUFFIX}"))?;
    mounted(renderer, &drawing, &around, &["tabiya"])
}

/// The `drawing` of a chart with its float and its caption, or as a document with these `packages`.
fn mounted(
    renderer: &Renderer,
    drawing: &str,
    around: &Surroundings,
    packages: &[&str],
) -> Result<String> {
    let told = json!({ "mount": around, "drawing": drawing.trim_end() });
    let latex = renderer.render_with("parts/chart/mount.tex.tera", &told)?;
    match around.standalone {
        true => cropped(renderer, &latex, packages),
        false => Ok(latex),
    }
}

/// The games as a fragment for a paper, or as a document of their own, which `may_have_pages`.
pub(crate) fn scores(
    renderer: &Renderer,
    games: &[Kept],
    detail: &score::Detail,
    command: &str,
    standalone: bool,
    may_have_pages: bool,
) -> Result<String> {
    let scores = score::scores(games, &renderer.data.style(games, detail));
    let mut context = tera::Context::new();
    context.insert("has_pages", &score::has_pages(&scores, may_have_pages));
    context.insert("standalone", &standalone);
    context.insert("command", command);
    context.insert("games", &scores);
    let rendered = renderer.render_each("scores/fragment.tex.tera", vec![context]);
    Ok(rendered?.swap_remove(0))
}

/// A document that is no larger than `content`, a diagram or a chart that needs these `packages`.
pub(crate) fn cropped(renderer: &Renderer, content: &str, packages: &[&str]) -> Result<String> {
    let told = json!({ "content": content.trim_end(), "needed": packages });
    renderer.render_with("parts/cropped.tex.tera", &told)
}
