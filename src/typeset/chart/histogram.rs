//! A histogram: how many numbers fall into each of some bins of a round width.

use std::collections::HashSet;

use super::places::MOST_SLOTS;
use super::scale::{Extent, NEARLY, Step};
use super::series::{Point, Series, share};
use super::values::Values;
use super::{Axis, Chart, NARROW_LINE, checks, names, value_axis};
use crate::base::error::{Error, Result};
use crate::tables::{Cell, ChartOptions, Column, Role, Row};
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
    fn new(values: &Values, total: usize) -> Result<Self> {
        let extent = Extent::of(values.numbers());
        let fractions = values.numbers().filter(|_| !extent.are_whole);
        let places = fractions.map(Cell::places).max();
        let finest = 10f64.powi(-places.unwrap_or(0).min(12));
        let most = (2.0 * (total as f64).sqrt()).clamp(FEWEST_BINS, MOST_BINS);
        let usual = || Step::at_least((extent.span() / most).max(finest)).size;
        let width = values.options.axis.bin_width.unwrap_or_else(usual);
        let mut bins = Self {
            width,
            first: 0.0,
            count: 0,
            are_exact: (width / finest - 1.0).abs() < NEARLY,
        };
        bins.first = bins.number_of(extent.low);
        let end = match bins.are_exact {
            true => bins.number_of(extent.high) + 1.0,
            false => (extent.high / width - NEARLY).ceil(),
        };
        bins.count = ((end - bins.first) as usize).max(1);
        if bins.count > MOST_SLOTS {
            let message = format!("{} bins are too many; the most is {MOST_SLOTS}", bins.count);
            return Err(
                Error::usage(message).hint(format!("make them wider, as with --bins {}", usual()))
            );
        }
        Ok(bins)
    }

    /// The bin that holds `number`, counted from the one at zero.
    fn number_of(&self, number: f64) -> f64 {
        (number / self.width + if self.are_exact { 0.5 } else { NEARLY }).floor()
    }

    fn index(&self, number: f64) -> usize {
        ((self.number_of(number) - self.first) as usize).min(self.count - 1)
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
    let bins = Bins::new(values, values.rows.iter().map(|row| weight(row)).sum())?;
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

    let filled = counts.iter().flatten().filter(|&&count| count > 0);
    let (up, y) = count_extent(filled.copied(), values.options).upright(headings.style)?;
    // --range and --rule are about the values, which run across.
    let extent = value_axis::extent(values, false)?;
    let extent = Extent {
        low: extent.low.min(bins.edge(0)),
        high: extent.high.max(bins.edge(bins.count)),
        ..extent
    };
    let (along, x) = extent.level(NARROW_LINE - 1.0 - y.widest_label(), headings.style)?;
    let slot = along.at(bins.edge(1)) - along.at(bins.edge(0));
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
        rules: value_axis::rules(values, along, &x, headings.style)?,
        series: titles.into_iter().enumerate().map(series).collect(),
        ..Chart::new(values.kind, x, y)
    })
}

fn count_extent(counts: impl Iterator<Item = usize>, options: &ChartOptions) -> Extent {
    let mut extent = Extent::of(&Vec::from_iter(counts.map(Cell::count)));
    (extent.groups_digits, extent.is_log) = (options.groups_digits, options.axis.is_log);
    if extent.is_log {
        (extent.low, extent.high) = (extent.low.log10(), extent.high.log10());
    }
    extent.with_base()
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
