//! Broken games, and the limits.

use super::*;

const SOUND: &str = "[Event \"sound\"]\n\n1. d4 {fine} d5 0-1\n\n";

/// What is reported of a `broken` game between two sound ones, without a replay and with one.
fn reports(broken: &str) -> (Option<String>, String) {
    let games = read(format!("{SOUND}[Event \"broken\"]\n{broken}\n\n{SOUND}"));
    let [before, game, after] = <[Seen; 3]>::try_from(games).expect(broken);
    for sound in [before, after] {
        assert_eq!(sound.checked, None, "{broken}");
        assert_eq!(sound.outcome, Outcome::BlackWins, "{broken}");
    }
    (game.skimmed, game.checked.expect(broken))
}

#[test]
fn a_replay_names_the_line_and_the_move() {
    for (moves, expected) in [
        (
            "1. e4 e5\n2. Ke3 *",
            "f:7: game 2, move 2w: `Ke3` is not a legal move",
        ),
        (
            "1. e4 (1. d4\n\nNf3) *",
            "f:8: game 2, move 1b: `Nf3` is not a legal move",
        ),
        ("1. e4 d5 2. d5 *", "move 2w: `d5` is not a legal move"),
        ("1. O-O *", "move 1w: `O-O` is not a legal move"),
        ("1. e4 f6 2. Qh5+ -- *", "move 2b: `--` is not a legal move"),
        (
            "1. d4 a6 2. Nf3 a5 3. Nd2 *",
            "move 3w: `Nd2` is ambiguous; write Nbd2 or Nfd2",
        ),
        ("1. e4 Sf6 *", "move 1b: `Sf6` is not a move"),
        ("1. e4 $256 *", "`$256` is not a move"),
        ("1. e4 \x1b[2J *", "`\u{fffd}` is not a move"),
        ("1. e4 ) *", "`)` closes nothing"),
        ("1. e4 {a {b} } *", "`}` closes nothing"),
        ("(1. d4) 1. e4 *", "a variation has no move to replace"),
        (
            "[FEN \"4k3/8/8/8/8/8/8/4K2R w - - 0 1\"] 1. O-O *",
            "the FEN tag allows no castling",
        ),
    ] {
        let (skimmed, checked) = reports(moves);
        assert_eq!(skimmed, None, "{moves}");
        assert!(checked.contains(expected), "{moves}: {checked}");
    }
}

#[test]
fn what_could_spoil_a_count_shows_without_a_replay() {
    let fen = |fen| format!("[FEN \"{fen}\"]\n*");
    for (rest, expected) in [
        (
            "1. e4\n{open e5 1-0",
            "f:7: game 2: a comment is not closed",
        ),
        ("1. e4 1-0 {open", "f:6: game 2: a comment is not closed"),
        (
            "1. e4\n(1. d4 1-0",
            "f:7: game 2: a variation is not closed",
        ),
        (
            "[White \"a]\n[Black \"b\"]\n*",
            "f:6: game 2: a tag is malformed",
        ),
        (
            "[Result \"2-0\"]\n*",
            "f:6: game 2: the Result tag `2-0` is no result",
        ),
        (
            "[SP \"17\"]\n*",
            "f:6: game 2: the SP tag names a start, but there is no FEN",
        ),
        (
            "[Site \"a\"] draft\n[White \"b\"]\n*",
            "f:6: game 2: `draft` is neither a tag nor",
        ),
        (
            "one\ntwo\n[White \"b\"]\n*",
            "f:6: game 2: `one` is neither a tag nor",
        ),
        ("[Round 1]\n*", "a tag is malformed"),
        (
            "[White \"a\"]\n[White \"b\"]\n*",
            "f:7: game 2: two White tags disagree",
        ),
        (
            "[Result \"1-0\"]\n1. e4 0-1",
            "the Result tag says 1-0 and the moves end in 0-1",
        ),
        (
            "1. e4 1-0\n\nRound 2",
            "f:8: game 2: `Round 2` is neither a tag nor",
        ),
        (
            "1. e4 1-0 e5 2. d4 0-1",
            "`e5 2. d4 0-1` is neither a tag nor",
        ),
        (
            &fen("8/8/8 w - - 0 1"),
            "f:6: game 2: the FEN tag does not hold eight ranks",
        ),
        (
            &fen("8/8/8/8/8/8/8/4K3 w - - 0 1"),
            "does not give each side one king",
        ),
        (
            &fen("8/8/8/8/8/8/4k3/4K3 w - - 0 1"),
            "is not a legal position",
        ),
        (
            &fen("4k3/8/8/8/8/8/8/P3K3 w - - 0 1"),
            "is not a legal position",
        ),
        (&fen("4k3/8/8/8/8/8/8/4K3 x - - 0 1"), "neither w nor b"),
        (
            &fen("4k3/8/8/8/8/8/8/4K3 w XY - 0 1"),
            "unknown castling letters",
        ),
    ] {
        let skimmed = reports(rest).0.expect(rest);
        assert!(skimmed.contains(expected), "{rest}: {skimmed}");
    }
}

