//! Where king and rook go when White castles.

use cozy_chess::{File, Move, Piece, Rank, Square};
use serde::Serialize;

use super::back_rank::{BackRank, EMPTY, fen_rank, file_letter};

/// The four ways of FIDE's Guidelines, in their order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Way {
    BothMove,
    Swap,
    KingOnly,
    RookOnly,
}

#[derive(Debug, Serialize)]
pub(crate) struct Castling {
    /// `O-O` or `O-O-O`.
    pub name: &'static str,
    pub king_from: String,
    pub king_to: String,
    pub rook_from: String,
    pub rook_to: String,
    /// The squares that every other man must have left.
    pub free: Vec<String>,
    /// Whether this is a legal first move.
    pub at_once: bool,
    /// The first rank with only the king and the castling rook on it, as in a FEN.
    pub before: String,
    pub after: String,
}

impl Castling {
    /// The two moves, as in `Ke1-g1 Rh1-f1`. A man that stays on its square is left out.
    pub fn moves(&self) -> String {
        let men = [
            ('K', &self.king_from, &self.king_to),
            ('R', &self.rook_from, &self.rook_to),
        ];
        let moving = men.into_iter().filter(|(_, from, to)| from != to);
        Vec::from_iter(moving.map(|(man, from, to)| format!("{man}{from}-{to}"))).join(" ")
    }

    pub fn way(&self) -> Way {
        match (&self.king_to, &self.rook_to) {
            (king, _) if *king == self.king_from => Way::RookOnly,
            (_, rook) if *rook == self.rook_from => Way::KingOnly,
            (king, rook) if *king == self.rook_from && *rook == self.king_from => Way::Swap,
            _ => Way::BothMove,
        }
    }
}

impl BackRank {
    /// Castling towards the h-file, then towards the a-file.
    pub(crate) fn castlings(self) -> [Castling; 2] {
        let board = self.board();
        let king = self.files(Piece::King)[0];
        let rooks = self.files(Piece::Rook);
        let name = |file| format!("{}1", file_letter(file));
        let square = |file| Square::new(File::index(file), Rank::First);
        let rank = |king: usize, rook: usize| {
            let mut letters = EMPTY;
            (letters[king], letters[rook]) = (b'K', b'R');
            fen_rank(&letters)
        };
        [
            ("O-O", rooks[1], File::G as usize, File::F as usize),
            ("O-O-O", rooks[0], File::C as usize, File::D as usize),
        ]
        .map(|(notation, rook, king_to, rook_to)| {
            let path = |from: usize, to: usize| from.min(to)..=from.max(to);
            let paths = [path(king, king_to), path(rook, rook_to)];
            let others = (0..File::NUM).filter(|&file| file != king && file != rook);
            let free = others.filter(|file| paths.iter().any(|path| path.contains(file)));
            Castling {
                name: notation,
                king_from: name(king),
                king_to: name(king_to),
                rook_from: name(rook),
                rook_to: name(rook_to),
                free: free.map(name).collect(),
                // cozy-chess writes castling as the king taking its own rook.
                at_once: board.is_legal(Move {
                    from: square(king),
                    to: square(rook),
                    promotion: None,
                }),
                before: rank(king, rook),
                after: rank(king_to, rook_to),
            }
        })
    }

    /// The castling that is legal as a first move, if one is.
    pub(crate) fn first_castling(self) -> Option<&'static str> {
        let mut castlings = self.castlings().into_iter();
        castlings
            .find(|castling| castling.at_once)
            .map(|castling| castling.name)
    }
}

#[cfg(test)]
mod tests {
    use cozy_chess::util::parse_san_move;
    use cozy_chess::{BoardBuilder, Color};

    use super::*;

    /// The men on the squares where king and rook should end, if White can castle once the squares
    /// in `cleared` are empty.
    fn castle(
        start: BackRank,
        castling: &Castling,
        cleared: &[&String],
    ) -> Option<[Option<Piece>; 2]> {
        let mut builder = BoardBuilder::from_board(&start.board());
        for square in cleared {
            let square: Square = square.parse().unwrap();
            *builder.square_mut(square) = None;
            let rights = builder.castle_rights_mut(Color::White);
            for right in [&mut rights.short, &mut rights.long] {
                right.take_if(|file| *file == square.file());
            }
        }
        let mut board = builder.build().unwrap();
        board
            .try_play(parse_san_move(&board, castling.name).ok()?)
            .ok()?;
        Some([&castling.king_to, &castling.rook_to].map(|to| board.piece_on(to.parse().unwrap())))
    }

    #[test]
    fn exactly_the_named_squares_must_be_free() {
        for &start in BackRank::all() {
            for castling in start.castlings() {
                let all: Vec<&String> = castling.free.iter().collect();
                let ends = castle(start, &castling, &all);
                assert_eq!(
                    ends,
                    Some([Some(Piece::King), Some(Piece::Rook)]),
                    "{start}"
                );
                for kept in &castling.free {
                    let fewer: Vec<&String> = castling.free.iter().filter(|&s| s != kept).collect();
                    assert_eq!(castle(start, &castling, &fewer), None, "{start} {kept}");
                }
            }
        }
    }

    #[test]
    fn king_and_rook_of_sp_288_change_places_at_once() {
        let [short, _] = "288".parse::<BackRank>().unwrap().castlings();
        assert!(short.at_once);
        assert_eq!(
            (short.before.as_str(), short.after.as_str()),
            ("5KR1", "5RK1")
        );
    }
}
