//! A game from one of the starts, and the rules that end one.

use cozy_chess::util::parse_san_move;
use cozy_chess::{Board, Move, Piece, Square};

use crate::chess::starts::BackRank;

/// A position that occurs this often ends the game.
const REPETITIONS: usize = 5;

/// So many plies without a capture or a pawn move end the game: the 75-move rule.
pub(crate) const QUIET_PLIES: usize = 150;

/// Legal moves from a start.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Game {
    start: BackRank,
    moves: Vec<Move>,
    end: Board,
    /// The [`identity`] of each position since the last capture or pawn move, the end included.
    recent: Vec<u64>,
}

/// Why a move cannot follow.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("is not a legal move")]
    Illegal,
    #[error("follows a fivefold repetition, which ends the game")]
    Repetition,
    #[error("follows 75 moves without a capture or a pawn move, which end the game")]
    Clock,
}

impl Game {
    pub fn new(start: BackRank) -> Self {
        let end = start.board();
        Self {
            start,
            moves: Vec::new(),
            recent: vec![identity(&end)],
            end,
        }
    }

    /// `None` if any of `moves` is refused.
    pub fn followed_by(mut self, moves: impl IntoIterator<Item = Move>) -> Option<Self> {
        moves.into_iter().try_for_each(|mv| self.play(mv)).ok()?;
        Some(self)
    }

    pub fn start(&self) -> BackRank {
        self.start
    }

    pub fn final_board(&self) -> &Board {
        &self.end
    }

    /// The squares of the last move. Castling goes from the king's to the rook's.
    pub fn last_move(&self) -> Option<(Square, Square)> {
        self.moves.last().map(|mv| (mv.from, mv.to))
    }

    /// The moves in standard algebraic notation, one for each ply.
    pub fn san(&self) -> Vec<String> {
        san(&self.start.board(), &self.moves)
    }

    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The plies since the last capture or pawn move. The board's own count stops at 100.
    pub fn clock(&self) -> usize {
        self.recent.len() - 1
    }

    /// The final position.
    pub fn fen(&self) -> String {
        let (fen, clock) = (self.end.to_string(), self.clock().to_string());
        let mut fields: Vec<&str> = fen.split(' ').collect();
        fields[4] = &clock;
        fields.join(" ")
    }

    /// The first `plies` of the game.
    pub fn opening(&self, plies: usize) -> Self {
        let mut game = Self::new(self.start);
        for &mv in &self.moves[..plies] {
            game.end.play_unchecked(mv);
            game.record(mv);
        }
        game
    }

    pub fn play_san(&mut self, san: &str) -> Result<(), Refusal> {
        self.play(parse_san_move(&self.end, san).map_err(|_| Refusal::Illegal)?)
    }

    pub fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        if self.clock() >= QUIET_PLIES {
            return Err(Refusal::Clock);
        }
        if self.is_drawn_by_repetition() {
            return Err(Refusal::Repetition);
        }
        self.end.try_play(mv).map_err(|_| Refusal::Illegal)?;
        self.record(mv);
        Ok(())
    }

    /// Adds `mv`, which has just been made on the board, to the moves and the recent positions.
    fn record(&mut self, mv: Move) {
        if self.end.halfmove_clock() == 0 {
            self.recent.clear();
        }
        self.recent.push(identity(&self.end));
        self.moves.push(mv);
    }

    fn is_drawn_by_repetition(&self) -> bool {
        let now = self.recent[self.clock()];
        self.recent.iter().filter(|&&then| then == now).count() >= REPETITIONS
    }
}

/// A hash that is the same for positions that count as repeated. A collision could only refuse a
/// move, and never admit one.
fn identity(board: &Board) -> u64 {
    let pawns = board.colored_pieces(board.side_to_move(), Piece::Pawn);
    let takes_en_passant = board.en_passant().is_some()
        && board.generate_moves_for(pawns, |moves| {
            let onto_empty = moves.to - board.occupied();
            !onto_empty.is_subset(moves.from.file().bitboard())
        });
    match takes_en_passant {
        true => board.hash(),
        false => board.hash_without_ep(),
    }
}

pub(crate) fn is_mate(board: &Board) -> bool {
    !board.checkers().is_empty() && !board.generate_moves(|_| true)
}

pub(crate) fn legal_moves(board: &Board) -> Vec<Move> {
    let mut moves = Vec::with_capacity(64);
    board.generate_moves(|of_one_man| {
        moves.extend(of_one_man);
        false
    });
    moves
}

/// The position after `mv`, which is not checked: it must be legal.
#[inline]
pub(crate) fn after(board: &Board, mv: Move) -> Board {
    let mut next = board.clone();
    next.play_unchecked(mv);
    next
}

/// Each legal move, with the position after it.
pub(crate) fn successors(board: &Board) -> impl Iterator<Item = (Move, Board)> {
    (legal_moves(board).into_iter()).map(|mv| (mv, after(board, mv)))
}

/// The legal `moves` that follow `board`, in standard algebraic notation.
pub(crate) fn san(board: &Board, moves: &[Move]) -> Vec<String> {
    let mut board = board.clone();
    let name = |&mv: &Move| {
        let name = super::san::of(&board, mv);
        board.play_unchecked(mv);
        name
    };
    moves.iter().map(name).collect()
}

/// The game of `moves` from the ordinary start.
#[cfg(test)]
pub(crate) fn game(moves: &str) -> Game {
    let mut game = Game::new(BackRank::ORDINARY);
    for san in moves.split_whitespace() {
        game.play_san(san).unwrap();
    }
    game
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_move_follows_the_fifth_occurrence_of_a_position() {
        let shuffle = |times| game(&"Nf3 Nf6 Ng1 Ng8 ".repeat(times));
        assert_eq!(shuffle(3).play_san("e4"), Ok(()));
        assert_eq!(shuffle(4).play_san("e4"), Err(Refusal::Repetition));
    }

    #[test]
    fn a_double_step_sets_a_position_apart_only_if_it_can_be_taken() {
        let shuffles = "Nf3 Nf6 Ng1 Ng8 ".repeat(4);
        let after = |opening| game(&format!("{opening} {shuffles}")).play_san("a3");
        assert_eq!(after("e4 a6 e5 d5"), Ok(()));
        assert_eq!(after("e4 a6 e5 c5"), Err(Refusal::Repetition));
    }

    #[test]
    fn a_pawn_may_move_at_the_150th_ply_and_nothing_after_150_quiet_ones() {
        let mut game = game("e4 e5");
        while game.clock() < QUIET_PLIES {
            if game.clock() == QUIET_PLIES - 1 {
                let pawn_move = successors(&game.end).find(|(_, next)| next.halfmove_clock() == 0);
                let reset = game.clone().followed_by([pawn_move.unwrap().0]).unwrap();
                assert_eq!(reset.clock(), 0);
            }
            let fresh = successors(&game.end).find(|(_, next)| {
                let is_calm = next.halfmove_clock() > 0 && next.checkers().is_empty();
                is_calm && !game.recent.contains(&identity(next))
            });
            game.play(fresh.unwrap().0).unwrap();
        }
        assert!(game.fen().ends_with(" 150 77"), "{}", game.fen());
        assert_eq!(game.play(legal_moves(&game.end)[0]), Err(Refusal::Clock));
        assert_eq!(game.opening(game.plies()), game);
    }
}
