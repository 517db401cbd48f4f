//! Looks for a game by keeping only the most promising positions of each ply. It proves nothing.

use std::collections::HashSet;

use cozy_chess::{BitBoard, Board, Color, Move, Piece, Rank, get_king_moves};

use super::Composition;
use super::debt::Debt;
use crate::chess::game::after;
use crate::chess::starts::{BackRank, attacked_by};
use crate::sequences::search::{Dice, Effort, Stopped};

/// Scores are multiplied by `PARTS`, so that the random noise added to them can be a fraction of a
/// point. That noise is less than `NOISE` points.
const PARTS: i32 = 64;
const NOISE: usize = 8;

/// Lines of exactly `plies` from the ordinary start to `army`, if a beam of `width` keeps any.
pub(super) fn lines(
    army: Composition,
    plies: usize,
    width: usize,
    effort: &Effort,
) -> Result<Vec<Vec<Move>>, Stopped> {
    let mut dice = Dice::new(width as u64);
    let mut beam = vec![(BackRank::ORDINARY.board(), Vec::new())];
    for plies_left in (1..=plies).rev() {
        effort.check()?;
        let (mut steps, mut ranking, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for parent in &beam {
            army.visit_steps(&parent.0, plies_left, &mut |mv, next, debt| {
                if seen.insert(next.hash()) {
                    let chance = dice.roll(NOISE * PARTS as usize) as i32;
                    ranking.push((PARTS * score(&next, &debt) + chance, steps.len()));
                    steps.push((parent, mv));
                }
            });
        }
        ranking.sort_unstable();
        let best = ranking.iter().take(width).map(|&(_, index)| steps[index]);
        let play = |((board, line), mv): (&(Board, Vec<Move>), Move)| {
            (after(board, mv), [line.as_slice(), &[mv]].concat())
        };
        beam = best.map(play).collect();
    }
    Ok(beam.into_iter().map(|(_, line)| line).collect())
}

/// Lower is better. The weights were found by trial, and only affect how soon a game is found.
fn score(board: &Board, debt: &Debt) -> i32 {
    let count = |squares: BitBoard| squares.len() as i32;
    let pieces = debt.victims - board.pieces(Piece::Pawn);
    let beside_the_king = get_king_moves(board.king(Color::White));
    let black_pawns = board.colored_pieces(Color::Black, Piece::Pawn).0;
    let facing_a_pawn = BitBoard((1..7).fold(0, |all, ranks| all | black_pawns >> (8 * ranks)));
    let blocked = BitBoard(board.occupied().0 >> 8);
    let attacked = attacked_by(board, Color::Black);
    let black_king = board.king(Color::Black).rank() as i32;

    // Pieces are harder to take than pawns, and near the king it is hard to do so without a check.
    let black = 22 * debt.captures as i32 + 4 * count(pieces) + 4 * count(pieces & beside_the_king)
        - 6 * count(attacked & (debt.victims - debt.runners)).min(2);
    let white = 16 * debt.pawn_moves as i32
        + 6 * count(debt.runners & facing_a_pawn)
        + 8 * count(debt.runners & blocked);
    // New pieces restrict Black's king, so pawns should promote late and the king should keep away.
    let kings = 6 * (black_king - Rank::Fourth as i32).abs() + 16 * count(board.checkers())
        - 20 * count(debt.runners);
    black + white + kings
}
