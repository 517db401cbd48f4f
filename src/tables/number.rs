//! Numbers as people and spreadsheets write them.

use std::borrow::Cow;

use super::Cell;
use crate::base::error::{Error, Kind, Result};
use crate::base::pattern::keyed;

/// What stands between the whole part of a number and its fraction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Point,
    Comma,
}

/// How a column writes its numbers. A condition's limit is read in the same way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Notation {
    /// The decimal marks that its file has.
    pub(super) has_point: bool,
    pub(super) has_comma: bool,
    /// Whether that file has a point or a comma between thousands.
    pub(super) groups_digits: bool,
    pub(super) has_fractions: bool,
    pub(super) has_percentages: bool,
    /// Whether it has numbers without `%`. Zero does not count, since it is the same in any unit.
    pub(super) has_bare_numbers: bool,
    /// Whether its numbers are short ones with the noise of floats, so that one like 5.6e-17 is noise too.
    pub(super) is_noisy: bool,
}

impl Notation {
    pub(super) const OWN: Self = Self {
        has_point: true,
        has_comma: false,
        groups_digits: false,
        has_fractions: true,
        has_percentages: false,
        has_bare_numbers: false,
        is_noisy: false,
    };

    /// A number that the user has typed. One like `1,234` is refused unless these marks decide it.
    pub(super) fn read(self, typed: &str) -> Result<Option<Cell>> {
        let padded = || typed.trim().parse().ok().map(Cell::Number);
        let number = match [Mark::Point, Mark::Comma].map(|mark| parse_with(typed, mark)) {
            [Some(point), Some(comma)] if point.bounds() != comma.bounds() => {
                let is_point = typed.contains('.');
                match (self.has_point, self.has_comma) {
                    (true, false) if is_point || self.groups_digits => Some(point),
                    (false, true) if !is_point || self.groups_digits => Some(comma),
                    _ => {
                        let whole = typed.replace(['.', ','], "");
                        return Err(in_doubt(typed)
                            .kind(Kind::Usage)
                            .hint(format!("write {whole}, or for the decimal {typed}0")));
                    }
                }
            }
            [point, comma] => point.or(comma).or_else(padded),
        };
        if self.has_bare_numbers && number.as_ref().is_some_and(Cell::is_percentage) {
            let message = format!("`{typed}` is a percentage, but the column has no %");
            return Err(Error::usage(message).hint("write the number as the column would"));
        }
        Ok(number)
    }
}

pub(super) fn in_doubt(typed: &str) -> Error {
    let (whole, decimal) = (typed.replace(['.', ','], ""), typed.replace(',', "."));
    Error::new(format!("`{typed}` may be {whole} or the decimal {decimal}"))
}

/// Whether `typed` is what R, pandas, a database, a spreadsheet or a person puts for a missing number.
pub(super) fn is_missing(typed: &str) -> bool {
    #[rustfmt::skip]
    const MARKS: &[&str] = &[
        "na", "n/a", "n.a.", "n.a", "<na>", "nan", "-nan", "nat", "null", "none", "nil", "missing", "unknown",
        "n.d.", "nd", "k.a.", "\\n", "1.#qnan", "-1.#qnan", "1.#ind", "-1.#ind", "#na", "#n/a", "#nv", "#n/d",
        "#n/b", "#div/0!", "#value!", "#num!", "#null!", "#ref!", "#wert!", "#zahl!", "#bezug!", "#valeur!",
        "#nombre!", "#¡valor!", "#¡div/0!", "#¡num!", "#¡ref!",
    ];
    let is_sign = |c| matches!(keyed(c), '?' | '-' | '.' | '…');
    let is_mark = |mark: &&str| mark.eq_ignore_ascii_case(typed);
    // No mark ends in a digit, and nearly every number does.
    !typed.ends_with(|c: char| c.is_ascii_digit())
        && (typed.chars().all(is_sign) || MARKS.iter().any(is_mark))
}

/// A number on its own, where a lone point or comma is the decimal mark.
pub(super) fn parse(typed: &str) -> Option<Cell> {
    let last = typed.rfind(['.', ',']).map(|at| &typed[at..=at]);
    let marks = match last {
        Some(",") => [Mark::Comma, Mark::Point],
        _ => [Mark::Point, Mark::Comma],
    };
    marks.into_iter().find_map(|mark| parse_with(typed, mark))
}

