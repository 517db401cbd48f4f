//! The axis of the values: what it has to hold, its title, and the rules across it.

use serde::Serialize;

use super::scale::{Extent, NEARLY, Scale};
use super::values::Values;
use super::{Axis, brief, names};
use crate::base::error::{Error, Result};
use crate::base::shell::quoted;
use crate::tables::{Cell, ChartKind, Column, Derivation, Quantity, Row, Statistic};
use crate::typeset::table::{Headings, Label, Style};

#[derive(Serialize)]
pub(super) struct Rule {
    at: f64,
    /// Its value, unless a tick says that.
    label: Option<String>,
}

/// All values with their error bars, and the rules; or else the range that the user has given.
pub(super) fn extent(values: &Values, is_log: bool) -> Result<Extent> {
    let (axis, mut extent) = (&values.options.axis, values.extent());
    if values.kind == ChartKind::Bars
        && !is_log
        && (axis.low > Some(0.0) || axis.high.is_some_and(|it| it < 0.0))
    {
        return Err(Error::usage("bars stand on 0, so --range has to hold it")
            .hint("to show small differences, use --chart scatter"));
    }
    if is_log && axis.low.into_iter().chain(axis.high).any(|end| end <= 0.0) {
        return Err(
            Error::usage("a logarithmic axis has no place for 0 or less")
                .hint("give a --range above 0"),
        );
    }
    let mut take_in = |number: f64| {
        (extent.low, extent.high) = (extent.low.min(number), extent.high.max(number));
        let slack = NEARLY * number.abs();
        let is_outside =
            axis.low > Some(number + slack) || axis.high.is_some_and(|it| it < number - slack);
        match is_log && number <= 0.0 {
            true => Some(Misfit::NotPositive),
            false => is_outside.then_some(Misfit::Outside),
        }
    };
    for series in 0..values.series.len() {
        for row in &values.rows {
            let ends = values.reach(row, series).into_iter();
            if let Some(misfit) = ends.flat_map(<[f64; 2]>::from).find_map(&mut take_in) {
                return Err(refusal(values, row, series, misfit));
            }
        }
    }
    if let Some(rule) = (axis.rules.iter()).find(|it| it.exact().and_then(&mut take_in).is_some()) {
        let error = Error::usage(format!("the rule at {rule} lies outside the axis"));
        return Err(error.hint("move it, or change --range or --log"));
    }
    let ends = [
        axis.low.unwrap_or(extent.low),
        axis.high.unwrap_or(extent.high),
    ];
    let [low, high] = ends.map(|end| if is_log { end.log10() } else { end });
    Ok(Extent {
        low,
        high,
        is_log,
        is_fixed: [axis.low.is_some(), axis.high.is_some()],
        are_whole: extent.are_whole && ends.iter().all(|end| end.fract() == 0.0),
        ..extent
    })
}

#[derive(Clone, Copy)]
enum Misfit {
    Outside,
    NotPositive,
}

fn refusal(values: &Values, row: &Row, series: usize, misfit: Misfit) -> Error {
    let column = values.series[series];
    let (name, cell) = (&values.columns[column].name, &row.cells[column]);
    let error = values.errors.get(series).map(|&it| &row.cells[it]);
    let error = error
        .filter(|it| !it.is_blank())
        .map(|it| format!(" ± {it}"));
    let key = |&key: &usize| {
        format!(
            " for {} {}",
            values.columns[key].name,
            row.cells[key].letters()
        )
    };
    let keys = String::from_iter(values.keys.iter().map(key));
    let point = format!("`{name}` has {cell}{}{keys}", error.unwrap_or_default());
    match misfit {
        Misfit::Outside => {
            let reaches = (0..values.series.len()).flat_map(|series| {
                values
                    .rows
                    .iter()
                    .filter_map(move |row| values.reach(row, series))
            });
            let (low, high) = reaches
                .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
                .unwrap_or_default();
            let places = (1.0 - (high - low).max(1e-9).log10().floor()).max(0.0);
            let unit = 10f64.powf(places);
            let (low, high) = (
                (low * unit + NEARLY).floor() / unit,
                (high * unit - NEARLY).ceil() / unit,
            );
            Error::usage(format!("{point}, which lies outside --range")).hint(format!(
                "widen it to hold {low}..{high}, or leave out such rows with --where"
            ))
        }
        Misfit::NotPositive => {
            let condition = quoted(&format!("{name}>0"));
            let hint = match values.table.outline.pivot.is_some() || !values.errors.is_empty() {
                true => "leave out --log, or such rows with --where".into(),
                false => format!("leave out --log, or such rows with --where {condition}"),
            };
            Error::usage(format!(
                "{point}, and a logarithmic axis has no place for 0 or less"
            ))
            .hint(hint)
        }
    }
}

pub(super) fn rules(
    values: &Values,
    scale: Scale,
    axis: &Axis,
    style: &Style,
) -> Result<Vec<Rule>> {
    let extent = values.extent();
    let like_a_tick = |cell: &Cell| Some(extent.cell(cell.exact()?, cell.places() as usize));
    let cells = Vec::from_iter(values.options.axis.rules.iter().filter_map(like_a_tick));
    let rule = |(cell, label): (&Cell, Label)| {
        let at = brief(scale.at(cell.exact()?));
        let is_at_tick = axis.ticks.iter().any(|tick| tick.at == at);
        let label = (!is_at_tick).then_some(label.latex);
        Some(Rule { at, label })
    };
    let labels = extent.labels(&cells, style)?;
    Ok(cells.iter().zip(labels).filter_map(rule).collect())
}

/// The title that the user has given the axis, or else the `usual` one.
pub(super) fn title(usual: Label, headings: &Headings) -> Result<Label> {
    let axis = headings.presentation.headed.len() - 1;
    match headings.presentation.heading(axis) {
        Some(_) => names::title(&[axis], headings),
        None => Ok(usual),
    }
}

/// What these `columns` have in common: the column that they sum up, their unit, or their summary.
pub(super) fn common_title(columns: &[usize], headings: &Headings) -> Result<Option<Label>> {
    let (headed, style) = (&headings.presentation.headed, headings.style);
    let summary = |&index: &usize| match &headed[index].derivation {
        Some(Derivation::Summary(statistic, of)) => Some((*statistic, &**of)),
        _ => None,
    };
    let summaries = Option::<Vec<(Statistic, &Column)>>::from_iter(columns.iter().map(summary));
    let word = |group, key| Ok(names::texts(&[style.words.text(group, key)], style)?.pop());
    match summaries.as_deref() {
        _ if columns.len() == 1 => names::title(columns, headings).map(Some),
        Some(all @ [(_, of), ..])
            if all
                .iter()
                .all(|it| it.1.name == of.name && it.0 != Statistic::Count) =>
        {
            headings.title_of(of).map(Some)
        }
        _ if columns
            .iter()
            .all(|&it| headed[it].quantity == Quantity::Games) =>
        {
            word("headings", "games")
        }
        Some(all @ [(statistic, _), ..]) if all.iter().all(|it| it.0 == *statistic) => {
            let key = if *statistic == Statistic::Count {
                "headings"
            } else {
                "summaries"
            };
            word(key, (*statistic).into())
        }
        _ => Ok(None),
    }
}
