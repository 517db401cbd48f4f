//! `-o` destroys nothing that cannot be made again, and gives nothing away.

use std::fs::File;

use crate::support::*;

fn copies(folder: &Folder) -> Vec<String> {
    let mut files = folder.files(".");
    files.retain(|name| name.ends_with(".bak"));
    files
}

#[test]
fn games_that_are_replaced_are_kept_and_named() {
    for (name, command) in [
        ("a.pgn", "games -o a.pgn club.pgn --rows 1"),
        ("a.pgn", "games club.pgn --start 5 -o a.pgn"),
        ("a.pgn", "draw --rounds 2 --seed x -o a.pgn"),
        ("a.pgn", "show 0 -o a.pgn"),
        ("a.pgn", "games a.pgn --rows 1 -o a.pgn --force"),
        ("a.txt", "table derivation --format csv -o a.txt"),
    ] {
        let folder = club();
        folder.write(name, CLUB);
        let run = folder.tabiya(command);
        assert_contains(
            &run.stderr,
            &[
                &format!("{name} held games"),
                &format!("kept as {name}.bak"),
            ],
        );
        run.ok();
        assert_eq!(folder.read(&format!("{name}.bak")), CLUB, "{command}");
        assert_ne!(folder.read(name), CLUB, "{command}");
    }
}

