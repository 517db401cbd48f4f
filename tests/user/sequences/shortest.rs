//! The games for the armies, and the shortest mates.

use crate::support::*;

/// The last position of each game in a PGN file, by pgn-extract.
fn last_positions(folder: &Folder, pgn: &str) -> Vec<String> {
    let games = folder.pgn_extract(&["-F", "-w9999", "--notags", pgn]).ok();
    let fens = games.lines().filter_map(|line| line.split('"').nth(1));
    fens.map(Into::into).collect()
}

#[test]
#[cfg_attr(windows, ignore = "needs pgn-extract")]
fn another_program_finds_each_army_at_the_end_of_its_game() {
    let folder = Folder::new();
    folder
        .tabiya("table compositions --where plies>0 -o armies.pgn")
        .quiet();
    let rows =
        folder.json("table compositions --where plies>0 --columns army,plies,fen --format json");
    let (rows, fens) = (
        rows.as_array().unwrap(),
        last_positions(&folder, "armies.pgn"),
    );
    assert_eq!((rows.len(), fens.len()), (8693, 8693));
    for (row, fen) in rows.iter().zip(fens) {
        let fields = words(&fen);
        let men = "KQRBNP".chars().flat_map(|man| fields[0].matches(man));
        assert_eq!(row["army"], String::from_iter(men));
        let plies = 2 * fields[5].parse::<u64>().unwrap() - 1 - u64::from(fields[1] == "w");
        assert_eq!(row["plies"], plies);
        assert!(row["fen"].as_str().unwrap().starts_with(fields[0]));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs pgn-extract")]
fn another_program_finds_that_each_game_mates() {
    let folder = Folder::new();
    let rows = folder.json("table positions --columns shredder_fen,mate_game --format json");
    let game = |row: &serde_json::Value| {
        let [fen, moves] = ["shredder_fen", "mate_game"].map(|it| row[it].as_str().unwrap());
        format!("[Variant \"Chess960\"]\n[FEN \"{fen}\"]\n\n{moves} *\n\n")
    };
    folder.write(
        "mates.pgn",
        String::from_iter(rows.as_array().unwrap().iter().map(game)),
    );
    let mates = folder.pgn_extract(&["--checkmate", "mates.pgn"]).ok();
    assert_eq!(mates.matches("[FEN ").count(), 960);
}

#[test]
fn the_initial_army_has_a_game_without_moves() {
    let folder = Folder::new();
    let initial = "table compositions --where plies=0";
    let row = folder.tabiya(&format!("{initial} --columns n,fewest,game --format csv"));
    assert_eq!(row.quiet(), "n,fewest,game\n39,0,\n");
    let game = folder.tabiya(&format!("{initial} --format pgn")).quiet();
    assert!(game.ends_with("[LowerBound \"0\"]\n\n*\n\n"), "{game}");
}

#[test]
fn a_mate_is_shown_and_lent_to_other_tables() {
    let folder = club();
    assert_contains(
        &folder.tabiya("show 518").quiet(),
        &["Shortest mate     4 plies: 1. "],
    );
    assert_eq!(folder.json("show 921 --format json")["mate"], 3);
    let lent = folder.tabiya("games club.pgn --start 518 --limit 1 --columns sp,mate --format csv");
    assert_eq!(lent.ok(), "sp,mate\n518,4\n");
}

#[test]
fn a_joined_column_of_mates_stays_the_users() {
    let folder = Folder::with(&[("engine.csv", "sp,mate\n518,never\n")]);
    let options = "--join engine.csv --rows sp:518 --columns sp,mate --format csv";
    let table = folder.tabiya(&format!("table positions {options}"));
    assert_eq!(table.quiet(), "sp,mate\n518,never\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_statistics_and_the_guide_have_the_mates_in_every_language() {
    for (language, heading, label) in [
        ("en", "The Shortest Mates", "Shortest mate"),
        ("de", "Die kürzesten Mattführungen", "Kürzestes Matt"),
        ("fr", "Les mats les plus courts", "Mat le plus court"),
        ("es", "Los mates más cortos", "Mate más corto"),
    ] {
        let folder = Folder::new();
        let settings =
            "--set sections=catalogue,statistics --set catalogue=guide --set positions=921";
        folder
            .tabiya(&format!("pdf {settings} --set language={language}"))
            .quiet();
        assert_contains(
            &folder.stream(PDF),
            &[heading, label, " 807", " 61 ", "SP 24"],
        );
        assert_eq!(complaints(&folder), [""; 0]);
    }
}

#[test]
fn the_examples_of_the_manual_run() {
    let folder = Folder::new();
    follow(&folder, &project_file("docs/armies-and-mates.md"));
    assert_contains(&folder.read("knights.pgn"), &["[PlyCount \"79\"]"]);
    assert_contains(&folder.read("plies.tex"), &["Plies"]);
}
