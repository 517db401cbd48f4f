//! A table as a chart. Scales and places are computed here, and a template draws. The plot is
//! [`WIDTH`] units wide and [`HEIGHT`] high, whatever its size in print; labels are measured in ems.

mod across;
mod calendar;
mod checks;
mod columns;
mod heat;
mod histogram;
mod names;
mod places;
mod scale;
mod series;
mod value_axis;
mod values;

use serde::Serialize;

use super::table::measure::{self, rounded};
use super::table::{Headings, Label, Style};
use crate::base::error::{Error, Result};
use crate::tables::{ChartKind, ChartOptions, Table};
use heat::{Shade, Tile};
use series::Series;
use value_axis::Rule;
use values::Values;

const WIDTH: f64 = 100.0;
const HEIGHT: f64 = 44.0;
/// The line of a narrow column, in the type of the labels.
const NARROW_LINE: f32 = 25.0;
/// A title of so many ems fits under the narrowest plot.
const SHORT_TITLE: f32 = 9.0;

/// The variable `chart`, and what the function `plot` gives.
#[derive(Default, Serialize)]
pub(crate) struct Chart {
    kind: &'static str,
    height: f64,
    /// How many lines of text the plot is high, where its labels decide that.
    rows: Option<usize>,
    /// The ems from one of those lines to the next, if there is room.
    pitch: f64,
    /// The ems beside the plot.
    left: f64,
    right: f64,
    x: Axis,
    y: Axis,
    /// The values run from left to right.
    is_sideways: bool,
    legend_title: String,
    series: Vec<Series>,
    /// What the error bars show, if there are any.
    error_title: Option<String>,
    rules: Vec<Rule>,
    tiles: Vec<Tile>,
    /// The ems that the tiles need for their numbers and names.
    least_width: Option<f64>,
    /// The key of tiles without numbers.
    shades: Vec<Shade>,
    /// What the chart says of rows that it cannot show.
    left_out: Option<String>,
}

#[derive(Default, Serialize)]
struct Axis {
    title: String,
    /// The title may need several lines.
    has_long_title: bool,
    /// The labels read upwards, and are so many ems long.
    turned: Option<f64>,
    /// The numbers at its ends.
    low: f64,
    high: f64,
    /// Where 0 lies, if bars stand on it or values lie on both sides.
    zero: Option<f64>,
    ticks: Vec<Tick>,
}

#[derive(Serialize)]
struct Tick {
    at: f64,
    label: String,
    #[serde(skip)]
    width: f32,
}

impl Chart {
    pub fn of(table: &Table, options: &ChartOptions, style: &Style) -> Result<Self> {
        if table.rows.is_empty() {
            return Err(Error::new("no row is left to chart").hint("widen the selection"));
        }
        let (kind, mut table) = (options.kind, style.for_print(table).into_owned());
        if !matches!(kind, ChartKind::Heatmap | ChartKind::Histogram) {
            calendar::number_first_column(&mut table);
        }
        let headings = Headings::new(&table.outline, &options.titles, style)?;
        let chart = Values::of(&table, options).and_then(|values| {
            checks::all(&values)?;
            let chart = match kind {
                ChartKind::Heatmap => heat::chart(&values, &headings),
                ChartKind::Histogram => histogram::chart(&values, &headings),
                _ => series::chart(&values, &headings),
            }?;
            let left_out = values.left_out(style.words);
            Ok(Self {
                left_out: left_out.map(|text| style.host.escape(&text)),
                ..chart
            })
        });
        chart.map_err(|error| error.context("--chart"))
    }

    /// Axes with room for their labels, and nothing between them yet.
    fn new(kind: ChartKind, x: Axis, y: Axis) -> Self {
        let overhang =
            |tick: &Tick, room: f64| tick.width / 2.0 - (room / WIDTH) as f32 * NARROW_LINE / 2.0;
        let level = || x.ticks.iter().filter(|_| x.turned.is_none());
        let left = measure::widest(level().map(|tick| overhang(tick, tick.at)));
        let right = measure::widest(level().map(|tick| overhang(tick, WIDTH - tick.at)));
        Self {
            kind: kind.into(),
            height: HEIGHT,
            left: rounded(left.max(y.widest_label() + 0.8)),
            right: rounded(right + 0.3),
            x,
            y,
            ..Self::default()
        }
    }
}

impl Axis {
    fn titled(self, title: Label) -> Self {
        Self {
            title: title.latex,
            has_long_title: title.width > SHORT_TITLE,
            ..self
        }
    }

    fn widest_label(&self) -> f32 {
        measure::widest(self.ticks.iter().map(|tick| tick.width))
    }
}

impl Tick {
    fn new(at: f64, label: Label) -> Self {
        Self {
            at: brief(at),
            label: label.latex,
            width: label.width,
        }
    }
}

fn widest<'a>(labels: impl IntoIterator<Item = &'a Label>) -> f32 {
    measure::widest(labels.into_iter().map(|label| label.width))
}

/// A place as people can read it in the LaTeX. Adding zero takes the sign off a negative one.
fn brief(units: f64) -> f64 {
    (units * 100.0).round() / 100.0 + 0.0
}
