//! `--summary`: means and their like, taken a cell at a time.

mod results;

use std::collections::HashMap;

use crate::base::error::{Error, Result};
use crate::base::shell::quoted;
use crate::tables::cell::LARGEST_EXACT;
use crate::tables::number::Notation;
use crate::tables::{
    Cell, Column, Derivation, Kind, Meaning, Quantity, Role, SourceRow, Statistic, ValueType,
    column,
};

#[derive(Debug, Clone)]
pub(super) struct Summary {
    pub statistic: Statistic,
    /// Its place among the source's columns.
    pub column: usize,
    of: Column,
    /// The name of the column of upper bounds, if this one's terms have them.
    upper: Option<String>,
    /// The place and the name of the column that weights a mean.
    weight: Option<(usize, String)>,
}

/// The running totals of a summary's column within one group.
#[derive(Debug, Clone, Default)]
pub(super) struct Totals {
    /// How many cells are not empty.
    pub count: usize,
    sum: f64,
    /// The parts and the wholes of the cells that are shares.
    shares: (u64, u64),
    /// The sum of each number times its weight, and that of the weights.
    weighted: (f64, f64),
    /// The mean so far, and the sum of the squared distances from it, as in Welford's method.
    spread: (f64, f64),
    /// Whether any number has more digits than it shows, as a score has.
    has_rounded: bool,
    largest: f64,
    places: i32,
    percentages: usize,
    /// The least or the greatest, with its digits.
    extreme: Option<Cell>,
    /// How often each number has come, by its bits. Only a median or a quartile needs them.
    numbers: HashMap<u64, usize>,
}

impl Summary {
    /// Reads `mean:eval`.
    pub fn parse(typed: &str, columns: &[Column]) -> Result<Self> {
        let (statistic, name) = typed.split_once(':').ok_or_else(|| {
            Error::usage(format!("`{typed}` has no `:`")).hint(format!(
                "write it like mean:eval; there are {}, and a bare count",
                Statistic::NAMES.join(", ")
            ))
        })?;
        let (statistic, column) = (statistic.parse()?, column::find(columns, name)?);
        let (of, summary) = (&columns[column], Self::new(statistic, column, columns));
        if summary.is_count() {
            return Ok(summary);
        }
        of.check_unit()?;
        let is_extreme = matches!(statistic, Statistic::Min | Statistic::Max);
        if of.kind != Kind::Number && !(is_extreme && of.value_type == ValueType::Date) {
            let name = &of.name;
            let error = Error::usage(format!(
                "`{name}` holds no numbers, so it has no {statistic}"
            ));
            return Err(error.hint(format!("count its values instead, with --group-by {name}")));
        }
        Ok(summary)
    }

    pub fn new(statistic: Statistic, column: usize, columns: &[Column]) -> Self {
        let of = columns[column].clone();
        let upper = columns.iter().find(|it| it.role == Role::UpperBound);
        let upper = upper.filter(|_| of.role == Role::Value);
        Self {
            statistic,
            column,
            upper: upper.map(|upper| upper.name.to_string()),
            of,
            weight: None,
        }
    }

    /// Weights a mean by the column at `weight`. Counts, sums and extremes need no weight, and the others take none.
    pub fn weigh(&mut self, weight: usize, columns: &[Column]) -> Result<()> {
        match self.statistic {
            Statistic::Mean => self.weight = Some((weight, columns[weight].name.to_string())),
            Statistic::Count | Statistic::Sum | Statistic::Min | Statistic::Max => {}
            other => {
                let error = Error::usage(format!("only a mean can be weighted, and not `{other}`"));
                return Err(error.hint("leave out --weight, or that summary"));
            }
        }
        Ok(())
    }

    pub fn uses(&self, column: usize) -> bool {
        self.column == column || self.weight.iter().any(|(weight, _)| *weight == column)
    }

    pub fn is_count(&self) -> bool {
        self.statistic == Statistic::Count
    }

    pub fn result(&self) -> Column {
        let derivation = Derivation::Summary(self.statistic, self.of.clone().into());
        let column = Column::derived(format!("{}_{}", self.statistic, self.of.name), derivation);
        let column = match (self.statistic, self.of.is_label()) {
            (Statistic::Count, _) => return column,
            (Statistic::Sum, true) => column,
            (_, true) => column.quantity(Quantity::Label),
            _ => column.quantity(self.of.quantity),
        };
        match self.of.value_type {
            ValueType::Numbers(notation) => column.of_type(ValueType::Numbers(Notation {
                has_fractions: true,
                ..notation
            })),
            ValueType::Date => Column {
                kind: Kind::Text,
                ..column.of_type(ValueType::Date)
            },
            _ => column,
        }
    }

    /// A note for the reader if only `filled` of the `rows` have a value to sum up.
    pub fn remark(&self, filled: usize, rows: usize) -> Option<String> {
        let name = &self.of.name;
        (filled < rows && !self.is_count()).then(|| {
            format!("only {filled} of the {rows} rows have a value of `{name}`, and only they are summed up")
        })
    }

    /// A note for the reader if this is the mean of scores, and the other summary of them is not weighted as that is.
    pub fn remark_beside(&self, other: &Self) -> Option<String> {
        let is_spread = matches!(
            other.statistic,
            Statistic::Deviation | Statistic::StandardError
        );
        let is_pooled = self.statistic == Statistic::Mean && self.of.quantity == Quantity::Score;
        (is_pooled && is_spread && self.column == other.column).then(|| {
            let [mean, spread] = [self, other].map(|it| it.result().name);
            format!(
                "`{mean}` is the score of all games together, while `{spread}` counts each row once"
            )
        })
    }

