//! What the laws of chess make of one start.

use cozy_chess::{BitBoard, Board, Color, Piece, Square};

use super::back_rank::BackRank;

impl BackRank {
    /// White's pawns that no piece defends.
    pub(crate) fn undefended_pawns(self) -> Vec<Square> {
        let board = self.board();
        let mut pawns = board.colored_pieces(Color::White, Piece::Pawn);
        for square in board.colors(Color::White) {
            pawns -= attacks(&board, square);
        }
        pawns.into_iter().collect()
    }

    pub(crate) fn first_moves(self) -> usize {
        self.move_sequences(1)
    }

    /// The number of legal games of exactly `plies` plies.
    pub(crate) fn move_sequences(self, plies: usize) -> usize {
        move_sequences(&self.board(), plies)
    }
}

fn attacks(board: &Board, from: Square) -> BitBoard {
    let straight = cozy_chess::get_rook_moves(from, board.occupied());
    let diagonal = cozy_chess::get_bishop_moves(from, board.occupied());
    match board.piece_on(from) {
        Some(Piece::King) => cozy_chess::get_king_moves(from),
        Some(Piece::Queen) => straight | diagonal,
        Some(Piece::Rook) => straight,
        Some(Piece::Bishop) => diagonal,
        Some(Piece::Knight) => cozy_chess::get_knight_moves(from),
        Some(Piece::Pawn) => cozy_chess::get_pawn_attacks(from, Color::White),
        None => BitBoard::EMPTY,
    }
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
                after.play(next);
                count += move_sequences(&after, plies - 1);
            }
        }
        false
    });
    count
}
