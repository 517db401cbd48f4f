//! What the template of a table is told.

use serde::Serialize;
use serde_json::{Value, json};

use super::checks::{check, needs, packages};
use super::entry::Entry;
use super::fit::Fit;
use super::grid::Grid;
use super::measure::rounded;
use super::plan::{Container, Plan, SHORT_TABLE};
use super::sheet::Sheet;
use super::style::{Purpose, Speller, Style};
use super::tabular::Tabular;
use crate::base::error::Result;
use crate::tables::{Arrangement, Cell, Column, Kind, Layout, Presentation, Table, Wording};

/// LaTeX keeps at most 18 floats waiting, or 52 in newer versions. Any number up to four a page divides this.
const FLOATS_BETWEEN_CLEARINGS: usize = 12;
/// An author may well input a longer table where no float can go, as in multicols.
const SURE_TO_FLOAT: usize = 20;

/// The template variable `fragment`.
#[derive(Serialize)]
pub(crate) struct Fragment {
    name: &'static str,
    is_file: bool,
    command: String,
    source: String,
    needs: Vec<String>,
    packages: Vec<&'static str>,
    layout: Layout,
    caption: String,
    short_caption: String,
    note: String,
    label: String,
    placement: String,
    wide: bool,
    standalone: bool,
    columns: Vec<FragmentColumn>,
    rows: Vec<Vec<Cell>>,
    container: Container,
    /// Its floats stay in the text where none can go.
    guarded: bool,
    fit: Fit,
    pub part: Part,
    /// It has several tabulars.
    #[serde(skip)]
    pub is_cut: bool,
    #[serde(skip)]
    uncut_container: Container,
}

#[derive(Serialize)]
struct FragmentColumn {
    name: String,
    kind: Kind,
    /// The longest cell.
    widest: Option<Cell>,
}

/// One float or page.
#[derive(Serialize, Default)]
pub(crate) struct Part {
    pub is_first: bool,
    is_last: bool,
    is_stacked: bool,
    clears_page: bool,
    tabulars: Vec<Tabular>,
}

/// The fragment, and the parts for each of which it is to be rendered. Its `rows` are dear to pass
/// on, so it has them only `with_rows`.
pub(crate) fn lay_out(
    mut table: Table,
    presentation: &Presentation,
    purpose: Purpose,
    style: &Style,
    with_rows: bool,
) -> Result<(Fragment, Vec<Part>)> {
    check(presentation)?;
    style.translate(&mut table);
    let (table, frame) = (&table, &presentation.frame);
    let grid = (frame.layout == Some(Layout::Grid))
        .then(|| Grid::of(table))
        .transpose()?;
    let mut sheet = Sheet::of(table, presentation, style)?;
    if let Some(grid) = &grid {
        sheet = grid.sheet(&sheet, style)?;
    }
    let plan = Plan::new(sheet, presentation, &purpose)?;
    let parts = parts(&plan, style)?;

    let latex = |wording: Option<Wording>| match wording {
        Some(Wording::Text(text)) => style.host.escape(&text),
        Some(Wording::Latex(latex)) => latex,
        None => String::new(),
    };
    let legend = latex(grid.as_ref().and_then(Grid::legend).map(Wording::Text));
    let note = [legend, latex(presentation.note.clone())].join(" ");
    let as_grid = grid.as_ref().map(Grid::table);
    let printed = as_grid.as_ref().unwrap_or(table);
    let rows = printed.rows.iter().filter(|_| with_rows);
    let rows = Vec::from_iter(rows.map(|row| row.cells.clone()));
    // Some classes print a placement as text, so a paper's tables are left to its class.
    let (is_file, command, placement) = match purpose {
        Purpose::File(command) => (true, command, ""),
        Purpose::InDocument => (false, String::new(), "htbp"),
    };
    let is_plain = frame.layout != Some(Layout::Tabular)
        && !frame.wide
        && presentation.arrangement == Arrangement::Plain;
    let fragment = Fragment {
        name: table.outline.name,
        is_file,
        command,
        source: table.outline.credit.clone(),
        needs: needs(presentation, table),
        packages: packages(presentation, table),
        layout: frame.layout.unwrap_or(match is_bulky(table, SHORT_TABLE) {
            true => Layout::Blocks,
            false => Layout::Tabular,
        }),
        caption: latex(presentation.caption.clone()),
        short_caption: latex(frame.short_caption.clone().map(Wording::Text)),
        note: note.trim().to_owned(),
        label: frame.label.clone().unwrap_or_default(),
        placement: frame.placement.clone().unwrap_or(placement.into()),
        wide: frame.wide,
        standalone: frame.standalone,
        columns: columns(printed.columns(), &rows),
        rows,
        container: plan.container,
        guarded: plan.parts.len() > 1 || is_plain && is_bulky(printed, SURE_TO_FLOAT),
        is_cut: plan.is_cut(),
        uncut_container: plan.uncut_container(frame.wide),
        fit: plan.fit,
        part: Part::default(),
    };
    Ok((fragment, parts))
}

