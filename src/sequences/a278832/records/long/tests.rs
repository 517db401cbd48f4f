use super::*;
use crate::chess::game::{QUIET_PLIES, game, legal_moves, successors};
use crate::sequences::a278832::{Proof, Records, stages};

fn long() -> &'static LongGames {
    Records::embedded().unwrap().long().unwrap()
}

/// The line at fault in a file of these `records`, and the message.
fn fault(records: &[&str]) -> String {
    let records: Vec<String> = records.iter().map(ToString::to_string).collect();
    let text = frame::format(LongGames::NAME, LEGEND, &records);
    let error = LongGames::parse("f.txt", &text).unwrap_err();
    format!("{}: {error}", error.place.line)
}

#[test]
fn every_later_term_is_exact() {
    let runs = Records::embedded().unwrap().whole().unwrap().runs();
    assert!(runs.iter().all(|run| run.is_exact()));
    let later = runs.iter().skip_while(|run| run.last < 84);
    let later: Vec<_> = later.map(|r| (r.first, r.last, r.value, r.proof)).collect();
    assert_eq!(later[0], (83, 15_595, 103, Proof::Counting));
    assert_eq!(later[1], (15_596, 15_747, 100, Proof::Clock));
    assert_eq!(later[2], (15_748, 15_897, 97, Proof::Clock));
    assert_eq!(later[14..], [(17_548, 17_697, 9, Proof::Clock)]);
}

#[test]
fn a_term_comes_with_a_game_of_its_length_and_lead() {
    let whole = Records::embedded().unwrap().whole().unwrap();
    for plies in (84..=LAST_PLY)
        .step_by(97)
        .chain([15_595, 15_596, LAST_PLY])
    {
        let term = whole.term(plies);
        assert_eq!((term.plies, term.value), (plies, whole.at(plies).value));
    }
}

/// The proof predicts the numbers of resets and of changes of side. This counts them in the games.
#[test]
fn the_last_game_of_each_stage_has_the_resets_and_changes_of_the_proof() {
    for stage in stages() {
        let game = long().term(stage.last).game;
        let mut board = game.start().board();
        let mut sides = vec![cozy_chess::Color::Black];
        for &mv in game.moves() {
            let side = board.side_to_move();
            board.play(mv);
            sides.extend((board.halfmove_clock() == 0).then_some(side));
        }
        let changes = sides.windows(2).filter(|pair| pair[0] != pair[1]).count();
        assert_eq!((sides.len() - 1, changes), (stage.resets, stage.changes));
        assert_eq!(game.clock(), QUIET_PLIES);
    }
}

#[test]
fn games_are_written_as_a_tree() {
    let games = ["f3 e5 g4 Qh4#", "e4 e5", "f3 e6 g4 Qh4#"].map(game);
    let parts = "1 0 1 0 f3\n2 1 4 0 e5 g4 Qh4#\n3 1 4 0 e6 g4 Qh4#\n4 0 2 0 e4 e5\nend 4\n";
    assert!(LongGames::format(&games).ends_with(parts));
}

#[test]
fn a_false_part_is_refused_at_its_line() {
    for (second, expected) in [
        ("2 1 4 0 e5 g4 Qh4#", "5: the longest game has 4 plies, and"),
        ("2 1 3 0 e5 g4", "4: no part continues this one, so"),
        ("2 1 5 0 e5 g4 Qh4#", "4: its game has 4 plies"),
        ("2 1 2 1 e5", "4: its game reaches 0, not 1"),
        (
            "3 1 2 0 e5",
            "4: expected the number of the next part, but found `3`",
        ),
        (
            "2 2 2 0 e5",
            "4: expected the number of an earlier part, but found `2`",
        ),
    ] {
        let fault = fault(&["1 0 1 0 f3", second]);
        assert!(fault.starts_with(expected), "{fault}");
    }
}

#[test]
fn a_move_after_an_automatic_draw_is_refused() {
    let refusal = |moves: String| fault(&[&format!("1 0 0 0 {moves}")]);
    let repeated = "Nf3 Nf6 Ng1 Ng8 ".repeat(4) + "e4";
    assert!(refusal(repeated).contains("at ply 17 follows a fivefold repetition"));

    // The first game's mate comes just in time. Put a quiet move in its place, and go on.
    let game = long().term(233).game.opening(232);
    let goes_on = |(_, next): &(_, _)| !legal_moves(next).is_empty();
    let (quiet, next) = successors(game.final_board()).find(goes_on).unwrap();
    let moves = [game.moves(), &[quiet, legal_moves(&next)[0]]].concat();
    let late = san(&game.start().board(), &moves).join(" ");
    assert!(refusal(late).contains("at ply 234 follows 75 moves"));
}

#[test]
fn a_lost_game_leaves_intervals() {
    let games = long().games().filter(|game| game.plies() != 381);
    let text = LongGames::format(&games.cloned().collect::<Vec<_>>());
    let lacking = LongGames::parse("", &text).unwrap();
    let is_exact = [233, 234, 378, 381].map(|plies| lacking.run(plies).is_exact());
    assert_eq!(is_exact, [true, false, false, true]);
}

/// The fixture is cut to two games, so `parse` would refuse it as too short for the sequence.
#[test]
fn a_released_file_is_read_whole_even_with_a_byte_order_mark_and_crlf() {
    let released =
        include_str!("../../../../../tests/fixtures/released/0.2.0/records/a278832-long.txt");
    let windows = format!("\u{feff}{}", released.replace('\n', "\r\n"));
    for text in [released, &windows] {
        let tree = LongGames::replay(text).unwrap();
        let parts = tree.parts[1..].iter().map(|it| (it.after, it.game.plies()));
        assert_eq!(Vec::from_iter(parts), [(0, 233), (0, 149), (2, 381)]);
        let last_moves = tree.games().filter_map(|game| game.san().pop());
        assert_eq!(Vec::from_iter(last_moves), ["Ba3#", "Ba3#"]);
    }
}
