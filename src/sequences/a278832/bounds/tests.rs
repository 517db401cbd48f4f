use std::collections::HashSet;

use cozy_chess::{Board, BoardBuilder, Color, File, Rank, Square};

use super::counting::{CAPTURABLE, MOVES_TO_PROMOTE};
use super::*;
use crate::chess::game::{after, legal_moves};
use crate::sequences::a278832::army::Army;
use crate::sequences::a278832::testing::{WHITE, unpruned};
use crate::sequences::a278832::{MAX_PLIES, MAXIMUM, Records};

fn listed(start: BackRank, plies: usize) -> HashSet<Army> {
    let board = start.board();
    let armies = end_positions::armies(&board, Timetable::new(plies));
    armies.unwrap().collect()
}

#[test]
fn counting_gives_what_is_worked_out_by_hand() {
    // Ply 9: one queen and 9 + 5 + 5 + 3. Ply 19: two queens, all pieces and a pawn.
    let plies = [0, 1, 3, 9, 17, 19, 29, 39, 78, 79];
    assert_eq!(
        plies.map(counting_bound),
        [0, 0, 9, 30, 40, 48, 60, 71, 95, 103]
    );
    assert_eq!((counting_bound(MAX_PLIES), MAXIMUM), (103, 103));
}

#[test]
fn no_start_beats_a_bound_in_its_first_plies() {
    for (index, &start) in BackRank::all().iter().enumerate() {
        let deepest = if index % 40 == 0 { 4 } else { 3 };
        for plies in 1..=deepest {
            let best = unpruned(&start.board(), plies).unwrap();
            let bound = without_search(Race::white(start), plies);
            assert!(best <= bound.upper, "{start}");
        }
    }
}

#[test]
fn parity_and_end_positions_bite_at_four_plies_only() {
    let lowered: Vec<_> = (1..=MAX_PLIES)
        .map(|plies| (plies, without_search(WHITE, plies)))
        .map(|(plies, bound)| (plies, (bound.upper, bound.proof)))
        .filter(|&(plies, bound)| bound != (counting_bound(plies), Proof::Counting))
        .collect();
    let expected = [
        (70, (94, Proof::EndPositions)),
        (79, (102, Proof::Parity)),
        (80, (100, Proof::EndPositions)),
        (82, (102, Proof::EndPositions)),
    ];
    assert_eq!(lowered, expected);
}

/// Lists the paths of all eight pawns through their last four steps, without using parity.
#[test]
fn parity_forbids_exactly_the_capture_counts_that_no_paths_have() {
    let mut states = HashSet::from([(0_u8, 0_usize)]);
    for home in 0..8 {
        let mut paths = HashSet::from([(home, 0)]);
        for _ in 1..MOVES_TO_PROMOTE {
            let steps = |(file, n): (i32, usize)| [(file - 1, n + 1), (file, n), (file + 1, n + 1)];
            paths = paths.into_iter().flat_map(steps).collect();
            paths.retain(|(file, _)| (0..8).contains(file));
        }
        let pairs = states
            .iter()
            .flat_map(|s| paths.iter().map(move |p| (s, p)));
        states = pairs
            .filter(|((filled, _), (file, _))| filled >> file & 1 == 0)
            .map(|((filled, total), (file, captures))| (filled | 1 << file, total + captures))
            .collect();
    }
    for survivors in 0..=CAPTURABLE {
        let is_possible = states.contains(&(u8::MAX, CAPTURABLE - survivors));
        assert_eq!(Timetable::new(79).parity_forbids(survivors), !is_possible);
    }
}

#[test]
fn the_surveys_find_how_exposed_the_king_is() {
    let survey = |plies| EndPositions::after(BackRank::ORDINARY, plies);
    let figures = |plies| survey(plies).map(|s| (s.count, s.fewest_attackers));
    assert_eq!(figures(70), Some((8 * 8, 1)));
    assert_eq!(figures(80), Some((1, 2)));
    assert_eq!(survey(72).unwrap().fewest_attackers, 0);
    assert_eq!(survey(82).unwrap().fewest_attackers, 1);
    assert_eq!(survey(84), None);
    let example = survey(80).unwrap().example;
    assert_eq!(example, "QQQQQQQQ/8/8/8/8/8/8/RNBQKBNR");
}

