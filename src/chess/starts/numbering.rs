//! The two numberings, as distinct types so that they cannot be confused.

use std::fmt;
use std::sync::{LazyLock, OnceLock};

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
    pub fn lex(self) -> Lex {
        Lex(self.place().expect("the start is legal") as u16 + 1)
    }

    /// This start's Scharnagl number.
    pub fn sp(self) -> Sp {
        // A database asks for the same few numbers millions of times.
        static BY_LEX: [OnceLock<Sp>; 960] = [const { OnceLock::new() }; 960];
        *BY_LEX[usize::from(self.lex().0) - 1].get_or_init(|| self.sp_from_digits())
    }

    /// Every start, in the order of its SP number.
    pub(crate) fn by_sp() -> &'static [Self] {
        static ALL: LazyLock<Vec<BackRank>> =
            LazyLock::new(|| (0..).map_while(Sp::new).map(BackRank::from).collect());
        &ALL
    }

    fn sp_from_digits(self) -> Sp {
        let digits = Placement::ALL.into_iter().zip(self.digits());
        Sp(digits
            .map(|(step, choice)| step.weight() * choice)
            .sum::<usize>() as u16)
    }

    /// Which of its [`Placement::options`] each step takes: the digits of the SP number.
    pub(super) fn digits(self) -> [usize; 4] {
        let letters = self.letters();
        let mut partial = EMPTY;
        Placement::ALL.map(|step| {
            let options = step.options(&partial);
            let fits = |files: &Vec<usize>| files.iter().all(|&f| letters[f] == step.letter());
            let choice = options.iter().position(fits).expect("the start is legal");
            step.place(&mut partial, &options[choice]);
            choice
        })
    }
}

impl From<Lex> for BackRank {
    fn from(lex: Lex) -> Self {
        Self::all()[usize::from(lex.0) - 1]
    }
}

impl From<Sp> for BackRank {
    fn from(sp: Sp) -> Self {
        let mut letters = EMPTY;
        for step in Placement::ALL {
            let options = step.options(&letters);
            let choice = usize::from(sp.0) / step.weight() % options.len();
            step.place(&mut letters, &options[choice]);
        }
        let free = letters.iter_mut().filter(|letter| **letter == FREE);
        free.zip(b"RKR")
            .for_each(|(square, &letter)| *square = letter);
        Self::new(letters).expect("the steps keep to the rules")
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

    fn letter(self) -> u8 {
        match self {
            Self::LightBishop | Self::DarkBishop => b'B',
            Self::Queen => b'Q',
            Self::Knights => b'N',
        }
    }

    /// The files that this step may fill on a partly filled rank, in Scharnagl's order.
    pub(super) fn options(self, partial: &Letters) -> Vec<Vec<usize>> {
        let free = || files_of(partial, FREE);
        match self {
            // a1 is dark.
            Self::LightBishop => free().filter(|f| f % 2 == 1).map(|f| vec![f]).collect(),
            Self::DarkBishop => free().filter(|f| f % 2 == 0).map(|f| vec![f]).collect(),
            Self::Queen => free().map(|f| vec![f]).collect(),
            Self::Knights => free()
                .flat_map(|left| {
                    free()
                        .filter(move |&f| f > left)
                        .map(move |f| vec![left, f])
                })
                .collect(),
        }
    }

    pub(super) fn place(self, partial: &mut Letters, files: &[usize]) {
        for &file in files {
            partial[file] = self.letter();
        }
    }

    /// The place value of this step's choice: the number of ways to take the steps before it.
    pub fn weight(self) -> usize {
        static WEIGHTS: LazyLock<[usize; 4]> = LazyLock::new(|| {
            let (mut partial, mut product) = (EMPTY, 1);
            Placement::ALL.map(|step| {
                let (weight, options) = (product, step.options(&partial));
                step.place(&mut partial, &options[0]);
                product *= options.len();
                weight
            })
        });
        WEIGHTS[self as usize]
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
