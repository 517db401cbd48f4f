use super::*;
use crate::chess::game::{QUIET_PLIES, Refusal, game, legal_moves, successors};
use crate::sequences::a278832::{Proof, Records, stages};

fn long() -> &'static LongGames {
    Records::embedded().unwrap().long().unwrap()
}

fn short(plies: usize) -> Fault {
    Fault::Untrue(format!(
        "the longest game has {plies} plies, and the sequence has 17697"
    ))
}

fn fault(records: &[&str]) -> (usize, Fault) {
    let records: Vec<String> = records.iter().map(ToString::to_string).collect();
    LongGames::replay(&frame::format(LongGames::NAME, LEGEND, &records)).unwrap_err()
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

/// Counts in the real games what the proof counts.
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
fn a_byte_order_mark_and_crlf_change_nothing() {
    let text = LongGames::format(&["f3 e5 g4 Qh4#", "f3 e6 g4 Qh4#"].map(game));
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    // Both are read to the end, where they prove too short.
    for text in [text, windows] {
        assert_eq!(LongGames::replay(&text).unwrap_err(), (6, short(4)));
    }
}

#[test]
fn a_false_part_is_refused_at_its_line() {
    let field = |expected, found: &str| Fault::Field {
        expected,
        found: found.to_owned(),
    };
    let no_mate =
        "no part continues this one, so it should end in mate, to show that it is not dead";
    for (second, expected) in [
        ("2 1 4 0 e5 g4 Qh4#", (5, short(4))),
        ("2 1 3 0 e5 g4", (4, Fault::Untrue(no_mate.into()))),
        ("2 1 5 0 e5 g4 Qh4#", (4, Fault::Length(4))),
        (
            "2 1 2 1 e5",
            (4, Fault::Untrue("its game reaches 0, not 1".into())),
        ),
        ("3 1 2 0 e5", (4, field("the number of the next part", "3"))),
        (
            "2 2 2 0 e5",
            (4, field("the number of an earlier part", "2")),
        ),
    ] {
        assert_eq!(fault(&["1 0 1 0 f3", second]), expected, "{second}");
    }
}

#[test]
fn a_move_after_an_automatic_draw_is_refused() {
    let refusal = |moves: String| match fault(&[&format!("1 0 0 0 {moves}")]).1 {
        Fault::Move { ply, refusal, .. } => (ply, refusal),
        other => panic!("{other}"),
    };
    let repeated = "Nf3 Nf6 Ng1 Ng8 ".repeat(4) + "e4";
    assert_eq!(refusal(repeated), (17, Refusal::Repetition));

    // The first game's mate comes just in time. Put a quiet move in its place, and go on.
    let game = long().term(233).game.opening(232);
    let goes_on = |(_, next): &(_, _)| !legal_moves(next).is_empty();
    let (quiet, next) = successors(game.final_board()).find(goes_on).unwrap();
    let moves = [game.moves(), &[quiet, legal_moves(&next)[0]]].concat();
    let late = san(&game.start().board(), &moves).join(" ");
    assert_eq!(refusal(late), (234, Refusal::Clock));
}

#[test]
fn a_lost_game_leaves_intervals() {
    let games = long().games().filter(|game| game.plies() != 381);
    let text = LongGames::format(&games.cloned().collect::<Vec<_>>());
    let lacking = LongGames::parse("", &text).unwrap();
    let is_exact = [233, 234, 378, 381].map(|plies| lacking.run(plies).is_exact());
    assert_eq!(is_exact, [true, false, false, true]);
}

/// It is cut to two games, so it is read to its end, and only then found too short.
#[test]
fn a_released_file_is_read() {
    let text =
        include_str!("../../../../../tests/fixtures/released/0.2.0/records/a278832-long.txt");
    let error = LongGames::parse("f.txt", text).unwrap_err();
    assert_eq!(error.fault, short(381));
}
