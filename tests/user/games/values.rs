//! Rounds, dates, results and players, as tables read them; and games that are there twice.

use std::fs::File;

use crate::support::*;

/// Each line is a game: `Name=value` for each tag, and after a `|` its moves.
pub fn pgn(games: &[&str]) -> String {
    let game = |line: &&str| {
        let (tags, moves) = line.split_once('|').unwrap_or((line, "1. e4 1-0"));
        let tag = |pair: &str| {
            let (name, value) = pair.split_once('=').unwrap();
            format!("[{} \"{}\"]\n", name.trim(), value.trim())
        };
        format!(
            "{}\n{}\n\n",
            String::from_iter(tags.split(';').map(tag)),
            moves.trim()
        )
    };
    games.iter().map(game).collect()
}

/// The rows of CSV, with spaces between them.
fn rows(folder: &Folder, command: &str) -> String {
    let csv = folder.tabiya(&format!("{command} --format csv")).ok();
    Vec::from_iter(csv.lines().skip(1)).join(" ")
}

#[test]
fn conditions_order_and_groups_ask_the_type() {
    let games = pgn(&[
        "Round=2.1; Date=2027.03.05 | 1. e4 1/2-1/2",
        "Round=10; Date=????.??.?? | 1. e4 *",
        "Round=2; Board=2; Date=2027-06-01",
        "Round=Final.1; Date=2027.??.??",
        "Round=?; Date=2027.07.?? | 1. e4 0-1",
        "Event=Round 1: A - B; White=A; Black=B; UTCDate=2026.12.31",
    ]);
    let folder = Folder::with(&[("g.pgn", &games)]);
    for (question, expected) in [
        ("--where date>=2027-06-01", "3 5"),
        ("--where date<=2027-03", "1 6"),
        ("--where date=2027", "1 3 4 5"),
        ("--where date=2027.03.01-2027.06.30", "1 3"),
        ("--where date=", "2"),
        ("--where round<=2", "1 3 6"),
        ("--where round>2", "2"),
        ("--where round=2", "1 3"),
        ("--where round=2.1", "1"),
        ("--where round=2.2", "3"),
        ("--where round=1-2,final", "1 3 4 6"),
        ("--where result=½-½", "1"),
        ("--where result=0,5:0,5", "1"),
        ("--where result=0:1,draw", "1 5"),
        ("--where result=?", "2"),
        ("--sort round", "6 1 3 2 4 5"),
        ("--sort date", "6 4 1 3 5 2"),
    ] {
        let found = rows(&folder, &format!("games g.pgn {question} --columns n"));
        assert_eq!(found, expected, "{question}");
    }
    assert_eq!(
        rows(&folder, "games g.pgn --group-by round"),
        "1,1 2,2 10,1 Final,1 ,1"
    );
    for (condition, expected) in [
        ("date>03/05/2027", "is not a date"),
        ("round<=Final", "is not the number of a round"),
        ("result=white", "is not a result"),
        ("result=+/-", "--where played=no"),
        ("result<1-0", "neither more nor less"),
    ] {
        folder
            .tabiya(&format!("games g.pgn --where {condition}"))
            .fails(2, &[expected]);
    }
    folder.write("g.pgn", pgn(&["Date=03/05/2027"]));
    let run = folder.tabiya("games g.pgn --where date>2020");
    assert_contains(&run.stderr, &["`03/05/2027` of game 1 is not a date"]);
}