#[test]
fn a_draw_is_kept_once_anything_is_entered_in_it() {
    let folder = Folder::new();
    let draw = |rounds| {
        folder
            .tabiya(&format!("draw --rounds {rounds} --seed s -o rounds.pgn"))
            .ok()
    };
    // The same again, and then more of it.
    for rounds in [2, 2, 400, 401] {
        draw(rounds);
        let expected = folder.tabiya(&format!("draw --rounds {rounds} --seed s --format pgn"));
        assert_eq!(folder.read("rounds.pgn"), expected.ok());
    }
    assert_eq!(copies(&folder), [""; 0]);
    let blank = folder.read("rounds.pgn");
    let (early, late) = blank.rsplit_once("[Site \"?").unwrap();
    let entered = format!("{early}[Site \"Hall{late}");
    folder.write("rounds.pgn", &entered);
    draw(401);
    assert_eq!(folder.read("rounds.pgn"), blank);
    assert_eq!(folder.read("rounds.pgn.bak"), entered);
    draw(400);
    assert_eq!(folder.read("rounds.pgn.2.bak"), blank);
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_no_draft_and_the_old_file() {
    use std::io::Write;
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let folder = Folder::with(&[("all.pgn", CLUB)]);
    let mut command = folder.tabiya_command("games - -o all.pgn");
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    // The pipe stays open, so tabiya waits for more.
    let mut pipe = child.stdin.take().unwrap();
    pipe.write_all(seeded_games(600).as_bytes()).unwrap();
    eventually(|| folder.files(".").len() == 2);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert!(!child.wait().unwrap().success());
    assert_eq!(folder.files("."), ["all.pgn"]);
    assert_eq!(folder.read("all.pgn"), CLUB);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_full_disk_leaves_no_half_of_a_copy() {
    let games = seeded_games(50);
    let folder = Folder::with(&[("all.pgn", &games)]);
    let script = r#"ulimit -f 8; exec "$0" show 0 -o all.pgn"#;
    let arguments = ["-c", script, env!("CARGO_BIN_EXE_tabiya")];
    Run::of(folder.command("sh").args(arguments)).fails(1, &["cannot keep a copy of all.pgn"]);
    assert_eq!(folder.files("."), ["all.pgn"]);
    assert_eq!(folder.read("all.pgn"), games);
}

#[test]
fn a_file_that_the_settings_name_is_kept() {
    let evals = "sp,eval\n0,0.3\n";
    let folder = Folder::with(&[
        ("tabiya.toml", "join = './evals.csv'\n"),
        ("evals.csv", evals),
        ("new.csv", "sp,eval\n0,1\n"),
    ]);
    let run =
        folder.tabiya("table positions --rows sp:0 --join new.csv --columns sp,eval -o evals.csv");
    assert_contains(
        &run.stderr,
        &["evals.csv is named in the settings", "evals.csv.bak"],
    );
    folder.tabiya("table positions -o evals.csv").ok();
    folder.tabiya("show 0 --format json -o tabiya.toml").ok();
    assert_eq!(
        ["evals.csv.bak", "evals.csv.2.bak", "tabiya.toml.bak"].map(|name| folder.read(name)),
        [evals, "sp,eval\n0,1\n", "join = './evals.csv'\n"]
    );
}

#[test]
fn a_makefile_rewrites_its_own_files_quietly() {
    let folder = Folder::with(&[
        ("tabiya.toml", "join = 'results.csv'\npgn = 'club.pgn'\n"),
        ("club.pgn", CLUB),
    ]);
    for more in ["", "\r\n[Result \"1-0\"]\r\n\r\n1. e4 1-0\r\n"] {
        folder.write("club.pgn", folder.read("club.pgn") + more);
        for command in [
            "results -o results.csv",
            "games -o all.pgn",
            "games -o club.pgn",
            "games --columns game -o games.md",
            "games --columns game --reverse --limit 2 -o moves.csv",
            "games --layout score -o games.tex",
        ] {
            folder.tabiya(command).ok();
        }
    }
    assert_contains(&folder.read("results.csv"), &["518,829,RNBQKBNR,2,"]);
    assert_eq!(copies(&folder), [""; 0]);
}

#[test]
fn a_read_only_file_is_refused() {
    let folder = Folder::with(&[("final.csv", "mine")]);
    let mut permissions = folder.path("final.csv").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("final.csv"), permissions).unwrap();
    folder
        .tabiya("table derivation -o final.csv")
        .fails(1, &["final.csv is read-only"]);
    assert_eq!(folder.read("final.csv"), "mine");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_log_is_appended_to() {
    let folder = Folder::with(&[("log.md", "before\n")]);
    let table = r#""$0" table a380577 --rows 0 --format csv -o"#;
    let script = format!("{table} /dev/stdout >>log.md; {table} /dev/fd/3 3>>log.md");
    folder.tool("sh", &["-c", &script, env!("CARGO_BIN_EXE_tabiya")]);
    assert_eq!(
        folder.read("log.md"),
        "before\nn,value\n0,1\nn,value\n0,1\n"
    );
}

#[test]
fn games_on_standard_input_are_guarded_too() {
    let folder = club();
    let mut piped = folder.tabiya_command("games - --start 518 -o club.pgn");
    piped.stdin(File::open(folder.path("club.pgn")).unwrap());
    Run::of(&mut piped).fails(2, &["only some of its games"]);
    assert_eq!(folder.read("club.pgn"), CLUB);
}

#[test]
fn tagging_keeps_the_only_record_of_a_start() {
    let lost_fen = "[Variant \"Chess960\"]\n[SP \"17\"]\n\n1. e4 *\n\n";
    let folder = Folder::with(&[(
        "g.pgn",
        &format!("{lost_fen}[Variant \"Chess960\"]\n\n1. e4 *\n"),
    )]);
    let run = folder.tabiya("games g.pgn --check -o g.pgn");
    run.fails(
        1,
        &[
            "g.pgn:2: game 1: the SP tag names a start",
            "1 with no start",
        ],
    );
    assert_eq!(
        folder.read("g.pgn"),
        format!("{lost_fen}[Variant \"Chess960\"]\n[SP \"518\"]\n[Lex \"829\"]\n\n1. e4 *\n\n")
    );
}

#[test]
fn the_seed_is_in_no_file_however_it_is_spelt() {
    for seed in [
        "--set 'seed = secret'",
        "--set Seed=secret",
        "'--set= SEED=secret'",
        "--seed=secret",
        "--seed secret",
        "--seed -osecret",
    ] {
        let latex = Folder::new()
            .tabiya(&format!("draw --rounds 1 {seed} --format latex"))
            .ok();
        assert!(
            latex.contains("SEED --format latex\n") && !latex.contains("secret"),
            "{latex}"
        );
    }
}

#[test]
fn wrong_settings_are_an_error_for_every_command() {
    let folder = club();
    for command in [
        "table derivation --format csv",
        "table",
        "show 0",
        "games club.pgn",
        "results club.pgn",
        "search --plies 1 --format csv",
    ] {
        folder
            .tabiya(&format!("{command} --set papre=x"))
            .fails(2, &["did you mean `paper`?"]);
        folder
            .tabiya(&format!("{command} --config nope.toml"))
            .fails(1, &["nope.toml"]);
    }
}

#[test]
fn every_list_can_be_set_as_the_file_writes_it() {
    let folder = Folder::with(&[("Smith, A.pgn", "1. e4 e5 *")]);
    let lists = r#"--set 'pgn=["Smith, A.pgn"]' --set 'columns=["sp", "lex"]' --set 'diagrams=["start", "1w"]'"#;
    let context = folder.json(&format!("context {lists}"));
    assert_eq!(
        context["config"]["columns"],
        serde_json::json!(["sp", "lex"])
    );
    let passages = context["book"]["groups"][0]["games"][0]["passages"].to_string();
    assert_eq!(passages.matches("diagram").count(), 2);
}
