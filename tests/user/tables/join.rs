//! The user's own columns, from files as spreadsheets save them.

use crate::support::*;

const WANTED: &str = "sp,eval,remark\n0,-0.30,\"café; a, b\"\n518,0.22,\n";

fn joined(contents: impl AsRef<[u8]>, arguments: &str) -> Run {
    let folder = Folder::new();
    folder.write("own.csv", contents);
    folder.tabiya(&format!("table {arguments} --join own.csv"))
}

#[test]
fn every_way_to_save_the_same_sheet_gives_the_same_columns() {
    let tabs = "SP\tEval\tRemark\r\n518\t0.22\t\r\n0\t-0.30\tcafé; a, b\r\n";
    let fen = |rank: &str| {
        format!(
            "{}/pppppppp/8/8/8/8/PPPPPPPP/{rank} w KQkq - 0 1",
            rank.to_lowercase()
        )
    };
    let files: [Vec<u8>; 9] = [
        WANTED.into(),
        "sep=~\nsp~eval~remark\n518~0.22~\n0~-0.30~café; a, b\n".into(),
        "\u{feff}Scores, by SP, in pawns;;\r\n;;\r\n\r\n Sp ;EVAL;Remark;\r\n518,0;0,22\r\n;;\r\n0;−0,30;\"café; a, b\";\r\n".into(),
        "sep=;\rlex;eval;remark\r829;0,22;\r21;-0,30;\"café; a, b\"".into(),
        "Back rank,Eval,Remark\nrnbqkbnr,\"0,22\",\nBBQNNRKR,\"-0,30\",\"café; a, b\"\n".into(),
        format!("eval,FEN,remark\n0.22,{},\n-0.30,{},\"café; a, b\"\n", fen("RNBQKBNR"), fen("BBQNNRKR")).into(),
        tabs.into(),
        format!("\u{feff}{tabs}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        tabs.chars().map(|c| c as u8).collect(),
    ];
    for file in files {
        let run = joined(
            &file,
            "positions --where eval!= --sort eval --columns sp,eval,remark --format csv",
        );
        assert!(!run.stderr.contains("warning"), "{}", run.stderr);
        assert_eq!(run.ok(), WANTED, "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn a_sequence_is_joined_on_n() {
    let run = joined(
        "n,value,Count\n45,1,\"1,234\"\n200,2,7\n",
        "a380577 --rows 44-45 --format json",
    );
    assert_contains(
        &run.stderr,
        &["own.csv:3", "0 to 103", "own.csv:1", "`value_2`"],
    );
    assert_contains(
        &run.ok(),
        &[
            r#""value":201,"value_2":null"#,
            r#"{"n":45,"value":208,"value_2":1,"count":1234}"#,
        ],
    );
}

#[test]
fn a_line_that_cannot_be_used_is_named() {
    let run = joined(
        "Title\n\nsp;x\n1;a\n\n960;b\nMean;c\n",
        "positions --format csv",
    );
    assert_contains(
        &run.stderr,
        &["own.csv:6: this line matches no row", "own.csv:7", "`Mean`"],
    );
    assert_eq!(run.ok().lines().count(), 961);
    let run = joined("sp,x\n1,0.5\n2,(0.30)\n", "positions --format csv");
    assert_contains(
        &run.stderr,
        &["own.csv:3: `(0.30)` is not read as a number"],
    );
    for (file, expected) in [
        (
            "sp,x\n1,a\n\n01,b\n",
            &["own.csv:4", "line 2 has it too"][..],
        ),
        (
            "sp,back_rank,x\n829,RNBQKBNR,a\n",
            &["own.csv:2", "which numbering"],
        ),
        (
            "sp,x\n1,0,25\n",
            &["own.csv:2", "3 cells", "quotation marks"],
        ),
        ("sp,x\n1,\"a\n2,b\n", &["own.csv:2", "never closed"]),
        ("sp,x\nnone,a\n", &["no line matches"]),
        ("number,x\n1,a\n", &["sp or lex or back_rank or fen"]),
        ("sp,lex\n518,829\n", &["no column to join"]),
        ("PK\u{3}\u{4}\0\0", &["damaged, or no workbook"]),
    ] {
        joined(file, "positions").fails(1, expected);
    }
    joined(WANTED, "derivation").fails(2, &["neither starts nor n"]);
    joined(WANTED, "positions -o own.csv").fails(2, &["would replace"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn joined_text_stays_text() {
    let texts = [r"\input{x} 50% & #1", "*[x]|_y_", "=SUM(A1)", "007"];
    let lines: Vec<String> = (0..)
        .zip(texts)
        .map(|(sp, text)| format!("{sp}\t{text}\n"))
        .collect();
    let folder = Folder::with(&[("own.tsv", &format!("sp\t$ & co\n{}", lines.concat()))]);
    let table = |rest: &str| {
        folder
            .tabiya(&format!("table positions --rows sp:0-3 --sort sp {rest}"))
            .quiet()
    };
    table("--join own.tsv --columns co,sp -o t.tex");
    folder.compile("pdflatex", "host", &document("{article}", "", r"\input{t}"));
    let page = folder.stream("host.pdf").replace(' ', "");
    assert_contains(&page, &["$&co"]);
    texts
        .iter()
        .for_each(|text| assert_contains(&page, &[&text.replace(' ', "")]));

    assert_contains(
        &table("--join own.tsv --format markdown"),
        &[r"\*\[x\]\|\_y\_"],
    );
    table("--join own.tsv --columns sp,co -o again.csv");
    assert_contains(&folder.read("again.csv"), &["2,'=SUM(A1)\n3,007\n"]);
    assert_eq!(
        table("--join again.csv --format json"),
        table("--join own.tsv --format json")
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn decimal_points_line_up() {
    let folder = Folder::with(&[("own.csv", "n,x\n0,-10.5\n1,3.125\n2,100\n")]);
    folder
        .tabiya("table a380577 --rows 0-2 --join own.csv --columns x -o t.tex")
        .quiet();
    folder.compile(
        "pdflatex",
        "host",
        &document("{article}", r"\pagestyle{empty}", r"\input{t}"),
    );
    let boxes = folder.tool("pdftotext", &["-bbox", "host.pdf", "-"]);
    let right_edge = |number: &str| {
        let word = boxes
            .lines()
            .find(|line| line.contains(&format!("{number}<")))
            .expect(number);
        word.split("xMax=\"")
            .nth(1)
            .unwrap()
            .split('"')
            .next()
            .unwrap()
            .parse::<f64>()
            .unwrap()
    };
    // Computer Modern's widths at 10 pt.
    let (digit, point) = (4.98, 2.77);
    let points = [
        right_edge("10.5") - digit - point,
        right_edge("3.125") - 3.0 * digit - point,
    ];
    assert!(
        points.iter().all(|x| (x - right_edge("100")).abs() < 0.1),
        "{boxes}"
    );
}

#[test]
fn several_files_are_each_matched_on_their_own_key() {
    let folder = Folder::with(&[
        ("a.csv", "SP,Eval\n518,0.2\n0,0.1\n"),
        ("b, v1.2.csv", "Back rank;Eval;Depth\nRNBQKBNR;0,3;20\n"),
    ]);
    let files = "--join a.csv --join 'b, v1.2.csv' --join ./a.csv";
    let run = folder.tabiya(&format!(
        "table positions {files} --where eval_2>eval --format markdown"
    ));
    let warning = "warning: b, v1.2.csv:1: there is a column `eval` already, so this one is called `eval_2`\n";
    let table = squeezed(&run.says(warning));
    assert_contains(
        &table,
        &[
            "| Eval | Eval (2) | Depth |",
            "| RNBQKBNR | 0.2 | 0.3 | 20 |",
        ],
    );
    for (setting, expected) in [
        (
            r#"["a.csv", "b, v1.2.csv"]"#,
            r#"{"eval":0.2,"eval_2":0.3,"depth":20}"#,
        ),
        (r#""b, v1.2.csv""#, r#"{"eval":0.3,"depth":20}"#),
    ] {
        folder.write(
            "tabiya.toml",
            format!("join = {setting}\npositions = [518]\n"),
        );
        let context = folder.tabiya("context").ok();
        let context: serde_json::Value = serde_json::from_str(&context).unwrap();
        assert_eq!(context["positions"][0]["joined"].to_string(), expected);
    }
}

#[test]
fn players_are_matched_by_who_they_are() {
    let game = |white: &str, id: u32| {
        format!(
            "[White \"{white}\"]\n[WhiteFideId \"{id}\"]\n[Black \"O’Neil,A.\"]\n[Result \"1-0\"]\n\n1. e4 1-0\n\n"
        )
    };
    let games = [
        game("Engine A", 1),
        game("Engine A", 2),
        game("E. B.", 3),
        game("Engine B", 3),
    ]
    .concat();
    let joined = |lines: &str| {
        let folder = Folder::with(&[
            ("g.pgn", &games),
            ("p.csv", &format!("Player;Club\n{lines}")),
        ]);
        folder.tabiya("results g.pgn --by player --join p.csv --columns player,club --format csv")
    };
    let run = joined("o'neil, a;North\n2;South\nEngine B;East\nEngin A;West\n");
    assert_contains(
        &run.stderr,
        &[
            "p.csv:5",
            "no player is `Engin A`; did you mean `Engine A`?",
        ],
    );
    let expected = "player,club\nE. B.,East\nEngine A,\nEngine A,South\n\"O’Neil,A.\",North\n";
    assert_eq!(run.ok(), expected);
    joined("Engine A;North\n").fails(1, &["p.csv:2", "several players", "1 or 2"]);
    joined("3;North\nEngine B;South\n").fails(1, &["p.csv:3", "line 2 has it too"]);
    joined("Nobody;North\n").fails(1, &["no line matches"]);
}

#[test]
fn a_column_without_a_heading_is_named_in_a_warning() {
    let run = joined(",sp,x,\n0,518,a,b\n", "positions --format csv");
    run.says("warning: own.csv:1: column 4 has no heading, so it is called `column_4`\n");
}
