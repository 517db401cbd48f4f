//! Carrying a game on, within the rules that end one.

use std::cmp::Reverse;

use cozy_chess::Move;

use super::Race;
use crate::chess::game::{Game, after, legal_moves};
use crate::sequences::search::stays_alive;

impl Race {
    /// `game` with the `moves` of a search added, provided that no rule ends it before the last.
    pub(super) fn continued(self, game: Game, moves: &[Move]) -> Option<Game> {
        game.followed_by(moves.iter().map(|&mv| self.real(mv)))
            .filter(stays_alive)
    }

    /// `game` continued to `plies` in all, by the move that gives the best lead at each ply.
    pub(super) fn prolonged(self, game: &Game, plies: usize) -> Option<Game> {
        if game.plies() == plies {
            return stays_alive(game).then(|| game.clone());
        }
        let board = game.final_board();
        let mut moves = legal_moves(board);
        moves.sort_by_cached_key(|&mv| Reverse(self.lead(&after(board, mv))));
        moves.into_iter().find_map(|mv| {
            let mut game = game.clone();
            game.play(mv).ok()?;
            self.prolonged(&game, plies)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::WHITE;
    use super::*;
    use crate::chess::game::{Refusal, game};

    #[test]
    fn the_games_in_the_oeis_entry_reach_their_values() {
        let longest = "d4 e5 dxe5 Nf6 exf6 Be7 fxe7 f6 exd8=Q+ Kf7 Qxh8 f5 Qxc8 Na6 Qxa8 Nb8 Qxb8";
        for (moves, lead) in [
            ("d3 Nh6 Bxh6", 3),
            ("d3 g5 Bxg5 e5 Bxd8", 10),
            ("e4 h5 Qxh5 e6 Qxh8 Qh4 Qxh4", 15),
            (longest, 40),
        ] {
            assert_eq!(WHITE.lead(game(moves).final_board()), lead);
            assert_eq!(game(moves).san().join(" "), moves);
        }
    }

    #[test]
    fn castling_on_the_first_move_is_named_and_captures_nothing() {
        let mut game = Game::new("BBQNRKRN".parse().unwrap());
        game.play_san("O-O").unwrap();
        assert_eq!(game.san(), ["O-O"]);
        assert_eq!(WHITE.lead(game.final_board()), 0);
    }

    #[test]
    fn no_move_follows_a_mate() {
        let mut mated = game("f3 e5 g4 Qh4#");
        assert!(stays_alive(&mated));
        assert_eq!(mated.play_san("a3"), Err(Refusal::Illegal));
        assert_eq!(WHITE.prolonged(&mated, 5), None);
    }
}