#[test]
fn an_open_comment_swallows_no_game() {
    let plain = "[Event \"b\"]\n\n1. d4 0-1\n\n";
    for last in [plain, SOUND] {
        let games = read(format!("[Event \"a\"]\n1. e4 {{open 1-0\n\n{plain}{last}"));
        let broken: Vec<_> = games.iter().map(|game| game.checked.is_some()).collect();
        assert_eq!(broken, [true, false, false]);
    }
}

#[test]
fn a_file_that_is_cut_off_is_noticed() {
    let text = "[Event \"a\"]\n[Result \"1-0\"]\n\n1. e4 {a comment} (1. d4) e5 1-0";
    let moves = text.find("1.").unwrap();
    for end in (10..text.len()).filter(|&end| end > moves || !text[..end].trim().ends_with(']')) {
        let cut = &text[..end];
        let games = read(cut);
        assert!(games.len() == 1 && games[0].checked.is_some(), "{cut}");
    }
}

#[test]
fn text_without_games_is_not_pgn_and_a_blank_one_has_none() {
    for text in [
        "Dear all,\n1. Buy milk\n",
        "{\"id\": 1}",
        "[package]\nname = \"a\"",
        "sp,lex\n0,1",
    ] {
        assert_eq!(read_in_steps(text.as_bytes(), 64), None, "{text}");
    }
    for text in ["", "\u{feff} \r\n"] {
        assert_eq!(read_in_steps(text.as_bytes(), 64), Some(vec![]));
    }
}

#[test]
fn variations_nest_up_to_the_limit() {
    let nested = |depth| format!("1. e4 {}{} *", "(1. d4 ".repeat(depth), ")".repeat(depth));
    assert_eq!(spelled(nested(MAX_DEPTH)).len(), 1);
    let (skimmed, checked) = reports(&nested(MAX_DEPTH + 1));
    assert!(skimmed.is_some() && checked.contains("deeper than the limit of 100"));
}

#[test]
fn plies_and_bytes_have_limits() {
    let problems = |moves: String| {
        let text = format!("[Event \"long\"]\n{moves} *\n\n{SOUND}[Event \"a\"] 1. e5 *");
        let games = read_in_steps(text.as_bytes(), BATCH_BYTES).unwrap();
        assert!(games.len() == 3 && games[1].checked.is_none());
        [0, 2].map(|index| games[index].checked.clone().unwrap_or_default())
    };
    let dance = |plies: usize| "Nf3 Nf6 Ng1 Ng8 ".repeat(plies / 4);
    assert_eq!(problems(dance(18_000))[0], "");
    assert!(problems(dance(MAX_PLIES + 4))[0].contains("limit of 100000 plies"));
    let lines = MAX_BYTES / 1000 + 500;
    let [large, later] = problems(format!("{{{}}}", format!("{:999}\n", "").repeat(lines)));
    assert!(large.contains("f:1: game 1: it is larger than the limit of 8 MiB"));
    assert!(
        later.starts_with(&format!("f:{}: game 3", lines + 8)),
        "{later}"
    );
}
