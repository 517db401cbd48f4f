//! What an arbiter prints during an event: one round, and the pairing program's standings.

use serde_json::{Value, json};

use super::bulletin::{BOOK, book, each, event};
use crate::support::*;

/// Ávila and Baker end with 1½ points, Chen with 1 and Dahl with none.
fn swiss() -> Folder {
    event(&[
        "1.1 'Ávila, A' Baker,B 1/2-1/2 1. c4",
        "1.2 Chen Dahl 1-0 1. b3",
        "2.1 Baker,B Chen 1-0 1. g3",
        "2.2 Dahl 'Ávila, A' 0-1 1. d4",
    ])
}

const LIST: &str = "Open\n\nRk.;;Name;Rtg;Pts.;TB1\n1;FM;Baker, Beta;2300;1,5;2,5\n\
    2;;A AVILA;2100;1,5;1,5\n3;;Chen;;1;1,5\n4;;Dahl;1900;0;2,5\n\nTie Break1: Buchholz\n";

fn with_list(list: &str) -> Run {
    let folder = swiss();
    folder.write("list.csv", list);
    folder.tabiya("generate --set standings=list.csv")
}

fn table(book: &Value) -> Value {
    let row = |row: &Value| json!([row["rank"], row["player"], row["points"]]);
    each(&book["standings"], row)
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn one_round_has_its_games_and_the_tables_after_it() {
    let folder = swiss();
    let first = book(&folder, "--set system=swiss --set round=1");
    let expected = json!([
        [1, "Chen", "1"],
        [2, "Ávila, A", "½"],
        [2, "Baker,B", "½"],
        [4, "Dahl", "0"]
    ]);
    assert_eq!(table(&first), expected);
    folder
        .tabiya("pdf --set system=swiss --set round=2")
        .quiet();
    let text = folder.stream(BOOK);
    assert_says(&text, &["after round 2", "g3", "1 Baker,B 2 1 1 0 1½"]);
    assert!(!text.contains("Round 1") && !text.contains("c4"));
    let run = folder.tabiya("generate --set round=3");
    run.fails(2, &["no game of round 3 has begun", "choose from 1, 2"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_official_list_gives_the_order_and_the_tie_breaks() {
    let folder = swiss();
    folder.write("list.csv", LIST);
    folder.tabiya("pdf --set standings=list.csv").quiet();
    assert_eq!(complaints(&folder), [""; 0]);
    let rows = "1 FM Baker, Beta 2300 1½ 2.5 2 A AVILA 2100 1½ 1.5 3 Chen 1 1.5 4 Dahl 1900 0 2.5";
    assert_says(&folder.stream(BOOK), &[rows, "Tie Break1: Buchholz"]);

    folder.write("list.csv", LIST.replace("2300", "2345"));
    folder.tabiya("pdf --set standings=list.csv").quiet();
    assert_says(&folder.stream(BOOK), &["Beta 2345"]);
    assert_eq!(
        book(&folder, "--set standings=none")["standings"],
        json!([])
    );
}

#[test]
fn what_the_games_lack_gets_one_warning() {
    let run = with_list(&LIST.replace("1900;0;2,5", "1900;0,5;2,5\n5;;Eze;;0;0"));
    let cases = "`Dahl` has 0 in the games and ½ in the list, `Eze` is in no game";
    assert_contains(&run.stderr, &[cases]);
    assert_eq!(run.stderr.matches("warning").count(), 1);
    run.ok();
}

#[test]
fn a_list_that_contradicts_the_games_is_refused() {
    for (old, new, message) in [
        (";;1;1,5", ";;0,5;1,5", "`Chen` has 1 in the games and ½"),
        ("Chen", "Cheng", "list.csv lacks `Chen`"),
        (
            "Dahl;1900",
            "Baker, Bravo;1900",
            "`Baker,B` of the games fits both",
        ),
        (";;1;1,5", ";;one;1,5", "`one` is not a number of points"),
        ("\n4;", "\n3;;Chen;;1;1,5\n4;", "this line repeats line 6"),
        ("Pts.;TB1", "TB1;TB2", "no column of points"),
        ("Pts.;TB1", "Age;Club", "no column of points"),
    ] {
        with_list(&LIST.replace(old, new)).fails(1, &[message]);
    }
}

#[test]
fn with_a_round_the_list_is_that_rounds() {
    let folder = swiss();
    let list = "Rank,Name,Points\n1,Chen,1\n2,\"Baker,B\",0.5\n3,\"Ávila, A\",0.5\n4,Dahl,0\n";
    folder.write("list.csv", list);
    let context = folder.json("context --set standings=list.csv --set round=1");
    assert_eq!(table(&context["book"])[2], json!([3, "Ávila, A", "½"]));
    let run = folder.tabiya("generate --set standings=list.csv");
    run.fails(1, &["more points than the list", "set `round`"]);
    folder.write("list.csv", LIST);
    let run = folder.tabiya("generate --set standings=list.csv --set round=1");
    run.fails(1, &["`Baker, Beta` cannot have 1½ points after this round"]);
}

#[test]
fn lists_are_read_as_programs_write_them() {
    let folder = swiss();
    for (list, leader) in [
        (
            "Pl,Name,Pts\n1,Baker B,1.5\n=,Avila A,1.5\n,Chen,1\n4,Dahl,0\n",
            "1½",
        ),
        (
            "Pl,Name,Pts\n1,Baker B,4\n,Avila A,4\n,Chen,3\n4,Dahl,0\n",
            "4",
        ),
        (
            "Pl,Name,TB1,TB2\n1,Baker B,2.8333333333,1.5\n1,Avila A,2,1.5\n,Chen,2,1\n4,Dahl,1,0\n\
            Tie Break1: Buchholz\nTie Break2: points (game-points)\n",
            "1½",
        ),
    ] {
        folder.write("list.csv", list);
        let book = &folder.json("context --set standings=list.csv")["book"];
        let ranks = each(&table(book), |row| row[0].clone());
        assert_eq!(ranks, json!([1, 1, null, 4]), "{list}");
        assert_eq!(table(book)[0][2], leader);
        assert!(!book.to_string().contains("2.83333"));
    }
}

#[test]
fn without_an_earlier_round_nobody_is_ranked() {
    let folder = event(&["2 A B 0-1", "2 C D 1-0"]);
    let settings = "--set system=swiss --set round=2";
    let run = folder.tabiya(&format!("generate {settings}"));
    assert_contains(&run.stderr, &["warning: round 1 is in no file"]);
    let book = book(&folder, settings);
    assert_eq!(
        json!([book["is_ranked"], book["after_round"]]),
        json!([false, ""])
    );
}

#[test]
fn the_points_of_a_doubled_file_come_with_a_warning() {
    let folder = swiss();
    assert!(
        !folder
            .tabiya("results --by player")
            .stderr
            .contains("twice")
    );
    folder.write("g.pgn", folder.read("g.pgn").repeat(2));
    let run = folder.tabiya("results --by player");
    assert_contains(&run.stderr, &["game 5 is there twice", "such games: 4"]);
}

#[test]
fn a_game_from_another_start_than_the_draws_is_named() {
    let folder = swiss();
    folder
        .tabiya("generate --set system=swiss --set starts=0,0")
        .quiet();
    let run = folder.tabiya("generate --set system=swiss --set starts=0,7");
    let named = "`Baker,B` - `Chen` begins from SP 0, but round 2 has SP 7";
    assert_contains(&run.stderr, &[named, "`Dahl` - `Ávila, A`"]);
    assert!(!run.stderr.contains("round 1"));
}

#[test]
fn an_all_play_all_of_up_to_twelve_has_one_table() {
    for (players, has_one_table) in [(12, true), (13, false)] {
        let pairs = (0..players).flat_map(|a| (0..a).map(move |b| (a, b)));
        let lines = pairs.map(|(a, b)| format!("{} P{a} P{b} 1-0", (a + b) % players + 1));
        let lines = Vec::from_iter(lines);
        let folder = event(&Vec::from_iter(lines.iter().map(String::as_str)));
        assert_eq!(book(&folder, "")["has_one_table"], has_one_table);
    }
}

#[test]
fn sonneborn_berger_weighs_each_game_by_the_opponents_points() {
    let run = swiss().tabiya("results --by player --columns sonneborn_berger --format csv");
    assert_eq!(run.ok(), "sonneborn_berger\n0.75\n1.75\n0.00\n0.00\n");
}

#[test]
fn conditions_on_the_games_apply_before_counting() {
    let folder = swiss();
    let points = |options: &str| {
        let command = format!("results --by player --columns points --format csv {options}");
        squeezed(&folder.tabiya(&command).ok())
    };
    assert_eq!(points("--where round=1"), "points 1.0 0.5 0.5 0.0");
    assert_eq!(
        points("--where round=1 --where points<1"),
        "points 0.5 0.5 0.0"
    );
    assert_eq!(points("--where white=Chen"), "points 1.0 0.0");
}

#[test]
fn a_whole_name_finds_a_shortened_one() {
    let found = |name: &str| {
        let run = swiss().tabiya(&format!("games --player '{name}' --columns n --format csv"));
        squeezed(&run.stdout)
    };
    assert_eq!(found("Baker, Beta"), "n 1 3");
    assert!(!found("Baker, Delta").contains('1'));
}
