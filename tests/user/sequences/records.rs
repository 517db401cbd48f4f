//! `tabiya records` and `tabiya verify`, as a user meets them.

use std::fs;

use crate::support::*;

const ORDINARY: &str = "a278832.txt";
const ALL_STARTS: &str = "a278832-960.txt";
const BLACK: &str = "a278832-black.txt";
const LONG: &str = "a278832-long.txt";
const ARMIES: &str = "a380577.txt";
const MATES: &str = "mates.txt";

#[track_caller]
fn assert_fails(folder: &Folder, arguments: &str, phrases: &[&str]) {
    let run = folder.tabiya(arguments);
    assert_eq!(run.code, Some(1), "{}", run.stderr);
    assert_contains(&run.stderr, &[phrases, &["help: "]].concat());
}

fn stored(name: &str) -> String {
    project_file(&format!("data/{name}"))
}

/// A copy of `data/` in which the file `name` is passed through `edit`.
fn copy_with(name: &str, edit: impl Fn(String) -> String) -> Folder {
    let folder = Folder::new();
    for file in [ORDINARY, ALL_STARTS, BLACK, LONG, ARMIES, MATES] {
        folder.write(file, stored(file));
    }
    folder.write(name, edit(stored(name)));
    folder
}

/// The same without the files that `records` would take minutes to add, and `--full` to prove.
fn without_armies_and_mates(folder: Folder) -> Folder {
    for file in [ARMIES, MATES] {
        fs::remove_file(folder.path(file)).unwrap();
    }
    folder
}

/// `text` without the records that begin with `subject`.
fn without(subject: &str, text: &str) -> String {
    let mut kept = Vec::from_iter(text.lines().filter(|line| !line.starts_with(subject)));
    kept.pop();
    format!("{}\nend {}\n", kept.join("\n"), kept.len() - 2)
}

/// A copy of `data/` in which the record of ply 3 of the ordinary start reads `record`.
fn copy_with_ply_3(record: &str) -> Folder {
    without_armies_and_mates(copy_with_record(ORDINARY, "518 3 ", record))
}

fn copy_with_record(name: &str, subject: &str, record: &str) -> Folder {
    copy_with(name, |text| {
        let old = text.lines().find(|line| line.starts_with(subject));
        text.replace(old.unwrap(), &format!("{subject}{record}"))
    })
}

#[test]
fn the_embedded_records_pass() {
    let stdout = Folder::new().tabiya("verify").quiet();
    assert!(stdout.contains("a278832.txt: 84 games replayed, 84 of them reach"));
    assert!(stdout.contains("a278832-960.txt: 21120 games replayed, 21120 of them reach"));
    assert!(stdout.contains("a278832-black.txt: 85 games replayed, 85 of them reach"));
    assert!(stdout.contains("to mate; they reach the bound at 17613 of 17613 plies"));
    assert!(stdout.contains("a380577.txt: 8694 games replayed, 8694 of them reach"));
    assert!(stdout.contains("mates.txt: 960 games replayed"));
}

#[test]
fn a_folder_without_armies_and_mates_verifies() {
    let folder = without_armies_and_mates(copy_with(LONG, |text| text));
    let expected = [
        "a380577.txt: not in this folder",
        "mates.txt: not in this folder",
        "a278832-960.txt: 21120 games",
    ];
    assert_contains(&folder.tabiya("verify .").quiet(), &expected);
}

#[test]
fn a_game_to_the_wrong_army_is_named() {
    let folder = copy_with_record(ARMIES, "8 2 2 2 0 ", "4 4 e4 d5 Qg4 dxe4");
    let phrases = [
        "the army KRRBBNNPPPPPPPP: its game leaves White with KQRR",
        "a380577.txt:",
    ];
    assert_fails(&folder, "verify .", &phrases);
}

#[test]
fn a_slow_mate_is_beaten_under_full() {
    let folder = copy_with_record(MATES, "0 ", "6 a3 a6 g4 d5 Nd3 Qxg4#");
    let phrases = [
        "SP 0 (BBQNNRKR): its mate in",
        "is beaten by",
        "mates.txt:3",
    ];
    assert_fails(&folder, "verify . --full", &phrases);
}

#[test]
fn a_folder_without_the_long_games_verifies_and_gets_them_added() {
    let folder = copy_with(LONG, |text| text);
    fs::remove_file(folder.path(LONG)).unwrap();
    let stdout = folder.tabiya("verify .").quiet();
    assert!(stdout.contains("a278832-long.txt: not in this folder"));

    let stdout = folder.tabiya("records .").quiet();
    assert!(stdout.contains("17613 terms, 17613 exact; found"));
    let written = folder.read(LONG);
    assert!(written.lines().eq(stored(LONG).lines()));
}

