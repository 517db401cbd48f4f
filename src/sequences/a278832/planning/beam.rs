//! Finds an order of play in which a plan is legal, by a beam search.

use std::collections::{HashMap, HashSet};

use cozy_chess::{Board, Color, Move, Piece, Square};

use super::plan::Plan;
use super::{Brief, travel};
use crate::chess::game::{after, legal_moves};
use crate::sequences::a278832::PAWNS;
use crate::sequences::a278832::bounds::counting::CAPTURABLE;
use crate::sequences::search::{Dice, Effort};

/// Positions kept at each ply.
const WIDTH: usize = 200;

/// Of those, the most that may share White's progress. Without this limit Black's idle moves
/// would crowd out White's other move orders.
const SIBLINGS: usize = 12;

/// A position's score grows by these amounts for each move that Black still needs and for each
/// white queen, and by a random number below `NOISE`.
const OWED_MOVE: i32 = 8;
const QUEEN: i32 = 6;
const NOISE: usize = 12;

#[derive(Clone)]
struct Node {
    board: Board,
    /// How many steps of each route have been played.
    progress: [u8; PAWNS],
    /// Where the man of each errand stands, until it is taken.
    men: [Option<Square>; CAPTURABLE],
    /// The moves that those men still need.
    owed: i32,
}

/// A position, with the moves that led to its parent and the move from there.
type Child<'a> = (Node, &'a [Move], Move);

/// The complete lines that carry out `plan`. There are none if the beam runs out of positions.
pub(super) fn play_out(
    brief: &Brief,
    plan: &Plan,
    dice: &mut Dice,
    effort: &Effort,
) -> Vec<Vec<Move>> {
    let start = Node {
        board: brief.board.clone(),
        progress: [0; PAWNS],
        men: plan.errands.map(|errand| Some(errand.home)),
        owed: plan.errands.iter().map(|e| e.moves_from(e.home)).sum(),
    };
    let mut beam = vec![(start, Vec::new())];
    for ply in 1..=brief.plies {
        let black_moves_left = brief.black_moves() - brief.black_moves_in(ply);
        let mut children = Vec::new();
        for (node, line) in &beam {
            let keep = |mv, child| children.push((child, line.as_slice(), mv));
            match node.board.side_to_move() {
                Color::White => node.white_children(plan, keep),
                Color::Black => node.black_children(plan, black_moves_left, keep),
            }
        }
        effort.count(children.len() as u64);
        beam = select(&children, plan, dice);
    }
    beam.into_iter().map(|(_, line)| line).collect()
}

/// The most promising of `children`, without repeats, each with the moves that lead to it.
fn select(children: &[Child], plan: &Plan, dice: &mut Dice) -> Vec<(Node, Vec<Move>)> {
    let mut ranking: Vec<(i32, usize)> = (children.iter().enumerate())
        .map(|(index, (node, ..))| (node.score(plan) + dice.roll(NOISE) as i32, index))
        .collect();
    ranking.sort_unstable();
    let mut seen = HashSet::new();
    let mut families: HashMap<[u8; PAWNS], usize> = HashMap::new();
    let ranked = ranking.into_iter().map(|(_, index)| &children[index]);
    let varied = ranked.filter(|(node, ..)| {
        let family = families.entry(node.progress).or_default();
        let is_kept = *family < SIBLINGS && seen.insert(node.board.hash());
        *family += usize::from(is_kept);
        is_kept
    });
    let with_line = |(node, line, mv): &Child| (node.clone(), [line, &[*mv][..]].concat());
    varied.take(WIDTH).map(with_line).collect()
}

impl Node {
    /// Lower is better. White's queens restrict Black's king, so promotions should come late.
    fn score(&self, plan: &Plan) -> i32 {
        let king = self.board.king(Color::Black);
        let to_haven = travel::moves(Piece::King, king, plan.haven.bitboard());
        let queens = self.board.colored_pieces(Color::White, Piece::Queen).len() as i32;
        OWED_MOVE * (self.owed + to_haven) + QUEEN * queens
    }

    fn man_on(&self, square: Square) -> Option<usize> {
        self.men.iter().position(|&at| at == Some(square))
    }

    /// The next step of any route, if it is legal and meets the victim that was planned, or none.
    fn white_children(&self, plan: &Plan, mut keep: impl FnMut(Move, Self)) {
        for (index, route) in plan.routes.iter().enumerate() {
            let Some(step) = route.0.get(usize::from(self.progress[index])) else {
                continue;
            };
            let victim = self.man_on(step.mv.to);
            let as_planned = victim.map_or(!step.captures, |man| {
                let errand = &plan.errands[man];
                step.captures && errand.is_victim && errand.goals.has(step.mv.to)
            });
            if as_planned && self.board.is_legal(step.mv) {
                let mut child = self.after(step.mv);
                child.progress[index] += 1;
                if let Some(man) = victim {
                    child.men[man] = None;
                }
                keep(step.mv, child);
            }
        }
    }

    /// Every move that changes no material and leaves time for all errands.
    fn black_children(&self, plan: &Plan, moves_left: i32, mut keep: impl FnMut(Move, Self)) {
        for mv in legal_moves(&self.board) {
            // Castling too is written as a move onto an occupied square.
            if mv.promotion.is_some() || self.board.occupied().has(mv.to) {
                continue;
            }
            let man = self.man_on(mv.from);
            let detour = man.map_or(0, |man| {
                plan.errands[man].moves_from(mv.to) - plan.errands[man].moves_from(mv.from)
            });
            if self.owed + detour > moves_left {
                continue;
            }
            let mut child = self.after(mv);
            child.owed += detour;
            if let Some(man) = man {
                child.men[man] = Some(mv.to);
            }
            if child.board.colors(Color::White) == self.board.colors(Color::White) {
                keep(mv, child);
            }
        }
    }

    fn after(&self, mv: Move) -> Self {
        Self {
            board: after(&self.board, mv),
            ..*self
        }
    }
}
