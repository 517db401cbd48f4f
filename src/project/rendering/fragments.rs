//! Tables, games and positions as LaTeX.

use serde_json::json;
use tera::{Context, Value};

use super::charts;
use super::facts::Renderer;
use super::finishing::below_top_comment;
use crate::base::error::Result;
use crate::pgn::Kept;
use crate::tables::{Align, Layout, Presentation, Table};
use crate::templates::SUFFIX;
use crate::typeset::table::{
    self as layout, Components, Content, Fragment, HeadingCall, Look, Purpose, Style,
};
use crate::typeset::{PositionFacts, score};

pub(super) fn context(fields: &impl serde::Serialize) -> Context {
    Context::from_serialize(fields).expect("the fields have names")
}

/// The table as a chart, as a value or as rows.
pub(crate) fn table(
    renderer: &Renderer,
    table: &Table,
    presentation: &Presentation,
    purpose: Purpose,
) -> Result<String> {
    let is_file = !matches!(purpose, Purpose::InDocument(_));
    let latex = match presentation.frame.layout {
        _ if presentation.frame.chart.is_some() => {
            charts::of_table(renderer, table, presentation, &purpose)
        }
        Some(Layout::Value) => {
            let value = layout::value(table, presentation, &purpose, &style(renderer))?;
            renderer.render_with("tables/value.tex.tera", context(&json!({ "value": value })))
        }
        _ => rows(renderer, table, presentation, purpose),
    }?;
    let remarks = table.remarks.iter().filter(|_| is_file);
    let remarks = String::from_iter(remarks.map(|remark| format!("% Note: {remark}.\n")));
    Ok(below_top_comment(latex, &remarks))
}

/// Renders `tables/NAME.tex.tera` if there is one, and otherwise the template of all tables.
fn rows(
    renderer: &Renderer,
    table: &Table,
    presentation: &Presentation,
    purpose: Purpose,
) -> Result<String> {
    let own = format!("tables/{}{SUFFIX}", table.outline.name);
    let name = renderer
        .store
        .get(&own)
        .map_or("tables/fragment.tex.tera", |_| &own);
    let render = |fragment: &Fragment| {
        let mut context = Context::new();
        context.insert("fragment", fragment);
        renderer.render_with(name, context)
    };
    let is_users = renderer.store.has_users("tables/");
    let (mut fragment, parts) = layout::lay_out(
        table.clone(),
        presentation,
        purpose,
        &style(renderer),
        is_users,
    )?;
    if let Some(remark) = fragment.remark {
        renderer.data.project.warnings.note(remark);
    }
    let mut latex = String::new();
    for part in parts {
        fragment.part = part;
        latex += &render(&fragment)?;
        // A template that prints the same without the tabulars has a body of its own, for all rows.
        if is_users && fragment.is_cut && fragment.part.is_first {
            fragment.clear_tabulars();
            if render(&fragment)? == latex {
                fragment.uncut();
                return render(&fragment);
            }
        }
    }
    Ok(latex)
}

pub(super) fn cells(
    renderer: &Renderer,
    table: Table,
    presentation: &Presentation,
) -> Result<serde_json::Value> {
    layout::cells(table, presentation, &style(renderer))
}

pub(super) fn style(renderer: &Renderer) -> Style<'_> {
    Style {
        host: renderer.data.host,
        words: &renderer.data.words,
        components: renderer,
    }
}

impl Components for Renderer {
    fn heading(&self, call: &HeadingCall) -> Result<String> {
        self.render_with("parts/table/heading.tex.tera", context(call))
    }

    fn stack(&self, lines: &[String], align: Align) -> Result<String> {
        let context = context(&json!({ "lines": lines, "align": align }));
        self.render_with("parts/table/stack.tex.tera", context)
    }

    fn entries(&self, looks: &[&Look]) -> Result<Vec<String>> {
        let context = |look: &&Look| {
            let mut context = Context::new();
            context.insert("entry", look);
            match &look.value {
                Content::Latex(latex) => context.insert_value("value", Value::safe_string(latex)),
                value => context.insert("value", value),
            }
            context
        };
        self.render_each(
            "parts/table/entry.tex.tera",
            looks.iter().map(context).collect(),
        )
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
    let has_pages = score::has_pages(&scores, may_have_pages);
    let mut context =
        context(&json!({ "command": command, "standalone": standalone, "has_pages": has_pages }));
    context.insert("games", &scores);
    renderer.render_with("scores/fragment.tex.tera", context)
}

pub(crate) fn diagram(renderer: &Renderer, facts: &PositionFacts) -> Result<String> {
    renderer.render_with("position.tex.tera", context(&json!({ "start": facts })))
}

/// Any position, as `command` asks for it.
pub(crate) fn board(renderer: &Renderer, fen: &str, command: &str) -> Result<String> {
    renderer.render_with(
        "board.tex.tera",
        context(&json!({ "fen": fen, "command": command })),
    )
}

/// A document that is no larger than `content`, a diagram or a chart that needs these `packages`.
pub(crate) fn cropped(renderer: &Renderer, content: &str, packages: &[&str]) -> Result<String> {
    let context = context(&json!({ "content": content.trim_end(), "needed": packages }));
    renderer.render_with("parts/cropped.tex.tera", context)
}
