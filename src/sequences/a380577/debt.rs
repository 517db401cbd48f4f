//! The moves that each side still owes before White has a composition. `docs/armies-and-mates.md`
//! argues that no game needs fewer.

use std::sync::LazyLock;

use cozy_chess::{BitBoard, Board, Color, Move, Piece, Rank, Square};

use super::{ARMY, Composition};
use crate::chess::game::after;
use crate::chess::starts::{BackRank, attacks};
use crate::sequences::search::walk::Goal;
use crate::sequences::white_moves;

/// The moves that promote a pawn from the second rank or the third.
const LONGEST_RUN: usize = 5;

#[derive(Default)]
pub(super) struct Debt {
    /// The foremost pawns, one for each piece that White lacks.
    pub runners: BitBoard,
    /// The moves that promote them.
    pub pawn_moves: usize,
    /// The men that White has too many of.
    pub captures: usize,
    /// All men of the kinds that it has too many of.
    pub victims: BitBoard,
    /// Those of the kinds of which none may remain.
    doomed: BitBoard,
}

impl Debt {
    /// `None` if White has too few pawns left.
    pub fn new(board: &Board, army: Composition) -> Option<Self> {
        let mut debt = Self::default();
        let mut promotions = 0;
        for (&(piece, _), &wanted) in ARMY.iter().zip(&army.0).skip(1) {
            let men = board.colored_pieces(Color::White, piece);
            promotions += wanted.saturating_sub(men.len() as usize);
            debt.note_surplus(men, wanted);
        }
        let (mut pawns, wanted) = (
            board.colored_pieces(Color::White, Piece::Pawn),
            army.0[0] + promotions,
        );
        if (pawns.len() as usize) < wanted {
            return None;
        }
        debt.note_surplus(pawns, wanted);
        for _ in 0..promotions {
            let foremost = Square::index(pawns.0.ilog2() as usize);
            pawns ^= foremost.bitboard();
            debt.runners |= foremost.bitboard();
            debt.pawn_moves += run(foremost);
        }
        Some(debt)
    }

    fn note_surplus(&mut self, men: BitBoard, wanted: usize) {
        if let Some(surplus @ 1..) = (men.len() as usize).checked_sub(wanted) {
            self.captures += surplus;
            self.victims |= men;
            if wanted == 0 {
                self.doomed |= men;
            }
        }
    }

    fn can_be_paid(&self, board: &Board, plies: usize) -> bool {
        let white_moves = white_moves(board, plies);
        let Some(spare) = (plies - white_moves).checked_sub(self.captures) else {
            return false;
        };
        match self.pawn_moves == white_moves {
            // There is at most one approach for each capture.
            true => spare >= self.captures || spare >= self.approaches(board),
            false => self.pawn_moves < white_moves,
        }
    }

    /// The moves that Black needs besides its captures, if White can only run with pawns: one for
    /// each row of victims on the first rank that must be broken into, and that nothing bears on.
    fn approaches(&self, board: &Board) -> usize {
        let slowest = self.runners.iter().map(run).max().unwrap_or(0);
        let pawns = board.colored_pieces(Color::White, Piece::Pawn).iter();
        let may_run: BitBoard = pawns.filter(|&pawn| run(pawn) <= slowest).collect();
        let walls = board.colors(Color::White) - self.victims - may_run;
        let is_within_reach = |row: BitBoard| {
            // A man of any kind may come to stand where another victim stood.
            let men = |piece| board.colored_pieces(Color::Black, piece) | (self.victims - row);
            let attack = |square, piece| attacks(piece, Color::White, square, walls) & men(piece);
            row.iter().any(|at| {
                Piece::ALL
                    .into_iter()
                    .any(|piece| !attack(at, piece).is_empty())
            })
        };
        let rows = rows(self.victims & Rank::First.bitboard());
        rows.filter(|&row| !row.is_disjoint(self.doomed) && !is_within_reach(row))
            .count()
    }
}

fn run(pawn: Square) -> usize {
    LONGEST_RUN.min(Rank::Eighth as usize - pawn.rank() as usize)
}

/// The stretches of neighbours among `squares` of one rank.
fn rows(squares: BitBoard) -> impl Iterator<Item = BitBoard> {
    let firsts = squares - BitBoard(squares.0 << 1);
    // Adding the first square carries through its row, and no further.
    firsts
        .iter()
        .map(move |first| squares - BitBoard(squares.0 + first.bitboard().0))
}

impl Composition {
    /// No game from the ordinary start reaches this composition in fewer plies.
    pub fn counting_bound(self) -> usize {
        // The booklet asks for every composition's, and a board is dear to set up.
        static START: LazyLock<Board> = LazyLock::new(|| BackRank::ORDINARY.board());
        let debt = Debt::new(&START, self).expect("the composition is possible");
        // Black's first move cannot capture.
        let black_moves = debt.captures + usize::from(debt.captures > 0);
        (2 * debt.pawn_moves).saturating_sub(1).max(2 * black_moves)
    }

    /// Visits the moves after which the debt can still be paid with the last of `plies`.
    pub(super) fn visit_steps(
        self,
        board: &Board,
        plies: usize,
        visit: &mut dyn FnMut(Move, Board, Debt),
    ) {
        let Some(debt) = Debt::new(board, self) else {
            return;
        };
        let white_moves = white_moves(board, plies);
        // Where a side has no move to spare, most of its pieces' moves need not be tried.
        let targets = match board.side_to_move() {
            Color::White if debt.pawn_moves >= white_moves => BitBoard::EMPTY,
            Color::Black if debt.captures >= plies - white_moves => board.colors(Color::White),
            _ => BitBoard::FULL,
        };
        board.generate_moves(|mut moves| {
            if moves.piece != Piece::Pawn {
                moves.to &= targets;
            }
            for mv in moves {
                let next = after(board, mv);
                if let Some(debt) = Debt::new(&next, self)
                    && debt.can_be_paid(&next, plies - 1)
                {
                    visit(mv, next, debt);
                }
            }
            false
        });
    }
}

impl Goal for Composition {
    fn steps(&self, board: &Board, plies: usize) -> Vec<(Move, Board)> {
        let mut steps = Vec::new();
        self.visit_steps(board, plies, &mut |mv, next, _| steps.push((mv, next)));
        steps
    }
}

#[cfg(test)]
mod tests;
