//! Properties of a start that follow from how the men move: undefended pawns and numbers of games.

use cozy_chess::{
    BitBoard, Board, Color, Piece, Square, get_bishop_moves, get_king_moves, get_knight_moves,
    get_pawn_attacks, get_rook_moves,
};

use super::back_rank::BackRank;

impl BackRank {
    /// White's pawns that no piece defends.
    pub(crate) fn undefended_pawns(self) -> Vec<Square> {
        let board = self.board();
        let pawns = board.colored_pieces(Color::White, Piece::Pawn);
        Vec::from_iter(pawns - attacked_by(&board, Color::White))
    }

    pub(crate) fn first_moves(self) -> usize {
        self.move_sequences(1)
    }

    /// The number of legal games of exactly `plies` plies.
    pub(crate) fn move_sequences(self, plies: usize) -> usize {
        move_sequences(&self.board(), plies)
    }
}

/// The squares that a man of `color` attacks from `square`.
pub(crate) fn attacks(piece: Piece, color: Color, square: Square, occupied: BitBoard) -> BitBoard {
    match piece {
        Piece::Pawn => get_pawn_attacks(square, color),
        Piece::Knight => get_knight_moves(square),
        Piece::Bishop => get_bishop_moves(square, occupied),
        Piece::Rook => get_rook_moves(square, occupied),
        Piece::Queen => get_bishop_moves(square, occupied) | get_rook_moves(square, occupied),
        Piece::King => get_king_moves(square),
    }
}

/// The squares that any man of `color` attacks.
pub(crate) fn attacked_by(board: &Board, color: Color) -> BitBoard {
    let mut squares = BitBoard::EMPTY;
    for piece in Piece::ALL {
        for square in board.colored_pieces(color, piece) {
            squares |= attacks(piece, color, square, board.occupied());
        }
    }
    squares
}

fn move_sequences(board: &Board, plies: usize) -> usize {
    if plies == 0 {
        return 1;
    }
    let mut count = 0;
    board.generate_moves(|moves| {
        if plies == 1 {
            count += moves.len();
        } else {
            for next in moves {
                let mut after = board.clone();
                after.play_unchecked(next);
                count += move_sequences(&after, plies - 1);
            }
        }
        false
    });
    count
}
