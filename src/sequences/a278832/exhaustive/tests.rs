use proptest::prelude::*;

use super::*;
use crate::chess::game::legal_moves;
use crate::sequences::a278832::testing::{config, positions, seeds, unpruned};

const METHODS: [Method; 3] = [Method::Sieve, Method::Counting, Method::CountingReversed];

/// The lead at the end of the line that `method` finds, replayed with every move checked.
fn reached(
    method: Method,
    threads: usize,
    board: &Board,
    plies: usize,
    target: i32,
) -> Option<i32> {
    let effort = Effort::new(threads, None);
    let line = Prover::new(method, target, &effort).reach(board, plies);
    let (line, mut board) = (line.unwrap()?, board.clone());
    assert_eq!(line.len(), plies);
    line.into_iter().for_each(|mv| board.play(mv));
    Some(lead(&board))
}

fn assert_agrees_with_unpruned(board: &Board, plies: usize) {
    let best = unpruned(board, plies);
    let target = best.unwrap_or(-200);
    for method in METHODS {
        let found = [target, target + 1].map(|target| reached(method, 1, board, plies, target));
        assert_eq!(found, [best, None], "{method:?}, {plies} plies, {board:#}");
    }
}

#[test]
fn every_method_agrees_with_an_unpruned_search_from_the_seeds() {
    for board in seeds() {
        (0..=5).for_each(|plies| assert_agrees_with_unpruned(&board, plies));
    }
}

#[test]
fn an_attempt_gives_up_when_its_budget_is_spent() {
    let effort = Effort::new(1, None);
    let prover = Prover::new(Method::Counting, 47, &effort);
    assert_eq!(prover.attempt(&Board::default(), 19, 5_000), None);
    assert!((5_000..5_000 + POLL_INTERVAL).contains(&effort.moves_made()));
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn every_method_agrees_with_an_unpruned_search(board in positions(), plies in 1..=4_usize) {
        assert_agrees_with_unpruned(&board, plies);
    }

    /// Deep enough to be split among threads, and too deep for an unpruned search.
    #[test]
    fn the_methods_agree_on_targets_near_the_bound(
        board in positions(),
        plies in 5..=8_usize,
        margin in 0..3,
    ) {
        let target = lead(&board) + greatest_gain(&board, white_moves(&board, plies)) - margin;
        let sieved = reached(Method::Sieve, 3, &board, plies, target);
        let counted = reached(Method::CountingReversed, 1, &board, plies, target);
        prop_assert_eq!(sieved.is_some(), counted.is_some());
        prop_assert!(sieved.is_none_or(|lead| lead >= target));
    }
}

/// Whether some line of `plies` leaves `target` within the counting bound at `moves` white moves.
fn counting_allows(board: &Board, plies: usize, moves: usize, target: i32) -> bool {
    if plies == 0 {
        return lead(board) + greatest_gain(board, moves) >= target;
    }
    let moves = moves - white_moves(board, 1);
    let allows = |mv| counting_allows(&after(board, mv), plies - 1, moves, target);
    legal_moves(board).into_iter().any(allows)
}

proptest! {
    #![proptest_config(config(20_000))]

    /// By induction this makes the sieve as sound as the counting bound, at any depth.
    #[test]
    fn the_sieve_drops_only_moves_that_counting_refutes_by_whites_next_move(
        board in positions(),
        moves in 1..=12_usize,
        margin in 0..10,
    ) {
        let needed = greatest_gain(&board, moves) - margin;
        let mut kept = Vec::new();
        Sieve::new(&board, moves, needed).unwrap().sift(&board, &mut kept);
        let (plies, moves) = match board.side_to_move() {
            Color::White => (0, moves - 1),
            Color::Black => (1, moves),
        };
        for mv in legal_moves(&board).into_iter().filter(|mv| !kept.contains(mv)) {
            let allowed = counting_allows(&after(&board, mv), plies, moves, lead(&board) + needed);
            prop_assert!(!allowed, "{} was dropped in {:#}", mv, board);
        }
    }
}
