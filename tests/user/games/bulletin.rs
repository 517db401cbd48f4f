//! The book by round, in the order of the files, and by start; and the standings.

use serde_json::{Value, json};

use crate::support::*;

pub const BOOK: &str = "out/games.pdf";
const SP_0: &str = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1";

/// `line` is the round, White, Black, the result and any moves. With moves, it is from SP 0.
fn game(line: &str) -> String {
    let [round, white, black, result, ref moves @ ..] = words(line)[..] else {
        panic!("{line}");
    };
    let fen = match moves {
        [] => String::new(),
        ["ordinary", ..] => "\n1. e4 ".into(),
        _ => format!("[FEN \"{SP_0}\"]\n\n{} ", moves.join(" ")),
    };
    format!(
        "[Event \"Open & Cup\"]\n[Round \"{round}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n\
        [Result \"{result}\"]\n{fen}{result}\n\n"
    )
}

pub fn event(lines: &[&str]) -> Folder {
    Folder::with(&[
        ("g.pgn", &String::from_iter(lines.iter().copied().map(game))),
        (
            "tabiya.toml",
            "document = 'games'\npgn = 'g.pgn'\ngroup_by = 'round'\ndiagrams = 'none'",
        ),
    ])
}

/// In no order, with a bye, a forfeit, a broken game, a bare result and a game from another start.
fn swiss() -> Folder {
    event(&[
        "10.1 A B 1/2-1/2 1. c4",
        "2 E bye 1/2-1/2",
        "2.10 C A 0-1 1. b3",
        "10.3 E F 1-0 ordinary",
        "1.2 C D +/-",
        "2.9 B D 1-0 1. Ke3",
        "1.1 A F 1-0 1. g3",
        "10.2 D C * 1. d4",
        "1.3 B E 0-1",
    ])
}

pub fn book(folder: &Folder, settings: &str) -> Value {
    let context: Value = folder
        .tabiya(&format!("context {settings}"))
        .ok()
        .parse()
        .unwrap();
    context["book"].clone()
}

pub fn each(list: &Value, shown: impl Fn(&Value) -> Value) -> Value {
    list.as_array().unwrap().iter().map(shown).collect()
}

