//! The ways in which different sources write one person's name.

use crate::base::sorting;

/// What may stand before a name without being part of it.
#[rustfmt::skip]
const TITLES: [&str; 16] = [
    "GM", "IM", "FM", "CM", "NM", "WGM", "WIM", "WFM", "WCM", "AGM", "AIM", "AFM", "ACM", "Dr", "Prof", "Mag",
];
/// The Week in Chess tells namesakes apart by up to this many letters of the forename.
const MOST_LETTERS: usize = 3;

/// A name as its words, in plain small letters.
#[derive(Debug, Clone)]
pub(crate) struct Spelling {
    words: Vec<String>,
    /// How many of them are the surname, if a comma or an initial shows that.
    surname: Option<usize>,
    /// Whether the forenames are cut short, as in `Carlsen,M`, `Nakamura,Hi` or `Petrosian, T.L.`
    is_short: bool,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '\'');
    words.filter(|word| !word.is_empty())
}

impl Spelling {
    pub fn of(name: &str) -> Self {
        let plain = any_ascii::any_ascii(name);
        let untitled = |text| words(text).filter(|word| !TITLES.contains(word));
        let (surname, forenames) = plain.split_once(',').unwrap_or_else(|| {
            // `Carlsen M.` has no comma, but its initials show where the surname ends.
            let last = plain.rsplit_once(' ');
            let are_initials = |it: &str| it.ends_with('.') && words(it).all(|it| it.len() == 1);
            last.filter(|it| are_initials(it.1)).unwrap_or((&plain, ""))
        });
        let mut given = Vec::from_iter(words(forenames));
        let is_clipped = |word: &str| word.len() <= MOST_LETTERS && !forenames.starts_with(' ');
        let is_short = match given[..] {
            [] => false,
            [only] if is_clipped(only) || forenames.ends_with('.') => true,
            _ => given.iter().all(|word| word.len() == 1),
        };
        match given[..] {
            // `TL` is two initials.
            [only] if is_short && only.bytes().all(|it| it.is_ascii_uppercase()) => {
                given = Vec::from_iter((0..only.len()).map(|at| &only[at..=at]));
            }
            _ => given = Vec::from_iter(untitled(forenames)),
        }
        let surname = Vec::from_iter(untitled(surname));
        let small = |word: &&str| word.to_ascii_lowercase().replace('\'', "");
        Self {
            words: surname.iter().chain(&given).map(small).collect(),
            surname: (!given.is_empty()).then_some(surname.len()),
            is_short,
        }
    }

    /// The same for `Müller, Jan`, `MULLER Jan` and `FM Jan Muller`.
    pub fn in_any_order(&self) -> Vec<&str> {
        let mut words = Vec::from_iter(self.words.iter().map(String::as_str));
        sorting::by_key(&mut words, |&word| word);
        words
    }

    /// Whether `short` is this name with only the beginnings of its forenames.
    pub fn is_shortened_to(&self, short: &Self) -> bool {
        let Some(length) = short.surname.filter(|_| short.is_short) else {
            return false;
        };
        let (surname, initials) = short.words.split_at(length);
        let forenames = match self.surname {
            Some(own) => (self.words[..own] == *surname).then(|| &self.words[own..]),
            None => (self.words.strip_prefix(surname)).or(self.words.strip_suffix(surname)),
        };
        forenames.is_some_and(|forenames| {
            let mut pairs = forenames.iter().zip(initials);
            forenames != initials
                && forenames.len() >= initials.len()
                && pairs.all(|(whole, part)| whole.starts_with(part))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_abbreviation_stands_for_a_forename() {
        for (whole, short, expected) in [
            ("Engine, Alpha", "Engine,A", true),
            ("Engine, Alpha", "Engine,Al", true),
            ("Engine, Alpha", "Engine, A.", true),
            ("Engine, Alpha", "Engine, Alp.", true),
            ("Engine, Alpha Beta", "Engine,AB", true),
            ("Deep-Engine, Álpha-Beta", "Deep Engine,A", true),
            ("ENGINE Alpha", "Engine,A", true),
            ("GM Alpha Engine", "Engine A.", true),
            ("Engine, Alpha", "Engine,B", false),
            ("Engine, Alpha", "Engine,Ar", false),
            ("Engine, Alpha", "Engine,AB", false),
            ("Engine, Alpha", "Engine, Alp", false),
            ("Engine, Alpha", "Engines,A", false),
            ("Engine, Alpha", "Engine", false),
            ("Engine, A", "Engine,A", false),
        ] {
            let is_short = Spelling::of(whole).is_shortened_to(&Spelling::of(short));
            assert_eq!(is_short, expected, "{whole} and {short}");
        }
    }
}
