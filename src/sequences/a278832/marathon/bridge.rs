//! Leads up to a task by quiet moves, drawn at random and steered towards it.

use cozy_chess::{Board, Color, Move};

use super::detour::STRIDE;
use super::task::{Task, follows_quiet_move, has_quiet_move};
use crate::chess::game::{Game, QUIET_PLIES, after, legal_moves};
use crate::sequences::search::Dice;

/// One move in so many is left to chance, which frees a man that is stuck.
const WHIM: usize = 8;

/// The walks tried. The first are short, and each may be a little longer than the one before.
const ATTEMPTS: usize = QUIET_PLIES;

/// `game` continued by a few quiet moves and then by `task`, at a ply that a detour can put off to
/// the last one that the 75-move rule allows.
pub fn cross(game: &Game, task: Task, dice: &mut Dice) -> Option<Game> {
    let period_end = game.plies() - game.clock() + QUIET_PLIES;
    let is_blacks = period_end.is_multiple_of(2);
    let deadline = period_end - usize::from(is_blacks != (task.side == Color::Black));
    (1..=ATTEMPTS).find_map(|patience| {
        let mut boards = vec![game.final_board().clone()];
        let mut moves = Vec::new();
        for ply in (game.plies() + 1..=deadline).take(patience + 1) {
            if (deadline - ply).is_multiple_of(STRIDE)
                && let Some(last) = task.finish(&boards[moves.len()])
            {
                return game.clone().followed_by(moves.into_iter().chain([last]));
            }
            let guide = (dice.roll(WHIM) > 0).then_some(task);
            let (mv, next) = step(&boards, guide, dice)?;
            moves.push(mv);
            boards.push(next);
        }
        None
    })
}

/// A quiet move to a position that is not among `boards` and has a quiet reply: one that comes
/// nearest to `task`, or else any.
fn step(boards: &[Board], task: Option<Task>, dice: &mut Dice) -> Option<(Move, Board)> {
    let board = boards.last()?;
    let mut untried = legal_moves(board);
    let mut best: Option<(i32, Move, Board)> = None;
    while !untried.is_empty() && !matches!(best, Some((0, ..))) {
        let mv = untried.swap_remove(dice.roll(untried.len()));
        let next = after(board, mv);
        if !follows_quiet_move(&next) || boards.iter().any(|b| b.hash() == next.hash()) {
            continue;
        }
        let distance = task.map_or(0, |task| task.distance(&next));
        if best.as_ref().is_none_or(|(least, ..)| distance < *least) && has_quiet_move(&next) {
            best = Some((distance, mv, next));
        }
    }
    best.map(|(_, mv, next)| (mv, next))
}
