//! Numbers as people and spreadsheets write them.

use super::cell::{Cell, Decimal};

/// What stands between the whole part of a number and its fraction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Point,
    Comma,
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
    let typed = typed.trim().replace(['−', '–'], "-");
    let (number, unit) = match typed.strip_suffix('%') {
        Some(number) => (number.trim_end(), "%"),
        None => (typed.as_str(), ""),
    };
    let unsigned = number.strip_prefix(['+', '-']).unwrap_or(number);
    let sign = &number[..number.len() - unsigned.len()];
    let digits = ungrouped(unsigned, mark)?;
    let is_padded = matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]);
    if is_padded || !digits.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return None;
    }
    let text = format!("{sign}{digits}{unit}");
    if let Some(whole) = text.parse().ok().filter(|n: &i64| n.to_string() == text) {
        return Some(Cell::Number(whole));
    }
    let value: f64 = format!("{sign}{digits}").parse().ok()?;
    // `1.e4` is a move, and `12e4` hardly a number: spreadsheets give an exponent its sign.
    let is_move = digits
        .split_once(['e', 'E'])
        .is_some_and(|(_, power)| !power.starts_with(['+', '-']));
    (value.is_finite() && !is_move).then_some(Cell::Decimal(Decimal { text, value }))
}

/// Drops the marks between thousands, and makes the decimal mark a point.
fn ungrouped(number: &str, mark: Mark) -> Option<String> {
    let (decimal, thousands) = match mark {
        Mark::Point => ('.', ','),
        Mark::Comma => (',', '.'),
    };
    let (whole, fraction) = number.split_at(number.find(decimal).unwrap_or(number.len()));
    let groups: Vec<&str> = whole
        .split(|c: char| c.is_whitespace() || [thousands, '\'', '’'].contains(&c))
        .collect();
    let is_group = |group: &&str| group.len() == 3 && group.bytes().all(|b| b.is_ascii_digit());
    let is_grouped = (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(is_group);
    (groups.len() == 1 || is_grouped).then(|| groups.concat() + &fraction.replace(decimal, "."))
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
        ] {
            let cell = parse(typed).unwrap();
            assert_eq!(
                (cell.to_string().as_str(), cell.bounds()),
                (text, Some((value, value)))
            );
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
