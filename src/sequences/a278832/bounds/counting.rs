//! The counting bound: how many promotions and captures fit into White's remaining moves.
//!
//! Black's moves never add to White's lead. A black pawn that promotes and is then taken has
//! yielded one pawn in all, so every black man counts at its present value.

use cozy_chess::{Board, Color, Piece, Rank};

use crate::sequences::a278832::{PROMOTION, VICTIMS};
use crate::sequences::value;

/// The fewest moves in which a pawn promotes from home. The first is a double step.
pub const MOVES_TO_PROMOTE: usize = 5;

/// The men that one side can lose.
pub const CAPTURABLE: usize = 15;

/// How many pawns White has on each rank.
#[derive(Clone, Copy)]
pub struct Pawns([u8; Rank::NUM]);

impl Pawns {
    pub fn of(board: &Board) -> Self {
        let pawns = board.colored_pieces(Color::White, Piece::Pawn);
        let mut ranks = pawns.0.to_le_bytes();
        for rank in &mut ranks {
            *rank = rank.count_ones() as u8;
        }
        Self(ranks)
    }

    pub fn on(self, rank: Rank) -> bool {
        self.0[rank as usize] > 0
    }

    /// After a pawn has gone `steps` ranks up from `rank`. One on the last rank is ignored.
    pub fn advanced(mut self, rank: Rank, steps: usize) -> Self {
        self.0[rank as usize] -= 1;
        self.0[rank as usize + steps] += 1;
        self
    }

    /// Offers each number of promotions that fits into `moves`, as what they gain and the most
    /// captures that go with them. The foremost pawns are the best ones to promote.
    pub fn for_each_schedule(self, moves: usize, mut offer: impl FnMut(i32, usize)) {
        offer(0, moves);
        let (mut spare, mut gain, mut double_steps) = (moves, 0, 0_usize);
        for rank in (Rank::Second as usize..Rank::Eighth as usize).rev() {
            let needed = (Rank::Eighth as usize - rank).min(MOVES_TO_PROMOTE);
            for _ in 0..self.0[rank] {
                if spare < needed {
                    return;
                }
                spare -= needed;
                gain += PROMOTION;
                double_steps += usize::from(rank == Rank::Second as usize);
                // A double step takes nothing, but a spare move turns it into two captures.
                offer(gain, moves - double_steps.saturating_sub(spare));
            }
        }
    }
}

/// What Black's most valuable men are worth, for each number of them.
pub struct Loot([i32; CAPTURABLE + 1]);

impl Loot {
    pub fn of(board: &Board) -> Self {
        let mut totals = [0; CAPTURABLE + 1];
        let mut taken = 0;
        for piece in VICTIMS {
            for _ in board.colored_pieces(Color::Black, piece) {
                totals[taken + 1] = totals[taken] + value(piece);
                taken += 1;
            }
        }
        let everything = totals[taken];
        totals[taken..].fill(everything);
        Self(totals)
    }

    pub fn best(&self, captures: usize) -> i32 {
        self.0[captures.min(CAPTURABLE)]
    }

    /// The most that `moves` white moves gain when at most `captures` of them capture.
    pub fn gain(&self, pawns: Pawns, moves: usize, captures: usize) -> i32 {
        let mut most = 0;
        pawns.for_each_schedule(moves, |promoted, possible| {
            most = most.max(promoted + self.best(possible.min(captures)));
        });
        most
    }
}

/// The most that White's lead can grow while White makes `moves` moves.
pub fn greatest_gain(board: &Board, moves: usize) -> i32 {
    Loot::of(board).gain(Pawns::of(board), moves, moves)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::sequences::a278832::testing::{config, positions, unpruned};
    use crate::sequences::a278832::{lead, white_moves};

    fn gain(fen: &str, moves: usize) -> i32 {
        greatest_gain(&fen.parse().unwrap(), moves)
    }

    #[test]
    fn a_pawn_at_home_captures_four_times_in_five_moves_and_six_times_in_six() {
        let one_pawn = "4k3/pppppppp/8/8/8/8/P7/4K3 w - - 0 1";
        assert_eq!([4, 5, 6].map(|m| gain(one_pawn, m)), [4, 8 + 4, 8 + 6]);
    }

    #[test]
    fn a_pawn_on_the_third_rank_captures_five_times_in_five_moves() {
        assert_eq!(gain("4k3/pppppppp/8/8/8/P7/7P/4K3 w - - 0 1", 5), 8 + 5);
    }

    proptest! {
        #![proptest_config(config(300))]

        #[test]
        fn no_game_beats_it(board in positions(), plies in 0..=4_usize) {
            let bound = lead(&board) + greatest_gain(&board, white_moves(&board, plies));
            prop_assert!(unpruned(&board, plies) <= Some(bound));
        }
    }
}
