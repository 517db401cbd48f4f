//! OEIS A380577: the number of sets of men worth n that one side can have in a game.

pub(crate) mod armies;
mod beam;
mod debt;
mod shortest;

use std::fmt;
use std::sync::LazyLock;

use cozy_chess::{Board, Color, Piece};

use super::value;
use crate::base::sorting;

/// The kinds of men apart from the king, each with its number at the start, in the order of OEIS.
pub(crate) const ARMY: [(Piece, usize); 5] = [
    (Piece::Pawn, 8),
    (Piece::Bishop, 2),
    (Piece::Knight, 2),
    (Piece::Rook, 2),
    (Piece::Queen, 1),
];
const PAWNS: usize = ARMY[0].1;

/// How many men there are of each kind in [`ARMY`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Composition(pub [usize; 5]);

impl Composition {
    pub fn initial() -> Self {
        Self(ARMY.map(|(_, count)| count))
    }

    /// White's men.
    fn on(board: &Board) -> Self {
        Self(ARMY.map(|(piece, _)| board.colored_pieces(Color::White, piece).len() as usize))
    }

    /// Its place among the [`compositions`], if it is possible.
    fn index(self) -> Option<usize> {
        let order = |men: &Self| (men.worth(), *men);
        compositions()
            .binary_search_by_key(&order(&self), order)
            .ok()
    }

    pub fn worth(self) -> usize {
        let men = self.0.into_iter().zip(ARMY);
        men.map(|(count, (piece, _))| count * value(piece) as usize)
            .sum()
    }

    /// Each piece beyond the initial ones has used up a pawn.
    fn is_possible(self) -> bool {
        let pieces = self.0.into_iter().zip(ARMY).skip(1);
        let promoted: usize = pieces
            .map(|(count, (_, initial))| count.saturating_sub(initial))
            .sum();
        self.0[0] + promoted <= PAWNS
    }
}

/// A letter for each man, the king first.
impl fmt::Display for Composition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [pawns, bishops, knights, rooks, queens] = self.0;
        let men = [
            ("K", 1),
            ("Q", queens),
            ("R", rooks),
            ("B", bishops),
            ("N", knights),
            ("P", pawns),
        ];
        f.pad(&men.map(|(letter, count)| letter.repeat(count)).concat())
    }
}

/// Every composition with at most eight pawns, and at most eight extra pieces of each kind.
fn candidates() -> impl Iterator<Item = Composition> {
    let mut limits = ARMY.map(|(_, initial)| initial + PAWNS);
    limits[0] = PAWNS;
    let next = move |&Composition(mut counts): &Composition| {
        let kind = (0..counts.len()).rfind(|&kind| counts[kind] < limits[kind])?;
        counts[kind] += 1;
        counts[kind + 1..].fill(0);
        Some(Composition(counts))
    };
    std::iter::successors(Some(Composition([0; 5])), next)
}

/// Every possible composition, by worth and then by its counts.
pub(crate) fn compositions() -> &'static [Composition] {
    static ALL: LazyLock<Vec<Composition>> = LazyLock::new(|| {
        let mut all: Vec<_> = candidates().filter(|men| men.is_possible()).collect();
        sorting::by_key(&mut all, |men| men.worth());
        all
    });
    &ALL
}

/// The terms from n = 0 to the greatest possible worth.
pub(crate) fn terms() -> Vec<usize> {
    let greatest = compositions().last().map_or(0, |men| men.worth());
    let mut terms = vec![0; greatest + 1];
    for men in compositions() {
        terms[men.worth()] += 1;
    }
    terms
}

/// The first `count` terms of OEIS A378248, the same count with no limit on supply.
pub(crate) fn unrestricted_terms(count: usize) -> Vec<usize> {
    let mut ways: Vec<usize> = (0..count).map(|n| usize::from(n == 0)).collect();
    for (piece, _) in ARMY {
        let worth = value(piece) as usize;
        for n in worth..count {
            ways[n] += ways[n - worth];
        }
    }
    ways
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terms_are_as_published() {
        let published = include_str!("../../../tests/fixtures/b380577.txt")
            .lines()
            .skip(1);
        let ours = terms()
            .into_iter()
            .enumerate()
            .map(|(n, term)| format!("{n} {term}"));
        assert_eq!(ours.collect::<Vec<_>>(), published.collect::<Vec<_>>());
        assert_eq!(compositions().len(), 8694);
    }

    #[test]
    fn the_entrys_fifteen_inequalities_agree() {
        for men in candidates() {
            let obeys = |kinds: usize| {
                let chosen = (1..5).filter(|kind| kinds >> (kind - 1) & 1 == 1);
                let (have, start) = chosen.fold((men.0[0], 8), |(have, start), kind| {
                    (have + men.0[kind], start + [8, 2, 2, 2, 1][kind])
                });
                have <= start
            };
            assert_eq!(men.is_possible(), (1..=15).all(obeys), "{men:?}");
        }
    }

    #[test]
    fn the_examples_are_as_published_but_for_the_misprint() {
        let worth = |n| -> Vec<_> {
            compositions()
                .iter()
                .filter(|men| men.worth() == n)
                .map(|men| men.0)
                .collect()
        };
        assert_eq!(
            worth(5),
            [
                [0, 0, 0, 1, 0],
                [2, 0, 1, 0, 0],
                [2, 1, 0, 0, 0],
                [5, 0, 0, 0, 0]
            ]
        );
        assert_eq!(
            worth(97),
            [
                [0, 0, 2, 2, 9],
                [0, 1, 1, 2, 9],
                [0, 2, 0, 2, 9],
                [0, 2, 3, 2, 8],
                [0, 3, 2, 2, 8]
            ]
        );
        assert_eq!(Composition([0, 2, 0, 1, 9]).worth(), 92);
    }

    #[test]
    fn a378248_is_a_bound_that_first_differs_at_nine() {
        let (terms, unrestricted) = (terms(), unrestricted_terms(104));
        assert!(
            terms
                .iter()
                .zip(&unrestricted)
                .all(|(term, bound)| term <= bound)
        );
        assert_eq!(terms[..9], unrestricted[..9]);
        assert_eq!((terms[9], unrestricted[9]), (13, 14));
    }
}
