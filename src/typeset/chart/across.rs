//! Where the rows of a table lie along an axis: at their numbers, or one after another by name.

use super::scale::{Extent, Scale};
use super::values::Values;
use super::{Axis, HEIGHT, Tick, WIDTH, widest};
use crate::base::error::{Error, Result};
use crate::tables::{ChartKind, Kind, Row};
use crate::typeset::table::{Headings, Label};

/// What lies between two labels, in ems.
const BETWEEN_LABELS: f32 = 0.6;
/// More would be thinner than a printer's dot.
pub(super) const MOST_BARS: usize = 2000;
/// A few bars go by name if they would fill less than this part of their axis.
const SPARSE: f64 = 0.25;

/// The rows along an axis, in its units.
pub(super) struct Across<'a> {
    pub places: Vec<(f64, &'a Row)>,
    /// The room of one row.
    pub slot: f64,
    pub axis: Axis,
    /// The axis runs down, since its names do not fit side by side.
    pub is_sideways: bool,
}

impl<'a> Across<'a> {
    /// `room` is the width of the plot in a narrow column, in ems.
    pub fn of(values: &Values<'a>, room: f32, headings: &Headings) -> Result<Self> {
        let mut across = match numbered(values, headings.presentation.is_sorted)? {
            Some(places) => Self::by_number(values, places, room, headings)?,
            None => Self::by_name(values, room, headings)?,
        };
        across.axis.title = values.key_title(headings)?;
        Ok(across)
    }

