//! A scale with round ticks.

mod logarithm;

use super::{Axis, HEIGHT, Tick, WIDTH, brief, widest};
use crate::base::error::Result;
use crate::tables::{Cell, Column, Kind};
use crate::typeset::table::{Label, Style};

/// The most steps from tick to tick along an axis that runs up, and along one that runs across.
const STEPS_UP: usize = 6;
const STEPS_ACROSS: usize = 11;
/// A tolerance for the rounding error of a division.
pub(super) const NEARLY: f64 = 1e-9;

/// From numbers to the units of the plot.
#[derive(Debug, Clone, Copy)]
pub(super) struct Scale {
    pub low: f64,
    pub high: f64,
    pub length: f64,
    /// The ends are logarithms.
    pub is_log: bool,
}

/// The numbers that an axis has to show.
#[derive(Debug, Clone, Copy)]
pub(super) struct Extent {
    pub low: f64,
    pub high: f64,
    pub are_whole: bool,
    pub are_percentages: bool,
    pub groups_digits: bool,
    /// The ends are logarithms.
    pub is_log: bool,
    /// Whether the user has fixed the lower end, and the upper one.
    pub is_fixed: [bool; 2],
}

/// 1, 2 or 5 times a power of ten.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Step {
    pub size: f64,
    places: usize,
}

impl Step {
    /// The smallest that is at least this large.
    pub fn at_least(size: f64) -> Self {
        let power = size.log10().floor() as i32;
        let steps = [(1.0, power), (2.0, power), (5.0, power), (1.0, power + 1)];
        let steps = steps.map(|(digit, power)| Self {
            size: digit * 10f64.powi(power),
            places: (-power).max(0) as usize,
        });
        let suits = |step: &Self| step.size >= size * (1.0 - NEARLY);
        steps.into_iter().find(suits).unwrap_or(steps[3])
    }
}

impl Scale {
    pub fn linear(low: f64, high: f64, length: f64) -> Self {
        let is_log = false;
        Self {
            low,
            high,
            length,
            is_log,
        }
    }

    /// Where bars begin.
    pub fn base(self) -> f64 {
        if self.is_log { 0.0 } else { self.at(0.0) }
    }

    pub fn at(self, number: f64) -> f64 {
        let number = if self.is_log { number.log10() } else { number };
        (number - self.low) / (self.high - self.low) * self.length
    }

    pub fn axis(self, ticks: Vec<Tick>) -> Axis {
        let [low, high] =
            [self.low, self.high].map(|end| if self.is_log { 10f64.powf(end) } else { end });
        Axis {
            low,
            high,
            zero: (low <= 0.0 && 0.0 < high).then(|| brief(self.at(0.0))),
            ticks,
            ..Axis::default()
        }
    }
}

impl Extent {
    /// Cells that are no numbers are passed over.
    pub fn of<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Self {
        let mut extent = Self {
            low: f64::INFINITY,
            high: f64::NEG_INFINITY,
            are_whole: true,
            are_percentages: true,
            groups_digits: false,
            is_log: false,
            is_fixed: [false; 2],
        };
        let mut has_percentage = false;
        for cell in cells {
            if let Some((low, high)) = cell.bounds() {
                (extent.low, extent.high) = (extent.low.min(low), extent.high.max(high));
                extent.are_whole &= low.fract() == 0.0;
                extent.are_percentages &= cell.is_percentage() || low == 0.0;
                has_percentage |= cell.is_percentage();
            }
        }
        // A spreadsheet may write 0 without its %.
        extent.are_percentages &= has_percentage;
        extent
    }

    pub fn has_numbers(&self) -> bool {
        self.low <= self.high
    }

    pub fn span(self) -> f64 {
        self.high - self.low
    }

    pub fn widened(self, below: f64, above: f64) -> Self {
        Self {
            low: self.low - if self.is_fixed[0] { 0.0 } else { below },
            high: self.high + if self.is_fixed[1] { 0.0 } else { above },
            ..self
        }
    }

    /// With room for bars, which rise from zero or else from a power of ten.
    pub fn with_base(self) -> Self {
        match self.is_log {
            true => self.widened(
                self.low - logarithm::base_below(self.low, self.are_whole),
                0.0,
            ),
            false => self.widened(self.low.max(0.0), (-self.high).max(0.0)),
        }
    }

    /// Widens the extent of a single number so that it has a length. Nothing is added below zero itself.
    pub fn spread(self) -> Self {
        let size = self.low.abs().max(self.high.abs());
        if self.span() > (size * NEARLY).max(1e-12) {
            return self;
        }
        let room = if self.are_whole || size < 1e-9 {
            (size / 10.0).max(1.0)
        } else {
            size / 10.0
        };
        self.widened(
            if self.low == 0.0 && !self.is_fixed[1] {
                0.0
            } else {
                room
            },
            room,
        )
    }

    pub fn step(self, most_steps: usize) -> Step {
        let least = if self.are_whole || self.is_log {
            1.0
        } else {
            0.0
        };
        Step::at_least((self.span() / most_steps as f64).max(least))
    }

    /// An end that has come more than halfway to the next tick goes on to it.
    fn rounded_out(self, step: Step) -> Self {
        let ahead = |end: f64| {
            let gap = (end / step.size - NEARLY).ceil() * step.size - end;
            if gap < step.size / 2.0 { gap } else { 0.0 }
        };
        self.widened(ahead(-self.low), ahead(self.high))
    }

