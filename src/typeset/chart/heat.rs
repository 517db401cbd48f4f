//! A heat map: the table as it stands, with a shade for each number.

use serde::Serialize;

use super::places::{self, Places, Way, are_visible};
use super::values::{Order, Values};
use super::{Chart, NARROW_LINE, WIDTH, across, brief, checks, names, value_axis, widest};
use crate::base::error::{Error, Result};
use crate::tables::{Cell, Derivation, Row};
use crate::typeset::table::measure::rounded;
use crate::typeset::table::{Headings, Label};

/// In per cent of the chart's colour. The least value is plainly darker than an empty cell.
const LIGHTEST: f64 = 21.0;
/// What a narrow column holds in the smallest type, in ems.
const TINY_LINE: f32 = 33.0;
/// The ems between two numbers, and those of a line of a name that is turned upright.
const BETWEEN_NUMBERS: f32 = 0.5;
const TURNED_LINE: f32 = 1.0;
/// More rows of numbers than this go by an axis, and their tiles by a key.
const MOST_NUMBERED_ROWS: usize = 40;
/// The ems from row to row: for a few with numbers, and for others.
const ROOMY_PITCH: f64 = 1.9;
const PITCH: f64 = 1.3;
const MOST_ROOMY_ROWS: usize = 12;

#[derive(Serialize)]
pub(super) struct Tile {
    /// Its left and lower edges, its width and its height.
    area: [f64; 4],
    /// An unsettled term has none.
    tint: Option<u8>,
    label: String,
}

#[derive(Serialize)]
pub(super) struct Shade {
    tint: u8,
    label: String,
}

pub(super) fn chart(values: &Values, headings: &Headings) -> Result<Chart> {
    checks::no_highlights(values)?;
    let style = headings.style;
    let (rows, down) = rows(values, headings)?;
    let beside = down.axis.widest_label() + 1.1;
    let column = |&index: &usize| rows.iter().map(move |row| row.cells[index].clone());
    let cells = Vec::from_iter(values.series.iter().flat_map(column));
    let extent = value_axis::extent(values, values.options.axis.is_log)?.spread();
    let labels = extent.labels(&cells, style)?;
    let filled = labels.iter().zip(&cells).filter(|it| !it.1.is_blank());
    let for_number = widest(filled.map(|it| it.0)) + BETWEEN_NUMBERS;

    let (along, for_name) = columns(values, beside, headings)?;
    let line = |for_tile: f32| beside + (WIDTH / along.slot) as f32 * for_tile;
    let has_numbers = down.lines.is_some() && line(for_number) <= TINY_LINE;
    let least_width = line(for_name.max(if has_numbers { for_number } else { 0.0 }));

    let tint = |number| (LIGHTEST + extent.scale(100.0 - LIGHTEST).at(number)).round() as u8;
    let tile = |(index, (cell, label)): (usize, (&Cell, Label))| {
        let (low, high) = cell.bounds()?;
        let (x, y) = (along.at[index / rows.len()], down.at[index % rows.len()]);
        let (width, height) = (along.slot, down.slot);
        Some(Tile {
            area: [x - width / 2.0, y - height / 2.0, width, height].map(brief),
            tint: (low == high).then(|| tint(low)),
            label: Some(label.latex)
                .filter(|_| has_numbers)
                .unwrap_or_default(),
        })
    };
    let tiles = Vec::from_iter(cells.iter().zip(labels).enumerate().filter_map(tile));
    let shades = match has_numbers {
        true => Vec::new(),
        false => extent.labelled(extent.step(6), style)?,
    };

    let [title, legend_title] = names::of_pivot(headings)?.unwrap_or_default();
    let is_roomy = has_numbers && down.lines.is_some_and(|lines| lines <= MOST_ROOMY_ROWS);
    Ok(Chart {
        rows: down.lines,
        pitch: if is_roomy { ROOMY_PITCH } else { PITCH },
        legend_title: value_axis::title(legend_title, headings)?.latex,
        tiles,
        least_width: (has_numbers || least_width > NARROW_LINE).then(|| rounded(least_width)),
        shades: Vec::from_iter(shades.into_iter().map(|(number, label)| Shade {
            tint: tint(number),
            label: label.latex,
        })),
        ..Chart::new(values.kind, along.axis.titled(title), down.axis)
    })
}

/// The rows from the top, and their places.
fn rows<'a>(values: &Values<'a>, headings: &Headings) -> Result<(Vec<&'a Row>, Places)> {
    if values.rows.len() > MOST_NUMBERED_ROWS
        && let Some((rows, order)) = across::numbered(values)?
        && are_visible(&values.key_cells(&rows))
    {
        let (keys, column) = (values.key_cells(&rows), &values.columns[values.keys[0]]);
        let mut places = Places::linear(&keys, column, true, Way::Down, headings.style)?;
        if order == Order::Descending {
            places = places.reversed(Way::Down);
        }
        return Ok((rows, places.titled(names::title(&values.keys, headings)?)));
    }
    let places = Places::of_rows(values, &values.rows, Way::Down, headings)?;
    Ok((values.rows.clone(), places))
}

/// The places of the columns, and the ems that each needs for its name. The rows' names take `beside`.
fn columns(values: &Values, beside: f32, headings: &Headings) -> Result<(Places, f32)> {
    let names = names::of_columns(&values.series, headings)?;
    let (count, room) = (names.len() as f32, TINY_LINE - beside);
    let way = Way::Across(NARROW_LINE - beside);
    let width = widest(names.iter().map(|name| &name.label));
    if places::fit_side_by_side(&names, room / count) {
        return Ok((Places::named(&names, way), width + BETWEEN_NUMBERS));
    }
    let number = |&index: &usize| match &values.columns[index].derivation {
        Some(Derivation::Value(cell)) if headings.presentation.heading(index).is_none() => {
            cell.exact().map(|_| cell)
        }
        _ => None,
    };
    let numbers = Option::<Vec<_>>::from_iter(values.series.iter().map(number));
    let turned = TURNED_LINE * places::lines(&names) as f32;
    let across = headings.outline.pivot.as_ref().map(|pivot| &pivot.across);
    match numbers.filter(|numbers| are_visible(numbers)).zip(across) {
        Some((numbers, column)) if turned > room || places::slots(&numbers) <= 2.0 * f64::from(count) => {
            Ok((Places::linear(&numbers, column, true, way, headings.style)?, 0.0))
        }
        _ if turned <= room => {
            let mut places = Places::named(&names, way);
            places.axis.turned = Some(rounded(places.axis.widest_label()));
            Ok((places, turned / count))
        }
        _ => Err(
            Error::usage(format!("{count} columns are too many to label")).hint(
                "select fewer with --where or --columns, or swap the columns of --pivot and --group-by",
            ),
        ),
    }
}
