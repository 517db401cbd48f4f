//! Questions about groups, answered from the definitions in whole numbers.

use std::collections::{BTreeMap, BTreeSet};

use super::sheet::{Column, Value};
use super::{Expected, Question, whole};

const STATISTICS: [&str; 11] = [
    "mean", "mean", "median", "min", "max", "sum", "count", "sd", "se", "q1", "q3",
];
/// A result has two decimal places more than the file, or more.
const SLACK: f64 = 0.005;

type Rows = Vec<Vec<Expected>>;

struct Summary<'a> {
    statistic: &'static str,
    of: &'a Column,
    weight: Option<&'a Column>,
    /// How far `--digits` may take a result from its value.
    slack: Option<f64>,
}

impl Summary<'_> {
    fn filled(&self, starts: &[usize]) -> Vec<usize> {
        Vec::from_iter(
            starts
                .iter()
                .copied()
                .filter(|&sp| self.of.values[sp] != Value::Empty),
        )
    }

    /// `None` if there is no answer, as a word has no mean.
    fn of(&self, starts: &[usize]) -> Option<Expected> {
        let number = |column: &Column, sp: usize| match column.values[sp] {
            Value::Number(number) => Some(number),
            _ => None,
        };
        let filled = self.filled(starts);
        if self.statistic == "count" {
            return Some(whole(filled.len()));
        }
        let mut numbers =
            Option::<Vec<_>>::from_iter(filled.iter().map(|&sp| number(self.of, sp)))?;
        let weight = |&sp: &usize| match self.weight.filter(|_| self.statistic == "mean") {
            Some(column) => number(column, sp).filter(|&it| it >= 0),
            None => Some(1),
        };
        let weights = Option::<Vec<_>>::from_iter(filled.iter().map(weight))?;
        let weighted: f64 = numbers
            .iter()
            .zip(&weights)
            .map(|(&a, &b)| a as f64 * b as f64)
            .sum();
        let all_weights = weights.iter().sum::<i128>() as f64;
        numbers.sort();
        let n = numbers.len();
        let quantile = |share: f64| {
            let place = (n - 1) as f64 * share;
            let [below, above] =
                [place.floor(), place.ceil()].map(|it| numbers[it as usize] as f64);
            below + place.fract() * (above - below)
        };
        // The mean square of the differences between two numbers is twice the variance.
        let pairs = numbers
            .iter()
            .flat_map(|a| numbers.iter().map(move |b| (a - b) as f64));
        let variance = pairs.map(|it| it * it).sum::<f64>() / (2 * n * n.saturating_sub(1)) as f64;
        let (value, slack) = match self.statistic {
            "sd" | "se" if n < 2 => return Some(Expected::Is(Value::Empty)),
            _ if all_weights == 0.0 => return Some(Expected::Is(Value::Empty)),
            "mean" => (weighted / all_weights, SLACK),
            "sd" => (variance.sqrt(), SLACK),
            "se" => ((variance / n as f64).sqrt(), SLACK),
            "q1" => (quantile(0.25), 0.0),
            "median" => (quantile(0.5), 0.0),
            "q3" => (quantile(0.75), 0.0),
            "min" => (quantile(0.0), 0.0),
            "max" => (quantile(1.0), 0.0),
            _ => (numbers.iter().sum::<i128>() as f64, 0.0),
        };
        // A result has fifteen digits, counted from the first of the column's largest number.
        let all = (0..self.of.values.len()).filter_map(|sp| number(self.of, sp));
        let last_digit = all.map(i128::abs).max().unwrap_or(0) as f64 * 1e-17;
        let slack = self
            .slack
            .map_or(slack + last_digit, |it| it + last_digit / 10.0);
        Some(Expected::Near(value, slack))
    }
}

