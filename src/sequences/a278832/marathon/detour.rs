//! Makes a game longer without changing its course: before a reset, both sides walk away and back.

use std::collections::HashSet;

use cozy_chess::{Board, Move};

use super::task::follows_quiet_move;
use crate::chess::game::{Game, QUIET_PLIES, after, legal_moves};
use crate::sequences::search::Dice;

/// The plies that one step of a detour adds: a move of each side, and their way back.
pub const STRIDE: usize = 4;

/// The walks tried before one reset.
const ATTEMPTS: usize = 50;

/// The pairs of moves tried for one step of a walk.
const DRAWS: usize = 200;

/// A game that ends in mate, with the longest detour that fits before each reset and the mate.
pub struct Elastic {
    game: Game,
    detours: Vec<Detour>,
}

struct Detour {
    /// The plies of the game that come before it.
    at: usize,
    /// A move of each side, for each step away.
    steps: Vec<[Move; 2]>,
}

impl Elastic {
    pub fn new(game: Game) -> Self {
        let mut detours = Vec::new();
        let mut played = Game::new(game.start());
        let mut last_reset = played.clone();
        for &mv in game.moves() {
            played.play(mv).expect("a game holds legal moves");
            if played.clock() == 0 || played.plies() == game.plies() {
                let gap = &played.moves()[last_reset.plies()..];
                detours.extend(Detour::find(&last_reset, gap));
                last_reset = played.clone();
            }
        }
        Self { game, detours }
    }

    /// The longest form that has at most `limit` plies. The detour before the mate is taken in full,
    /// and then the earliest ones, so that all forms share their openings.
    pub fn stretched(&self, limit: usize) -> Option<Game> {
        let (last, others) = self.detours.split_last()?;
        let least = self.game.plies() + STRIDE * last.steps.len();
        let mut spare = limit.checked_sub(least)? / STRIDE;
        let mut moves = self.game.moves().to_vec();
        let mut added = 0;
        let taken = others.iter().map(|detour| {
            let steps = spare.min(detour.steps.len());
            spare -= steps;
            (detour, steps)
        });
        for (detour, steps) in taken.chain([(last, last.steps.len())]) {
            let at = detour.at + added;
            moves.splice(at..at, there_and_back(&detour.steps[..steps]));
            added += STRIDE * steps;
        }
        Game::new(self.game.start()).followed_by(moves)
    }
}

impl Detour {
    /// One that fills up the period in which `gap` follows `opening`.
    fn find(opening: &Game, gap: &[Move]) -> Option<Self> {
        let length = (QUIET_PLIES - gap.len()) / STRIDE;
        // Games that begin alike get the same detours.
        let dice = &mut Dice::new(opening.plies() as u64);
        (0..ATTEMPTS).find_map(|_| {
            let (before, rest) = gap.split_at(dice.roll(gap.len()));
            let fork = opening.clone().followed_by(before.iter().copied())?;
            let (at, steps) = (fork.plies(), walk(fork.final_board(), length, dice)?);
            fork.followed_by(there_and_back(&steps).chain(rest.iter().copied()))?;
            Some(Self { at, steps })
        })
    }
}

/// `length` steps, each to a new position from which both sides can take their moves back.
fn walk(start: &Board, length: usize, dice: &mut Dice) -> Option<Vec<[Move; 2]>> {
    let mut board = start.clone();
    let mut seen = HashSet::from([board.hash()]);
    let mut step = || {
        let (pair, next) = (0..DRAWS).find_map(|_| {
            let (first, halfway) = quiet_move(&board, dice)?;
            let (second, next) = quiet_move(&halfway, dice)?;
            let undo = |mut board: Board, mv| board.try_play(reversed(mv)).ok().map(|()| board);
            [first, second].into_iter().try_fold(next.clone(), undo)?;
            seen.insert(next.hash()).then_some(([first, second], next))
        })?;
        board = next;
        Some(pair)
    };
    (0..length).map(|_| step()).collect()
}

/// A move drawn at random, unless it is a reset, a check or castling.
fn quiet_move(board: &Board, dice: &mut Dice) -> Option<(Move, Board)> {
    let moves = legal_moves(board);
    let mv = (!moves.is_empty()).then(|| dice.pick(&moves))?;
    let next = after(board, mv);
    (follows_quiet_move(&next) && !board.occupied().has(mv.to)).then_some((mv, next))
}

fn reversed(mv: Move) -> Move {
    let (from, to) = (mv.to, mv.from);
    Move { from, to, ..mv }
}

fn there_and_back(steps: &[[Move; 2]]) -> impl Iterator<Item = Move> {
    let back = steps.iter().rev().flatten().copied().map(reversed);
    steps.iter().flatten().copied().chain(back)
}
