//! The rules of a start, and every back rank that obeys them.

use std::fmt;
use std::sync::{LazyLock, OnceLock};

use cozy_chess::{Board, Piece};

use super::alphabet::Alphabet;
use crate::base::sorting;

/// The pieces of a back rank by their letters, from the a-file to the h-file.
pub(super) type Letters = [u8; 8];

/// Stands for an empty square in [`Letters`].
pub(super) const FREE: u8 = b'.';
pub(crate) const EMPTY: Letters = [FREE; 8];

/// A partly filled rank as FEN writes it, such as `2B2B2`.
pub(crate) fn fen_rank(letters: &Letters) -> String {
    let runs = letters.chunk_by(|&a, &b| a == FREE && b == FREE);
    runs.map(|run| match run[0] {
        FREE => run.len().to_string(),
        letter => char::from(letter).to_string(),
    })
    .collect()
}

/// One of the 960 starting positions, given by White's back rank. It cannot be illegal.
///
/// Back ranks are ordered alphabetically. [`str::parse`] reads letters, chess symbols, `sp:518`,
/// `lex:829`, a bare SP number or a starting FEN.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BackRank(Letters);

/// A rule that a row of the right pieces can break.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Rule {
    BishopsOnOppositeColours,
    KingBetweenRooks,
}

impl Rule {
    pub const ALL: [Self; 2] = [Self::BishopsOnOppositeColours, Self::KingBetweenRooks];

    pub fn holds(self, letters: &Letters) -> bool {
        match self {
            Self::BishopsOnOppositeColours => files_of(letters, b'B').sum::<usize>() % 2 == 1,
            Self::KingBetweenRooks => letters.iter().filter(|l| b"RK".contains(l)).eq(b"RKR"),
        }
    }
}

pub(super) fn files_of(letters: &Letters, letter: u8) -> impl Iterator<Item = usize> + '_ {
    (0..letters.len()).filter(move |&file| letters[file] == letter)
}

/// Every distinct row of the eight pieces, legal or not, in alphabetical order.
pub(super) fn arrangements() -> impl Iterator<Item = Letters> {
    let mut first = BackRank::ORDINARY.0;
    sorting::by_key(&mut first, |&it| it);
    std::iter::successors(Some(first), |&(mut row)| {
        let pivot = row.windows(2).rposition(|pair| pair[0] < pair[1])?;
        let larger = row.iter().rposition(|&letter| letter > row[pivot])?;
        row.swap(pivot, larger);
        row[pivot + 1..].reverse();
        Some(row)
    })
}

impl BackRank {
    /// The start of ordinary chess.
    pub const ORDINARY: Self = Self(*b"RNBQKBNR");

    /// Every start, in alphabetical order.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<BackRank>> = LazyLock::new(|| {
            let is_legal = |row: &Letters| Rule::ALL.iter().all(|rule| rule.holds(row));
            arrangements().filter(is_legal).map(BackRank).collect()
        });
        &ALL
    }

    /// The start with these letters, if there is one.
    pub(crate) fn spelled(letters: [u8; 8]) -> Option<Self> {
        Self(letters).place().map(|_| Self(letters))
    }

    /// The index in [`Self::all`].
    pub(super) fn place(self) -> Option<usize> {
        let key = |start: &Self| u64::from_be_bytes(start.0);
        Self::all().binary_search_by_key(&key(&self), key).ok()
    }

    pub(super) fn letters(self) -> Letters {
        self.0
    }

    /// The files, from 0, on which `piece` stands.
    pub(crate) fn files(self, piece: Piece) -> Vec<usize> {
        files_of(&self.0, char::from(piece).to_ascii_uppercase() as u8).collect()
    }

    /// White's pieces as Unicode chess symbols.
    pub(crate) fn symbols(self) -> String {
        Alphabet::of(["♔", "♕", "♖", "♗", "♘"]).spell(&self.to_string())
    }

    /// The same pieces from right to left.
    pub fn twin(self) -> Self {
        let mut letters = self.0;
        letters.reverse();
        Self(letters)
    }

    /// The position in X-FEN, which writes the castling rights of every start as `KQkq`.
    pub fn fen(self) -> String {
        self.fen_with_castling("KQ")
    }

    /// The position in Shredder-FEN, which names the files of the rooks.
    pub fn shredder_fen(self) -> String {
        let rooks = self.files(Piece::Rook).into_iter().rev();
        self.fen_with_castling(&rooks.map(file_letter).collect::<String>().to_uppercase())
    }

    fn fen_with_castling(self, rights: &str) -> String {
        let black = self.to_string().to_lowercase();
        let black_rights = rights.to_lowercase();
        format!("{black}/pppppppp/8/8/8/8/PPPPPPPP/{self} w {rights}{black_rights} - 0 1")
    }

    pub(crate) fn board(self) -> Board {
        static BOARDS: [OnceLock<Board>; 960] = [const { OnceLock::new() }; 960];
        let parse = || Board::from_fen(&self.shredder_fen(), true).expect("a start is legal");
        BOARDS[usize::from(self.lex().get()) - 1]
            .get_or_init(parse)
            .clone()
    }
}

/// The name of a file that is counted from 0.
pub(crate) fn file_letter(file: usize) -> char {
    cozy_chess::File::index(file).into()
}

impl fmt::Display for BackRank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.0))
    }
}

impl fmt::Debug for BackRank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BackRank({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_960_in_strictly_alphabetical_order() {
        let all: Vec<String> = BackRank::all().iter().map(ToString::to_string).collect();
        assert_eq!(all.len(), 960);
        assert!(all.is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn fens_agree_with_cozy_chess() {
        for start in BackRank::all() {
            let theirs = Board::chess960_startpos(start.sp().get().into());
            assert_eq!(start.shredder_fen(), format!("{theirs:#}"));
            assert_eq!(start.fen(), theirs.to_string());
        }
    }

    #[test]
    fn twins_are_as_published() {
        for (sp, twin) in [("518", 534), ("519", 530), ("614", 246)] {
            assert_eq!(sp.parse::<BackRank>().unwrap().twin().sp().get(), twin);
        }
    }
}
