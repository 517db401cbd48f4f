//! Positions and games for the tests of the searches.

use cozy_chess::{Board, Color, Move, Piece};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::chess::game::{after, legal_moves, successors};
use crate::chess::starts::BackRank;

/// Small positions, in Shredder-FEN, in which the unusual moves are at hand.
const SEEDS: [&str; 13] = [
    // Castling, also where it moves only the rook or swaps rook and king.
    "r3k2r/1P6/8/8/8/8/6p1/R3K2R w HAha - 0 1",
    "1r3kr1/8/4P3/B7/8/8/8/1R3KR1 b GBgb - 0 1",
    "r1k5/4P3/8/8/8/8/1p6/6KR b Ha - 0 1",
    // En passant for either side, now or after a double step.
    "4k3/2p1p1n1/8/3P4/1p3p2/8/P3P1P1/4K3 b - - 0 1",
    "2r1k3/8/8/2pP4/8/8/8/4K3 w - c6 0 1",
    "4k3/8/8/3q4/2Pp4/8/8/3RK3 b - c3 0 1",
    // Taking en passant clears the rank between rook and queen.
    "4k3/8/8/8/R1Pp3q/8/8/6K1 b - c3 0 1",
    // Promotions by both sides, with and without a capture.
    "1n2k1r1/P4p1P/8/8/8/8/p5p1/1N2K2R w - - 0 1",
    "7k/8/8/8/8/2K5/pp5R/8 b - - 0 1",
    // Queening would stalemate, so a lesser promotion is best.
    "8/5P1k/5K2/8/8/8/8/8 w - - 0 1",
    // Checks, pins and mates.
    "3qk3/3n1P2/8/1B6/1b6/8/3N4/4K3 b - - 0 1",
    "6k1/5ppp/8/8/8/8/r4PPP/3R2K1 w - - 0 1",
    // Victims behind screens, the king among them.
    "q2r4/1p6/2k5/3n4/8/7K/8/3R4 b - - 0 1",
];

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(278_832),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn seeds() -> Vec<Board> {
    let board = |fen| Board::from_fen(fen, true).expect(fen);
    SEEDS.map(board).to_vec()
}

/// The seeds and what a few random moves make of them, and random play from any start.
pub fn positions() -> impl Strategy<Value = Board> {
    let choices = |most| prop::collection::vec(any::<Index>(), 0..=most);
    let starts = select(BackRank::all()).prop_map(BackRank::board);
    let origins = prop_oneof![4 => (select(seeds()), choices(3)), 1 => (starts, choices(120))];
    origins.prop_map(|(board, choices)| {
        choices.iter().fold(board, |board, choice| {
            match legal_moves(&board).as_slice() {
                [] => board,
                moves => after(&board, *choice.get(moves)),
            }
        })
    })
}

#[test]
fn the_seeds_offer_every_unusual_move_to_both_sides() {
    type Kind = fn(&Board, Move) -> bool;
    let castles: Kind = |board, mv| board.colors(board.side_to_move()).has(mv.to);
    let takes_en_passant: Kind = |board, mv| {
        board.piece_on(mv.to).is_none()
            && after(board, mv).occupied().len() < board.occupied().len()
    };
    let promotes: Kind = |_, mv| mv.promotion == Some(Piece::Knight);
    let checks: Kind = |board, mv| !after(board, mv).checkers().is_empty();
    let mut near = seeds();
    for seed in seeds() {
        near.extend(successors(&seed).map(|(_, next)| next));
    }
    for kind in [castles, takes_en_passant, promotes, checks] {
        for color in Color::ALL {
            let mut to_move = near.iter().filter(|board| board.side_to_move() == color);
            assert!(to_move.any(|board| legal_moves(board).into_iter().any(|mv| kind(board, mv))));
        }
    }
}
