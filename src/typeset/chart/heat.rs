//! A heat map: the table as it stands, with a shade for each number.

use serde::Serialize;

use super::across::{downwards, named, thinning};
use super::scale::Extent;
use super::values::{Values, titles};
use super::{Axis, Chart, HEIGHT, NARROW_LINE, WIDTH, brief, widest};
use crate::base::error::{Error, Result};
use crate::tables::{Cell, Column, Kind};
use crate::typeset::table::Headings;
use crate::typeset::table::measure::rounded;

/// In per cent of the chart's colour. Even the least value differs from an empty cell.
const LIGHTEST: f64 = 6.0;
/// What a narrow column holds in the smallest type, in ems.
const TINY_LINE: f32 = 33.0;
/// Of so many rows, only some have a label.
const MOST_LABELS: usize = 14;
const MOST_TILES: usize = 10_000;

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
    values.refuse_highlights()?;
    let (style, rows, columns) = (headings.style, values.rows.len(), values.series.len());
    if rows * columns > MOST_TILES {
        let message = format!(
            "{rows} rows of {columns} columns are too many; the most is {MOST_TILES} cells"
        );
        return Err(Error::usage(message).hint("select fewer with --where"));
    }
    let every = if values.are_few() {
        1
    } else {
        rows.div_ceil(MOST_LABELS)
    };
    let (down, y) = downwards(values.names(&values.rows, headings)?, every);
    let beside = y.widest_label() + 1.1;

    let number = Column::shown("", Kind::Number);
    let cells = Vec::from_iter(values.numbers().cloned());
    let labels = style.labels(&cells, &number)?;
    let filled = labels
        .iter()
        .zip(&cells)
        .filter(|(_, cell)| !cell.is_blank());
    let names = titles(&values.series, headings)?;
    let least_width =
        beside + columns as f32 * (widest(filled.map(|it| it.0)).max(widest(&names)) + 0.5);
    let has_numbers = values.are_few() && least_width <= TINY_LINE;
    let every = if has_numbers {
        1
    } else {
        thinning(&names, (NARROW_LINE - beside).max(8.0))
    };
    let (along, x) = named(names, every, WIDTH, false);

    let extent = Extent::of(&cells).spread();
    let tint = |number| (LIGHTEST + extent.scale(100.0 - LIGHTEST).at(number)).round() as u8;
    let (width, height) = (WIDTH / columns as f64, HEIGHT / rows as f64);
    let tile = |(index, (cell, label)): (usize, (&Cell, _))| {
        let (low, high) = cell.bounds()?;
        let (x, y) = (
            along.at((index / rows) as f64),
            down.at((index % rows) as f64),
        );
        Some(Tile {
            area: [x - width / 2.0, y - height / 2.0, width, height].map(brief),
            tint: (low == high).then(|| tint(low)),
            label: if has_numbers { label } else { String::new() },
        })
    };
    let tiles = cells
        .iter()
        .zip(labels.into_iter().map(|label| label.latex));
    let shades = match has_numbers {
        true => Vec::new(),
        false => extent.labelled(extent.step(6), style)?,
    };

    let titles = match headings.pivot() {
        Some(pivot) => titles(&pivot, headings)?,
        None => vec![Default::default(); 2],
    };
    let x = Axis {
        title: titles[0].latex.clone(),
        ..x
    };
    let y = Axis {
        title: values.key_title(headings)?,
        ..y
    };
    Ok(Chart {
        rows: values.are_few().then_some(rows),
        legend_title: titles[1].latex.clone(),
        tiles: tiles.enumerate().filter_map(tile).collect(),
        least_width: has_numbers.then(|| rounded(least_width)),
        shades: Vec::from_iter(shades.into_iter().map(|(number, label)| Shade {
            tint: tint(number),
            label: label.latex,
        })),
        ..Chart::new(values.kind, x, y)
    })
}
