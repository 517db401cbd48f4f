//! `--summary`: means and their like, taken a cell at a time.

mod digits;

use std::collections::HashMap;

use crate::base::error::{Error, Result};
use crate::tables::cell::LARGEST_EXACT;
use crate::tables::number::Notation;
use crate::tables::{Cell, Column, Derivation, Kind, Meaning, Role, Statistic, ValueType, column};

#[derive(Debug, Clone)]
pub(super) struct Summary {
    statistic: Statistic,
    /// Its place among the source's columns.
    pub column: usize,
    of: Column,
    /// The name of the column of upper bounds, if this one's terms have them.
    upper: Option<String>,
}

/// The running totals of a summary's column within one group.
#[derive(Debug, Clone, Default)]
pub(super) struct Totals {
    /// How many cells are not empty.
    pub count: usize,
    sum: f64,
    /// The parts and the wholes of the cells that are shares.
    shares: (u64, u64),
    largest: f64,
    places: i32,
    percentages: usize,
    /// The least or the greatest, with its digits.
    extreme: Option<Cell>,
    /// How often each number has come, by its bits. Only a median needs them.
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
        }
    }

    pub fn is_count(&self) -> bool {
        self.statistic == Statistic::Count
    }

    pub fn result(&self) -> Column {
        let derivation = Derivation::Summary(self.statistic, self.of.clone().into());
        let column = Column::derived(format!("{}_{}", self.statistic, self.of.name), derivation);
        match self.of.value_type {
            _ if self.is_count() => column,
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

    pub fn add(&self, totals: &mut Totals, cell: Cell) -> Result<()> {
        let value = match &cell {
            _ if cell.is_blank() => return Ok(()),
            _ if self.is_count() => 0.0,
            Cell::Typed(_, Meaning::Date(_)) => 0.0,
            Cell::Number(number) => *number as f64,
            Cell::Decimal(decimal) => {
                totals.places = totals.places.max(cell.places());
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
            Statistic::Median => *totals.numbers.entry(value.to_bits()).or_default() += 1,
            Statistic::Mean | Statistic::Sum | Statistic::Count => {}
        }
        Ok(())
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
    pub fn merge(&self, totals: &mut Totals, more: Totals) {
        totals.count += more.count;
        totals.sum += more.sum;
        totals.shares.0 += more.shares.0;
        totals.shares.1 += more.shares.1;
        totals.largest = totals.largest.max(more.largest);
        totals.places = totals.places.max(more.places);
        totals.percentages += more.percentages;
        for (number, times) in more.numbers {
            *totals.numbers.entry(number).or_default() += times;
        }
        if let Some(extreme) = more.extreme {
            self.update_extreme(totals, extreme);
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
                format!("keep only the rows with a date, with --where '{name}>=1000'")
            }
            _ => self.of.only_numbers(),
        };
        Error::usage(format!("`{name}` has {what}, so it has no {statistic}")).hint(remedy)
    }
}
