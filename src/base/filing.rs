//! The one order for names: that of a book's index, and of every column of text.

use std::cmp::Ordering;

/// Text as it is ordered. The numbers in it go by their size, so 1.2 comes before 1.10.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Filed {
    plain: String,
    written: String,
}

impl Filed {
    /// A name goes by its plain Latin letters, whatever its capitals, accents and spaces.
    pub fn name(written: &str) -> Self {
        let mut plain = String::new();
        for c in any_ascii::any_ascii(written).chars() {
            match c {
                _ if c.is_ascii_alphanumeric() || c == ',' => plain.push(c.to_ascii_lowercase()),
                // Two numbers must not run into one.
                _ if plain.ends_with(|c: char| c.is_ascii_digit()) => plain.push('.'),
                _ => {}
            }
        }
        let written = written.to_owned();
        Self { plain, written }
    }

    /// In moves and FENs, capitals and signs have a meaning.
    pub fn notation(written: String) -> Self {
        let plain = String::new();
        Self { plain, written }
    }
}

impl Ord for Filed {
    fn cmp(&self, other: &Self) -> Ordering {
        alphanumeric_sort::compare_str(&self.plain, &other.plain)
            .then_with(|| alphanumeric_sort::compare_str(&self.written, &other.written))
    }
}

impl PartialOrd for Filed {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stand_as_in_an_index() {
        let names = "1.2|1.10|2.1|Ávila|Bauer|de Wit|Engine 9|Engine 10|Иванова|Li, Z|Lia|Zeller";
        let names = Vec::from_iter(names.split('|'));
        let mut sorted = Vec::from_iter(names.iter().copied().rev());
        sorted.sort_by_key(|name| Filed::name(name));
        assert_eq!(sorted, names);
    }
}
