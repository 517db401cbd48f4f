//! Rounding as it is done on paper, and telling a number's digits from the noise of a float.

use super::cell::Decimal;
use super::{Cell, Column, ValueType};

/// The significant digits that a float keeps.
pub(super) const SURE_DIGITS: usize = 15;
/// A number with so many significant digits is a float that a program has written out in full.
const IN_FULL: std::ops::RangeInclusive<usize> = 14..=19;
/// After so many zeros or nines in such a number, the rest is noise.
const RUN: usize = 5;
/// A number with more digits before its point keeps its exponent.
const MOST_WHOLE_DIGITS: i32 = 40;

/// `value` with this many decimal places. A half rounds away from zero.
pub(super) fn fixed(value: f64, places: usize) -> String {
    // The digits before the point are all needed, however many there are.
    let digits = match value.abs() >= 10f64.powi(SURE_DIGITS as i32 - 1) {
        true => value.to_string(),
        false => format!("{value:.0$e}", SURE_DIGITS - 1),
    };
    with_places(&digits, places)
}

/// Rounds the digits of a number such as `-1.25e3`, so that no float comes between.
fn with_places(number: &str, places: usize) -> String {
    let unsigned = number.trim_start_matches(['+', '-']);
    let (mantissa, power) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let point = (whole.len() as i32).saturating_add(power.parse().unwrap_or(0));
    if point > MOST_WHOLE_DIGITS {
        return number.into();
    }
    let digit = |place: i32| {
        let place = usize::try_from(place).ok();
        let digit = place.and_then(|place| whole.bytes().chain(fraction.bytes()).nth(place));
        digit.unwrap_or(b'0')
    };
    // The first digit is a zero, which takes any carry.
    let end = point + places as i32;
    let mut digits = Vec::from_iter((point.min(0) - 1..end).map(digit));
    if digit(end) >= b'5' {
        let last = digits.iter().rposition(|&digit| digit != b'9').unwrap_or(0);
        digits[last] += 1;
        digits[last + 1..].fill(b'0');
    }
    let digits = String::from_iter(digits.into_iter().map(char::from));
    let (whole, fraction) = digits.split_at(digits.len() - places);
    let whole = &whole[whole.find(|c| c != '0').unwrap_or(whole.len() - 1)..];
    let is_zero = digits.bytes().all(|digit| digit == b'0');
    let sign = &number[..if is_zero {
        0
    } else {
        number.len() - unsigned.len()
    }];
    [sign, whole, if places > 0 { "." } else { "" }, fraction].concat()
}

impl Decimal {
    fn is_float_in_full(&self) -> bool {
        self.text.len() >= *IN_FULL.start() && {
            let mantissa = self.text.split(['e', 'E', '%']).next().unwrap_or_default();
            let digits = mantissa.trim_matches(['+', '-', '0', '.']).bytes();
            IN_FULL.contains(&digits.filter(u8::is_ascii_digit).count())
                && self.places() > 0
                && self.value.abs() < 10f64.powi(SURE_DIGITS as i32 - 1)
        }
    }

    /// Whether it looks like what is left of 0.1 + 0.2 - 0.3: a few of the last bits of a float.
    pub(super) fn is_residue(&self) -> bool {
        self.value.abs() < 1e-12
            && self.is_float_in_full()
            && self.shown().to_bits().trailing_zeros() >= f64::MANTISSA_DIGITS - 10
    }

    /// The number that was meant, if this one has the noise of a float: 0.01 for 0.010000000000000009.
    pub(super) fn without_noise(&self) -> Option<Self> {
        if !self.is_float_in_full() {
            return None;
        }
        let shown = self.shown();
        let sure = format!("{:.1$e}", shown.abs(), SURE_DIGITS - 1).replace('.', "");
        let mut runs = sure.as_bytes()[1..SURE_DIGITS].windows(RUN);
        // Zeros before the point are no noise.
        let whole_digits = shown.abs().log10().max(0.0) as usize;
        let is_noise = |run: &[u8]| run == [b'0'; RUN] || run == [b'9'; RUN];
        let run = runs.by_ref().skip(whole_digits).position(is_noise);
        let meant = match run {
            // A program may have held it with single precision.
            _ if f64::from(shown as f32) == shown => format!("{:e}", shown as f32),
            Some(run) => format!("{shown:.0$e}", whole_digits + run),
            None => format!("{shown:.0$e}", SURE_DIGITS - 1),
        };
        let value: f64 = meant.parse().ok()?;
        let digits = match value.abs() < 1e-4 && self.text.contains(['e', 'E']) {
            true => format!("{value:e}"),
            false => value.to_string(),
        };
        let (text, share) = (self.dressed(digits), None);
        Some(Self { text, value, share })
    }

