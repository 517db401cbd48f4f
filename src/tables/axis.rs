//! The options for the values of a chart: their axis, their error bars and their bins.

use super::number::Notation;
use super::request::LatexOptions;
use super::{Cell, ChartKind, Column, column};
use crate::base::error::{Error, Result};

#[derive(Debug, Clone, Default)]
pub(crate) struct ValueAxis {
    /// The ends that the user has fixed.
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// Numbers, as they were typed.
    pub rules: Vec<Cell>,
    pub is_log: bool,
    /// The columns of the error bars, as a list with one for each series.
    errors: Option<String>,
    pub bin_width: Option<f64>,
}

impl ValueAxis {
    /// A larger number would have too long a label, and its digits would not be exact.
    pub const LARGEST: f64 = 1e15;

    pub(super) fn take(rest: &mut LatexOptions, kind: ChartKind) -> Result<Self> {
        let of = |option| move |error: Error| error.context(option);
        let range = rest.range.take().as_deref().map(range).transpose();
        let (low, high) = range.map_err(of("--range"))?.unwrap_or_default();
        let rules = Result::from_iter(rest.rule.drain(..).map(|it| number(&it, "50")));
        let width = rest.bins.take().as_deref().map(width).transpose();
        let axis = Self {
            low,
            high,
            rules: rules.map_err(of("--rule"))?,
            is_log: std::mem::take(&mut rest.log),
            errors: rest.error.take(),
            bin_width: width.map_err(of("--bins"))?,
        };
        let (option, users) = match kind {
            _ if axis.bin_width.is_some() && kind != ChartKind::Histogram => {
                ("bins", "a histogram")
            }
            ChartKind::Heatmap | ChartKind::Histogram if axis.errors.is_some() => {
                ("error", "bars, lines and scatter plots")
            }
            ChartKind::Heatmap if !axis.rules.is_empty() => ("rule", "charts with a value axis"),
            _ => return Ok(axis),
        };
        let error = Error::usage(format!("--{option} is for {users}, not for --chart {kind}"));
        Err(error.hint("leave it out, or choose another chart"))
    }

    /// The places of the error bars' columns among these.
    pub fn error_columns(&self, columns: &[Column]) -> Result<Vec<usize>> {
        let named = self
            .errors
            .as_deref()
            .map(|list| column::find_each(columns, list));
        named.transpose().map(Option::unwrap_or_default)
    }

    pub fn has_range(&self) -> bool {
        self.low.is_some() || self.high.is_some()
    }
}

fn number(typed: &str, example: &str) -> Result<Cell> {
    let is_in_reach = |cell: &Cell| {
        cell.exact()
            .is_some_and(|it| it.abs() <= ValueAxis::LARGEST)
    };
    let number = Notation::OWN.read(typed)?.filter(is_in_reach);
    number.ok_or_else(|| {
        let error = Error::usage(format!("`{typed}` is not a number that an axis can have"));
        error.hint(format!("write it like {example}"))
    })
}

fn range(typed: &str) -> Result<(Option<f64>, Option<f64>)> {
    let refusal = |fault: &str| {
        Error::usage(format!("`{typed}` {fault}")).hint("write it like 48..54, -1..1 or 0..")
    };
    let (low, high) = (typed.split_once("..")).ok_or_else(|| refusal("has no `..`"))?;
    let end = |typed: &str| match typed.trim() {
        "" => Ok(None),
        end => number(end, "48..54").map(|cell| cell.exact()),
    };
    match (end(low)?, end(high)?) {
        _ if high.starts_with('.') => Err(refusal("has more than two points in a row")),
        (None, None) => Err(refusal("has no end")),
        (Some(low), Some(high)) if high - low <= 1e-9 * high.abs() => {
            Err(refusal("does not run from a lower number to a higher one"))
        }
        ends => Ok(ends),
    }
}

fn width(typed: &str) -> Result<f64> {
    let width = number(typed, "0.05")?.exact().filter(|&width| width > 0.0);
    width.ok_or_else(|| {
        Error::usage(format!("`{typed}` is not a width")).hint("give a number above 0")
    })
}
