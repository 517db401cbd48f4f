//! Which options of a table in LaTeX contradict each other, and what they ask of the host.

use super::latex_check;
use crate::base::error::{Error, Result};
use crate::tables::{Arrangement, Cell, Kind, Layout, Presentation, Table, Wording};
use crate::typeset::escape::has_chess_signs;

pub(crate) fn check(presentation: &Presentation) -> Result<()> {
    check_words(presentation)?;
    let Presentation {
        caption,
        note,
        arrangement,
        frame,
        ..
    } = presentation;
    let is = |layout| presentation.frame.layout == Some(layout);
    let framed = frame.wide || frame.standalone;
    let floats = !frame.standalone
        && (frame.wide || (caption.is_some() && !is(Layout::Blocks) && !is(Layout::Longtable)));
    let contradictions = [
        (
            is(Layout::Score),
            "the layout `score` prints games, and no table",
            "choose another layout",
        ),
        (
            is(Layout::Rows) && (framed || caption.is_some() || note.is_some()),
            "the layout `rows` is only the body of your own tabular, so it takes no caption, note, --wide or --standalone",
            "leave those out, or choose another layout",
        ),
        (
            is(Layout::Longtable) && framed,
            "a longtable can be neither --wide nor a document or picture of its own",
            "use --layout blocks",
        ),
        (
            is(Layout::Grid) && *arrangement != Arrangement::Plain,
            "a grid can be neither folded nor transposed",
            "leave out one of them",
        ),
        (
            is(Layout::Longtable) && *arrangement == Arrangement::Transposed,
            "a longtable cannot be transposed",
            "leave out --layout",
        ),
        (
            frame
                .diagram_scale
                .is_some_and(|factor| !(0.4..=4.0).contains(&factor)),
            "--diagram-scale is out of range",
            "give a factor from 0.4 to 4",
        ),
        (
            caption.is_none() && frame.short_caption.is_some(),
            "a short caption needs a long one",
            "add --caption",
        ),
        (
            frame.placement.is_some() && !floats,
            "--placement is for a table that floats, and this one does not",
            "give it a caption and the default layout, or leave out --placement",
        ),
    ];
    match contradictions.into_iter().find(|&(holds, ..)| holds) {
        Some((_, message, hint)) => Err(Error::usage(message).hint(hint)),
        None => Ok(()),
    }
}

fn check_words(presentation: &Presentation) -> Result<()> {
    let is_placement = |text: &str| !text.is_empty() && text.chars().all(|c| "htbp!".contains(c));
    if let Some(placement) = &presentation.frame.placement
        && placement != "H"
        && !is_placement(placement.trim_start_matches('!'))
    {
        return Err(Error::usage(format!("`{placement}` is not a placement"))
            .hint("use some of h, t, b, p and !, such as tb; or H, with the package float"));
    }
    for (what, wording) in [
        ("caption", &presentation.caption),
        ("note", &presentation.note),
    ] {
        if wording
            .as_ref()
            .is_some_and(|wording| wording.as_typed().trim().is_empty())
        {
            return Err(Error::usage(format!("the {what} is empty"))
                .hint("give it some text, or leave it out"));
        }
    }
    presentation
        .wordings()
        .try_for_each(|wording| match wording {
            Wording::Latex(latex) => latex_check::check(latex),
            Wording::Text(_) => Ok(()),
        })
}

/// The packages that the host has to load for `table`.
pub(crate) fn packages(presentation: &Presentation, table: &Table) -> Vec<&'static str> {
    // A chart sets moves in letters.
    let draws = |kind| match kind {
        Kind::Game => presentation.frame.chart.is_none(),
        _ => matches!(kind, Kind::Diagram | Kind::Board | Kind::Army),
    };
    let packages = [
        (
            "tabiya",
            presentation.headed.iter().any(|column| draws(column.kind))
                || presentation.frame.standalone && shows_chess_signs(presentation, table),
        ),
        (
            "colortbl",
            presentation.frame.chart.is_none() && table.rows.iter().any(|row| row.marks.highlight),
        ),
        (
            "longtable",
            presentation.frame.layout == Some(Layout::Longtable),
        ),
        (
            "float",
            presentation.frame.placement.as_deref() == Some("H"),
        ),
    ];
    packages
        .into_iter()
        .filter_map(|(name, needed)| needed.then_some(name))
        .collect()
}

fn shows_chess_signs(presentation: &Presentation, table: &Table) -> bool {
    let is_signed = |cell: &Cell| cell.as_text().is_some_and(has_chess_signs);
    let mut names = (presentation.headed.iter())
        .flat_map(|column| [Some(&*column.name), column.title.as_deref()]);
    table.rows.iter().any(|row| row.cells.iter().any(is_signed))
        || names.any(|name| name.is_some_and(has_chess_signs))
        || (presentation.wordings()).any(|wording| has_chess_signs(wording.as_typed()))
}

/// What the host has to provide for `table`, in words.
pub(crate) fn needs(presentation: &Presentation, table: &Table) -> Vec<String> {
    packages(presentation, table)
        .into_iter()
        .map(need)
        .collect()
}

pub(crate) fn need(package: &str) -> String {
    let remark = match package {
        "tabiya" => "; `tabiya generate` writes tabiya.sty",
        "colortbl" => ", or else highlights are in italics",
        "longtable" => ", and a page of one column",
        _ => "",
    };
    format!(r"\usepackage{{{package}}}{remark}")
}