/// Whether cozy-chess accepts some position of `army`, Black's king and `pawns` black pawns. White
/// is to move, so that king must not be in check.
fn has_legal_arrangement(army: Army, pawns: usize) -> bool {
    let mut white = BoardBuilder::empty();
    for (piece, square) in army.men() {
        *white.square_mut(square) = Some((piece, Color::White));
    }
    let empty = !army.occupied();
    let shields = |king: Square| match pawns {
        0 => vec![None],
        _ => (empty - king.bitboard()).iter().map(Some).collect(),
    };
    let mut arrangements = (empty.iter()).flat_map(|k| shields(k).into_iter().map(move |p| (k, p)));
    arrangements.any(|(king, pawn)| {
        let mut builder = white.clone();
        *builder.square_mut(king) = Some((Piece::King, Color::Black));
        if let Some(pawn) = pawn {
            *builder.square_mut(pawn) = Some((Piece::Pawn, Color::Black));
        }
        let kings_touch =
            |board: &Board| cozy_chess::get_king_moves(king).has(board.king(Color::White));
        builder.build().is_ok_and(|board| !kings_touch(&board))
    })
}

#[test]
fn an_exposed_king_has_no_legal_position() {
    let mut verdicts = HashSet::new();
    for start in BackRank::all()
        .iter()
        .step_by(37)
        .chain([&BackRank::ORDINARY])
    {
        for (plies, pawns) in [(70, 0), (80, 0), (80, 1), (82, 0)] {
            let (board, timetable) = (start.board(), Timetable::new(plies));
            let mut armies = end_positions::armies(&board, timetable).unwrap();
            let is_legal = armies.any(|army| has_legal_arrangement(army, pawns));
            let is_exposed = end_positions::king_is_exposed(&board, timetable, pawns);
            assert!(!(is_exposed && is_legal), "{start}, ply {plies}");
            verdicts.insert((is_exposed, is_legal));
        }
    }
    assert!(verdicts.is_superset(&HashSet::from([(true, false), (false, true)])));
}

/// Plays every sequence of `moves` white moves that leaves a queen, while Black passes. Black's
/// help is modelled by letting a pawn step diagonally onto an empty square.
fn promoting_armies(board: &Board, moves: usize, found: &mut HashSet<Army>) {
    let army = Army::of(board);
    let foremost = army.men().filter(|&(piece, _)| piece == Piece::Pawn);
    let to_go = foremost.map(|(_, at)| (7 - at.rank() as usize).min(MOVES_TO_PROMOTE));
    let has_promoted = army.men().filter(|&(p, _)| p == Piece::Queen).count() == 2;
    if !has_promoted && to_go.min() > Some(moves) {
        return;
    }
    if moves == 0 {
        found.insert(army);
        return;
    }
    let diagonals = (board.colored_pieces(Color::White, Piece::Pawn).iter()).flat_map(|from| {
        let free = cozy_chess::get_pawn_attacks(from, Color::White) - board.occupied();
        free.into_iter().map(move |to| cozy_chess::Move {
            from,
            to,
            promotion: (to.rank() == Rank::Eighth).then_some(Piece::Queen),
        })
    });
    for mv in legal_moves(board).into_iter().chain(diagonals) {
        if let Some(next) = after(board, mv).null_move() {
            promoting_armies(&next, moves - 1, found);
        }
    }
}

#[test]
fn the_list_holds_every_end_position_that_unpruned_play_reaches() {
    // This start can castle at once. Black's king is in the way somewhere, so try two places.
    let start: BackRank = "BBQNRKRN".parse().unwrap();
    for (moves, king) in [(5, File::A), (6, File::A), (6, File::H)] {
        let mut builder = BoardBuilder::from_board(&start.board());
        for square in start.board().colors(Color::Black) {
            *builder.square_mut(square) = None;
        }
        *builder.square_mut(Square::new(king, Rank::Fifth)) = Some((Piece::King, Color::Black));
        *builder.castle_rights_mut(Color::Black) = cozy_chess::CastleRights::EMPTY;
        let mut found = HashSet::new();
        promoting_armies(&builder.build().unwrap(), moves, &mut found);
        let listed = listed(start, 2 * moves);
        assert!(found.len() > 20);
        let unlisted: Vec<_> = found.difference(&listed).map(|a| a.placement()).collect();
        assert_eq!(unlisted, Vec::<String>::new());
    }
}

#[test]
fn the_list_holds_the_end_of_every_stored_game_that_it_covers() {
    let terms = Records::embedded().unwrap().ordinary().unwrap();
    for plies in [39, 41, 59, 61, 69, 71, 72, 79, 80, 81, 82] {
        let end = Army::of(terms[plies - 1].game.final_board());
        assert!(
            listed(BackRank::ORDINARY, plies).contains(&end),
            "ply {plies}"
        );
    }
}
