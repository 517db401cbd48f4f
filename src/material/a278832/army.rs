//! White's men alone on the board, for reasoning about where Black's king can stand.

use cozy_chess::{
    BitBoard, Board, Color, Piece, Square, get_bishop_moves, get_king_moves, get_knight_moves,
    get_pawn_attacks, get_rook_moves,
};

/// The squares that a man of `color` attacks from `square`.
pub(super) fn attacks(piece: Piece, color: Color, square: Square, occupied: BitBoard) -> BitBoard {
    match piece {
        Piece::Pawn => get_pawn_attacks(square, color),
        Piece::Knight => get_knight_moves(square),
        Piece::Bishop => get_bishop_moves(square, occupied),
        Piece::Rook => get_rook_moves(square, occupied),
        Piece::Queen => get_bishop_moves(square, occupied) | get_rook_moves(square, occupied),
        Piece::King => get_king_moves(square),
    }
}

/// Where White's men stand, by kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Army([BitBoard; Piece::NUM]);

impl Army {
    pub fn of(board: &Board) -> Self {
        Self(Piece::ALL.map(|piece| board.colored_pieces(Color::White, piece)))
    }

    pub fn with(mut self, piece: Piece, squares: BitBoard) -> Self {
        self.0[piece as usize] |= squares;
        self
    }

    pub fn without(self, squares: BitBoard) -> Self {
        Self(self.0.map(|men| men - squares))
    }

    pub fn occupied(self) -> BitBoard {
        self.0.iter().fold(BitBoard::EMPTY, |all, &men| all | men)
    }

    pub fn men(self) -> impl Iterator<Item = (Piece, Square)> {
        let of_kind = move |piece| self.0[piece as usize].iter().map(move |at| (piece, at));
        Piece::ALL.into_iter().flat_map(of_kind)
    }

    /// The men that would check a king on `square`. No two share a line to it.
    pub fn attackers(self, square: Square) -> BitBoard {
        let occupied = self.occupied();
        let of_kind =
            |piece| attacks(piece, Color::Black, square, occupied) & self.0[piece as usize];
        Piece::ALL
            .into_iter()
            .fold(BitBoard::EMPTY, |all, piece| all | of_kind(piece))
    }

    /// The first field of a FEN.
    pub fn placement(self) -> String {
        let mut ranks = [['1'; 8]; 8];
        for (piece, square) in self.men() {
            ranks[7 - square.rank() as usize][square.file() as usize] =
                char::from(piece).to_ascii_uppercase();
        }
        let spelt_out = ranks.map(String::from_iter).join("/");
        (2..=8).rev().fold(spelt_out, |text, gap| {
            text.replace(&"1".repeat(gap), &gap.to_string())
        })
    }
}