    /// `digits` with the plus and the per cent sign that this number has.
    fn dressed(&self, digits: String) -> String {
        let is_positive = digits.parse().is_ok_and(|number: f64| number > 0.0);
        let lacks_plus = self.text.starts_with('+') && is_positive && !digits.starts_with('+');
        let unit = if self.text.ends_with('%') { "%" } else { "" };
        [if lacks_plus { "+" } else { "" }, &digits, unit].concat()
    }
}

impl Cell {
    /// Gives a number this many decimal places in print. Its value stays as it is.
    pub(super) fn round(&mut self, places: usize) {
        match self {
            Self::Number(whole) if places > 0 => {
                *self = Self::written(*whole as f64, with_places(&whole.to_string(), places));
            }
            Self::Decimal(decimal) => {
                let clean = decimal.without_noise();
                let written = clean.as_ref().unwrap_or(decimal).text.trim_end_matches('%');
                decimal.text = decimal.dressed(match decimal.is_rounded() {
                    true => fixed(decimal.value, places),
                    false => with_places(written, places),
                });
            }
            _ => {}
        }
    }
}

impl Column {
    /// `cell` with the value that it stands for, by which it is compared. It keeps its digits for data formats.
    pub(super) fn with_meant_value(&self, mut cell: Cell) -> Cell {
        let meant = self.without_noise(&cell).and_then(|it| it.exact());
        if let (Cell::Decimal(decimal), Some(value)) = (&mut cell, meant) {
            decimal.value = value;
        }
        cell
    }

    /// What `cell` stands for, if it is a number of the user's with the noise of a float.
    pub fn without_noise(&self, cell: &Cell) -> Option<Cell> {
        let (Cell::Decimal(decimal), ValueType::Numbers(notation)) = (cell, self.value_type) else {
            return None;
        };
        match notation.is_noisy && decimal.is_residue() {
            true => Some(Cell::written(0.0, decimal.dressed("0".into()))),
            false => decimal.without_noise().map(Cell::Decimal),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tables::Kind;
    use crate::tables::number::{Notation, parse};

    #[test]
    fn a_half_rounds_away_from_zero() {
        for (typed, places, expected) in [
            ("0.125", 2, "0.13"),
            ("-0.125", 2, "-0.13"),
            ("2.5", 0, "3"),
            ("1.005", 2, "1.01"),
            ("0.28499999999999998", 2, "0.29"),
            ("-0.004", 2, "0.00"),
            ("+99.96%", 1, "+100.0%"),
            ("7", 2, "7.00"),
            (".5", 0, "1"),
            ("5e-3", 2, "0.01"),
            ("5e-300", 2, "0.00"),
            ("1.25e3", 1, "1250.0"),
            ("1e300", 1, "1e300"),
            ("12345678901234567890.45", 1, "12345678901234567890.5"),
        ] {
            let mut cell = parse(typed).unwrap();
            cell.round(places);
            assert_eq!(cell.to_string(), expected, "{typed}");
        }
    }

    #[test]
    fn noise_goes_and_digits_stay() {
        let printed = |typed: &str, is_noisy| {
            let notation = Notation {
                is_noisy,
                ..Notation::OWN
            };
            let column = Column::shown("x", Kind::Number).of_type(ValueType::Numbers(notation));
            let cell = parse(typed).unwrap();
            column.without_noise(&cell).unwrap_or(cell).to_string()
        };
        for (typed, expected) in [
            ("0.010000000000000009", "0.01"),
            ("-0.00999999999476131", "-0.01"),
            ("+51.99999999999999%", "+52%"),
            ("1234567.8899999987", "1234567.89"),
            ("0.10000000149011612", "0.1"),
            ("1.000000000000000021e-02", "0.01"),
            ("3.0000000000000004e-09", "3e-9"),
            ("0.3333333333333333", "0.333333333333333"),
            ("5.551115123125783e-17", "0"),
        ] {
            assert_eq!(printed(typed, true), expected);
        }
        for exact in [
            "0.3000",
            "1.0000001",
            "1000000000000.5",
            "12345678901234567891",
            "3.14159265358979323846264338",
        ] {
            assert_eq!(printed(exact, true), exact);
        }
        assert_eq!(printed("5.551115123125783e-17", false), "5.551115e-17");
    }
}