#[test]
fn an_id_or_else_the_name_says_who_a_player_is() {
    let games = pgn(&[
        "White=Ann, B; WhiteFideId=7; Black=NN",
        "White=Ann, Bea; WhiteFideId=7; Black=?",
        "White=ANN,BEA; Black=Half point bye | 1/2-1/2",
        "White=O'Neil; WhiteFideId=0; Black=not paired | 0-1",
        "White=O’Neil; Black=N.N.",
        "White=Li; WhiteFideId=8; Black=Bye, Kjell; BlackFideId=-1",
        "White=Li; WhiteFideId=9; Black=Zed; BlackFideId=-1",
    ]);
    let folder = Folder::with(&[("g.pgn", &games)]);
    assert_eq!(
        rows(
            &folder,
            "results g.pgn --by player --columns player,games,points"
        ),
        "\"Ann, B\",3,2.5 Li,1,1.0 Li,1,1.0 O'Neil,2,1.0 \"Bye, Kjell\",1,0.0 Zed,1,0.0"
    );
    assert_eq!(
        rows(&folder, "games g.pgn --group-by white --summary max:n"),
        "\"Ann, B\",3,3 Li,1,6 Li,1,7 O'Neil,2,5"
    );
    let found = |selection| rows(&folder, &format!("games g.pgn {selection} --columns n"));
    assert_eq!(found("--player o’neil"), "4 5");
    assert_eq!(found("--where white=O’Neil"), "4 5");
    assert_eq!(found("--player 9"), "7");
    assert_eq!(found("--where played=no"), "3 4");
    let run = folder.tabiya("games g.pgn --player 'Ann, B'");
    assert_contains(&run.stderr, &["add --player=\"Ann, Bea\""]);
}

#[test]
fn a_game_has_only_the_start_and_the_result_that_it_shows() {
    let games = pgn(&[
        "Variant=Chess960; White=A; Black=B | 1-0",
        "White=A; Black=bye | 1-0",
        "White=A; Black=B | 1-0",
        "Event=Fool | 1. f3 e5 2. g4 Qh4# 1-0",
        "Event=Fool | 1. f3 e5, D 2. g4 -> Qh4#, {at once} *",
        "FEN=7k/8/5K2/6Q1/8/8/8/8 w | 1. Qg6 1-0",
    ]);
    let folder = Folder::with(&[("g.pgn", &games)]);
    let run = folder.tabiya("games g.pgn --check --columns n,sp,plies --format csv");
    let faults = [
        "game 4: the game ends in mate by Black, but its result is 1-0",
        "game 6: the game ends in stalemate, but its result is 1-0",
        "a fault in 2 games",
    ];
    assert_contains(&run.stderr, &faults);
    assert_eq!(
        squeezed(&run.stdout),
        "n,sp,plies 1,,0 2,,0 3,518,0 4,518,4 5,518,4 6,,1"
    );
    let tagged = folder.tabiya("games g.pgn --rows 1-2 --format pgn").ok();
    assert!(!tagged.contains("[SP"), "{tagged}");
    let run = folder.tabiya("generate --set document=games --set pgn=g.pgn");
    assert_contains(&run.stderr, &faults[..2]);
    let book = folder.read("out/games.tex");
    assert_eq!(
        [
            book.matches("1. f3 e5").count(),
            book.matches("PPPPPPPP/RNBQKBNR").count()
        ],
        [2, 0]
    );
}

#[test]
fn a_file_has_one_encoding_unless_a_game_is_utf_8() {
    let filler = pgn(&["White=Luc; Black=Luc"]).repeat(20_000);
    let [first, later, last] = ["Luc", "Hélène Françoise Benoît", "Hélène"]
        .map(|black| pgn(&[&format!("White=Loïc; Black={black}")]));
    let text = [first, filler, later].concat();
    let folder = Folder::new();
    folder.write(
        "g.pgn",
        [&encoding_rs::WINDOWS_1252.encode(&text).0, last.as_bytes()].concat(),
    );
    assert_eq!(
        rows(&folder, "games g.pgn --group-by white"),
        "Loïc,3 Luc,20000"
    );
}

#[test]
fn to_merge_files_of_two_encodings_gets_a_warning() {
    let folder = Folder::new();
    folder.write(
        "a.pgn",
        encoding_rs::WINDOWS_1250.encode(&pgn(&["White=Dvořák"])).0,
    );
    folder.write(
        "b.pgn",
        encoding_rs::WINDOWS_1251.encode(&pgn(&["White=Иванова"])).0,
    );
    assert_eq!(
        rows(&folder, "games a.pgn b.pgn --columns white"),
        "Dvořák Иванова"
    );
    let run = folder.tabiya("games a.pgn b.pgn -o all.pgn");
    assert_contains(&run.stderr, &["different encodings"]);
}

