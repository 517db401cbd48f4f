//! Numbers and lists as a language writes them.

use super::Words;

/// Four digits stay together, as is usual in mathematics.
const MOST_UNGROUPED: usize = 4;

impl Words {
    /// `8,224,968`, but `8694`.
    pub fn thousands(&self, number: u64) -> String {
        match number.to_string() {
            digits if digits.len() > MOST_UNGROUPED => self.grouped(&digits),
            digits => digits,
        }
    }

    /// A number such as `-1234.5%` with a mark between its thousands, and the language's decimal mark.
    pub fn grouped(&self, number: &str) -> String {
        let (sign, unsigned) =
            number.split_at(number.len() - number.trim_start_matches(['+', '-']).len());
        let rest = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
        let whole = Vec::from_iter(unsigned[..unsigned.len() - rest.len()].chars());
        let groups = Vec::from_iter(whole.rchunks(3).rev().map(String::from_iter));
        let (mark, decimal_mark) = (self.get("thousands_mark"), self.get("decimal_mark"));
        // A language with a decimal comma may have been left with the English mark.
        let mark = if mark == decimal_mark {
            "\u{202f}"
        } else {
            mark
        };
        [sign, &groups.join(mark), &rest.replace('.', decimal_mark)].concat()
    }

    /// `four`, or digits for a number that has no word.
    pub fn spelt(&self, number: u64) -> String {
        match self.text("in_prose", &number.to_string()) {
            "" => self.thousands(number),
            word => word.to_owned(),
        }
    }

    /// `-0.30` with a true minus and the language's decimal mark.
    pub fn decimal(&self, digits: &str) -> String {
        (digits.replace('-', "−")).replace('.', self.get("decimal_mark"))
    }

    /// `a, b and c`.
    pub fn series(&self, items: &[String]) -> String {
        match items.split_last() {
            Some((last, rest)) if !rest.is_empty() => {
                format!("{} {} {last}", rest.join(", "), self.get("and"))
            }
            _ => items.concat(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_has_its_marks() {
        let written = |language| {
            let words = Words::built_in(language);
            let numbers = [4, 8694, 8_224_968].map(|number| words.spelt(number));
            words.series(&[&numbers[..], &[words.decimal("-0.30")]].concat())
        };
        assert_eq!(written("en"), "four, 8694, 8,224,968 and −0.30");
        assert_eq!(
            written("de"),
            "vier, 8694, 8\u{202f}224\u{202f}968 und −0,30"
        );
    }
}