/// Reads `-12`, `+0.30`, `1,234.5`, `1 234`, `1E-05` or `52%`, or the same with a decimal comma.
/// `007` is no number, since its zeros would be lost.
pub(super) fn parse_with(typed: &str, mark: Mark) -> Option<Cell> {
    let typed = typed.trim();
    if !typed.is_ascii() && typed.contains(['−', '–']) {
        return parse_with(&typed.replace(['−', '–'], "-"), mark);
    }
    let (number, unit) = match typed.as_bytes() {
        [number @ .., b'%'] => (typed[..number.len()].trim_end(), "%"),
        _ => (typed, ""),
    };
    let unsigned = number.strip_prefix(['+', '-']).unwrap_or(number);
    let sign = &number[..number.len() - unsigned.len()];
    let digits = ungrouped(unsigned, mark)?;
    if matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    if let (Ok(whole), "") = (digits.parse::<i64>(), unit) {
        match (sign, whole) {
            ("", _) => return Some(Cell::Number(whole)),
            ("-", 1..) => return Some(Cell::Number(-whole)),
            _ => {}
        }
    }
    let size: f64 = digits.parse().ok()?;
    // `1.e4` is a move, but `1.e+04` is NumPy's.
    let is_move = |it: &[u8]| matches!(it, [b'.', b'e' | b'E', b'0'..=b'9']);
    let value = if sign == "-" { -size } else { size };
    (value.is_finite() && !digits.as_bytes().windows(3).any(is_move))
        .then(|| Cell::written(value, [sign, &digits, unit].concat()))
}

/// Drops the marks between thousands, and makes the decimal mark a point.
fn ungrouped(number: &str, mark: Mark) -> Option<Cow<'_, str>> {
    let (decimal, thousands) = match mark {
        Mark::Point => ('.', ','),
        Mark::Comma => (',', '.'),
    };
    if !number.starts_with(|c: char| c.is_ascii_digit() || c == decimal) {
        return None;
    }
    let end = number.bytes().position(|byte| byte == decimal as u8);
    let (whole, fraction) = number.split_at(end.unwrap_or(number.len()));
    let is_separator = |c: char| c.is_whitespace() || c == thousands || c == '\'' || c == '’';
    let (first, rest) = whole.split_at(whole.find(is_separator).unwrap_or(whole.len()));
    if rest.is_empty() && (mark == Mark::Point || fraction.is_empty()) {
        return Some(number.into());
    }
    let groups = rest.split(is_separator).skip(1);
    let is_group = |group: &str| group.len() == 3 && group.bytes().all(|b| b.is_ascii_digit());
    let may_lead = first.len() <= 3 && !first.starts_with('0');
    if !rest.is_empty() && (!may_lead || !groups.clone().all(is_group)) {
        return None;
    }
    let mut digits = String::with_capacity(number.len());
    digits.extend([first].into_iter().chain(groups));
    if let Some(fraction) = fraction.strip_prefix(decimal) {
        digits.extend([".", fraction]);
    }
    Some(digits.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_their_digits_and_lose_their_locale() {
        for (typed, text, value) in [
            ("-12", "-12", -12.0),
            ("+0.30", "+0.30", 0.3),
            ("−0,30", "-0.30", -0.3),
            ("1.234,5", "1234.5", 1234.5),
            ("1,234,567", "1234567", 1_234_567.0),
            ("1\u{202f}234", "1234", 1234.0),
            ("52,5 %", "52.5%", 52.5),
            ("1E-05", "1E-05", 0.00001),
            ("9,2e14", "9.2e14", 9.2e14),
        ] {
            let cell = parse(typed).unwrap();
            assert_eq!(cell.to_string(), text);
            assert_eq!(cell.exact(), Some(value));
        }
    }

    #[test]
    fn look_alikes_stay_text() {
        for typed in [
            "",
            "-",
            ".",
            "007",
            "1.e4",
            "1-0",
            "1/2",
            "2020.01.02",
            "inf",
            "NaN",
            "1 2",
            "1E+999",
        ] {
            assert!(parse(typed).is_none(), "{typed}");
        }
    }
}