#[test]
fn a_game_counts_once_however_often_it_is_there() {
    let tags = |round| format!("Event=Cup; Round={round}; White=A; Black=B");
    let game = |round, moves| pgn(&[&format!("{} | {moves}", tags(round))]);
    let (won, live) = (game(1, "1. e4 e5 2. Nf3 1-0"), game(1, "1. e4 e5 *"));
    let (bare, other) = (game(1, "1-0"), game(2, "1. e4 e5 2. Nf3 1-0"));
    for (files, expected) in [
        // The places of the games that are kept.
        (vec![won.clone(), won.clone() + &other], "1 3"),
        (vec![live.clone() + &won], "2"),
        (vec![won.clone(), live.clone()], "1"),
        (vec![bare.clone(), won.clone()], "2"),
        (
            vec![won.clone(), game(1, "1. e4 {best} e5 2. Ng1-f3 1-0")],
            "2",
        ),
        (vec![won.clone(), game(1, "1. d4 1-0")], "1 2"),
        (vec![won.clone(), won.replace("Cup", "Open")], "1 2"),
        (
            vec![
                bare.replace("\"1\"", "\"1.1\""),
                bare.replace("\"1\"", "\"1.2\""),
            ],
            "1 2",
        ),
        (vec![bare.replace("\"1\"", "\"1.1\""), bare.clone()], "1"),
        (
            vec![won.replace("\"1\"", "\"1.1\"") + &live.replace("\"1\"", "\"1.3\"")],
            "1 2",
        ),
        // Within a file, two finished games are two, and each copy is of one of them.
        (vec![won.repeat(2)], "1 2"),
        (vec![bare.clone(), bare.repeat(2), bare.repeat(2)], "1 3"),
        (
            vec![pgn(&["Event=Lines | 1. e4 *", "Event=Lines | 1. e4 e5 *"])],
            "1 2",
        ),
    ] {
        let folder = Folder::new();
        let names = Vec::from_iter((0..files.len()).map(|place| format!("{place}.pgn")));
        names
            .iter()
            .zip(&files)
            .for_each(|(name, text)| folder.write(name, text));
        let found = rows(
            &folder,
            &format!("games {} --unique --columns n", names.join(" ")),
        );
        assert_eq!(found, expected, "{files:?}");
    }

    let folder = Folder::with(&[("r1.pgn", &won), ("all.pgn", &(won.clone() + &other))]);
    let games = |command: &str| rows(&folder, &format!("results {command} --columns games"));
    assert_eq!(games("all.pgn ./all.pgn"), "2");
    assert_eq!(games("r1.pgn all.pgn"), "3");
    assert_eq!(games("r1.pgn all.pgn --unique"), "2");
    assert_eq!(games("r1.pgn all.pgn --by player"), "2 2");
    let mut piped =
        folder.tabiya_command("results r1.pgn - --by player --columns games --format csv");
    piped.stdin(File::open(folder.path("all.pgn")).unwrap());
    assert_eq!(Run::of(&mut piped).ok(), "games\n2\n2\n");
    let context: serde_json::Value = folder
        .tabiya("context --set pgn=r1.pgn,all.pgn")
        .ok()
        .parse()
        .unwrap();
    assert_eq!(
        [&context["book"]["games"], &context["results"][0]["games"]],
        [2, 2]
    );

    let folder = Folder::with(&[("r1.pgn", &bare), ("all.pgn", &(live + &other))]);
    let run = folder.tabiya("results r1.pgn all.pgn --by player");
    assert_contains(
        &run.stderr,
        &["game 2 is a copy of game 1, but has more moves"],
    );
    folder.write("all.pgn", &won);
    folder.write("r1.pgn", won.replace("1-0", "0-1"));
    let run = folder.tabiya("results r1.pgn all.pgn --by player");
    assert_contains(
        &run.stderr,
        &["game 2 is a copy of game 1, but has another result"],
    );
    folder
        .tabiya("games all.pgn --unique -o all.pgn")
        .fails(2, &["only some of its games"]);
}
