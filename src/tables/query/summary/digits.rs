//! The results of a summary, with the digits that their column warrants.

use super::{Summary, Totals};
use crate::tables::{Cell, Statistic};

/// A mean has this many decimal places more than its column,
const MORE_PLACES: i32 = 2;
/// but no more than these, beyond the zeros that its numbers begin with.
const MOST_PLACES: i32 = 6;
/// Further digits of a sum would be those of rounding.
const SURE_DIGITS: i32 = 15;
/// A result too small for the places of the others has an exponent, and this many digits after its first.
const SMALL_DIGITS: usize = 5;

impl Summary {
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
            let is_small = totals.places > places && totals.largest < 10f64.powi(3 - places);
            let (value, text) = match is_small || places > SURE_DIGITS {
                true => with_exponent(quotient.0 / quotient.1 as f64, totals.largest),
                false => (value, text),
            };
            match &totals.extreme {
                Some(extreme) => extreme.clone(),
                None if totals.count == 0 => Cell::Blank,
                None if are_percentages => Cell::written(value, text + "%"),
                None if text.parse::<i64>().is_ok() => Cell::Number(value as i64),
                None => Cell::written(value, text),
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
                let numbers = numbers.map(|(&bits, &times)| (f64::from_bits(bits), times));
                let mut numbers = Vec::from_iter(numbers);
                numbers.sort_by(|a, b| a.0.total_cmp(&b.0));
                let repeated = |&(number, times): &(f64, usize)| std::iter::repeat_n(number, times);
                let nth = |place| numbers.iter().flat_map(repeated).nth(place);
                let middle = [(totals.count - 1) / 2, totals.count / 2];
                (middle.into_iter().filter_map(nth).sum(), 2)
            }
            _ => (totals.sum, 1),
        }
    }
}

/// Prints `value` with an exponent, or as 0 if it is only the rounding error of numbers this `large`.
fn with_exponent(value: f64, large: f64) -> (f64, String) {
    if value.abs() <= large * 10f64.powi(3 - SURE_DIGITS) {
        return (0.0, "0".into());
    }
    let rounded: f64 = format!("{value:.SMALL_DIGITS$e}").parse().unwrap_or(value);
    (rounded, format!("{rounded:e}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::error::Result;
    use crate::tables::{Column, Kind, number};

    /// Groups are parted by `|`.
    fn summed_up(statistic: &str, groups: &str) -> Result<String> {
        let columns = [Column::shown("x", Kind::Number)];
        let summary = Summary::parse(&format!("{statistic}:x"), &columns)?;
        let mut all = Vec::new();
        for group in groups.split('|') {
            let mut totals = Totals::default();
            for typed in group.split_whitespace() {
                let cell = number::parse(typed).unwrap_or(Cell::text(typed));
                summary.add(&mut totals, cell)?;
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
            ("mean", "3e-9|0.1234567", "3e-9|0.123457"),
            ("sum", "2e-50 4e-50|1e-50 -1e-50", "6e-50|0"),
            ("median", "2.3e-42|0.5", "2.3e-42|0.500000000000000"),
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
