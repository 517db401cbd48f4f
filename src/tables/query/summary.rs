//! `--summary`: means and their like, taken a cell at a time.

use std::collections::HashMap;

use crate::base::error::{Error, Result};
use crate::tables::cell::{Decimal, LARGEST_EXACT};
use crate::tables::number::Notation;
use crate::tables::{Cell, Column, Derivation, Kind, Role, Statistic, ValueType, column};

/// A mean has this many decimal places more than its column,
const MORE_PLACES: i32 = 2;
/// but no more than these, beyond the zeros that its numbers begin with.
const MOST_PLACES: i32 = 6;
/// Further digits of a sum would be those of rounding.
const SURE_DIGITS: i32 = 15;

#[derive(Debug, Clone)]
pub(super) struct Summary {
    statistic: Statistic,
    /// Its place among the source's columns.
    pub column: usize,
    of: Column,
    /// The name of the column of upper bounds, if this one's terms have them.
    upper: Option<String>,
}

/// What one group has had of a summary's column.
#[derive(Debug, Clone, Default)]
pub(super) struct Totals {
    /// Of the cells that are not empty.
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
        let of = columns[column].clone();
        if statistic == Statistic::Count {
            return Ok(Self::count(column, columns));
        }
        of.check_unit()?;
        if of.kind != Kind::Number {
            let name = &of.name;
            return Err(Error::usage(format!(
                "`{name}` holds no numbers, so it has no {statistic}"
            ))
            .hint(format!("count its values instead, with --group-by {name}")));
        }
        let upper = columns.iter().find(|it| it.role == Role::UpperBound);
        let upper = upper.filter(|_| of.role == Role::Value);
        Ok(Self {
            statistic,
            column,
            upper: upper.map(|upper| upper.name.to_string()),
            of,
        })
    }

    /// How many cells of a column are not empty.
    pub fn count(column: usize, columns: &[Column]) -> Self {
        Self {
            statistic: Statistic::Count,
            column,
            of: columns[column].clone(),
            upper: None,
        }
    }

    pub fn is_count(&self) -> bool {
        self.statistic == Statistic::Count
    }

    pub fn result(&self) -> Column {
        let derivation = Derivation::Summary(self.statistic, self.of.clone().into());
        let column = Column::derived(format!("{}_{}", self.statistic, self.of.name), derivation);
        match self.of.value_type {
            ValueType::Numbers(notation) if !self.is_count() => {
                column.of_type(ValueType::Numbers(Notation {
                    has_fractions: true,
                    ..notation
                }))
            }
            _ => column,
        }
    }

    /// Says what it rests on, if of all these `rows` only some are `filled`.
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
            Statistic::Min | Statistic::Max => self.offer(totals, cell),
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

    fn offer(&self, totals: &mut Totals, cell: Cell) {
        let beats = |old: &Cell| match self.statistic {
            Statistic::Min => self.of.key(&cell) < self.of.key(old),
            _ => self.of.key(&cell) > self.of.key(old),
        };
        if totals.extreme.as_ref().is_none_or(beats) {
            totals.extreme = Some(cell);
        }
    }

    /// Adds what another group has had.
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
            self.offer(totals, extreme);
        }
    }

    fn no_number(&self, cell: &Cell) -> Error {
        let (name, statistic) = (&self.of.name, self.statistic);
        let (what, remedy) = match (cell, &self.upper) {
            (Cell::Interval(..), Some(upper)) => (
                format!("the unsettled term {cell}"),
                format!("keep the settled ones, with --where {name}={upper}"),
            ),
            (Cell::Interval(..), None) => (
                format!("the unsettled term {cell}"),
                "leave out its row, with --rows".into(),
            ),
            _ => (format!("the text `{cell}`"), self.of.only_numbers()),
        };
        Error::usage(format!("`{name}` has {what}, so it has no {statistic}")).hint(remedy)
    }

    /// A cell for each group. Computed ones all have the same decimal places.
    pub fn cells(&self, groups: &[&Totals]) -> Vec<Cell> {
        if self.is_count() {
            return groups.iter().map(|it| Cell::count(it.count)).collect();
        }
        let largest = |of: fn(&Totals) -> f64| groups.iter().map(|it| of(it)).fold(0.0, f64::max);
        let digits = |number: f64| number.max(1e-30).log10().floor() as i32 + 1;
        let sure = SURE_DIGITS - digits(largest(|it| it.largest.max(it.sum.abs())));
        let given = groups.iter().map(|it| it.places).max().unwrap_or(0);
        let given = given.min(sure).max(0);
        // In units of the last place, a sum is whole, and a half rounds as it does on paper.
        let units = |(sum, _): (f64, usize)| (sum * 10f64.powi(given)).round();
        let quotients = Vec::from_iter(groups.iter().map(|it| self.quotient(it)));
        let places = match self.statistic {
            Statistic::Mean => {
                let zeros = (-digits(largest(|it| it.largest))).max(0);
                (given + MORE_PLACES).min(MOST_PLACES + zeros)
            }
            Statistic::Median => {
                given + i32::from(quotients.iter().any(|&it| units(it) % 2.0 != 0.0))
            }
            _ => given,
        };
        let places = places.min(SURE_DIGITS - digits(largest(|it| it.largest)));
        let places = places.max(0);
        let are_percentages = groups.iter().any(|it| it.percentages > 0);
        let cell = |(totals, quotient): (&&Totals, (f64, usize))| {
            let in_places = units(quotient) * 10f64.powi(places - given) / quotient.1 as f64;
            // Adding zero takes the sign off a negative one.
            let value = in_places.round() / 10f64.powi(places) + 0.0;
            let text = format!("{value:.0$}", places as usize);
            match &totals.extreme {
                Some(extreme) => extreme.clone(),
                None if totals.count == 0 => Cell::Blank,
                None if are_percentages => Cell::Decimal(Decimal::new(text + "%", value)),
                None if places == 0 => Cell::Number(value as i64),
                None => Cell::Decimal(Decimal::new(text, value)),
            }
        };
        groups.iter().zip(quotients).map(cell).collect()
    }

    /// The statistic as a sum, and what that is to be divided by.
    fn quotient(&self, totals: &Totals) -> (f64, usize) {
        match self.statistic {
            // The mean of scores is the score of all their games together.
            Statistic::Mean if totals.shares.1 > 0 => {
                (100.0 * totals.shares.0 as f64, totals.shares.1 as usize)
            }
            Statistic::Mean => (totals.sum, totals.count),
            Statistic::Median if totals.count > 0 => {
                let numbers = totals.numbers.iter();
                let mut numbers =
                    Vec::from_iter(numbers.map(|(&bits, &times)| (f64::from_bits(bits), times)));
                numbers.sort_by(|a, b| a.0.total_cmp(&b.0));
                let in_order = numbers
                    .iter()
                    .flat_map(|&(number, times)| std::iter::repeat_n(number, times));
                let middle = [(totals.count - 1) / 2, totals.count / 2];
                (
                    middle
                        .iter()
                        .filter_map(|&place| in_order.clone().nth(place))
                        .sum(),
                    2,
                )
            }
            _ => (totals.sum, 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tables::number;

    /// Groups are parted by `|`.
    fn summed_up(statistic: &str, groups: &str) -> Result<String> {
        let columns = [Column::shown("x", Kind::Number)];
        let summary = Summary::parse(&format!("{statistic}:x"), &columns)?;
        let mut all = Vec::new();
        for group in groups.split('|') {
            let mut totals = Totals::default();
            for typed in group.split_whitespace() {
                summary.add(
                    &mut totals,
                    number::parse(typed).unwrap_or(Cell::text(typed)),
                )?;
            }
            all.push(totals);
        }
        let cells = summary.cells(&Vec::from_iter(&all));
        Ok(Vec::from_iter(cells.iter().map(Cell::to_string)).join("|"))
    }

    #[test]
    fn a_result_has_the_digits_that_its_column_warrants() {
        for (statistic, groups, expected) in [
            ("mean", "1 2|3|", "1.50|3.00|"),
            ("mean", "1 0 0 0 0 0 0 0|-1 0 0 0 0 0 0 0", "0.13|-0.13"),
            ("mean", "0.30 -0.05|0.1", "0.1250|0.1000"),
            ("mean", "0.30000000000000004 0.1", "0.200000"),
            ("mean", "1E-08 2E-08", "0.0000000150"),
            ("mean", "50% 51%", "50.50%"),
            ("sum", "0.1 0.2|0.1 -0.3 0.2", "0.3|0.0"),
            ("sum", "4000000000000000 1", "4000000000000001"),
            ("median", "5 1 3|2 4", "3|3"),
            ("median", "5 1 1|-2 9 -1 0", "1.0|-0.5"),
            ("min", "+0.30 1|-1 -0.5", "+0.30|-1"),
            (
                "max",
                "12345678901234567891 12345678901234567892",
                "12345678901234567892",
            ),
        ] {
            assert_eq!(summed_up(statistic, groups).unwrap(), expected, "{groups}");
        }
    }

    #[test]
    fn a_sum_that_would_lose_digits_is_refused() {
        let error = summed_up("sum", "9000000000000000 9000000000000001").unwrap_err();
        assert!(error.message.contains("too long"), "{error}");
    }
}
