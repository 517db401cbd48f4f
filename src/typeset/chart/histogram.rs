//! A histogram: how many numbers fall into each of some bins of a round width.

use std::collections::HashSet;

use super::scale::{Extent, NEARLY, Step};
use super::series::{Point, Series, share};
use super::values::Values;
use super::{Axis, Chart, NARROW_LINE, WIDTH, checks, names};
use crate::base::error::{Error, Result};
use crate::tables::{Cell, Column, Role, Row};
use crate::typeset::table::{Headings, Label};

/// There are about as many bins as twice the square root of the count, within these limits.
const FEWEST_BINS: f64 = 8.0;
const MOST_BINS: f64 = 32.0;
/// The part of a bin that its bar fills, which leaves a thin gap to the next.
const FILLED: f64 = 0.94;

/// A bin includes its lower edge. Only the last includes its upper edge too.
struct Bins {
    width: f64,
    first: f64,
    count: usize,
    /// A bin can hold only one number, on which it is then centred.
    are_exact: bool,
}

impl Bins {
    fn new(values: &Values, total: usize) -> Self {
        let extent = Extent::of(values.numbers());
        let fractions = values.numbers().filter(|_| !extent.are_whole);
        let places = fractions.map(Cell::places).max();
        let finest = 10f64.powi(-places.unwrap_or(0).min(12));
        let most = (2.0 * (total as f64).sqrt()).clamp(FEWEST_BINS, MOST_BINS);
        let width = Step::at_least((extent.span() / most).max(finest)).size;
        let first = (extent.low / width + NEARLY).floor();
        let are_exact = width < 1.5 * finest;
        let end = match are_exact {
            true => (extent.high / width + NEARLY).floor() + 1.0,
            false => (extent.high / width - NEARLY).ceil(),
        };
        Self {
            width,
            first,
            count: ((end - first) as usize).max(1),
            are_exact,
        }
    }

    fn index(&self, number: f64) -> usize {
        let index = (number / self.width + NEARLY).floor() - self.first;
        (index as usize).min(self.count - 1)
    }

    fn edge(&self, index: usize) -> f64 {
        (self.first + index as f64 - if self.are_exact { 0.5 } else { 0.0 }) * self.width
    }
}

pub(super) fn chart(values: &Values, headings: &Headings) -> Result<Chart> {
    checks::no_highlights(values)?;
    check(values)?;
    let headed = &headings.presentation.headed;
    let count_column = headed.iter().position(Column::is_count);
    let count_column = count_column.expect("a histogram has that heading");
    // A group stands for its rows.
    let weight = |row: &Row| match row.cells.get(count_column) {
        Some(&Cell::Number(count)) => count as usize,
        _ => 1,
    };
    let bins = Bins::new(values, values.rows.iter().map(|row| weight(row)).sum());
    let counts = |&column: &usize| {
        let mut counts = vec![0; bins.count];
        for row in &values.rows {
            if let Some((number, _)) = row.cells[column].bounds() {
                counts[bins.index(number)] += weight(row);
            }
        }
        counts
    };
    let counts = Vec::from_iter(values.series.iter().map(counts));

    let most = Cell::count(counts.iter().flatten().copied().max().unwrap_or(0));
    let (up, y) = Extent::of([&most]).with_zero().upright(headings.style)?;
    let extent = Extent {
        low: bins.edge(0),
        high: bins.edge(bins.count),
        ..Extent::of(values.numbers())
    };
    let (along, x) = extent.level(NARROW_LINE - 1.0 - y.widest_label(), headings.style)?;
    let slot = WIDTH / bins.count as f64;
    let filled = if counts.len() > 1 { 0.85 } else { FILLED };
    let titles = names::titles(&values.series, headings)?;
    let series = |(index, name): (usize, Label)| {
        let bar = |(bin, &count): (usize, &usize)| {
            let centre = along.at(bins.edge(bin)) + slot / 2.0;
            let place = share(centre, filled * slot, index, counts.len());
            Point::bar(place, 0.0, up.at(count as f64))
        };
        let filled = counts[index].iter().enumerate().filter(|it| *it.1 > 0);
        Series::new(name, filled.map(bar).collect())
    };
    let x = Axis { zero: None, ..x }.titled(names::title(&values.series, headings)?);
    let y = y.titled(names::title(&[count_column], headings)?);
    Ok(Chart {
        series: titles.into_iter().enumerate().map(series).collect(),
        ..Chart::new(values.kind, x, y)
    })
}

fn check(values: &Values) -> Result<()> {
    for &index in &values.series {
        checks::settled(values, index)?;
        let column = &values.columns[index];
        let cells: HashSet<String> = values.cells(index).map(Cell::to_string).collect();
        let only_numbers_rows = matches!(column.role, Role::Lex | Role::Sp | Role::Index)
            && cells.len() == values.rows.len();
        let is_alone = values.options.names_columns && values.columns.len() == 1;
        let is_weighed = values.columns.iter().any(Column::is_count);
        let is_bare_key = values.table.outline.is_grouped && column.derivation.is_none();
        if (only_numbers_rows || is_bare_key) && !is_alone && !is_weighed {
            let (name, last) = (&column.name, &values.columns[values.columns.len() - 1].name);
            let message =
                format!("each row has its own `{name}`, so a histogram of that would be flat");
            return Err(Error::usage(message).hint(format!(
                "name only the column to count, as with --columns {last}; or use --chart bars"
            )));
        }
    }
    Ok(())
}
