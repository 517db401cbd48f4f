//! Results as broadcasts and people write them; forfeits and byes.

use super::bulletin::{book, each};
use crate::support::*;

/// Castling is a legal first move here.
const FEN: &str = "[FEN \"bbqnrkrn/pppppppp/8/8/8/8/PPPPPPPP/BBQNRKRN w KQkq - 0 1\"]";

/// The result and the moves of a game without faults, and the row that it adds to the results.
#[track_caller]
fn read(tags: &str, moves: &str) -> (String, String) {
    let folder = Folder::with(&[("g.pgn", &format!("{tags}\n{FEN}\n\n{moves}\n"))]);
    let row = |command: &str| {
        let table = folder
            .tabiya(&format!("{command} g.pgn --check --format csv"))
            .ok();
        table.lines().skip(1).collect::<String>()
    };
    (
        row("games --columns result,game"),
        row("results --columns games,white_wins,draws,black_wins,score"),
    )
}

#[test]
fn a_played_game_gives_its_points_however_they_are_written() {
    for (spellings, result, counted) in [
        (
            &["1-0", "1:0", "1–0", "1 - 0", "1−0", "1-O"][..],
            "1-0",
            "1,1,0,0,100.0",
        ),
        (&["0:1", "0—1", "0 : 1"], "0-1", "1,0,0,1,0.0"),
        (
            &[
                "½–½",
                "½-½",
                "½:½",
                "1/2",
                "½",
                "0.5-0.5",
                "0,5:0,5",
                "1⁄2‑1⁄2",
                "1/2 - 1/2",
                "draw",
            ],
            "1/2-1/2",
            "1,0,1,0,50.0",
        ),
        (&["0-1/2", "0–½"], "0-1/2", "1,0,0,0,0.0"),
        (&["1/2-0"], "1/2-0", "1,0,0,0,100.0"),
    ] {
        let expected = (format!("{result},1. e4 e5"), counted.to_owned());
        for written in spellings {
            let tag = format!("[Result \"{written}\"]");
            assert_eq!(
                read(&tag, &format!("1. e4 e5 {written}")),
                expected,
                "{written}"
            );
            assert_eq!(
                read("", &format!("1. e4 e5 {written} {{agreed}}")),
                expected,
                "{written}"
            );
        }
    }
}

#[test]
fn a_game_that_was_not_played_has_points_but_counts_for_no_start() {
    for (tags, moves, result) in [
        ("[Result \"0-0\"]", "0-0", "0-0"),
        ("[Result \"0-0\"]", "0-0 *", "0-0"),
        ("[Result \"0-0\"]", "{Neither came.} 0–0", "0-0"),
        ("[Result \"+/-\"]", "+/-", "1-0"),
        ("[Result \"+:-\"]", "1-0", "1-0"),
        ("[Result \"-/+\"]", "*", "0-1"),
        ("[Result \"-/-\"]", "-/-", "0-0"),
        ("[Result \"1F-0F\"]", "1F-0F", "1-0"),
        ("[Black \"bye\"]", "1-0", "1-0"),
        ("[White \"(BYE)\"]", "0-1/2", "0-1/2"),
        ("[Termination \"unplayed\"]", "1-0", "1-0"),
    ] {
        assert_eq!(
            read(tags, moves),
            (format!("{result},"), String::new()),
            "{tags} {moves}"
        );
    }
}

#[test]
fn what_only_looks_like_a_forfeit_is_none() {
    for (tags, moves, expected) in [
        ("", "1. 0-0", "*,1. O-O"),
        ("", "1. 0–0 0-0", "*,1. O-O O-O"),
        ("", "1. e4 +/-", "*,1. e4"),
        ("[Result \"0-0\"]", "1. 0-0 0-0 0-0", "0-0,1. O-O O-O"),
        (
            "[Termination \"time forfeit\"]\n[White \"Bye, A\"]",
            "1. e4 1-0",
            "1-0,1. e4",
        ),
    ] {
        let (game, counted) = read(tags, moves);
        assert_eq!((game.as_str(), &counted[..2]), (expected, "1,"), "{moves}");
    }
}

#[test]
fn an_unknown_result_is_a_fault() {
    let folder = Folder::with(&[("g.pgn", "[Result \"White won\"]\n\n1. e4 *\n")]);
    let run = folder.tabiya("results g.pgn --check -o r.csv");
    run.fails(
        1,
        &["g.pgn:1: game 1: the Result tag `White won` is no result"],
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_book_prints_them_apart_and_indexes_no_bye() {
    let games = format!(
        "[White \"One\"]\n[Black \"Two\"]\n[Result \"0-0\"]\n{FEN}\n\n0-0\n\n\
         [White \"One\"]\n[Black \"bye\"]\n\n1-0\n\n[White \"Two\"]\n[Black \"One\"]\n{FEN}\n\n1. e4 0-1/2\n"
    );
    let folder = Folder::with(&[("g.pgn", &games)]);
    folder
        .tabiya("pdf --set document=games --set pgn=g.pgn --set diagrams=none")
        .quiet();
    let text = folder.stream("out/games.pdf");
    assert_contains(
        &text,
        &[
            "Games 1 White wins 0",
            "0–½ Not played 2 One – Two 0–0 (not played) 3 One – bye 1–0 (not played)",
        ],
    );
    let book = book(&folder, "--set pgn=g.pgn");
    let indexed = each(&book["players"], |player| player["name"].clone());
    assert_eq!(indexed, serde_json::json!(["One", "Two"]));
    assert!(!text.contains("O-O") && !text.contains("SP 518"), "{text}");
}
