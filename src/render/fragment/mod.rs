//! A table as LaTeX. Widths, folding and floats are decided here; templates write them down.

mod entry;
mod fit;
pub(super) mod functions;
mod grid;
mod latex_check;
mod measure;
mod options;
mod plan;
mod sheet;
mod tabular;

use serde::Serialize;

pub(crate) use options::{FragmentOptions, Layout};

use super::{Host, Renderer, SUFFIX};
use crate::base::error::Result;
use crate::tables::{Cell, Column, Kind, Table, Wording};
use entry::Typesetter;
use fit::Fit;
use grid::Grid;
use plan::{Container, Plan, SHORT_TABLE};
use tabular::Tabular;

const TEMPLATE: &str = "tables/fragment.tex.tera";

/// LaTeX keeps at most 18 floats waiting, or 52 in newer versions. Any number up to four a page divides this.
const FLOATS_BETWEEN_CLEARINGS: usize = 12;

/// The template variable `fragment`.
#[derive(Serialize)]
struct Fragment<'a> {
    name: &'a str,
    command: &'a str,
    source: &'a str,
    needs: Vec<String>,
    packages: Vec<&'a str>,
    layout: Layout,
    caption: String,
    short_caption: String,
    note: String,
    label: &'a str,
    placement: &'a str,
    wide: bool,
    standalone: bool,
    columns: Vec<FragmentColumn<'a>>,
    rows: Vec<&'a [Cell]>,
    container: Container,
    /// The floats stay in the text where none can go.
    guarded: bool,
    fit: &'a Fit,
    part: Part,
}

#[derive(Serialize)]
struct FragmentColumn<'a> {
    name: &'a str,
    kind: Kind,
    /// The longest cell.
    widest: Option<&'a Cell>,
}

#[derive(Serialize, Default)]
struct Part {
    is_first: bool,
    is_last: bool,
    is_stacked: bool,
    clears_page: bool,
    tabulars: Vec<Tabular>,
}

impl Renderer {
    /// Renders `tables/NAME.tex.tera` if there is one, and otherwise the template of all tables.
    pub fn fragment(&self, table: &Table, options: &FragmentOptions) -> Result<String> {
        options.check()?;
        let grid = (options.layout == Some(Layout::Grid))
            .then(|| Grid::of(table))
            .transpose()?;
        let plain = self.sheet(table, &options.presentation)?;
        let sheet = match &grid {
            Some(grid) => grid.sheet(&plain, self)?,
            None => plain,
        };
        let plan = Plan::new(sheet, options)?;
        let as_grid = grid.as_ref().map(Grid::table);
        let mut fragment =
            Fragment::new(as_grid.as_ref().unwrap_or(table), options, &plan, self.host);
        (fragment.needs, fragment.packages) = (options.needs(table), options.packages(table));
        if let Some(legend) = grid.as_ref().and_then(Grid::legend) {
            fragment.note = format!("{} {}", self.escape(&legend), fragment.note)
                .trim_end()
                .to_owned();
        }

        let own = format!("tables/{}{SUFFIX}", table.outline.name);
        let name = if self.templates.resolve(&own).is_some() {
            &own
        } else {
            TEMPLATE
        };
        let has_users_template = self.templates.is_users("tables");
        if has_users_template {
            fragment.add_rows(as_grid.as_ref().unwrap_or(table));
        }
        let mut typesetter = Typesetter::new(self);
        let mut latex = String::new();
        for (sheets, place) in plan.parts.iter().zip(1..) {
            let is_last = place == plan.parts.len();
            fragment.part = Part {
                is_first: place == 1,
                is_last,
                is_stacked: plan.is_stacked,
                clears_page: !is_last && place % FLOATS_BETWEEN_CLEARINGS == 0,
                tabulars: plan.tabulars(sheets, &mut typesetter)?,
            };
            latex += &self.render_with(name, &fragment.context())?;
            if place == 1 && has_users_template && plan.is_cut() {
                fragment.part.tabulars.iter_mut().for_each(Tabular::clear);
                if self.render_with(name, &fragment.context())? == latex {
                    (fragment.part.is_last, fragment.container) =
                        (true, plan.uncut_container(options));
                    fragment.guarded = false;
                    return self.render_with(name, &fragment.context());
                }
            }
        }
        Ok(latex)
    }
}

impl<'a> Fragment<'a> {
    fn new(table: &'a Table, options: &'a FragmentOptions, plan: &'a Plan, host: Host) -> Self {
        let has_long_cells = table
            .columns()
            .iter()
            .any(|column| matches!(column.kind, Kind::Game | Kind::Fen));
        let is_short = table.rows.len() <= SHORT_TABLE && !has_long_cells;
        let column = |column: &'a Column| FragmentColumn {
            name: &column.name,
            kind: column.kind,
            widest: None,
        };
        let latex = |wording: &Option<Wording>| {
            wording
                .as_ref()
                .map(|wording| wording.to_latex(host))
                .unwrap_or_default()
        };
        Self {
            name: table.outline.name,
            command: &options.command,
            source: &table.outline.credit,
            needs: Vec::new(),
            packages: Vec::new(),
            layout: options.layout.unwrap_or(if is_short {
                Layout::Tabular
            } else {
                Layout::Blocks
            }),
            caption: latex(&options.presentation.caption),
            short_caption: latex(&options.short_caption.clone().map(Wording::Text)),
            note: latex(&options.presentation.note),
            label: options.label.as_deref().unwrap_or_default(),
            // Some classes print a placement as text, so a paper's tables are left to its class.
            placement: options
                .placement
                .as_deref()
                .unwrap_or(if options.command.is_empty() {
                    "htbp"
                } else {
                    ""
                }),
            wide: options.wide,
            standalone: options.standalone,
            columns: table.columns().iter().map(column).collect(),
            rows: Vec::new(),
            container: plan.container,
            guarded: plan.is_cut(),
            fit: &plan.fit,
            part: Part::default(),
        }
    }

    /// Only the user's templates look at these, and they are dear to pass on.
    fn add_rows(&mut self, table: &'a Table) {
        let length = |cell: &&Cell| match cell {
            Cell::Flag(flag) => usize::from(*flag),
            Cell::Abridged { brief, .. } => brief.len(),
            _ => cell.to_string().len(),
        };
        self.rows = table.rows.iter().map(|row| row.cells.as_slice()).collect();
        for (index, column) in self.columns.iter_mut().enumerate() {
            column.widest = table
                .rows
                .iter()
                .map(|row| &row.cells[index])
                .max_by_key(length);
        }
    }

    fn context(&self) -> tera::Context {
        let mut context = tera::Context::new();
        context.insert("fragment", self);
        context
    }
}
