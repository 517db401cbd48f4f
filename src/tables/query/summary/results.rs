//! The results of a summary, with the digits that their column warrants.

use super::{Summary, Totals};
use crate::tables::rounding::{self, fixed};
use crate::tables::{Cell, Statistic};

/// A mean or a deviation has this many decimal places more than its column,
const MORE_PLACES: i32 = 2;
/// but no more than these, beyond the zeros that its numbers begin with.
const MOST_PLACES: i32 = 6;
const SURE_DIGITS: i32 = rounding::SURE_DIGITS as i32;
/// A result too small for the places of the others has an exponent, and this many digits after its first.
const SMALL_DIGITS: usize = 5;

#[derive(Clone, Copy)]
enum Figure {
    /// A sum of the column's numbers, and what that is to be divided by.
    Quotient(f64, f64),
    Other(f64),
}

impl Summary {
    /// A cell for each group. Computed ones all show the same decimal places, and keep their unrounded values.
    pub fn cells(&self, groups: &[&Totals]) -> Vec<Cell> {
        if self.is_count() {
            return groups.iter().map(|it| Cell::count(it.count)).collect();
        }
        let largest = |of: fn(&Totals) -> f64| groups.iter().map(|it| of(it)).fold(0.0, f64::max);
        let digits = |number: f64| number.max(1e-30).log10().floor() as i32 + 1;
        let sure = SURE_DIGITS - digits(largest(|it| it.largest.max(it.sum.abs())));
        let given = groups.iter().map(|it| it.places).max().unwrap_or(0);
        let given = given.min(sure).max(0);
        // In units of the last place, a sum is whole, and so free of the errors of adding floats.
        let (unit, are_exact) = (10f64.powi(given), !groups.iter().any(|it| it.has_rounded));
        let figures = Vec::from_iter(groups.iter().map(|it| self.figure(it)));
        let more_places = |figure: &Figure| match *figure {
            Figure::Quotient(sum, divisor) if are_exact => {
                let divides = |more| ((sum * unit).round() * 10f64.powi(more)) % divisor == 0.0;
                (0..MORE_PLACES)
                    .find(|&more| divides(more))
                    .unwrap_or(MORE_PLACES)
            }
            Figure::Quotient(_, divisor) => i32::from(divisor > 1.0),
            Figure::Other(_) => 0,
        };
        let places = match self.statistic {
            Statistic::Mean | Statistic::Deviation | Statistic::StandardError => {
                let zeros = (-digits(largest(|it| it.largest))).max(0);
                (given + MORE_PLACES).min(MOST_PLACES + zeros)
            }
            _ => given + figures.iter().flatten().map(more_places).max().unwrap_or(0),
        };
        let places = places.min(SURE_DIGITS - digits(largest(|it| it.largest)));
        let places = places.max(0);
        let are_percentages = groups.iter().any(|it| it.percentages > 0);
        let cell = |totals: &Totals, figure: Figure| {
            let is_small = totals.places > places && totals.largest < 10f64.powi(3 - places);
            let is_small = is_small || places > SURE_DIGITS;
            let value = match figure {
                Figure::Quotient(sum, divisor) if are_exact && !is_small => {
                    (sum * unit).round() / (divisor * unit)
                }
                Figure::Quotient(sum, divisor) => settled(sum / divisor),
                Figure::Other(value) => settled(value),
            };
            let (value, text) = match is_small {
                true => with_exponent(value, totals.largest),
                // Adding zero takes the sign off a negative one.
                false => (value + 0.0, fixed(value, places as usize)),
            };
            match text.parse() {
                _ if are_percentages => Cell::written(value, text + "%"),
                Ok(whole) if whole as f64 == value => Cell::Number(whole),
                _ => Cell::written(value, text),
            }
        };
        let cells = groups.iter().zip(&figures).map(|(totals, figure)| {
            let computed = || figure.map_or(Cell::Blank, |figure| cell(totals, figure));
            totals.extreme.clone().unwrap_or_else(computed)
        });
        cells.collect()
    }

    /// `None` if there are too few numbers. One number has no deviation.
    fn figure(&self, totals: &Totals) -> Option<Figure> {
        let (count, (weighted, weights)) = (totals.count as f64, totals.weighted);
        let deviation = (count > 1.0).then(|| (totals.spread.1 / (count - 1.0)).sqrt());
        Some(match self.statistic {
            _ if totals.count == 0 => return None,
            Statistic::Mean if self.weight.is_some() => {
                (weights > 0.0).then_some(Figure::Other(weighted / weights))?
            }
            // The mean of scores is the score of all their games together.
            Statistic::Mean if totals.shares.1 > 0 => {
                Figure::Other(100.0 * totals.shares.0 as f64 / totals.shares.1 as f64)
            }
            Statistic::Mean => Figure::Quotient(totals.sum, count),
            Statistic::Deviation => Figure::Other(deviation?),
            Statistic::StandardError => Figure::Other(deviation? / count.sqrt()),
            Statistic::LowerQuartile => quartile(totals, 1)?,
            Statistic::Median => quartile(totals, 2)?,
            Statistic::UpperQuartile => quartile(totals, 3)?,
            _ => Figure::Quotient(totals.sum, 1.0),
        })
    }
}

/// Lies so many `quarters` of the way along the sorted numbers, and on the line between two of them.
fn quartile(totals: &Totals, quarters: usize) -> Option<Figure> {
    let numbers = totals.numbers.iter();
    let mut numbers = Vec::from_iter(numbers.map(|(&bits, &times)| (f64::from_bits(bits), times)));
    numbers.sort_by(|a, b| a.0.total_cmp(&b.0));
    let repeated = |&(number, times): &(f64, usize)| std::iter::repeat_n(number, times);
    let way = (totals.count - 1) * quarters;
    let mut neighbours = numbers.iter().flat_map(repeated).skip(way / 4);
    let below = neighbours.next()?;
    Some(match way % 4 {
        0 => Figure::Quotient(below, 1.0),
        2 => Figure::Quotient(below + neighbours.next()?, 2.0),
        part => {
            let part = part as f64;
            Figure::Quotient((4.0 - part) * below + part * neighbours.next()?, 4.0)
        }
    })
}

/// A short number, if `value` is one but for the errors of its computation. So a half stays a half.
fn settled(value: f64) -> f64 {
    let short = format!("{value:.8e}").parse().unwrap_or(value);
    match (short - value).abs() <= value.abs() * 1e-13 {
        true => short,
        false => value,
    }
}

/// Prints `value` with an exponent, or as 0 if it is only the rounding error of numbers this `large`.
fn with_exponent(value: f64, large: f64) -> (f64, String) {
    if value.abs() <= large * 10f64.powi(3 - SURE_DIGITS) {
        return (0.0, "0".into());
    }
    let rounded: f64 = format!("{value:.SMALL_DIGITS$e}").parse().unwrap_or(value);
    (value, format!("{rounded:e}"))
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
                summary.add(&mut totals, &vec![cell])?;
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
            ("q1", "1 2 3 4|5 1 3", "1.75|2.00"),
            ("q3", "1 2 3 4 5|7", "4|7"),
            ("sd", "2 4 4 4 5 5 7 9|0.1 0.1 0.1|3", "2.138|0.000|"),
            ("sd", "1000000000.1 1000000000.2 1000000000.3", "0.100"),
            ("se", "50% 51%", "0.50%"),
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