impl<'a> Question<'a> {
    fn summary(&mut self) -> Summary<'a> {
        let (statistic, of) = (
            self.dice.pick(&STATISTICS),
            &self.sheet.columns[self.dice.below(2)],
        );
        self.arguments
            .push(format!("--summary={statistic}:{}", of.name));
        let takes_weight = matches!(statistic, "mean" | "sum" | "count" | "max");
        let weight =
            (takes_weight && self.dice.one_in(2)).then(|| &self.sheet.columns[self.dice.below(2)]);
        if let Some(weight) = weight {
            self.arguments.push(format!("--weight={}", weight.name));
            if !self.dice.one_in(4) {
                self.arguments.push(format!("--where={}>=0", weight.name));
                let has_weight = |&sp: &usize| matches!(weight.values[sp], Value::Number(0..));
                self.selected.retain(has_weight);
            }
        }
        let places =
            (statistic != "count" && self.dice.one_in(4)).then(|| self.dice.below(4) as i32);
        let digits = places.map(|places| format!("--digits={statistic}_{}={places}", of.name));
        self.arguments.extend(digits);
        let slack = places.map(|places| 0.5000001 * 10f64.powi(-places));
        Summary {
            statistic,
            of,
            weight,
            slack,
        }
    }

    fn grouped_by(&self, key: &Column) -> BTreeMap<Value, Vec<usize>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for &sp in &self.selected {
            groups.entry(key.values[sp]).or_default().push(sp);
        }
        groups
    }

    fn wants_totals(&mut self) -> bool {
        let wants = self.dice.one_in(2);
        self.arguments.extend(wants.then(|| "--totals".into()));
        wants
    }

    pub(super) fn groups(&mut self) -> Option<Rows> {
        let (key, summary, least) = (self.any_column(), self.summary(), self.dice.below(3));
        self.arguments.push(format!("--group-by={}", key.name));
        (self.arguments).extend((least > 0).then(|| format!("--where=count>={least}")));
        let mut groups = self.grouped_by(key);
        groups.retain(|_, starts| starts.len() >= least);
        let has_gaps = groups
            .values()
            .any(|it| summary.filled(it).len() < it.len());
        let shows_count = has_gaps && summary.statistic != "count";
        let mut rows = Vec::from_iter(groups.into_iter().map(|(key, it)| (Expected::Is(key), it)));
        if self.wants_totals() && !rows.is_empty() {
            rows.push((Expected::All, self.selected.clone()));
        }
        let row = |(label, starts): (Expected, Vec<usize>)| {
            let row = [label, whole(starts.len()), summary.of(&starts)?];
            let count = shows_count.then(|| whole(summary.filled(&starts).len()));
            Some(row.into_iter().chain(count).collect())
        };
        rows.into_iter().map(row).collect()
    }

    pub(super) fn pivot(&mut self) -> Option<Rows> {
        let (down, across) = (
            &self.sheet.columns[self.dice.below(3)],
            &self.sheet.columns[3],
        );
        self.arguments.extend([
            format!("--group-by={}", down.name),
            format!("--pivot={}", across.name),
        ]);
        let whole = self
            .dice
            .pick(&[None, Some("rows"), Some("columns"), Some("all")]);
        self.arguments
            .extend(whole.map(|whole| format!("--percent={whole}")));
        let summary = whole.is_none().then(|| self.summary());
        let has_totals = self.wants_totals() && !self.selected.is_empty();
        // `None` stands for all values.
        let values = |column: &Column| {
            let values = BTreeSet::from_iter(self.selected.iter().map(|&sp| column.values[sp]));
            Vec::from_iter(
                values
                    .into_iter()
                    .map(Some)
                    .chain(has_totals.then_some(None)),
            )
        };
        let starts = |row: Option<Value>, column: Option<Value>| {
            let is_in = |&sp: &usize| {
                row.is_none_or(|it| it == down.values[sp])
                    && column.is_none_or(|it| it == across.values[sp])
            };
            Vec::from_iter(self.selected.iter().copied().filter(is_in))
        };
        let cell = |row, column| match &summary {
            Some(summary) => summary.of(&starts(row, column)),
            None => {
                let (in_row, in_column) = (whole == Some("rows"), whole == Some("columns"));
                let all = starts(row.filter(|_| in_row), column.filter(|_| in_column));
                let share = starts(row, column).len() as f64 / all.len() as f64;
                Some(Expected::Near(100_000.0 * share, 0.0500001))
            }
        };
        let row = |row: Option<Value>| {
            let cells = values(across).into_iter().map(|column| cell(row, column));
            [Some(row.map_or(Expected::All, Expected::Is))]
                .into_iter()
                .chain(cells)
                .collect()
        };
        values(down).into_iter().map(row).collect()
    }
}
