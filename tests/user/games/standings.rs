//! A book says of an event only what its games show.

use serde_json::{Value, json};

use super::bulletin::{BOOK, book, each, event};
use super::values::pgn;
use crate::support::*;

fn table(folder: &Folder, settings: &str) -> Value {
    let row = |row: &Value| json!([row["rank"], row["player"], row["points"]]);
    each(&book(folder, settings)["standings"], row)
}

fn with_games(games: &[&str]) -> Folder {
    let folder = event(&[]);
    folder.write("g.pgn", pgn(games));
    folder
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_loser_of_a_knockout_is_not_ranked_first() {
    let folder = event(&[
        "1/2.1 A D 1-0",
        "1/2.2 D A 1/2-1/2",
        "1/2.1 B C 1-0",
        "1/2.2 C B 1-0",
        "1/2.3 B C 1-0",
        "1/2.4 C B 1-0",
        "1/2.5 B C 1-0",
        "Final.1 A B 1-0 1. c4",
        "Final.2 B A 1/2-1/2",
    ]);
    let unranked = json!([
        [null, "A", "3"],
        [null, "B", "3½"],
        [null, "C", "2"],
        [null, "D", "½"]
    ]);
    assert_eq!(table(&folder, ""), unranked);
    let run = folder.tabiya("pdf");
    assert_contains(&run.stderr, &["not ranked", "set `system`"]);
    assert_eq!(complaints(&folder), [""; 0]);
    let text = folder.stream(BOOK);
    assert_contains(
        &text,
        &[
            "Points in these games 2 Crosstable",
            "Points in these games Player Games",
        ],
    );
    assert!(
        !text.contains("Standings") && !text.contains("Rank"),
        "{text}"
    );
    assert_eq!(
        table(&folder, "--set system=swiss")[0],
        json!([1, "B", "3½"])
    );
}

#[test]
fn players_are_ranked_once_all_have_played_all_equally_often() {
    let league = ["1 A B 1-0", "2 B C 1-0", "3 C A 0-1"];
    for (more, is_ranked) in [
        (&[][..], true),
        (&["1 C bye 0-0", "4 B A *"], true),
        (&["4 B A * 1. c4"], true),
        (&["4 B A 1-0", "5 C B +/-", "6 A C 0-1"], true),
        (&["4 B A 1-0"], false),
        (&["4 A NN 1-0"], false),
        (&["1 D E 1-0"], false),
    ] {
        let folder = event(&[&league, more].concat());
        assert_eq!(book(&folder, "")["is_ranked"], is_ranked, "{more:?}");
    }
    let unfinished = event(&["1 A B 1-0", "2 B C 1-0", "3 C A * 1. c4"]);
    assert_eq!(book(&unfinished, "")["is_ranked"], false);
}

#[test]
fn what_cannot_be_is_named_and_the_tables_still_add_up() {
    let folder = event(&[
        "1 A B 1-0 1. c4",
        "1 A B 1-0 1. c4",
        "1 A ? 1-0 1. b3",
        "2 B B 1-0",
        "3 NN B 0-1 1. g3",
    ]);
    let said = [
        "`B` and `B` in round 2 are one player",
        "`A` has more than one opponent in round 1",
        "`A` - `B` in round 1 is there twice",
    ];
    assert_contains(&folder.tabiya("generate").stderr, &said);
    let book = book(&folder, "");
    assert_eq!(book["crosstable"]["columns"], json!(["1", "2", "?"]));
    let row = |row: &Value| {
        json!([
            row["player"],
            row["points"],
            each(&row["cells"], |it| it["points"].clone())
        ])
    };
    let expected = json!([["A", "3", ["0", "2", "1"]], ["B", "2", ["0", "0", "2"]]]);
    assert_eq!(each(&book["standings"], row), expected);
    assert_eq!(book["groups"][0]["games"][2]["black"], "?");
    assert_eq!(book["groups"][2]["games"][0]["white"], "NN");

    let sections = with_games(&[
        "Event=Open A; Round=1; White=A; Black=B",
        "Event=Open B; Round=1; White=C; Black=D",
    ]);
    assert_contains(
        &sections.tabiya("generate").stderr,
        &["both `Open A` and `Open B`"],
    );
}

#[test]
fn no_book_gives_away_the_start_of_a_round_to_come() {
    let folder = event(&[]);
    let draw = "draw --set starts=946,97 --tables 2 --format pgn";
    let blank = folder.tabiya(draw).ok();
    folder.write("g.pgn", &blank);
    folder
        .tabiya("generate")
        .fails(1, &["no game of `pgn` has begun"]);
    let played = blank.replacen("\n*\n", "\n1. a3 1-0\n", 1);
    let paired = played
        .replace("White \"?", "White \"A")
        .replace("Black \"?", "Black \"B");
    let with_bye = paired.clone() + &pgn(&["Round=2; White=C; Black=bye | 1-0"]);
    let (begun, to_come) = paired.split_at(paired.find("[Round \"2.1").unwrap());
    let in_round_2 = |old: &str, new: &str| begun.to_owned() + &to_come.replacen(old, new, 1);
    let as_lichess = to_come.replace("[Round \"2.", "[ChapterName \"A - B\"]\n[Round \"2.");
    let variants = [
        begun.to_owned() + &as_lichess,
        in_round_2("\n*\n", "\n{[%clk 0:25:00]} *\n"),
        in_round_2("Black \"B\"]\n[Result \"*", "Black \"?\"]\n[Result \"1-0"),
        in_round_2(
            "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"2.2\"]",
            "[Event \"Round 2: A - B\"]",
        ),
    ];
    for games in [played, paired.clone(), with_bye]
        .into_iter()
        .chain(variants)
    {
        folder.write("g.pgn", &games);
        for order in ["round", "start", "none"] {
            folder
                .tabiya(&format!("generate --set group_by={order}"))
                .ok();
            let latex = folder.read("out/games.tex");
            assert!(
                latex.contains("SP~946") && !latex.contains("SP~97"),
                "{order}: {latex}"
            );
        }
        assert_eq!(
            each(&book(&folder, "")["groups"], |it| it["round"].clone()),
            json!(["Round~1"])
        );
        assert_eq!(
            folder
                .tabiya("results --columns sp,games --format csv")
                .ok(),
            "sp,games\n946,1\n"
        );
        assert_eq!(
            folder
                .tabiya("games --where round=2 --format pgn")
                .ok()
                .matches("[FEN")
                .count(),
            2
        );
    }
    let latex = folder
        .tabiya("draw --set starts=946,97,574 --set round=1 --format latex")
        .ok();
    assert!(latex.contains("946") && !latex.contains("574"), "{latex}");
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_round_lists_each_result_once_even_of_a_broken_game() {
    let folder = with_games(&[
        "Round=1; White=A; Black=B | *",
        "Round=1; White=C; Black=D | *",
        "Round=1; White=A; Black=B; Date=2027.03.05 | 1. Ke3 1-0",
    ]);
    let line = |it: &Value| json!([it["white"], it["result"]]);
    assert_eq!(
        each(&book(&folder, "")["groups"][0]["pairings"], line),
        json!([["C", "*"], ["A", "1--0"]])
    );
    folder.tabiya("pdf").ok();

    let folder = event(&[
        "1 A B 1-0",
        "2 B A 1-0",
        "3 A B 1-0",
        "4 B A 1/2-1/2",
        "5 A B 1-0",
    ]);
    folder.tabiya("pdf").quiet();
    assert_says(&folder.stream(BOOK), &["1 A 3½/5 3½ 1 2 B 1½/5 1½ 2"]);
}

#[test]
fn rounds_and_boards_are_those_that_the_tags_name() {
    let folder = with_games(&[
        "Round=1/4; White=A; Black=B",
        "Round=1/2; White=A; Black=C",
        "Round=Final; White=A; Black=D",
        "Round=1; Board=10; White=A; Black=E",
        "Round=1; Board=9; White=B; Black=F",
        "Event=Round 2: A - F; White=A; Black=F",
        "Round=3.2; Board=1; White=A; Black=F",
        "Round=3.1; Board=2; White=B; Black=E",
        "Round=3.1; Board=1; White=C; Black=D",
    ]);
    let round = |group: &Value| {
        json!([
            group["round"],
            each(&group["pairings"], |it| it["white"].clone())
        ])
    };
    let expected = json!([
        ["Round~1", ["B", "A"]],
        ["Round~2", ["A"]],
        ["Round~3", ["C", "B", "A"]],
        ["1/4", ["A"]],
        ["1/2", ["A"]],
        ["Final", ["A"]],
    ]);
    assert_eq!(each(&book(&folder, "")["groups"], round), expected);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_result_without_moves_shows_a_start_of_its_own() {
    let result = |players: &str, rank: &str| {
        let fen = format!("{}/pppppppp/8/8/8/8/PPPPPPPP/{rank}", rank.to_lowercase());
        format!("Round=1; {players}; FEN={fen} | 1-0")
    };
    let folder = with_games(&[
        &result("White=A; Black=B", "BBQNNRKR"),
        &result("White=C; Black=D", "RKRNNQBB"),
        &result("White=E; Black=F", "BBQNNRKR"),
    ]);
    folder.tabiya("pdf").ok();
    let text = folder.stream(BOOK).replace(['.', ' '], "");
    assert_contains(&text, &["SP0BBQNNRKR", "A–B1–0C–D(SP959)1–0E–F1–0"]);
}

#[test]
fn a_chapter_has_its_title_and_not_the_day_that_it_was_typed() {
    let typed = "Date=2027.03.05; UTCDate=2027.03.05; StudyName=Pins";
    let folder = with_games(&[
        &format!("{typed}; Event=Pins: One; ChapterName=One"),
        &format!("{typed}; Event=Pins: Two; ChapterName=Two; White=A; Black=B"),
        &format!("{typed}; BroadcastName=Cup; ChapterName=A - B; White=A; Black=B"),
        "Date=1999.01.02; UTCDate=2027.03.05; Event=Match; ChapterName=Four; White=A; Black=B",
    ]);
    let heading = |game: &Value| json!([game["title"], game["chapter"], game["occasion"]]);
    let expected = json!([
        ["One", "", ["Pins"]],
        ["", "Two", ["Pins"]],
        ["", "", ["Cup", "5~March~2027"]],
        ["", "Four", ["Match", "2~January~1999"]],
    ]);
    assert_eq!(
        each(
            &book(&folder, "--set group_by=none")["groups"][0]["games"],
            heading
        ),
        expected
    );
    assert_contains(
        &folder.tabiya("games --rows 2 --layout score").ok(),
        &["Two", r"\textbf{A}"],
    );
}
