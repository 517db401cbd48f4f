//! Lengths as people write them: `15mm`, `1,5 cm`, `1/8 in`, `0.125"`.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::base::error::{Error, Result};

pub(crate) const INCH: f64 = 25.4;
/// TeX's point, of which fonts have 10, 11 or 12.
pub(crate) const POINT: f64 = INCH / 72.27;

/// Each unit's names, and its millimetres.
const UNITS: [(&[&str], f64); 6] = [
    (&["mm"], 1.0),
    (&["cm"], 10.0),
    (&["in", "inch", "inches", "\"", "″", "”"], INCH),
    (&["pt"], POINT),
    (&["bp"], INCH / 72.0),
    (&["pc"], 12.0 * POINT),
];

/// Never negative, and rounded to a micrometre, so that it prints briefly.
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) struct Length(f64);

impl Length {
    pub fn from_mm(millimetres: f64) -> Self {
        Self((millimetres.max(0.0) * 1000.0).round() / 1000.0)
    }

    pub fn mm(self) -> f64 {
        self.0
    }
}

/// The number, and the unit that follows it.
pub(crate) fn split_unit(typed: &str) -> (&str, &str) {
    let in_unit = |c: char| c.is_alphabetic() || "\"″”".contains(c);
    let (number, unit) = typed.split_at(typed.find(in_unit).unwrap_or(typed.len()));
    (number.trim(), unit.trim())
}

/// Reads `0.5`, `0,5`, `1/2` and `8 1/2`.
fn number(typed: &str) -> Option<f64> {
    let Some((before, denominator)) = typed.split_once('/') else {
        return typed.replace(',', ".").parse().ok();
    };
    let (whole, numerator) = before.trim().rsplit_once(' ').unwrap_or(("0", before));
    let [whole, numerator, denominator] =
        [whole, numerator, denominator].map(|part| part.trim().parse::<u16>().map(f64::from).ok());
    Some(whole? + numerator? / denominator.filter(|&parts| parts > 0.0)?)
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let typed = typed.trim();
        let refuse = |fault: &str| {
            Error::new(format!("`{typed}` {fault}"))
                .hint("write a number and mm, cm, in, pt, bp or pc, such as \"15mm\" or \"0.5in\"")
        };
        let (digits, unit) = split_unit(typed);
        let number = number(digits).ok_or_else(|| refuse("is not a length"))?;
        let unit = unit.to_lowercase();
        match UNITS.iter().find(|(names, _)| names.contains(&&*unit)) {
            _ if number < 0.0 => Err(refuse("is negative")),
            Some((_, millimetres)) => Ok(Self::from_mm(number * millimetres)),
            None if !unit.is_empty() => Err(refuse("has an unknown unit")),
            None if number > 0.0 => Err(refuse("has no unit")),
            None => Ok(Self::default()),
        }
    }
}

/// Prints it as a length for TeX.
impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}mm", self.0)
    }
}

/// Millimetres, for templates to calculate with.
impl Serialize for Length {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            serializer.serialize_u64(self.0 as u64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_read_as_people_write_them() {
        for (typed, expected) in [
            ("15mm", "15mm"),
            (" 1,5\u{a0}CM ", "15mm"),
            (".125in", "3.175mm"),
            ("1/8\"", "3.175mm"),
            ("8 1/2 inches", "215.9mm"),
            ("72.27pt", "25.4mm"),
            ("72bp", "25.4mm"),
            ("1pc", "4.218mm"),
            ("0", "0mm"),
        ] {
            assert_eq!(typed.parse::<Length>().unwrap().to_string(), expected);
        }
    }

    #[test]
    fn a_refusal_names_the_fault() {
        for (typed, fault) in [
            ("15", "no unit"),
            ("-1mm", "negative"),
            ("2em", "unknown unit"),
            ("1e9mm", "unknown unit"),
            ("1cm, top=2cm", "unknown unit"),
            ("1/0in", "not a length"),
            ("inf", "not a length"),
            ("", "not a length"),
        ] {
            let error = typed.parse::<Length>().unwrap_err();
            assert!(error.message.contains(fault), "{error}");
        }
    }
}