#[test]
fn standings_count_every_result() {
    let table = swiss().tabiya("results --by player --format csv").ok();
    let expected = "rank,player,games,wins,draws,losses,points\n1,A,3,2,1,0,2.5\n1,E,3,2,1,0,2.5\n\
        3,B,3,1,1,1,1.5\n4,C,3,1,0,1,1.0\n5,D,3,0,0,2,0.0\n5,F,2,0,0,2,0.0\n";
    assert_eq!(table, expected);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_bulletin_has_each_round_in_order_and_then_the_tables() {
    let folder = swiss();
    let postponed = String::from_iter((3..10).map(|round| game(&format!("{round} A B *"))));
    folder.write("g.pgn", folder.read("g.pgn") + &postponed);
    let run = folder.tabiya("pdf --set paper=a5 --set system=swiss");
    assert_contains(&run.stderr, &["`Ke3` is not a legal move"]);
    assert_eq!(complaints(&folder), [""; 0]);
    let text = folder.stream(BOOK).replace(' ', "").replace("..", "");
    let mut rest = &*text.replace('.', "");
    for part in [
        "Contents",
        "SP 0 BBQNNRKR 1 A – F 1–0 C – D (not played) 1–0 B – E 0–1",
        "1 A – F 1 g3 1–0 Round 2",
        "B – D 1–0 2 C – A 0–1 E – bye (not played) ½–½",
        "Round 10",
        "3 A – B ½–½ 4 D – C * 5 E – F 1–0",
        "5 E – F",
        "SP 518 RNBQKBNR 1 e4 1–0",
        "1 A 3 2 1 0 2½ 1 E 3 2 1 0 2½ 3 B 3 1 1 1 1½",
        "1 A 6w1 4b1 3w½ 2½ 2 E 3b1 ½ 6w1 2½ 3 B 2w0 5w1 1b½ 1½ 4 C 5w+ 1w0 5b* 1 5 D 4b− 3b0 4w* 0",
    ] {
        let found = rest.split_once(&part.replace(' ', ""));
        rest = found.unwrap_or_else(|| panic!("no {part:?} in:\n{rest}")).1;
    }
    assert_eq!(text.matches("Open&Cup").count(), 1);
    assert_eq!(text.matches("SP518").count(), 1);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn an_all_play_all_is_a_square() {
    let folder = event(&[
        "1 A B 1-0 1. c4",
        "1 C bye 1-0",
        "2 C A 1/2-1/2",
        "3 B C 0-1",
        "4 B A 1/2-0",
    ]);
    let book = book(&folder, "--set system=round-robin");
    assert_eq!(book["crosstable"]["columns"], json!(["1", "2", "3", "Bye"]));
    let cell = |cell: &Value| each(&cell["games"], |game| game["points"].clone());
    let rows = each(&book["standings"], |row| {
        json!([row["player"], each(&row["cells"], cell)])
    });
    let expected = json!([
        ["C", [[], ["½"], ["1"], ["1"]]],
        ["A", [["½"], [], ["1", "0"], []]],
        ["B", [["0"], ["0", "½"], [], []]],
    ]);
    assert_eq!(rows, expected);
    folder
        .tabiya("pdf --set theme=print --set language=fr --set system=round-robin")
        .quiet();
    assert_says(&folder.stream(BOOK), &["1 C ½ 1 + 2½ 1 2 A ½ 1 0 1½ 2"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_crosstable_of_many_rounds_is_cut_to_the_page() {
    let lines = Vec::from_iter((1..=30).map(|round| format!("{round} A P{round} 1-0")));
    let folder = event(&Vec::from_iter(lines.iter().map(String::as_str)));
    folder
        .tabiya("pdf --set paper=a5 --set theme=modern --set font_size=12 --set system=swiss")
        .quiet();
    let text = folder.stream(BOOK).replace(' ', "");
    assert_eq!(
        [text.matches("w1").count(), text.matches("1b0").count()],
        [30, 30]
    );
}

#[test]
fn the_other_books_go_by_start_or_by_the_files() {
    let folder = swiss();
    let group = |group: &Value| {
        let white = |game: &Value| json!([game["white"], game["has_own_start"]]);
        json!([
            group["starts"][0]["sp"],
            group["score"],
            each(&group["games"], white)
        ])
    };
    let groups = |settings| each(&book(&folder, settings)["groups"], group);
    let by_start = json!([
        [
            0,
            "50,0",
            [["A", false], ["C", false], ["A", false], ["D", false]]
        ],
        [518, "50,0", [["E", false], ["B", false]]],
        [null, "", [["E", false], ["C", false]]],
    ]);
    assert_eq!(groups("--set group_by=start --set language=de"), by_start);
    let as_filed = groups("--set group_by=none");
    let whites = each(&as_filed[0][2], |game| game[0].clone());
    assert_eq!(whites, json!(["A", "E", "C", "E", "C", "A", "D", "B"]));
    assert_eq!(as_filed[0][2][0][1], true);

    let run = event(&["? A B 1-0"]).tabiya("generate");
    assert_contains(&run.stderr, &["no game has a round"]);
}

#[test]
fn two_spellings_are_one_player_in_the_index_and_the_standings() {
    let book = book(&event(&["1 'É, A' Z 1-0 1. c4", "2 Z É,A 0-1 1. c4"]), "");
    let indexed = |player: &Value| {
        json!([
            player["name"],
            each(&player["games"], |it| it["number"].clone())
        ])
    };
    assert_eq!(
        each(&book["players"], indexed),
        json!([["É, A", [1, 2]], ["Z", [1, 2]]])
    );
    assert_eq!(
        each(&book["standings"], |row| row["points"].clone()),
        json!(["2", "0"])
    );
}

/// The last line of each column.
fn feet(folder: &Folder) -> Vec<String> {
    let column = |x| {
        let area = format!("-layout -x {x} -y 0 -W 306 -H 999 {BOOK} -");
        let text = folder.tool("pdftotext", &words(&area));
        let foot = |page: &str| page.trim_end().lines().last().map(squeezed);
        Vec::from_iter(text.split('\x0c').filter_map(foot))
    };
    [0, 306].map(column).concat()
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn no_heading_ends_a_column_and_two_passes_are_enough() {
    let games = seeded_games(130).replace("[White \"", "[Annotator \"N\"]\n[White \"");
    let folder = Folder::with(&[("g.pgn", &games)]);
    for settings in [
        "group_by=start --set diagrams=start",
        "group_by=round --set theme=modern",
    ] {
        folder.tabiya("clean").ok();
        folder
            .tabiya(&format!(
                "pdf --set document=games --set pgn=g.pgn --set {settings}"
            ))
            .ok();
        let feet = feet(&folder);
        assert!(feet.len() > 80);
        let is_heading = |line: &&String| {
            let is_of_game =
                line.ends_with(')') || line.ends_with(") –") || line.ends_with(" 2025");
            let is_of_group = ["SP ", "Round ", "Notes by", "Lex "]
                .iter()
                .any(|it| line.starts_with(it));
            // A line of the contents ends in its page.
            let is_listed = line.split(' ').count() > 3
                && line.ends_with(|c: char| c.is_ascii_digit())
                && !is_of_game;
            (is_of_game && !line.ends_with("%)") || is_of_group) && !is_listed
        };
        assert_eq!(feet.iter().find(is_heading), None, "{settings}");
        let passes = folder
            .read("out/build/games.console")
            .matches("This is pdfTeX")
            .count();
        assert_eq!(passes, 2, "{settings}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_books_moves_copy_as_san_and_can_be_restyled() {
    let moves = "1. Rff7!? -- 2. O-O-O h6 3. b8=Q# 1–0";
    let pgn = format!("[FEN \"7k/1PR4p/8/8/8/8/5R2/R3K3 w Q - 0 1\"]\n\n{moves}");
    let folder = Folder::with(&[("g.pgn", &pgn)]);
    for (settings, expected) in [
        ("language=fr", moves),
        ("language=fr --set engine=lualatex", moves),
        (
            r"language=de --set preamble=\usetextfig",
            "1. Tff7!? -- 2. O-O-O h6 3. b8=D#",
        ),
        (
            r"preamble=\renewcommand{\tabiyamainline}[1]{A\tabiyamoves{#1}Z}",
            "A1. Rff7!? -- 2. O-O-O h6 3. b8=Q#Z",
        ),
        (
            r"preamble=\renewcommand{\tabiyamainline}[1]{\tabiyamoves{(#1)}}",
            "(1. Rff7!? -- 2. O-O-O h6 3. b8=Q#)",
        ),
    ] {
        folder
            .tabiya(&format!(
                "pdf --set document=games --set pgn=g.pgn --set {settings}"
            ))
            .quiet();
        assert_contains(
            &folder.stream(BOOK).replace(' ', ""),
            &[&expected.replace(' ', "")],
        );
    }
    assert_contains(
        &folder.read("out/games.tex"),
        &[r"\tabiyamainline{\tabiyasan{1. Rff7"],
    );
    let score = folder.tabiya("games g.pgn --layout score").ok();
    assert_contains(&score, &[r"\tabiyamainline{1. Rff7"]);
}
