//! Selections and data formats.

use std::process::Stdio;

use serde_json::json;

use crate::support::*;

#[test]
fn rows_are_picked_filtered_and_sorted() {
    let folder = Folder::new();
    for (arguments, expected) in [
        (
            "A380577 --rows '0-2, 45' --columns 'Value, N'",
            "value,n\n1,0\n1,1\n1,2\n208,45\n",
        ),
        (
            "a380577 --rows 9 --columns unrestricted",
            "unrestricted\n14\n",
        ),
        (
            "positions --where back_rank=rnbqkbnr --columns lex,sp,twin,diagram",
            "lex,sp,twin,diagram\n829,518,534,♖♘♗♕♔♗♘♖\n",
        ),
        (
            "positions --rows 1-3 --sort sp --reverse --columns lex",
            "lex\n3\n2\n1\n",
        ),
        (
            "compositions --rows 5 --where pawns=2 --where knights=1",
            "n,pawns,bishops,knights,rooks,queens\n5,2,0,1,0,0\n",
        ),
        (
            "statistics --rows castles_at_once --columns value,positions",
            "value,positions\nO-O,90\nO-O-O,72\n",
        ),
        (
            "derivation --columns ways,product",
            "ways,product\n4,4\n4,16\n6,96\n10,960\n1,960\n",
        ),
    ] {
        assert_eq!(
            folder
                .tabiya(&format!("table {arguments} --format CSV"))
                .quiet(),
            expected
        );
    }
    let count = |arguments: &str| {
        folder
            .json(&format!("table {arguments} --format json"))
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(count("positions --where undefended=3"), 4);
    assert_eq!(count("positions --where castles_at_once=yes"), 162);
    assert_eq!(count("a278832-960"), 960 * 22);
}

#[test]
fn json_markdown_and_b_files_follow_their_conventions() {
    let folder = Folder::new();
    assert_eq!(
        folder.json("table positions --rows 829 --format json"),
        json!([{"lex": 829, "sp": 518, "back_rank": "RNBQKBNR"}])
    );
    folder.tabiya("table positions --rows 829 -o t.md").quiet();
    assert_eq!(
        folder.read("t.md"),
        "| lex |  sp | back_rank |\n| --: | --: | --------- |\n| 829 | 518 | RNBQKBNR  |\n"
    );
    let terms = |text: &str| {
        text.lines()
            .filter(|line| !line.starts_with('#'))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let bfile = folder.tabiya("table a380577 --format bfile").quiet();
    assert!(bfile.is_ascii());
    assert_eq!(
        terms(&bfile),
        terms(include_str!("../../fixtures/b380577.txt"))
    );
    let bfile = folder.tabiya("table a278832 --format bfile").quiet();
    assert!(
        bfile.is_ascii()
            && terms(&bfile).starts_with("1 0\n2 0\n3 3\n")
            && bfile.contains("\n84 103\n85 ")
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs pgn-extract")]
fn pgn_extract_replays_the_games() {
    let folder = Folder::new();
    for (arguments, games) in [
        ("table a278832 --rows 1-84", 84),
        ("table a278832-960", 960 * 22),
        ("show 288", 1),
    ] {
        let pgn = folder.tabiya(&format!("{arguments} --format pgn")).quiet();
        assert!(pgn.lines().all(|line| line.len() < 80));
        folder.write("games.pgn", pgn);
        let replayed = folder.pgn_extract(&["--quiet", "games.pgn"]);
        let is_progress = |line: &str| line.starts_with("Games: ") && !line.contains('\n');
        let mut messages = replayed.stderr.split_terminator('\r');
        assert!(messages.all(is_progress), "{}", replayed.stderr);
        assert_eq!(replayed.ok().matches("[Event ").count(), games);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn pgfplotstable_loads_the_csv_as_it_is() {
    let folder = Folder::new();
    let mut body = String::new();
    for (arguments, row, column) in [
        ("a380577", 45, "value"),
        (
            "positions --rows sp:518 --columns sp,back_rank,fen,diagram,castles_at_once",
            0,
            "back_rank",
        ),
        ("statistics", 3, "positions"),
        (
            "a278832 --rows 1-84 --columns n,value,proof,game",
            83,
            "value",
        ),
    ] {
        folder
            .tabiya(&format!("table {arguments} -o t{row}.csv"))
            .quiet();
        body += &format!(
            "\\pgfplotstableread[col sep=comma]{{t{row}.csv}}\\data \\pgfplotstablegetelem{{{row}}}{{{column}}}\\of\\data \\pgfplotsretval\\par\n"
        );
    }
    folder.compile(
        "pdflatex",
        "plot",
        &document("{article}", "\\usepackage{pgfplotstable}", &body),
    );
    assert_contains(&folder.stream("plot.pdf"), &["208 RNBQKBNR 204 103"]);
}

#[test]
fn a_wrong_request_says_why_and_writes_nothing() {
    let folder = Folder::new();
    for (arguments, expected) in [
        ("a38057", &["did you mean `a380577`?", "compositions"][..]),
        (
            "positions --columns sp,backrank",
            &["did you mean `back_rank`?", "shredder_fen"],
        ),
        ("positions --columns sp,SP", &["named twice"]),
        ("positions --sort pawns", &["--sort", "unknown column"]),
        ("positions --rows 20-10", &["reversed", "10-20"]),
        ("positions --rows 0-5", &["out of range", "1 to 960"]),
        ("positions --rows ''", &["empty"]),
        ("positions --rows 1-x", &["neither a number nor a range"]),
        ("compositions --rows 101", &["no row has n = 101"]),
        ("positions --where undefended=4", &["0, 1, 2, 3"]),
        ("positions --where undefended", &["COLUMN=VALUE"]),
        ("positions --format bfile", &["a sequence is one column"]),
        ("a380577 --format bfile --rows 5-9", &["every n in order"]),
        ("a380577 --format pgn", &["no games"]),
        ("a380577 --format csv --wide", &["for LaTeX"]),
        ("positions --layout grid", &["two columns"]),
        ("compositions --layout grid --columns n,pawns", &["repeats"]),
        ("compositions --layout tabular", &["too many"]),
        ("a380577 --layout rows --caption x", &["no caption"]),
        ("a380577 --label t", &["needs a caption"]),
        ("a380577 --caption x --label 'a}b'", &["cannot be a label"]),
    ] {
        folder
            .tabiya(&format!("table {arguments} -o t.tex"))
            .fails(2, expected);
    }
    assert!(folder.files(".").is_empty());
}

#[test]
fn a_table_does_not_replace_the_paper() {
    let folder = Folder::with(&[("paper.tex", "\\documentclass{article}")]);
    folder
        .tabiya("table a380577 -o paper.tex")
        .fails(1, &["paper.tex is a LaTeX document"]);
    assert_eq!(folder.read("paper.tex"), "\\documentclass{article}");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new();
    let mut command = folder.tabiya_command("table compositions --format json");
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    Run::from(child.wait_with_output().unwrap()).quiet();
}
