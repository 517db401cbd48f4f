//! The packages that a table or a chart asks of its host.

use crate::tables::{Cell, Kind, Layout, Output, Table, Titles};
use crate::typeset::escape::has_chess_signs;

pub(crate) fn packages(output: &Output, table: &Table) -> Vec<&'static str> {
    let (frame, is_chart) = (output.frame(), matches!(output, Output::Chart(_)));
    let pivot = table.outline.pivot.iter();
    let columns = (table.columns().iter()).chain(pivot.flat_map(|it| [&it.across, &it.measure]));
    // A chart sets moves in letters.
    let draws = columns.clone().any(|column| match column.kind {
        Kind::Game => !is_chart,
        kind => matches!(kind, Kind::Diagram | Kind::Board | Kind::Army),
    });
    // In a paper a sign has a stand-in, but a document of its own can have the real one.
    let has_signs = frame.is_some_and(|frame| {
        let captions = frame.captions.caption.iter().chain(&frame.captions.note);
        let wordings = captions.chain(output.titles().into_iter().flat_map(Titles::wordings));
        let names = columns.flat_map(|column| [Some(&*column.name), column.title.as_deref()]);
        let cells = table.rows.iter().flat_map(|row| &row.cells);
        let texts = cells.map(Cell::as_text).chain(names).flatten();
        frame.standalone && (texts.chain(wordings.map(|it| it.as_typed()))).any(has_chess_signs)
    });
    let is_shaded = !is_chart && table.rows.iter().any(|row| row.marks.highlight);
    let is_long = matches!(output, Output::Table(it) if it.layout == Some(Layout::Longtable));
    let stays_here = frame.is_some_and(|frame| frame.placement.as_deref() == Some("H"));
    let packages = [
        (draws || has_signs).then_some("tabiya"),
        is_shaded.then_some("colortbl"),
        is_long.then_some("longtable"),
        stays_here.then_some("float"),
    ];
    packages.into_iter().flatten().collect()
}

/// What the host has to do for `package`, in words.
pub(crate) fn need(package: &str) -> String {
    let remark = match package {
        "tabiya" => "; `tabiya generate` writes tabiya.sty",
        "colortbl" => ", or else highlights are in italics",
        "longtable" => ", and a page of one column",
        _ => "",
    };
    format!(r"\usepackage{{{package}}}{remark}")
}
