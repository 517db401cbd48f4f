//! Knockouts and team events, in the bulletin and as a table.

use serde_json::{Value, json};

use super::bulletin::{BOOK, book, each, event};
use crate::support::*;

fn knockout() -> Folder {
    event(&[
        "1.1 A D 1-0 1. c4",
        "1.1 B C 1-0",
        "1.2 D A 1/2-1/2",
        "1.2 C B 1-0",
        "1.3 B C 0-1",
        "'Final | Game 1' C A 1/2-1/2 1. b3",
        "'Final | Game 2' A C 1/2-1/2",
        "'Final Tiebreak 1' C A 0-1",
    ])
}

/// Each line is the round, the teams of White and of Black, the board and the result.
fn league(lines: &[&str]) -> Folder {
    let game = |line: &&str| {
        let [round, white, black, board, result] = words(line)[..] else {
            panic!("{line}");
        };
        format!(
            "[Round \"{round}\"]\n[Board \"{board}\"]\n[White \"{white}{board}\"]\n\
            [Black \"{black}{board}\"]\n[WhiteTeam \"{white}\"]\n[BlackTeam \"{black}\"]\n\
            [Result \"{result}\"]\n\n1. e4 {result}\n\n"
        )
    };
    let folder = event(&[]);
    folder.write("g.pgn", String::from_iter(lines.iter().map(game)));
    folder
}

/// P has the most match points and Q the most game points; R and S differ in game points alone.
const LEAGUE: [&str; 12] = [
    "1 Q P 2 1/2-1/2",
    "1 P Q 1 1-0",
    "1 R S 1 1/2-1/2",
    "1 S R 2 1/2-1/2",
    "2 P R 1 1/2-1/2",
    "2 R P 2 0-1",
    "2 Q S 1 1-0",
    "2 S Q 2 0-1",
    "3 S P 1 1-0",
    "3 P S 2 1-0",
    "3 R Q 1 0-1",
    "3 Q R 2 1-0",
];

fn team_table(folder: &Folder, settings: &str) -> Value {
    let book = book(folder, &format!("--set system=teams {settings}"));
    each(&book["standings"], |row| {
        json!([
            row["rank"],
            row["player"],
            row["values"][4],
            row["values"][5]
        ])
    })
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_knockout_has_the_score_of_each_match_and_no_ranks() {
    let folder = knockout();
    folder.tabiya("pdf --set system=knockout").quiet();
    assert_eq!(complaints(&folder), [""; 0]);
    let text = folder.stream(BOOK).replace('.', "");
    assert_says(&text, &["A – D 1½–½", "B – C 1–2", "C – A 1–2"]);
    assert!(!text.contains("Standings") && !text.contains("Points"));

    let table = folder.tabiya("results --by match --format csv").ok();
    let expected = "round,side_a,side_b,points_a,points_b\n\
        1,A,D,1.5,0.5\n1,B,C,1.0,2.0\nFinal,C,A,1.0,2.0\n";
    assert_eq!(table, expected);
}

#[test]
fn a_match_over_several_rounds_is_named() {
    let run = event(&["1 A B 1-0", "2 B A 1-0"]).tabiya("generate --set system=knockout");
    assert_contains(&run.stderr, &["is a second match of these two"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn teams_are_ranked_by_match_points_and_then_by_game_points() {
    let folder = league(&LEAGUE);
    let expected = json!([
        [1, "P", "5", "4"],
        [2, "Q", "4", "4½"],
        [3, "S", "2", "2"],
        [4, "R", "1", "1½"]
    ]);
    assert_eq!(team_table(&folder, ""), expected);
    let after_two = json!([
        [1, "P", "4", "3"],
        [2, "Q", "2", "2½"],
        [3, "R", "1", "1½"],
        [4, "S", "1", "1"]
    ]);
    assert_eq!(team_table(&folder, "--set round=2"), after_two);

    folder.tabiya("pdf --set system=teams").quiet();
    assert_eq!(complaints(&folder), [""; 0]);
    let text = folder.stream(BOOK).replace('.', "");
    assert_says(&text, &["P – Q 1½–½", "P2 (b) – Q2 ½–½", "P2 (b) – R2 1–0"]);
    let table = folder.tabiya("results --by match --limit 1 --format csv");
    assert_contains(&table.ok(), &["\n1,P,Q,1.5,0.5\n"]);
}

#[test]
fn an_undecided_match_gives_no_match_points() {
    let folder = league(&["1 P Q 1 1-0", "1 Q P 2 *", "1 R S 1 0-1", "1 S R 2 1-0"]);
    let points = each(&team_table(&folder, ""), |row| json!([row[1], row[2]]));
    assert_eq!(
        points,
        json!([["S", "2"], ["P", "0"], ["Q", "0"], ["R", "0"]])
    );
    let run = folder.tabiya("results --by match --columns side_a,finished --format csv");
    assert_contains(
        &run.stderr,
        &["unfinished matches, which have their points so far: 1"],
    );
    assert_eq!(run.ok(), "side_a,finished\nP,false\nR,true\n");

    let early = league(&["1 P Q 1 1-0", "1 R S 1 1-0", "1 T U 1 1-0", "1 U T 2 0-1"]);
    let points = each(&team_table(&early, ""), |row| row[2].clone());
    assert_eq!(points, json!(["2", "0", "0", "0", "0", "0"]));

    let run = knockout().tabiya("generate --set system=teams");
    run.fails(1, &["no game is between two teams", "WhiteTeam"]);
}

#[test]
fn a_list_of_teams_may_count_either_kind_of_points() {
    let folder = league(&LEAGUE);
    for (list, first) in [
        ("Rk.,Team,MP\n1,P,5\n2,Q,4\n3,S,2\n4,R,1\n", "P"),
        ("Rk.,Team,Pts\n1,Q,4.5\n2,P,4\n3,S,2\n4,R,1.5\n", "Q"),
    ] {
        folder.write("list.csv", list);
        let context = folder.json("context --set system=teams --set standings=list.csv");
        assert_eq!(context["book"]["standings"][0]["player"], first);
    }
}
