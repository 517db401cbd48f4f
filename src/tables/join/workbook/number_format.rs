//! A number with the digits that its cell shows. Of a format such as `+0.00%;-0.00%`, only the
//! decimal places, the plus and the per cent count, so a number with a unit stays a number.

use crate::tables::rounding::{SURE_DIGITS, fixed};

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct NumberFormat {
    /// The fewest decimal places and the most. Without them, a number has as many as it needs.
    places: Option<(usize, usize)>,
    has_plus: bool,
    /// A percentage is a hundred times its value, unless its sign is only text in the format.
    is_scaled: bool,
    is_percentage: bool,
    has_exponent: bool,
}

impl NumberFormat {
    /// `code` is as Excel writes it. Its first section, for positive numbers, decides.
    pub fn read(code: &str) -> Self {
        let (mut signs, mut has_plus, mut has_sign) = (String::new(), false, false);
        let mut rest = code.chars();
        while let Some(c) = rest.next().filter(|&c| c != ';') {
            let literal = match c {
                '"' => String::from_iter(rest.by_ref().take_while(|&c| c != '"')),
                '[' => String::from_iter(rest.by_ref().take_while(|&c| c != ']')),
                '\\' | '_' | '*' => String::from_iter(rest.next().filter(|_| c == '\\')),
                '+' if signs.is_empty() => c.into(),
                _ => {
                    signs.extend(Some(c.to_ascii_uppercase()).filter(|c| "0#?.,%/E+".contains(*c)));
                    continue;
                }
            };
            has_plus |= literal == "+" && signs.is_empty();
            has_sign |= literal.trim() == "%";
        }
        let (mantissa, power) = signs.split_once('E').unwrap_or((&signs, ""));
        let fraction = mantissa.split_once('.').map_or("", |it| it.1);
        // A fraction such as 1 1/2, or a number shown in thousands, is given in full.
        let is_plain =
            mantissa.contains(['0', '#']) && !signs.contains('/') && !signs.ends_with(',');
        let places = (
            fraction.matches('0').count(),
            fraction.matches(['0', '#', '?']).count(),
        );
        Self {
            places: is_plain.then_some(places),
            has_plus,
            is_scaled: signs.contains('%'),
            is_percentage: has_sign || signs.contains('%'),
            has_exponent: is_plain && power.contains('0'),
        }
    }

    pub fn write(self, value: f64) -> String {
        let value = if self.is_scaled { 100.0 * value } else { value };
        let digits = match self.places {
            _ if !value.is_finite() => return "#NUM!".into(),
            Some((_, most)) if self.has_exponent => with_exponent(value, most),
            Some((fewest, most)) => {
                let mut digits = fixed(value, most);
                let spare = digits.bytes().rev().take(most - fewest);
                digits.truncate(digits.len() - spare.take_while(|&it| it == b'0').count());
                digits.trim_end_matches('.').to_owned()
            }
            None => general(value),
        };
        let plus = if self.has_plus && value >= 0.0 {
            "+"
        } else {
            ""
        };
        [plus, &digits, if self.is_percentage { "%" } else { "" }].concat()
    }
}

fn general(value: f64) -> String {
    if value.fract() == 0.0 && value.abs() < 1e16 {
        return (value as i64).to_string();
    }
    let sure = format!("{value:.0$e}", SURE_DIGITS - 1)
        .parse()
        .unwrap_or(value);
    match (1e-9..1e16).contains(&value.abs()) {
        true => sure.to_string(),
        false => format!("{sure:E}"),
    }
}

/// `1.50E-05`.
fn with_exponent(value: f64, places: usize) -> String {
    let written = format!("{value:.places$E}");
    let (mantissa, power) = written.split_once('E').expect("it has an exponent");
    format!("{mantissa}E{:+03}", power.parse::<i32>().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_has_the_digits_that_its_cell_shows() {
        for (code, value, expected) in [
            ("General", 0.1 + 0.2, "0.3"),
            ("General", 518.0, "518"),
            ("0.00", 0.3, "0.30"),
            ("0.00", -1.005, "-1.01"),
            ("0.0#", 2.0, "2.0"),
            ("#.##", 20.0, "20"),
            ("0.0%", 0.5255, "52.6%"),
            ("0%", 0.07, "7%"),
            (r"0.0\%", 52.5, "52.5%"),
            (r"\+0.00;[Red]\-0.00", 0.2, "+0.20"),
            (r#"#,##0.0" e.g. 100%""#, 1234.56, "1234.6"),
            ("[$€-407]#,##0.00_)", 3.0, "3.00"),
            ("0.00E+00", 0.000015, "1.50E-05"),
            ("# ?/?", 1.5, "1.5"),
            (r#"0.0,,"M""#, 1_234_567.0, "1234567"),
        ] {
            assert_eq!(NumberFormat::read(code).write(value), expected, "{code}");
        }
    }
}
