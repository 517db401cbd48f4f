//! Where the rows of bars, a line or a scatter plot lie: at their numbers, or one after another by name.

use super::columns::is_start;
use super::places::{self, MOST_LINES, Places, Way};
use super::values::{Order, Values};
use super::{WIDTH, calendar, checks, names};
use crate::base::error::Result;
use crate::base::sorting;
use crate::tables::{ChartKind, Row, ValueType};
use crate::typeset::table::Headings;

/// A few bars go by name if they would fill less than this part of their axis,
const SPARSE: f64 = 0.25;
/// and if they are starts or the axis has more slots than this, so that they would be thin.
const MOST_WIDE_SLOTS: f64 = 60.0;
/// The slot of bars whose numbers are too close to tell apart. It can still be seen.
const HAIRLINE: f64 = 0.3;

/// The rows in the order in which they are drawn, and a place for each.
type Placed<'a> = (Vec<&'a Row>, Places);

/// `room` is the width of the plot in a narrow column, in ems.
pub(super) fn place<'a>(values: &Values<'a>, room: f32, headings: &Headings) -> Result<Placed<'a>> {
    match numbered(values)? {
        Some((rows, order)) if !is_sparse(values, &rows) => {
            let places = by_number(values, &rows, order, room, headings)?;
            Ok((rows, places))
        }
        Some((rows, _)) => by_name(values, rows, room, headings),
        None => by_name(values, values.rows.clone(), room, headings),
    }
}

/// The rows in the order of their key, unless that is no number or the user has sorted them by another column.
pub(super) fn numbered<'a>(values: &Values<'a>) -> Result<Option<(Vec<&'a Row>, Order)>> {
    let Some(key) = values.numeric_key() else {
        return Ok(None);
    };
    let is_scatter = values.kind == ChartKind::Scatter;
    if !is_scatter && values.cells(key).any(|cell| cell.exact().is_none()) {
        return Ok(None);
    }
    checks::numbers(values, key).and(checks::settled(values, key))?;
    let mut rows = values.rows.clone();
    if is_scatter || !values.options.is_sorted {
        sorting::by_key(&mut rows, |row| values.key(row));
        return Ok(Some((rows, Order::Ascending)));
    }
    Ok(values.order(key).map(|order| (rows, order)))
}

fn by_number(
    values: &Values,
    rows: &[&Row],
    order: Order,
    room: f32,
    headings: &Headings,
) -> Result<Places> {
    let (keys, way) = (values.key_cells(rows), Way::Across(room));
    let has_bars = values.kind == ChartKind::Bars;
    let column = &values.columns[values.keys[0]];
    let mut places = Places::linear(&keys, column, has_bars, way, headings.style)?;
    if column.value_type == ValueType::Date {
        places.axis.ticks = calendar::ticks(&places.axis, room, headings.style)?;
    }
    if order == Order::Descending {
        places = places.reversed(way);
    }
    if has_bars && rows.len() <= MOST_LINES {
        let names = names::of_rows(rows, &values.keys, headings)?;
        if places::fit_side_by_side(&names, room * (places.slot / WIDTH) as f32) {
            places = places.labelled(&names);
        }
    }
    if !places::are_visible(&keys) {
        places.slot = HAIRLINE.min(WIDTH / rows.len() as f64);
    }
    Ok(places.titled(names::title(&values.keys, headings)?))
}

fn by_name<'a>(
    values: &Values,
    mut rows: Vec<&'a Row>,
    room: f32,
    headings: &Headings,
) -> Result<Placed<'a>> {
    // Points of one name stand above each other.
    if values.repeated().is_some() {
        sorting::by_key(&mut rows, |row| values.key(row));
    }
    let groups = Vec::from_iter(rows.chunk_by(|a, b| values.key(a) == values.key(b)));
    let firsts = Vec::from_iter(groups.iter().map(|rows| rows[0]));
    let mut places = Places::of_rows(values, &firsts, Way::Across(room), headings)?;
    let for_each_row = |(group, at): (&&[&Row], f64)| std::iter::repeat_n(at, group.len());
    places.at = Vec::from_iter(groups.iter().zip(places.at).flat_map(for_each_row));
    Ok((rows, places))
}

/// Whether these bars are few and far apart, and so better read by name.
fn is_sparse(values: &Values, rows: &[&Row]) -> bool {
    let slots = places::slots(&values.key_cells(rows));
    values.kind == ChartKind::Bars
        && rows.len() <= MOST_LINES
        && (rows.len() as f64) < SPARSE * slots
        && (slots > MOST_WIDE_SLOTS || is_start(&values.columns[values.keys[0]]))
}