fn parts(plan: &Plan, style: &Style) -> Result<Vec<Part>> {
    let mut speller = Speller::new(style);
    let part = |(sheets, place): (&Vec<Sheet>, usize)| {
        let is_last = place == plan.parts.len();
        Ok(Part {
            is_first: place == 1,
            is_last,
            is_stacked: plan.is_stacked,
            clears_page: !is_last && place % FLOATS_BETWEEN_CLEARINGS == 0,
            tabulars: plan.tabulars(sheets, &mut speller)?,
        })
    };
    plan.parts.iter().zip(1..).map(part).collect()
}

fn is_bulky(table: &Table, most_rows: usize) -> bool {
    let is_long = |column: &Column| matches!(column.kind, Kind::Game | Kind::Fen);
    table.rows.len() > most_rows || table.columns().iter().any(is_long)
}

fn columns(columns: &[Column], rows: &[Vec<Cell>]) -> Vec<FragmentColumn> {
    let length = |cell: &&Cell| match cell {
        Cell::Flag(flag) => usize::from(*flag),
        _ => cell.to_string().len(),
    };
    let column = |(index, column): (usize, &Column)| FragmentColumn {
        name: column.name.to_string(),
        kind: column.kind,
        widest: rows
            .iter()
            .map(|row| &row[index])
            .max_by_key(length)
            .cloned(),
    };
    columns.iter().enumerate().map(column).collect()
}

impl Fragment {
    pub fn clear_tabulars(&mut self) {
        self.part.tabulars.iter_mut().for_each(Tabular::clear);
    }

    /// Makes the present part the only one, for a template that sets all `rows` itself.
    pub fn uncut(&mut self) {
        (self.part.is_last, self.guarded) = (true, false);
        self.container = self.uncut_container;
    }
}

/// A table's headings and cells in LaTeX, for a template that lays them out itself.
pub(crate) fn cells(mut table: Table, presentation: &Presentation, style: &Style) -> Result<Value> {
    style.translate(&mut table);
    let sheet = Sheet::of(&table, presentation, style)?;
    let looks = |line: &Vec<Entry>| line.iter().map(|entry| entry.look.clone()).collect();
    let looks = Vec::from_iter([&sheet.head].into_iter().chain(&sheet.lines).map(looks));
    let mut rows = Speller::new(style).latex(&looks)?;
    let columns = table.columns().iter().zip(rows.remove(0)).enumerate();
    let columns = columns.map(|(index, (column, heading))| {
        json!({
            "name": column.name,
            "kind": column.kind,
            "heading": heading,
            "align": sheet.slots[index].align.to_string()[..1],
            "width": rounded(sheet.width_of(index)),
            "joined": column.title.is_some(),
        })
    });
    Ok(json!({ "columns": Value::from_iter(columns), "rows": rows }))
}
