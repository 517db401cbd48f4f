use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::chess::game::successors;
use crate::sequences::a380577::compositions;
use crate::sequences::search::Key;
use crate::sequences::search::testing::{config, positions};
use crate::sequences::search::walk::Walk;

/// White must run with a pawn, while Black has to get at pieces on the first rank: through a wall or
/// round it, along a row, from another victim, with a pawn, or with its king.
const RACES: [&str; 8] = [
    "r5k1/8/1P6/8/8/8/P7/RN2K2R b - - 0 1",
    "6k1/8/2P5/8/3n4/8/1P3P2/1NB1KB1R b - - 0 1",
    "1q5k/8/6P1/8/8/8/2PPP3/R1B1K1N1 b - - 0 1",
    "6k1/8/P7/8/8/1p4p1/1P5P/R1N1KB1R b - - 0 1",
    "8/8/5P2/8/8/1k5b/8/NB1R2NK b - - 0 1",
    "3r2k1/8/4P3/P7/8/8/3P4/2BN1K1R w - - 0 1",
    // The knight gets at the rook only from the pawn's square.
    "8/8/P6k/8/n7/8/1P6/3RK3 w - - 0 1",
    // Either pawn may be the one to run, and one of them opens the diagonal.
    "7b/8/5P1P/2k5/8/8/8/R3K3 b - - 0 1",
];

/// What White has after exactly `plies`, by play that prunes nothing.
fn reached(board: &Board, plies: usize) -> BTreeSet<Composition> {
    let (mut boards, mut seen) = (vec![board.clone()], HashSet::new());
    for ply in 1..plies {
        let next = boards.iter().flat_map(successors).map(|(_, next)| next);
        boards = Vec::from_iter(next.filter(|next| seen.insert(Key::new(next, ply))));
    }
    let ends = boards.iter().flat_map(successors);
    ends.map(|(_, end)| Composition::on(&end)).collect()
}

fn assert_pruning_loses_nothing(board: &Board, plies: usize) {
    let is_reached = |army: &Composition| {
        let line = Walk::new(army).reach(board, plies, &mut || Ok(()));
        line.unwrap().is_some()
    };
    let mut expected = reached(board, plies);
    expected.retain(|army| army.is_possible());
    let found = BTreeSet::from_iter(compositions().iter().copied().filter(is_reached));
    assert_eq!(found, expected, "{board}, {plies} plies");
}

#[test]
fn the_stored_lengths_are_those_of_unpruned_play_as_far_as_it_goes() {
    const DEPTH: usize = 6;
    let start = BackRank::ORDINARY.board();
    let mut unpruned = BTreeSet::from([Composition::initial()]);
    for plies in 1..=DEPTH {
        unpruned.extend(reached(&start, plies));
        let is_short = |army: &Composition| army.length().unwrap().plies <= plies;
        let stored = BTreeSet::from_iter(compositions().iter().copied().filter(is_short));
        assert_eq!(stored, unpruned, "{plies} plies");
        assert!(stored.iter().all(|army| army.counting_bound() <= plies));
    }
}

#[test]
fn the_approaches_lose_nothing() {
    for fen in RACES {
        for plies in 4..=6 {
            assert_pruning_loses_nothing(&fen.parse().unwrap(), plies);
        }
    }
}

#[test]
fn a_row_of_victims_costs_a_move_unless_something_bears_on_it() {
    let approaches = |fen: &str, army| {
        let board = fen.parse().unwrap();
        Debt::new(&board, Composition(army))
            .unwrap()
            .approaches(&board)
    };
    // The pawn on a2 shields one rook unless it may run, and the king stands between the two.
    assert_eq!(approaches(RACES[0], [1, 0, 1, 0, 1]), 2);
    assert_eq!(approaches(RACES[0], [0, 0, 1, 0, 2]), 1);
    // The knight and the bishop make one row, and the other bishop a second.
    assert_eq!(approaches(RACES[1], [2, 0, 0, 1, 1]), 2);
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn pruning_loses_nothing_among_the_unusual_moves(board in positions(), plies in 1..=3_usize) {
        assert_pruning_loses_nothing(&board, plies);
    }

    #[test]
    fn no_position_of_a_random_game_is_cut_off_from_its_end(
        fen in select(&RACES[..]),
        choices in prop::collection::vec(any::<Index>(), 12),
    ) {
        let mut boards: Vec<Board> = vec![fen.parse().unwrap()];
        for choice in choices {
            let board = &boards[boards.len() - 1];
            // Pawn moves and captures leave no move to spare, and only then do the bounds prune.
            let all = Vec::from_iter(successors(board).map(|(_, next)| next));
            let resets = Vec::from_iter(all.iter().filter(|it| it.halfmove_clock() == 0).cloned());
            if let Some(pool) = [resets, all].iter().find(|pool| !pool.is_empty()) {
                boards.push(choice.get(pool).clone());
            }
        }
        for (end, last) in boards.iter().enumerate() {
            for (ply, board) in boards[..=end].iter().enumerate() {
                let debt = Debt::new(board, Composition::on(last));
                prop_assert!(debt.is_some_and(|debt| debt.can_be_paid(board, end - ply)), "{board}");
            }
        }
    }
}