#[test]
fn a_corrupted_long_game_is_named_and_left_alone() {
    let corrupt = |text: String| text.replacen(" Nf6 ", " Nf5 ", 1);
    let folder = copy_with(LONG, corrupt);
    for command in ["verify", "records"] {
        let phrases = ["`Nf5` at ply", "a278832-long.txt:"];
        assert_fails(&folder, &format!("{command} ."), &phrases);
    }
    assert!(folder.read(LONG) == corrupt(stored(LONG)));
}

#[test]
fn a_raised_value_of_blacks_is_named() {
    let folder = copy_with(BLACK, |text| text.replace("518 6 12 12", "518 6 13 13"));
    let phrases = ["ply 6", "reaches 12, not 13", "a278832-black.txt:8"];
    assert_fails(&folder, "verify .", &phrases);
}

#[test]
fn a_raised_value_is_named() {
    let folder = copy_with_ply_3("4 4 search d3 Nh6 Bxh6");
    let phrases = ["SP 518", "ply 3", "reaches 3, not 4", "a278832.txt:5"];
    assert_fails(&folder, "verify .", &phrases);
}

#[test]
fn a_corrupted_move_is_named() {
    let folder = copy_with_ply_3("3 3 search d3 Nh5 Bxh6");
    let phrases = ["`Nh5` at ply 2 is not a legal move", "a278832.txt:5"];
    assert_fails(&folder, "verify .", &phrases);
}

#[test]
fn a_lowered_bound_is_beaten_under_full() {
    let folder = copy_with_ply_3("1 1 search d3 g5 Bxg5");
    let phrases = ["ply 3", "upper bound 1 is beaten by"];
    assert_fails(&folder, "verify . --full", &phrases);
}

#[test]
fn a_missing_folder_is_named() {
    let phrases = ["there is no record file nowhere", "tabiya records nowhere"];
    assert_fails(&Folder::new(), "verify nowhere", &phrases);
}

#[test]
fn a_run_resumes_and_reproduces_the_stored_records() {
    let folder = copy_with(ALL_STARTS, |text| without("333 ", &text));
    assert_fails(&folder, "verify .", &["SP 333", "it is missing"]);
    folder.write(ARMIES, without("8 2 2 ", &stored(ARMIES)));
    // As Windows might have saved it.
    folder.write(
        MATES,
        format!(
            "\u{feff}{}",
            without("51", &stored(MATES)).replace('\n', "\r\n")
        ),
    );

    let expected = [
        "searched 0 of 1 starts",
        "searched 1 of 960",
        "searched 11 of 960",
        "searched 6 of 8694 armies",
    ];
    assert_contains(&folder.tabiya("records .").quiet(), &expected);
    for name in [ALL_STARTS, ARMIES, MATES] {
        assert!(folder.read(name).lines().eq(stored(name).lines()), "{name}");
    }
}

#[test]
fn a_file_that_is_not_a_sound_record_file_is_left_alone() {
    let whole = stored(ALL_STARTS);
    for (text, phrase) in [
        ("my notes\n", "not a record file"),
        (&whole[..1000], "cut short"),
        (&whole.replace("format 1", "format 2"), "has format 2"),
    ] {
        let folder = Folder::new();
        let path = folder.path(ALL_STARTS);
        fs::write(&path, text).unwrap();
        assert_fails(&folder, "records .", &[phrase, ALL_STARTS]);
        assert!(fs::read_to_string(path).unwrap() == text);
        assert!(!folder.path(ORDINARY).exists());
    }
}

#[test]
fn a_file_in_place_of_the_folder_is_refused() {
    let folder = Folder::new();
    fs::write(folder.path("taken"), "").unwrap();
    assert_fails(&folder, "records taken", &["taken"]);
}

#[test]
fn zero_threads_are_wrong_usage() {
    let run = Folder::new().tabiya("verify --threads 0");
    run.fails(2, &["--threads"]);
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_a_folder_that_can_be_resumed() {
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let folder = copy_with(ORDINARY, |text| text);
    let table = folder.path(ALL_STARTS);
    fs::remove_file(&table).unwrap();
    let mut command = folder.tabiya_command("records .");
    let command = command.stdout(Stdio::null()).stderr(Stdio::piped());
    let child = command.spawn().unwrap();
    // The file appears once the command listens for signals.
    eventually(|| table.exists());
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    Run::from(child.wait_with_output().unwrap()).fails(1, &["again to resume"]);
    assert_fails(&folder, "verify .", &["it is missing"]);
}
