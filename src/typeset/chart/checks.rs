//! Refusing data that cannot be charted, with advice on what to do instead.

use super::values::Values;
use crate::base::error::{Error, Result};
use crate::base::shell::quoted;
use crate::tables::Statistic::{Deviation, StandardError};
use crate::tables::{Cell, ChartKind, Derivation, Kind, ValueAxis};

/// Only this many series can be told apart when printed in grey.
const MOST_SERIES: usize = 8;
const MOST_TILES: usize = 10_000;
const LARGEST: f64 = ValueAxis::LARGEST;

pub(super) fn all(values: &Values) -> Result<()> {
    series(values)?;
    if values.rows.is_empty() {
        let error = Error::usage("every cell to draw is empty");
        return Err(error.hint("select rows that have values"));
    }
    let mut keys = values.keys.iter().map(|&key| &values.columns[key]);
    if let Some(key) = keys.find(|key| matches!(key.kind, Kind::Fen | Kind::Board | Kind::Army)) {
        let error = Error::usage(format!("`{}` is too large to label an axis", key.name));
        return Err(error.hint("put another column first, with --columns"));
    }
    own_places(values)
}

fn series(values: &Values) -> Result<()> {
    let (rows, count) = (values.rows.len(), values.series.len());
    if count == 0 {
        return Err(Error::usage("there is no column of numbers to draw").hint(
            "name one after the first with --columns, count rows with --group-by, or use --chart histogram",
        ));
    }
    if values.kind != ChartKind::Heatmap && count > MOST_SERIES {
        let message = format!("{count} series cannot be told apart; the most is {MOST_SERIES}");
        return Err(Error::usage(message).hint("select fewer columns, or use --chart heatmap"));
    }
    if values.kind == ChartKind::Heatmap && rows * count > MOST_TILES {
        let message =
            format!("{rows} rows of {count} columns are too many; the most is {MOST_TILES} cells");
        return Err(Error::usage(message).hint("select fewer with --where"));
    }
    (values.series.iter()).try_for_each(|&index| numbers(values, index))?;
    errors(values).map_err(|error| error.context("--error"))
}

fn errors(values: &Values) -> Result<()> {
    let names = |columns: &[usize]| {
        Vec::from_iter(columns.iter().map(|&it| &*values.columns[it].name)).join(", ")
    };
    if !values.errors.is_empty() && values.errors.len() != values.series.len() {
        let (series, errors) = (names(&values.series), names(&values.errors));
        let error = Error::usage(format!(
            "the chart draws {series}, but the errors are {errors}"
        ));
        return Err(error.hint("name one for each series, or choose the series with --columns"));
    }
    for (&error, &series) in values.errors.iter().zip(&values.series) {
        numbers(values, error)?;
        settled(values, error).and(settled(values, series))?;
        let (name, [own, drawn]) = (
            names(&[error]),
            [error, series].map(|it| &values.columns[it]),
        );
        let is_spread = matches!(
            own.derivation,
            Some(Derivation::Summary(Deviation | StandardError, _))
        );
        if is_spread && own.source() != drawn.source() {
            let error = Error::usage(format!("`{name}` is not the spread of `{}`", drawn.name));
            return Err(error.hint("name the `sd` or the `se` of the column that is drawn"));
        }
        if let Some(cell) = (values.cells(error)).find(|it| it.exact().is_some_and(|it| it < 0.0)) {
            let error = Error::usage(format!(
                "`{name}` has {cell}, and a length cannot be negative"
            ));
            return Err(error.hint("name a column of distances from the value, such as se_eval"));
        }
    }
    Ok(())
}

/// Refuses two rows with the same keys, unless the chart can draw both at one place.
fn own_places(values: &Values) -> Result<()> {
    let what = match values.kind {
        ChartKind::Bars => "bars have one place",
        ChartKind::Line => "a line has one point",
        ChartKind::Heatmap => "a heat map has one row",
        ChartKind::Scatter | ChartKind::Histogram => return Ok(()),
    };
    let Some(row) = values.repeated() else {
        return Ok(());
    };
    let keys = values.keys.iter();
    let names = Vec::from_iter(keys.clone().map(|&key| &*values.columns[key].name)).join(",");
    let cells = keys.map(|&key| match &row.cells[key] {
        cell if cell.is_blank() => "an empty one".into(),
        cell => cell.letters(),
    });
    let (cells, first) = (Vec::from_iter(cells).join(", "), values.series[0]);
    let remedy = match values.table.outline.is_grouped {
        true => "begin --columns with every column of --group-by".into(),
        false => format!(
            "in place of any --columns, sum the rows up with --group-by {names} --summary mean:{}",
            values.columns[first].name
        ),
    };
    let message = format!("{what} for each `{names}`, but {cells} repeats");
    Err(Error::usage(message).hint(format!("{remedy}; or use --chart scatter")))
}

pub(super) fn numbers(values: &Values, index: usize) -> Result<()> {
    let column = &values.columns[index];
    let name = &column.name;
    if column.kind != Kind::Number {
        let hint = format!("leave it out, or count its values with --group-by {name} --chart bars");
        return Err(Error::usage(format!("`{name}` holds no numbers")).hint(hint));
    }
    column.check_unit()?;
    for cell in values.cells(index).filter(|cell| !cell.is_blank()) {
        let (fault, remedy) = match cell.bounds() {
            None => (format!("the text `{cell}`"), column.only_numbers()),
            Some((number, _)) if number.abs() > LARGEST => {
                let sign = if number < 0.0 { ">=-" } else { "<=" };
                let condition = quoted(&format!("{name}{sign}{LARGEST}"));
                (
                    format!("{cell}, which is too large for an axis"),
                    format!("leave out such rows, with --where {condition}"),
                )
            }
            Some(_) => continue,
        };
        return Err(Error::usage(format!("`{name}` has {fault}")).hint(remedy));
    }
    Ok(())
}

/// Refuses an unsettled term in a column whose numbers each need a single place.
pub(super) fn settled(values: &Values, index: usize) -> Result<()> {
    let mut cells = values.cells(index);
    match cells.find(|cell| matches!(cell, Cell::Interval(..))) {
        Some(cell) => Err(Error::usage(format!(
            "`{}` has the unsettled term {cell}, which has no one place",
            values.columns[index].name
        ))
        .hint("keep the settled ones, as with --where value=upper")),
        None => Ok(()),
    }
}

pub(super) fn no_highlights(values: &Values) -> Result<()> {
    match values.rows.iter().any(|row| row.marks.highlight) {
        true => Err(Error::usage("this chart has no place for --highlight")
            .hint("leave it out; it marks points, or bars of a single series")),
        false => Ok(()),
    }
}
