//! The two numberings, as distinct types so that they cannot be confused.

use std::fmt;
use std::sync::LazyLock;

use super::back_rank::{BackRank, EMPTY, FREE, Letters, files_of};

/// A start's place in alphabetical order, from 1. Ordinary chess is 829.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lex(u16);

/// A start's number in Reinhard Scharnagl's scheme, from 0. Ordinary chess is 518.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sp(u16);

impl Lex {
    /// `None` unless `number` is in 1..=960.
    pub fn new(number: u16) -> Option<Self> {
        let known = (1..=BackRank::all().len()).contains(&number.into());
        known.then_some(Self(number))
    }

    /// The number itself.
    pub fn get(self) -> u16 {
        self.0
    }
}

impl Sp {
    /// `None` unless `number` is in 0..=959.
    pub fn new(number: u16) -> Option<Self> {
        (usize::from(number) < BackRank::all().len()).then_some(Self(number))
    }

    /// The number itself.
    pub fn get(self) -> u16 {
        self.0
    }
}

impl fmt::Display for Lex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Sp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl BackRank {
    /// This start's place in alphabetical order.
    #[inline]
    pub fn lex(self) -> Lex {
        Lex(self.place().expect("the start is legal") as u16 + 1)
    }

    /// This start's Scharnagl number.
    pub fn sp(self) -> Sp {
        static BY_LEX: LazyLock<Vec<Sp>> = LazyLock::new(|| {
            let mut numbers = vec![Sp(0); BackRank::all().len()];
            for (start, number) in BackRank::by_sp().iter().zip(0..) {
                numbers[usize::from(start.lex().0) - 1] = Sp(number);
            }
            numbers
        });
        BY_LEX[usize::from(self.lex().0) - 1]
    }

    /// Every start, in the order of its SP number.
    pub(crate) fn by_sp() -> &'static [Self] {
        static ALL: LazyLock<Vec<BackRank>> = LazyLock::new(|| {
            let mut rows = vec![EMPTY];
            for step in Placement::ALL {
                // The choice at this step is a higher digit of the SP number than those before it.
                // So first come all rows with its first option, then all with its second.
                let options = Vec::from_iter(rows.iter().map(|row| step.options(row)));
                let with_digit = |digit: usize| options.iter().map(move |of_row| of_row[digit]);
                rows = (0..options[0].len()).flat_map(with_digit).collect();
            }
            rows.into_iter().map(with_rooks_and_king).collect()
        });
        &ALL
    }
}

fn with_rooks_and_king(partial: Letters) -> BackRank {
    let mut letters = partial;
    for (file, &letter) in files_of(&partial, FREE).zip(b"RKR") {
        letters[file] = letter;
    }
    BackRank::spelled(letters).expect("the steps keep to the rules")
}

impl From<Lex> for BackRank {
    fn from(lex: Lex) -> Self {
        Self::all()[usize::from(lex.0) - 1]
    }
}

impl From<Sp> for BackRank {
    fn from(sp: Sp) -> Self {
        Self::by_sp()[usize::from(sp.0)]
    }
}

/// One of the four free choices that set up a back rank. Rooks and king take what is left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Placement {
    LightBishop,
    DarkBishop,
    Queen,
    Knights,
}

impl Placement {
    pub const ALL: [Self; 4] = [
        Self::LightBishop,
        Self::DarkBishop,
        Self::Queen,
        Self::Knights,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::LightBishop => "light-squared bishop",
            Self::DarkBishop => "dark-squared bishop",
            Self::Queen => "queen",
            Self::Knights => "knights",
        }
    }

    /// The ranks that this step can make of a partly filled one, in Scharnagl's order.
    pub fn options(self, partial: &Letters) -> Vec<Letters> {
        let free = || files_of(partial, FREE);
        let with = |letter, files: &[usize]| {
            let mut row = *partial;
            files.iter().for_each(|&file| row[file] = letter);
            row
        };
        let bishop = |file| with(b'B', &[file]);
        let pairs = |left| (free().filter(move |&f| f > left)).map(move |right| [left, right]);
        match self {
            // The square a1, on file 0, is dark.
            Self::LightBishop => free().filter(|f| f % 2 == 1).map(bishop).collect(),
            Self::DarkBishop => free().filter(|f| f % 2 == 0).map(bishop).collect(),
            Self::Queen => free().map(|file| with(b'Q', &[file])).collect(),
            Self::Knights => Vec::from_iter(free().flat_map(pairs).map(|pair| with(b'N', &pair))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_numberings_round_trip() {
        for (&start, place) in BackRank::all().iter().zip(1..) {
            assert_eq!(start.lex().get(), place);
            assert_eq!(BackRank::from(start.lex()), start);
            assert_eq!(BackRank::from(start.sp()), start);
        }
    }

    #[test]
    fn landmarks_are_as_published() {
        let lex = |n| BackRank::from(Lex::new(n).unwrap()).to_string();
        let sp = |n| BackRank::from(Sp::new(n).unwrap()).to_string();
        assert_eq!(
            [1, 258, 518, 829, 960].map(lex),
            ["BBNNQRKR", "NBBRQKNR", "QNBRKBRN", "RNBQKBNR", "RQNNKRBB"]
        );
        assert_eq!(
            [0, 518, 752, 829, 959].map(sp),
            ["BBQNNRKR", "RNBQKBNR", "BBRKNNRQ", "RKNBQRBN", "RKRNNQBB"]
        );
    }

    #[test]
    fn numbers_out_of_range_do_not_exist() {
        assert_eq!(
            (Lex::new(0), Lex::new(961), Sp::new(960)),
            (None, None, None)
        );
    }
}
