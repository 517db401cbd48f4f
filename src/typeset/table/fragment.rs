//! What the template of a table is told.

use serde::Serialize;
use serde_json::{Value, json};

use super::fit::Fit;
use super::grid::Grid;
use super::heading::Headings;
use super::lookahead::guard_row;
use super::measure::rounded;
use super::plan::{Container, Plan, SHORT_TABLE};
use super::sheet::Sheet;
use super::style::{Purpose, Speller, Style};
use super::surroundings::Surroundings;
use super::tabular::Tabular;
use super::transposed::Flow;
use crate::base::error::Result;
use crate::tables::{Arrangement, Cell, Column, Frame, Kind, Layout, Table, TableOptions};

/// LaTeX keeps at most 18 floats waiting (52 in newer versions). This many fill pages of 1, 2, 3 or 4 floats.
const FLOATS_BETWEEN_CLEARINGS: usize = 12;
/// An author may well input a longer table where no float can go, as in multicols.
const SURE_TO_FLOAT: usize = 20;

/// The template variable `fragment`.
#[derive(Serialize)]
pub(crate) struct Fragment {
    name: &'static str,
    #[serde(flatten)]
    surroundings: Surroundings,
    source: String,
    layout: Layout,
    columns: Vec<FragmentColumn>,
    rows: Vec<Vec<Cell>>,
    container: Container,
    /// Whether its floats are set in the text instead where LaTeX allows no float.
    guarded: bool,
    fit: Fit,
    flow: Option<Flow>,
    pub part: Part,
    #[serde(skip)]
    uncut_container: Container,
    /// A note for the user if the type may become too small to read.
    #[serde(skip)]
    pub remark: Option<&'static str>,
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
    is_first: bool,
    is_last: bool,
    is_stacked: bool,
    clears_page: bool,
    tabulars: Vec<Tabular>,
}

impl Part {
    pub fn count_tabulars(&self) -> usize {
        self.tabulars.len()
    }
}

/// The fragment, and the parts for each of which it is to be rendered. To pass all rows on for each
/// part takes long, so the fragment has them only `with_rows`.
pub(crate) fn lay_out(
    table: &Table,
    options: &TableOptions,
    mut surroundings: Surroundings,
    purpose: &Purpose,
    style: &Style,
    with_rows: bool,
) -> Result<(Fragment, Vec<Part>)> {
    table.check_printable()?;
    let (mut table, frame, layout) = (style.for_print(table), &options.frame, options.layout);
    let grid = (layout == Some(Layout::Grid)).then(|| Grid::of(&table));
    let grid = grid.transpose()?;
    let mut plan = plan(&table, grid.as_ref(), options, purpose, style)?;
    let remark = check_width(&plan, &table, frame)?.filter(|_| matches!(purpose, Purpose::File(_)));
    let (uncut_container, is_cut) = (plan.uncut_container(frame.wide), plan.parts.len() > 1);
    let parts = parts(&mut plan, style)?;

    if let Some(legend) = grid.as_ref().and_then(Grid::legend) {
        let note = format!("{} {}", style.host.escape(&legend), surroundings.note);
        note.trim().clone_into(&mut surroundings.note);
    }
    let usual_layout = match is_bulky(&table, SHORT_TABLE) {
        true => Layout::Blocks,
        false => Layout::Tabular,
    };
    if let Some(arranged) = grid.as_ref().map(Grid::columns_and_rows) {
        let table = table.to_mut();
        (table.outline.columns, table.rows) = arranged;
    }
    let is_plain =
        layout != Some(Layout::Tabular) && !frame.wide && options.arrangement == Arrangement::Plain;
    let fragment = Fragment {
        name: table.outline.name,
        surroundings,
        source: table.outline.credit.clone(),
        layout: layout.unwrap_or(usual_layout),
        columns: columns(&table),
        container: plan.container,
        guarded: is_cut || is_plain && is_bulky(&table, SURE_TO_FLOAT),
        rows: match with_rows {
            true => table.rows.iter().map(|row| row.cells.clone()).collect(),
            false => Vec::new(),
        },
        uncut_container,
        fit: plan.fit,
        flow: plan.flow,
        remark,
        part: Part::default(),
    };
    Ok((fragment, parts))
}

