//! Bars, lines and scatter plots.

use std::collections::HashSet;

use serde::Serialize;

use super::names::{self, TITLE_LINE};
use super::places::{MOST_SLOTS, Places};
use super::scale::{Extent, Scale};
use super::values::Values;
use super::{Chart, NARROW_LINE, WIDTH, across, brief, checks, value_axis, widest};
use crate::base::error::{Error, Result};
use crate::tables::{Cell, ChartKind, Row};
use crate::typeset::table::measure::rounded;
use crate::typeset::table::{Headings, Label};

/// The part of its slot that a row's bar fills. Several bars fill less, so that they read as a group.
const FILLED: f64 = 0.76;
const FILLED_BY_SEVERAL: f64 = 0.64;
/// The part of a named slot over which points with error bars are spread, so that none hides another.
const DODGED: f64 = 0.45;
/// With more bars than this, their values are not printed.
const MOST_LABELLED: usize = 12;
/// These take about a third of TeX's memory. Points that print on one spot count once.
const MOST_POINTS: usize = 25_000;
/// The ems of a chart that lies sideways: for a line of names, for a bar, and between two rows of bars.
const LEAST_PITCH: f32 = 1.4;
const BAR: f32 = 0.7;
const BETWEEN_ROWS: f32 = 0.4;

#[derive(Serialize)]
pub(super) struct Series {
    name: String,
    /// The name may need several lines.
    has_long_name: bool,
    points: Vec<Point>,
}

#[derive(Default, Serialize)]
pub(super) struct Point {
    x: f64,
    y: f64,
    /// Its left and lower edges, its width and its height.
    bar: Option<[f64; 4]>,
    /// An unsettled term lies between this and the point.
    upper: Option<[f64; 2]>,
    /// The two ends of its error bar.
    error: Option<[[f64; 2]; 2]>,
    /// Its value, and on which side of the point that stands.
    label: Option<String>,
    is_negative: bool,
    /// A line comes to it from the point before.
    continues: bool,
    highlight: bool,
}

/// Where one of `count` bars stands among those that share this `width`, and how wide it is.
pub(super) fn share(centre: f64, width: f64, index: usize, count: usize) -> (f64, f64) {
    let each = width / count as f64;
    (centre + (index as f64 + 0.5) * each - width / 2.0, each)
}

impl Series {
    pub fn new(name: Label, points: Vec<Point>) -> Self {
        Self {
            name: name.latex,
            has_long_name: name.width > TITLE_LINE,
            points,
        }
    }
}

impl Point {
    /// An upright bar from `base`.
    pub fn bar((x, width): (f64, f64), base: f64, y: f64) -> Self {
        let (left, bottom) = (x - width / 2.0, base.min(y));
        Self {
            x: brief(x),
            y: brief(y),
            bar: Some([left, bottom, width.max(0.01), (y - base).abs()].map(brief)),
            is_negative: y < base,
            ..Self::default()
        }
    }

    /// Swaps the axes.
    fn turn(&mut self) {
        (self.x, self.y) = (self.y, self.x);
        self.bar = self.bar.map(|[x, y, width, height]| [y, x, height, width]);
        self.upper = self.upper.map(|[x, y]| [y, x]);
        self.error = self.error.map(|ends| ends.map(|[x, y]| [y, x]));
    }
}

pub(super) fn chart(values: &Values, headings: &Headings) -> Result<Chart> {
    let (style, has_bars) = (headings.style, values.kind == ChartKind::Bars);
    let options = &values.options.axis;
    let mut extent = value_axis::extent(values, options.is_log)?;
    if has_bars {
        extent = extent.with_base();
    } else if values.kind == ChartKind::Scatter || !values.errors.is_empty() {
        extent = extent.widened(0.03 * extent.span(), 0.03 * extent.span());
    }
    if has_bars && values.series.len() > 1 {
        checks::no_highlights(values)?;
    }
    let extent = extent.spread();
    let room = NARROW_LINE - 1.0 - extent.upright(style)?.1.widest_label();
    let (rows, across) = across::place(values, room, headings)?;
    // Bars that carry their values need no ticks, unless the user has shaped the axis.
    let keeps_ticks = options.has_range() || options.is_log;
    let for_labels = if keeps_ticks { room } else { NARROW_LINE - 1.0 };
    let labels = value_labels(values, &rows, &across, for_labels, headings)?;

    let is_sideways = across.is_sideways();
    let with_labels = |part| with_headroom(extent, if labels.is_empty() { 0.0 } else { part });
    let (scale, mut up) = if is_sideways {
        let room = (NARROW_LINE - 1.0 - across.axis.widest_label()).max(8.0);
        let part = f64::from((widest(&labels) + 0.4) / room).min(0.3);
        with_labels(part).level(room, style)?
    } else {
        with_labels(0.12).upright(style)?
    };
    up.zero = up.zero.or(has_bars.then(|| brief(scale.base())));
    if !labels.is_empty() && !keeps_ticks {
        up.ticks.clear();
    }
    let rules = value_axis::rules(values, scale, &up, style)?;
    let titles = names::titles(&values.series, headings)?;
    let [legend_title, title] = match names::of_pivot(headings)? {
        Some(titles) => titles,
        None => {
            let any = || names::title(&[headings.presentation.headed.len() - 1], headings);
            let common = value_axis::common_title(&values.series, headings)?;
            [Label::default(), common.map_or_else(any, Ok)?]
        }
    };
    let up = up.titled(value_axis::title(title, headings)?);
    let has_errors = !values.errors.is_empty();
    let error_title = has_errors.then(|| names::title(&values.errors, headings));

    let series = |(index, name): (usize, Label)| {
        Series::new(name, points(values, index, &rows, &across, scale, &labels))
    };
    let series = Vec::from_iter(titles.into_iter().enumerate().map(series));
    let count: usize = series.iter().map(|series| series.points.len()).sum();
    let (most, what) = match has_bars {
        true => (MOST_SLOTS, "bars"),
        false => (MOST_POINTS, "points"),
    };
    if count > most {
        let message = format!("{count} {what} are too many; the most is {most}");
        return Err(Error::usage(message).hint(
            "select fewer rows, or count them with --group-by, --pivot and --chart heatmap",
        ));
    }
    let bars = if has_bars { count } else { 0 };
    let for_bars = across.lines.map_or(0.0, |lines| {
        (BETWEEN_ROWS * values.rows.len().min(bars) as f32 + BAR * bars as f32) / lines as f32
    });
    let (x, y) = match is_sideways {
        true => (up, across.axis),
        false => (across.axis, up),
    };
    Ok(Chart {
        rows: across.lines,
        pitch: rounded(for_bars.max(LEAST_PITCH)),
        is_sideways,
        legend_title: legend_title.latex,
        series,
        error_title: error_title.transpose()?.map(|title| title.latex),
        rules,
        ..Chart::new(values.kind, x, y)
    })
}