    fn by_number(
        values: &Values,
        places: Vec<(f64, &'a Row)>,
        room: f32,
        headings: &Headings,
    ) -> Result<Self> {
        let extent = Extent::of(places.iter().map(|(_, row)| &row.cells[0]));
        let gap = least_gap(&places).unwrap_or(1.0);
        let margin = match values.kind {
            ChartKind::Bars => gap / 2.0,
            _ => 0.03 * extent.span(),
        };
        let extent = extent.widened(margin, margin).spread();
        let (scale, mut axis) = extent.level(WIDTH, room, headings.style)?;
        let slot = gap / extent.span() * WIDTH;
        if values.kind == ChartKind::Bars && values.are_few() {
            let rows = Vec::from_iter(places.iter().map(|&(_, row)| row));
            let names = values.names(&rows, headings)?;
            if widest(&names) + BETWEEN_LABELS <= room * (slot / WIDTH) as f32 {
                let ticks = places.iter().zip(names);
                axis.ticks =
                    Vec::from_iter(ticks.map(|(place, name)| Tick::new(scale.at(place.0), name)));
            }
        }
        Ok(Self {
            places: Vec::from_iter(
                places
                    .into_iter()
                    .map(|(number, row)| (scale.at(number), row)),
            ),
            slot,
            axis: Axis { zero: None, ..axis },
            is_sideways: false,
        })
    }

    fn by_name(values: &Values<'a>, room: f32, headings: &Headings) -> Result<Self> {
        let mut rows = values.rows.clone();
        // Points of one name stand above each other.
        let shares_place = |a: &&Row, b: &&Row| {
            values.kind == ChartKind::Scatter
                && values
                    .keys
                    .iter()
                    .all(|&key| a.cells[key].compare(&b.cells[key]).is_eq())
        };
        if values.kind == ChartKind::Scatter {
            rows.sort_by(|a, b| a.cells[0].compare(&b.cells[0]));
        }
        let groups = Vec::from_iter(rows.chunk_by(shares_place));
        if groups.len() > MOST_BARS {
            let message = format!(
                "{} rows are too many to stand side by side; the most is {MOST_BARS}",
                groups.len()
            );
            return Err(Error::usage(message)
                .hint("sum them up with --group-by, or use --chart scatter or histogram"));
        }
        let names = values.names(&Vec::from_iter(groups.iter().map(|rows| rows[0])), headings)?;
        let every = thinning(&names, room);
        let is_sideways = every > 1 && values.kind == ChartKind::Bars && values.are_few();
        let (scale, axis) = match is_sideways {
            true => downwards(names, 1),
            false => named(names, every, WIDTH, false),
        };
        let places = groups.iter().zip(0..).flat_map(|(rows, index)| {
            rows.iter()
                .map(move |&row| (scale.at(f64::from(index)), row))
        });
        Ok(Self {
            places: places.collect(),
            slot: scale.length / groups.len() as f64,
            axis,
            is_sideways,
        })
    }
}

/// The rows by their numbers, in ascending order, unless they have to go by name.
fn numbered<'a>(values: &Values<'a>, is_sorted: bool) -> Result<Option<Vec<(f64, &'a Row)>>> {
    if values.keys.len() > 1 || values.columns[0].kind != Kind::Number {
        return Ok(None);
    }
    if values.kind == ChartKind::Scatter {
        values.check_numbers(0).and(values.check_settled(0))?;
    }
    let is_placed = |row: &&&Row| values.kind == ChartKind::Bars || !row.cells[0].is_blank();
    let places = values
        .rows
        .iter()
        .filter(is_placed)
        .map(|&row| Some((row.cells[0].exact()?, row)));
    let Some(mut places) = Option::<Vec<_>>::from_iter(places).filter(|it| !it.is_empty()) else {
        return Ok(None);
    };
    values.check_numbers(0)?;
    let has_own_order = is_sorted && !places.is_sorted_by(|a, b| a.0 <= b.0);
    places.sort_by(|a, b| a.0.total_cmp(&b.0));
    let repeated = places.windows(2).find(|pair| pair[0].0 == pair[1].0);
    let span = places[places.len() - 1].0 - places[0].0;
    let slots = 1.0 + least_gap(&places).map_or(0.0, |gap| span / gap);
    let is_sparse = values.are_few() && (places.len() as f64) < SPARSE * slots;
    let goes_by_name = match (values.kind, repeated) {
        (ChartKind::Scatter, _) => false,
        (ChartKind::Line, Some(pair)) if !has_own_order => {
            let (name, cell) = (&values.columns[0].name, &pair[0].1.cells[0]);
            return Err(Error::usage(format!(
                "a line has one point for each `{name}`, but {cell} repeats"
            ))
            .hint(format!(
                "sum the rows up with --group-by {name} --summary, or use --chart scatter"
            )));
        }
        (ChartKind::Line, _) => has_own_order,
        _ => has_own_order || repeated.is_some() || is_sparse || slots > MOST_BARS as f64,
    };
    Ok((!goes_by_name).then_some(places))
}

fn least_gap(places: &[(f64, &Row)]) -> Option<f64> {
    let gaps = places.windows(2).map(|pair| pair[1].0 - pair[0].0);
    gaps.filter(|&gap| gap > 0.0).reduce(f64::min)
}

/// Of how many `names` one can be printed, side by side in `room` ems.
pub(super) fn thinning(names: &[Label], room: f32) -> usize {
    (names.len() as f32 * (widest(names) + BETWEEN_LABELS) / room).ceil() as usize
}

/// An axis with the first name at the top.
pub(super) fn downwards(names: Vec<Label>, every: usize) -> (Scale, Axis) {
    named(names, every, HEIGHT, true)
}

/// The scale places the names by their indices.
pub(super) fn named(
    names: Vec<Label>,
    every: usize,
    length: f64,
    is_reversed: bool,
) -> (Scale, Axis) {
    let ends = (-0.5, names.len() as f64 - 0.5);
    let (low, high) = if is_reversed { (ends.1, ends.0) } else { ends };
    let scale = Scale { low, high, length };
    let ticks = names.into_iter().zip(0..).step_by(every.max(1));
    let ticks = ticks.map(|(name, index)| Tick::new(scale.at(f64::from(index)), name));
    (
        scale,
        Axis {
            zero: None,
            ..scale.axis(ticks.collect())
        },
    )
}