    pub fn scale(self, length: f64) -> Scale {
        let Self {
            low, high, is_log, ..
        } = self;
        Scale {
            low,
            high,
            length,
            is_log,
        }
    }

    /// The multiples of `step` within it, as cells.
    fn multiples(self, step: Step) -> Vec<(f64, Cell)> {
        let first = (self.low / step.size - NEARLY).ceil() as i64;
        let last = (self.high / step.size + NEARLY).floor() as i64;
        let numbers = (first..=last).map(|times| times as f64 * step.size);
        numbers.map(|it| (it, self.cell(it, step.places))).collect()
    }

    /// A number of this axis, as it is printed.
    pub fn cell(self, number: f64, places: usize) -> Cell {
        match Cell::decimal(number, places) {
            Cell::Decimal(mut decimal) if self.are_percentages => {
                decimal.text.push('%');
                Cell::Decimal(decimal)
            }
            _ if places == 0 => Cell::Number(number.round() as i64),
            decimal => decimal,
        }
    }

    pub fn labels(self, cells: &[Cell], style: &Style) -> Result<Vec<Label>> {
        let column = Column {
            groups_digits: self.groups_digits,
            ..Column::shown("", Kind::Number)
        };
        style.labels(cells, &column)
    }

    /// The numbers of the ticks, which are a `step` apart, each with its label.
    pub fn labelled(self, step: Step, style: &Style) -> Result<Vec<(f64, Label)>> {
        if self.is_log {
            return logarithm::ticks(self, step, style);
        }
        let (numbers, cells): (Vec<f64>, Vec<Cell>) = self.multiples(step).into_iter().unzip();
        Ok(numbers
            .into_iter()
            .zip(self.labels(&cells, style)?)
            .collect())
    }

    pub fn ticked(self, step: Step, length: f64, style: &Style) -> Result<(Scale, Axis)> {
        let scale = self.scale(length);
        let ticks = self.labelled(step, style)?.into_iter();
        let ticks = ticks.map(|(number, label)| Tick::new(scale.at(number), label));
        Ok((scale, scale.axis(ticks.collect())))
    }

    /// An axis that runs up.
    pub fn upright(self, style: &Style) -> Result<(Scale, Axis)> {
        let step = self.step(STEPS_UP);
        let is_short = self.is_log && self.span() < 1.0;
        let extent = if is_short {
            self
        } else {
            self.rounded_out(step)
        };
        extent.ticked(step, HEIGHT, style)
    }

    /// An axis that runs across, with no more labels than `room` ems hold.
    pub fn level(self, room: f32, style: &Style) -> Result<(Scale, Axis)> {
        if self.is_log {
            let (scale, mut axis) = self.ticked(self.step(STEPS_UP), WIDTH, style)?;
            logarithm::thin_out(&mut axis.ticks, room);
            return Ok((scale, axis));
        }
        let ends =
            [self.low, self.high].map(|end| Cell::decimal(end, self.step(STEPS_ACROSS).places));
        let width = widest(&self.labels(&ends, style)?);
        let needed = width + if self.are_percentages { 1.7 } else { 0.9 };
        // Fewer steps might leave a single tick, so long labels skip some instead.
        let step = self.step(((room / needed) as usize).clamp(5, STEPS_ACROSS));
        let every = (needed / room / (step.size / self.span()) as f32).ceil() as usize;
        let (scale, mut axis) = self.ticked(step, WIDTH, style)?;
        let every = every.min(axis.ticks.len().saturating_sub(1)).max(1);
        let zero = axis.ticks.iter().position(|it| Some(it.at) == axis.zero);
        let ticks = axis.ticks.into_iter().skip(zero.unwrap_or(0) % every);
        axis.ticks = ticks.step_by(every).collect();
        Ok((scale, axis))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn ticks(cells: &[Cell]) -> (Extent, Vec<String>) {
        let extent = Extent::of(cells).spread();
        let step = extent.step(STEPS_UP);
        let extent = extent.rounded_out(step);
        let ticks = extent.multiples(step).into_iter();
        (extent, ticks.map(|(_, cell)| cell.to_string()).collect())
    }

    #[test]
    fn ticks_are_round_and_share_their_digits() {
        let (whole, decimal) = (Cell::Number, |value| Cell::decimal(value, 2));
        for (cells, expected) in [
            ([whole(0), whole(208)], "0 50 100 150 200"),
            ([whole(0), whole(540)], "0 100 200 300 400 500"),
            ([whole(0), whole(3)], "0 1 2 3"),
            ([whole(7), whole(7)], "6 7 8"),
            ([whole(0), whole(0)], "0 1"),
            ([whole(-28), whole(24)], "-30 -20 -10 0 10 20"),
            ([decimal(-0.05), decimal(0.3)], "0.0 0.1 0.2 0.3"),
        ] {
            assert_eq!(ticks(&cells).1.join(" "), expected);
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(960), failure_persistence: None, ..Config::default() })]

        #[test]
        fn an_axis_holds_its_numbers_between_a_few_ticks(a in -9999..9999, b in -9999..9999, power in -9..9) {
            let cells = [a, b].map(|digits| Cell::decimal(f64::from(digits) * 10f64.powi(power), 9));
            let ((axis, mut ticks), data) = (ticks(&cells), Extent::of(&cells));
            let slack = axis.span() * 1e-6;
            prop_assert!(axis.low <= data.low + slack && data.high <= axis.high + slack);
            ticks.dedup();
            prop_assert!((2..=8).contains(&ticks.len()), "{ticks:?}");
        }
    }
}