/// Leaves this `part` of the axis free beyond the bars, for their values.
fn with_headroom(extent: Extent, part: f64) -> Extent {
    let sides = match extent.is_log {
        true => [false, true],
        false => [extent.low < 0.0, extent.high > 0.0],
    };
    let sides = sides.map(f64::from);
    let room = extent.span() * part / (1.0 - part * (sides[0] + sides[1]));
    extent.widened(sides[0] * room, sides[1] * room)
}

/// The values to print at the bars, if there are few bars, one series and enough room.
fn value_labels(
    values: &Values,
    rows: &[&Row],
    across: &Places,
    room: f32,
    headings: &Headings,
) -> Result<Vec<Label>> {
    let is_few = across.is_sideways() || rows.len() <= MOST_LABELLED;
    // An error bar stands where the value would.
    let is_few = is_few && values.errors.is_empty();
    let (ChartKind::Bars, &[column], true) = (values.kind, &values.series[..], is_few) else {
        return Ok(Vec::new());
    };
    let cells = Vec::from_iter(rows.iter().map(|row| row.cells[column].clone()));
    let labels = headings.style.labels(&cells, &values.columns[column])?;
    let room = match across.is_sideways() {
        true => 4.0,
        false => room * (across.slot / WIDTH) as f32,
    };
    let are_settled = !cells.iter().any(|cell| matches!(cell, Cell::Interval(..)));
    // A rule just beyond the end of a bar would strike its value through.
    let reach = if across.is_sideways() { 0.4 } else { 0.2 } * values.extent().with_base().span();
    let rules = values.options.axis.rules.iter().filter_map(Cell::exact);
    let is_struck = |value: f64| {
        let beyond = |rule: f64| (rule - value) * value.signum();
        rules
            .clone()
            .any(|rule| beyond(rule) > 0.0 && (beyond(rule) < reach || values.options.axis.is_log))
    };
    let are_clear = !cells.iter().filter_map(Cell::exact).any(is_struck);
    let have_room = are_settled && are_clear && widest(&labels) + 0.2 <= room;
    Ok(if have_room { labels } else { Vec::new() })
}

fn points(
    values: &Values,
    series: usize,
    rows: &[&Row],
    across: &Places,
    scale: Scale,
    labels: &[Label],
) -> Vec<Point> {
    let (column, count) = (values.series[series], values.series.len());
    // Downwards, the first series is at the top.
    let order = match across.is_sideways() {
        true => count - 1 - series,
        false => series,
    };
    let filled = if count > 1 { FILLED_BY_SEVERAL } else { FILLED };
    let is_dodged = values.numeric_key().is_none() && !values.errors.is_empty();
    let dodged = if is_dodged { DODGED * across.slot } else { 0.0 };
    let is_exact = |row: &Row| row.cells[column].exact().is_some();
    let point = |index: usize| {
        let (place, row) = (across.at[index], rows[index]);
        let (low, high) = row.cells[column].bounds()?;
        let mut point = match values.kind {
            ChartKind::Bars => Point::bar(
                share(place, filled * across.slot, order, count),
                scale.base(),
                scale.at(low),
            ),
            _ => Point {
                x: brief(share(place, dodged, order, count).0),
                y: brief(scale.at(low)),
                ..Point::default()
            },
        };
        point.upper = (low < high).then(|| [point.x, brief(scale.at(high))]);
        let ends = values
            .error(row, series)
            .map(|error| [low - error, low + error]);
        point.error = ends.map(|ends| ends.map(|end| [point.x, brief(scale.at(end))]));
        point.label = labels.get(index).map(|label| label.latex.clone());
        point.continues = values.kind == ChartKind::Line
            && index > 0
            && is_exact(row)
            && is_exact(rows[index - 1]);
        point.highlight = row.marks.highlight;
        Some(point)
    };
    let mut points = Vec::from_iter((0..rows.len()).filter_map(point));
    if across.is_sideways() {
        points.iter_mut().for_each(Point::turn);
    }
    if values.kind == ChartKind::Scatter {
        let mut taken = HashSet::new();
        let spot = |point: &Point| [point.x, point.y].map(|units| (10.0 * units).round() as i32);
        let is_special = |it: &Point| it.highlight || it.upper.is_some() || it.error.is_some();
        points.retain(|point| taken.insert(spot(point)) || is_special(point));
    }
    points
}
