//! Where the rows of bars, a line or a scatter plot lie: at their numbers, or one after another by name.

use super::columns::is_start;
use super::places::{self, MOST_LINES, MOST_SLOTS, Places, Way};
use super::values::{Order, Values};
use super::{Axis, WIDTH, calendar, names};
use crate::base::error::Result;
use crate::tables::{ChartKind, Row, ValueType};
use crate::typeset::table::Headings;

/// A few bars go by name if they would fill less than this part of their axis,
const SPARSE: f64 = 0.25;
/// and if they are starts or the axis has more slots than this, so that they would be thin.
const MOST_WIDE_SLOTS: f64 = 60.0;
/// The slot of bars whose numbers are too close to tell apart. It can still be seen.
const HAIRLINE: f64 = 0.3;

/// The rows along an axis, in its units.
pub(super) struct Across<'a> {
    pub places: Vec<(f64, &'a Row)>,
    /// The room of one row.
    pub slot: f64,
    pub axis: Axis,
    /// The axis runs down over so many lines, since its names do not fit side by side.
    pub lines: Option<usize>,
}

impl<'a> Across<'a> {
    /// `room` is the width of the plot in a narrow column, in ems.
    pub fn of(values: &Values<'a>, room: f32, headings: &Headings) -> Result<Self> {
        match values.numbered()? {
            Some((rows, order)) if !is_sparse(values, &rows) => {
                Self::by_number(values, &rows, order, room, headings)
            }
            Some((rows, _)) => Self::by_name(values, rows, room, headings),
            None => Self::by_name(values, values.rows.clone(), room, headings),
        }
    }

    pub fn is_sideways(&self) -> bool {
        self.lines.is_some()
    }

    fn new<'g>(groups: impl Iterator<Item = &'g [&'a Row]>, places: Places) -> Self
    where
        'a: 'g,
    {
        let placed = |(rows, at): (&'g [&'a Row], f64)| rows.iter().map(move |&row| (at, row));
        Self {
            places: groups.zip(places.at).flat_map(placed).collect(),
            slot: places.slot,
            axis: places.axis,
            lines: places.lines,
        }
    }

    fn by_number(
        values: &Values,
        rows: &[&'a Row],
        order: Order,
        room: f32,
        headings: &Headings,
    ) -> Result<Self> {
        let (keys, way) = (values.key_cells(rows), Way::Across(room));
        let has_bars = values.kind == ChartKind::Bars;
        let mut places = Places::linear(&keys, has_bars, way, headings.style)?;
        if values.columns[values.keys[0]].value_type == ValueType::Date {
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
        if places::slots(&keys) > MOST_SLOTS as f64 {
            places.slot = HAIRLINE.min(WIDTH / rows.len() as f64);
        }
        places.axis = places.axis.titled(names::title(&values.keys, headings)?);
        Ok(Self::new(rows.chunks(1), places))
    }

    fn by_name(
        values: &Values,
        mut rows: Vec<&'a Row>,
        room: f32,
        headings: &Headings,
    ) -> Result<Self> {
        // Points of one name stand above each other.
        if values.repeated().is_some() {
            rows.sort_by_cached_key(|row| values.key(row));
        }
        let groups = Vec::from_iter(rows.chunk_by(|a, b| values.key(a) == values.key(b)));
        let firsts = Vec::from_iter(groups.iter().map(|rows| rows[0]));
        let names = values.names(&firsts, headings)?;
        let mut places = if places::fit_side_by_side(&names, room / groups.len() as f32) {
            Places::named(&names, Way::Across(room))
        } else if places::lines(&names) <= MOST_LINES {
            Places::named(&names, Way::Down)
        } else if values.are_ranked() {
            let ranks = Places::ranks(rows.len(), Way::Across(room), headings.style)?;
            return Ok(Self::new(rows.chunks(1), ranks));
        } else {
            return Err(places::too_many_names(groups.len(), &names));
        };
        places.axis = places.axis.titled(names::title(&values.keys, headings)?);
        Ok(Self::new(groups.into_iter(), places))
    }
}

/// Whether these bars are few and far apart, and so better read by name.
fn is_sparse(values: &Values, rows: &[&Row]) -> bool {
    let slots = places::slots(&values.key_cells(rows));
    values.kind == ChartKind::Bars
        && rows.len() <= MOST_LINES
        && (rows.len() as f64) < SPARSE * slots
        && (slots > MOST_WIDE_SLOTS || is_start(&values.columns[values.keys[0]]))
}