/// Plans the table. If it would need smaller type, plans it again with more of its text wrapped.
fn plan(
    table: &Table,
    grid: Option<&Grid>,
    options: &TableOptions,
    purpose: &Purpose,
    style: &Style,
) -> Result<Plan> {
    let headings = Headings::new(&table.outline, &options.titles, style)?;
    let sheet = || Sheet::of(&table.rows, &headings, options);
    if let Some(grid) = grid {
        return Plan::new(grid.sheet(&sheet()?, style)?, options, purpose);
    }
    let plan = Plan::new(sheet()?, options, purpose)?;
    let may_wrap =
        options.arrangement != Arrangement::Transposed && plan.container != Container::BareRows;
    if !(plan.fit.shrinks && may_wrap) {
        return Ok(plan);
    }
    drop(plan);
    let mut sheet = sheet()?;
    sheet.tighten(&headings)?;
    Plan::new(sheet, options, purpose)
}

/// Refuses a pivot that no page can hold, and remarks on type that may become too small to read.
fn check_width(plan: &Plan, table: &Table, frame: &Frame) -> Result<Option<&'static str>> {
    let [in_column, on_page] = plan.fit.is_cramped();
    Ok(match (plan.container, &table.outline.pivot) {
        (Container::BareRows | Container::Standalone, _) => None,
        (_, Some(pivot)) if on_page => return Err(pivot.too_wide(table.columns().len())),
        (container, _) if frame.wide || container == Container::Longtable => on_page.then_some(
            r"even across a page, this table may need type below \scriptsize; select fewer columns",
        ),
        _ => in_column.then_some(
            r"in a narrow column, this table may need type below \scriptsize; add --wide, or select fewer columns",
        ),
    })
}

/// Takes the sheets out of the `plan`, so that each is freed once it is LaTeX.
fn parts(plan: &mut Plan, style: &Style) -> Result<Vec<Part>> {
    let (mut speller, parts) = (Speller::new(style), std::mem::take(&mut plan.parts));
    let count = parts.len();
    speller.learn(parts.iter().flat_map(|sheets| plan.looks_of(sheets)))?;
    let part = |(sheets, place): (Vec<Sheet>, usize)| {
        let is_last = place == count;
        Ok(Part {
            is_first: place == 1,
            is_last,
            is_stacked: plan.is_stacked,
            clears_page: !is_last && place % FLOATS_BETWEEN_CLEARINGS == 0,
            tabulars: plan.tabulars(sheets, &mut speller)?,
        })
    };
    parts.into_iter().zip(1..).map(part).collect()
}

fn is_bulky(table: &Table, most_rows: usize) -> bool {
    let is_long = |column: &Column| matches!(column.kind, Kind::Game | Kind::Fen);
    table.rows.len() > most_rows || table.columns().iter().any(is_long)
}

fn columns(table: &Table) -> Vec<FragmentColumn> {
    let length = |cell: &&Cell| match cell {
        Cell::Flag(flag) => usize::from(*flag),
        // Most cells are numbers, and counting their digits is faster than printing them.
        Cell::Number(number @ 1..) => 1 + number.ilog10() as usize,
        _ => cell.to_string().len(),
    };
    let column = |(index, column): (usize, &Column)| FragmentColumn {
        name: column.name.to_string(),
        kind: column.kind,
        widest: (table.rows.iter().map(|row| &row.cells[index]))
            .max_by_key(length)
            .cloned(),
    };
    table.columns().iter().enumerate().map(column).collect()
}

impl Fragment {
    /// Leaves one part, for a template that sets all `rows` itself.
    pub fn uncut(&mut self, parts: &mut Vec<Part>) {
        if parts.len() > 1 || parts[0].tabulars.len() > 1 {
            parts.truncate(1);
            (parts[0].is_last, self.guarded) = (true, false);
            self.container = self.uncut_container;
        }
    }
}

/// A table's headings and cells in LaTeX, for a template that lays them out itself.
pub(crate) fn cells(table: &Table, options: &TableOptions, style: &Style) -> Result<Value> {
    let table = style.for_print(table);
    let headings = Headings::new(&table.outline, &options.titles, style)?;
    let sheet = Sheet::of(&table.rows, &headings, options)?;
    let lines = [&sheet.head].into_iter().chain(&sheet.lines);
    let mut speller = Speller::new(style);
    speller.learn(lines.clone().flatten().map(|entry| &entry.look))?;
    let rows = lines.map(|line| speller.latex(line.iter().map(|entry| &entry.look)));
    let mut rows = Result::<Vec<_>>::from_iter(rows)?;
    rows.iter_mut().for_each(|row| guard_row(row));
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
