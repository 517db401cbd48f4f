//! Showing that a game has not met a dead position, which would have ended it in a draw.

use cozy_chess::Board;

use super::Dice;
use crate::chess::game::{Game, after, is_mate, legal_moves};

/// Random games tried, and their length, before a position is suspected of being dead.
const PLAYOUTS: usize = 64;
const PLAYOUT_PLIES: usize = 200;

/// Whether a mate can be shown to follow the position before the last move. If so, neither it nor
/// any earlier position is dead.
pub fn stays_alive(game: &Game) -> bool {
    leads_to_mate(game.opening(game.plies().saturating_sub(1)).final_board())
}

fn leads_to_mate(board: &Board) -> bool {
    let mut dice = Dice::new(0);
    (0..PLAYOUTS).any(|_| playout_mates(board.clone(), &mut dice))
}

/// Plays at random, until one side can mate.
fn playout_mates(mut board: Board, dice: &mut Dice) -> bool {
    for _ in 0..PLAYOUT_PLIES {
        let moves = legal_moves(&board);
        // The board counts no further, and this keeps well inside the 75-move rule.
        if moves.is_empty() || board.halfmove_clock() >= 100 {
            return is_mate(&board);
        }
        if moves.iter().any(|&mv| is_mate(&after(&board, mv))) {
            return true;
        }
        board.play_unchecked(dice.pick(&moves));
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mate_is_found_for_either_side_but_not_in_a_dead_position() {
        let mates = |fen: &str| leads_to_mate(&fen.parse().unwrap());
        assert!(mates("4k3/8/8/8/8/8/8/Q3K2R w - - 0 1"));
        assert!(mates("q3k2r/8/8/8/8/8/8/4K3 w - - 0 1"));
        assert!(!mates("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1"));
    }
}