    pub fn add(&self, totals: &mut Totals, row: &dyn SourceRow) -> Result<()> {
        let cell = row.cell(self.column)?;
        let value = match &cell {
            _ if cell.is_blank() => return Ok(()),
            _ if self.is_count() => 0.0,
            Cell::Typed(_, Meaning::Date(_)) => 0.0,
            Cell::Number(number) => *number as f64,
            Cell::Decimal(decimal) => {
                if cell.places() > totals.places {
                    let meant = self.of.without_noise(&cell);
                    totals.places = totals.places.max(meant.as_ref().unwrap_or(&cell).places());
                }
                totals.has_rounded |= self.of.quantity == Quantity::Score;
                totals.percentages += usize::from(cell.is_percentage());
                if let Some((part, whole)) = decimal.share {
                    totals.shares.0 += u64::from(part);
                    totals.shares.1 += u64::from(whole.get());
                }
                decimal.value
            }
            _ => return Err(self.no_number(&cell)),
        };
        totals.count += 1;
        totals.sum += value;
        totals.largest = totals.largest.max(value.abs());
        match self.statistic {
            Statistic::Min | Statistic::Max => self.update_extreme(totals, cell),
            _ if totals.largest.max(totals.sum.abs()) > LARGEST_EXACT => {
                let (name, statistic) = (&self.of.name, self.statistic);
                let message =
                    format!("the numbers of `{name}` are too long for an exact {statistic}");
                return Err(Error::usage(message).hint("give them in a larger unit"));
            }
            Statistic::Median | Statistic::LowerQuartile | Statistic::UpperQuartile => {
                *totals.numbers.entry(value.to_bits()).or_default() += 1;
            }
            Statistic::Deviation | Statistic::StandardError => {
                let (mean, squares) = &mut totals.spread;
                let distance = value - *mean;
                *mean += distance / totals.count as f64;
                *squares += distance * (value - *mean);
            }
            Statistic::Mean | Statistic::Sum | Statistic::Count => {}
        }
        if let Some((column, name)) = &self.weight {
            let weight = self.weight_in(&row.cell(*column)?, name)?;
            totals.weighted.0 += weight * value;
            totals.weighted.1 += weight;
        }
        Ok(())
    }

    fn weight_in(&self, cell: &Cell, name: &str) -> Result<f64> {
        let fault = match cell.exact() {
            Some(weight @ 0.0..) => return Ok(weight),
            _ if cell.is_blank() => format!("a row with `{}` has no `{name}`", self.of.name),
            _ => format!("`{name}` has `{cell}`, which cannot be a weight"),
        };
        let condition = quoted(&format!("{name}>=0"));
        let hint = format!("keep only the rows with a weight, with --where {condition}");
        Err(Error::usage(fault).hint(hint))
    }

    fn update_extreme(&self, totals: &mut Totals, cell: Cell) {
        let beats = |old: &Cell| match self.statistic {
            Statistic::Min => self.of.key(&cell) < self.of.key(old),
            _ => self.of.key(&cell) > self.of.key(old),
        };
        if totals.extreme.as_ref().is_none_or(beats) {
            totals.extreme = Some(cell);
        }
    }

    /// Adds the totals of another group.
    pub fn merge(&self, totals: &mut Totals, more: &Totals) {
        if more.count > 0 {
            let part = more.count as f64 / (totals.count + more.count) as f64;
            let distance = more.spread.0 - totals.spread.0;
            totals.spread.0 += distance * part;
            totals.spread.1 += more.spread.1 + distance * distance * part * totals.count as f64;
        }
        totals.count += more.count;
        totals.sum += more.sum;
        totals.shares.0 += more.shares.0;
        totals.shares.1 += more.shares.1;
        totals.weighted.0 += more.weighted.0;
        totals.weighted.1 += more.weighted.1;
        totals.has_rounded |= more.has_rounded;
        totals.largest = totals.largest.max(more.largest);
        totals.places = totals.places.max(more.places);
        totals.percentages += more.percentages;
        for (&number, times) in &more.numbers {
            *totals.numbers.entry(number).or_default() += times;
        }
        if let Some(extreme) = &more.extreme {
            self.update_extreme(totals, extreme.clone());
        }
    }

    fn no_number(&self, cell: &Cell) -> Error {
        let (name, statistic) = (&self.of.name, self.statistic);
        let is_interval = matches!(cell, Cell::Interval(..));
        let what = match is_interval {
            true => format!("the unsettled term {cell}"),
            false => format!("the text `{cell}`"),
        };
        let remedy = match (is_interval, &self.upper, self.of.value_type) {
            (true, Some(upper), _) => format!("keep the settled ones, with --where {name}={upper}"),
            (true, None, _) => "leave out its row, with --rows".into(),
            (.., ValueType::Date) => {
                let condition = quoted(&format!("{name}>=1000"));
                format!("keep only the rows with a date, with --where {condition}")
            }
            _ => self.of.only_numbers(),
        };
        Error::usage(format!("`{name}` has {what}, so it has no {statistic}")).hint(remedy)
    }
}
