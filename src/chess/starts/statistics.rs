//! Counts over all starts.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use cozy_chess::{File, Piece};
use rayon::prelude::*;
use serde::Serialize;

use super::back_rank::{BackRank, file_letter};
use super::castling::{Castling, Way};

/// The last ply of OEIS A157851 that is counted; each further ply costs twenty times as much.
const SEQUENCE_PLIES: usize = 3;

/// How many positions have a value.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct Frequency<T> {
    pub value: T,
    pub positions: usize,
}

impl<T: Ord> Frequency<T> {
    /// Counts each distinct value, in ascending order.
    pub fn of(values: impl IntoIterator<Item = T>) -> Vec<Self> {
        let mut counts = BTreeMap::new();
        for value in values {
            *counts.entry(value).or_default() += 1;
        }
        let tally = |(value, positions)| Self { value, positions };
        counts.into_iter().map(tally).collect()
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct PieceFiles {
    pub piece: &'static str,
    pub files: Vec<Frequency<char>>,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub(crate) struct PatternSize {
    pub positions: usize,
    pub patterns: usize,
}

#[derive(Debug, Serialize)]
pub(crate) struct Statistics {
    pub piece_files: Vec<PieceFiles>,
    /// By the files of rook, king and rook, such as `aeh`.
    pub castling_patterns: Vec<Frequency<String>>,
    /// How many of those patterns occur in each number of starts.
    pub pattern_sizes: Vec<PatternSize>,
    /// Every start counts twice, once for each side.
    pub castling_ways: Vec<Frequency<Way>>,
    pub castles_at_once: Vec<Frequency<&'static str>>,
    pub first_moves: Vec<Frequency<usize>>,
    pub undefended: Vec<Frequency<usize>>,
    /// OEIS A157851: games from all starts, by their number of plies.
    pub move_sequences: Vec<Frequency<usize>>,
}

impl Statistics {
    pub fn get() -> &'static Self {
        static STATISTICS: LazyLock<Statistics> = LazyLock::new(Statistics::count);
        &STATISTICS
    }

    fn count() -> Self {
        let starts = || BackRank::all().iter().copied();
        let pieces = [
            ("king", Piece::King),
            ("queen", Piece::Queen),
            ("rook", Piece::Rook),
            ("bishop", Piece::Bishop),
            ("knight", Piece::Knight),
        ];
        let on_file = |piece, file| Frequency {
            value: file_letter(file),
            positions: starts()
                .filter(|start| start.files(piece).contains(&file))
                .count(),
        };
        let piece_files = pieces.map(|(name, piece)| PieceFiles {
            piece: name,
            files: (0..File::NUM).map(|file| on_file(piece, file)).collect(),
        });
        let sequences = |plies| Frequency {
            value: plies,
            positions: BackRank::all()
                .par_iter()
                .map(|start| start.move_sequences(plies))
                .sum(),
        };
        let castling_patterns = Frequency::of(starts().map(castling_pattern));
        let sizes = Frequency::of(castling_patterns.iter().map(|it| it.positions));
        let size = |size: &Frequency<usize>| PatternSize {
            positions: size.value,
            patterns: size.positions,
        };
        let castlings = Vec::from_iter(starts().flat_map(BackRank::castlings));
        let at_once = castlings.iter().filter(|castling| castling.at_once);
        Self {
            piece_files: piece_files.into(),
            castling_patterns,
            pattern_sizes: sizes.iter().map(size).collect(),
            castling_ways: Frequency::of(castlings.iter().map(Castling::way)),
            castles_at_once: Frequency::of(at_once.map(|castling| castling.name)),
            first_moves: Frequency::of(starts().map(BackRank::first_moves)),
            undefended: Frequency::of(starts().map(|start| start.undefended_pawns().len())),
            move_sequences: (0..=SEQUENCE_PLIES).map(sequences).collect(),
        }
    }
}

fn castling_pattern(start: BackRank) -> String {
    let files = (0..File::NUM).filter(|&file| b"RK".contains(&start.letters()[file]));
    files.map(file_letter).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs<T: Clone>(tallies: &[Frequency<T>]) -> Vec<(T, usize)> {
        tallies
            .iter()
            .map(|t| (t.value.clone(), t.positions))
            .collect()
    }

    #[test]
    fn moves_are_as_in_a157851() {
        let statistics = Statistics::get();
        assert_eq!(
            pairs(&statistics.move_sequences),
            [(0, 960), (1, 18882), (2, 371_766), (3, 8_224_968)]
        );
        assert_eq!(
            pairs(&statistics.first_moves),
            [(18, 22), (19, 336), (20, 540), (21, 62)]
        );
        assert_eq!(
            pairs(&statistics.castles_at_once),
            [("O-O", 90), ("O-O-O", 72)]
        );
    }

    #[test]
    fn castling_patterns_are_as_mark_weeks_counted() {
        let sizes = Statistics::get().pattern_sizes.iter();
        let sizes = Vec::from_iter(sizes.map(|size| (size.positions, size.patterns)));
        assert_eq!(sizes, [(12, 8), (18, 48)]);
    }

    #[test]
    fn the_ways_to_castle_follow_from_the_files_of_king_and_rooks() {
        let count = |is_meant: &dyn Fn(&str) -> bool| -> usize {
            let patterns = Statistics::get().castling_patterns.iter();
            let meant = patterns.filter(|pattern| is_meant(&pattern.value));
            meant.map(|pattern| pattern.positions).sum()
        };
        let swaps = count(&|files| files.ends_with("fg") || files.starts_with("cd"));
        let kings = count(&|files| files.ends_with('f')) + count(&|files| files.starts_with('d'));
        let rooks = count(&|files| "cg".contains(&files[1..2]));
        let ways = pairs(&Statistics::get().castling_ways);
        let counts = Vec::from_iter(ways.into_iter().map(|(_, count)| count));
        assert_eq!(counts, [1920 - swaps - kings - rooks, swaps, kings, rooks]);
    }

    #[test]
    fn files_and_pawns_are_as_python_chess_counts() {
        let statistics = Statistics::get();
        let counts = |piece: usize| -> Vec<usize> {
            statistics.piece_files[piece]
                .files
                .iter()
                .map(|file| file.positions)
                .collect()
        };
        assert_eq!(counts(0), [0, 108, 168, 204, 204, 168, 108, 0]);
        assert_eq!(counts(2), [360, 252, 192, 156, 156, 192, 252, 360]);
        assert_eq!(
            pairs(&statistics.undefended),
            [(0, 360), (1, 452), (2, 144), (3, 4)]
        );
    }
}
