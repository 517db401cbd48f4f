//! What was played, and by whom.

use std::collections::BTreeMap;

use crate::support::*;

/// Each is White, Black and the moves.
const GAMES: [[&str; 3]; 7] = [
    ["Engine, One", "Engine B", "1. e4 e5 2. Nf3 1-0"],
    [
        "Engine B",
        "ENGINE,One",
        "1. e2-e4 {1. d4} (1. c4 c5) 1... e5 1/2-1/2",
    ],
    ["Engine B", "Engine BC", "1. e4 c5 2. Ke3 0-1"],
    ["Engine BC", "Engine, One", "1. Nf3 1-0"],
    ["Engine BC", "Engine B", "1. Nf3 Nf3 *"],
    ["Engine BC", "Engine B", "*"],
    ["Engine B", "bye", "1-0"],
];

fn played() -> Folder {
    let game = |[white, black, moves]: [&str; 3]| {
        format!(
            "[White \"{white}\"]\n[Black \"{black}\"]\n[WhiteElo \"{}\"]\n\n{moves}\n\n",
            white.len() % 8
        )
    };
    Folder::with(&[("g.pgn", &GAMES.map(game).concat())])
}

#[test]
fn openings_are_counted_however_they_are_written() {
    let folder = played();
    let openings = |options| {
        let columns = "--columns opening,games,white_wins,score --format csv";
        folder.tabiya(&format!("results g.pgn --by opening {columns} {options}"))
    };
    let head = "opening,games,white_wins,score\n";
    let first = openings("");
    assert!(!first.stderr.contains("warning"), "{}", first.stderr);
    assert_eq!(
        first.ok(),
        format!("{head}1. e4,3,1,50.0\n1. Nf3,2,1,100.0\n,1,0,\n")
    );
    // Only what is replayed can be found illegal.
    let second = openings("--plies 2");
    assert_contains(&second.stderr, &["game 5, move 1b: `Nf3`", "1 broken"]);
    let rows = "1. Nf3,2,1,100.0\n1. e4 e5,2,1,75.0\n,1,0,\n1. e4 c5,1,0,0.0\n";
    assert_eq!(second.ok(), format!("{head}{rows}"));
    folder
        .tabiya("results g.pgn --plies 2")
        .fails(2, &["is for --by opening"]);
}

#[test]
fn openings_agree_with_a_whole_replay() {
    let folder = Folder::with(&[("g.pgn", &seeded_games(3000))]);
    let mut expected = BTreeMap::<String, usize>::new();
    for row in folder
        .tabiya("games g.pgn --columns sp,game --format csv")
        .ok()
        .lines()
        .skip(1)
    {
        let three_plies = Vec::from_iter(row.split(' ').take(5)).join(" ");
        *expected.entry(three_plies).or_default() += 1;
    }
    let command = "results g.pgn --by opening --plies 3 --columns sp,opening,games --format csv";
    let table = folder.tabiya(command).ok();
    let rows = table
        .lines()
        .skip(1)
        .map(|row| row.rsplit_once(',').unwrap());
    let found = rows.map(|(opening, games)| (opening.to_owned(), games.parse().unwrap()));
    assert_eq!(BTreeMap::from_iter(found), expected);
}

#[test]
fn a_player_is_found_with_either_colour() {
    let folder = played();
    let games = |options| folder.tabiya(&format!("games g.pgn --columns n --format csv {options}"));
    for (options, expected) in [
        ("--player 'engine, one'", "1 2 4"),
        ("--player Engine", "1 2 4"),
        ("--player 'Engine B'", "1 2 3 5 6 7"),
        ("--player '*C' --player bye", "3 4 5 6 7"),
    ] {
        assert_eq!(squeezed(&games(options).ok()), format!("n {expected}"));
    }
    assert_contains(
        &games("--player One").stderr,
        &["0 matched", "write \"*One*\""],
    );
    let results = folder.tabiya("results g.pgn --player Engine --columns games,score --format csv");
    assert_eq!(results.ok(), "games,score\n3,83.3\n");
    folder
        .tabiya("games g.pgn --player Engine -o g.pgn")
        .fails(2, &["--force"]);
}

#[test]
fn ratings_and_byes_are_columns() {
    let command = "games g.pgn --rows 1,7 --columns white_elo,black_elo,played --format csv";
    assert_eq!(
        played().tabiya(command).ok(),
        "white_elo,black_elo,played\n3,,true\n,,false\n"
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_book_the_guide_and_a_reference_sheet_show_the_most_played() {
    let folder = played();
    let expected = ["1. e4 (3, 50.0 %) 1... e5 (2, 75.0 %) 1... c5 (1, 0.0 %) 1. Nf3 (2, 100.0 %)"];
    for (settings, pdf) in [
        (
            "sections=catalogue --set catalogue=guide --set positions=518",
            PDF,
        ),
        ("document=sheets --set positions=518", "out/sheets.pdf"),
    ] {
        folder
            .tabiya(&format!("pdf --set pgn=g.pgn --set {settings}"))
            .ok();
        assert_says(&folder.stream(pdf), &expected);
        assert_eq!(complaints(&folder), [""; 0]);
    }
    // The book counts what it prints, which is three of these games, as two are broken.
    let book = "pdf --set pgn=g.pgn --set document=games --set diagrams=none";
    let other = "[FEN \"bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1\"]\n\n1. c4 *\n\n";
    folder.write("g.pgn", folder.read("g.pgn") + other + "1. d4 1-0\n\n");
    folder.tabiya(book).ok();
    assert!(!folder.stream("out/games.pdf").contains("Most played"));
    folder.write("g.pgn", folder.read("g.pgn") + "1. d4 0-1\n");
    folder.tabiya(book).ok();
    let expected = ["Most played", "1. e4 (2, 75.0 %) 1... e5 (2, 75.0 %)"];
    assert_says(&folder.stream("out/games.pdf"), &expected);

    let context = folder.tabiya("context --set pgn=g.pgn").ok();
    let context: serde_json::Value = context.parse().unwrap();
    assert_eq!(context["results"][0]["games"], 1);
    assert_eq!(context["results"][0]["openings"], serde_json::json!([]));
}
