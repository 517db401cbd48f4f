//! `tabiya search`.

use crate::support::*;

#[test]
fn a_fresh_search_agrees_with_the_records_on_any_number_of_threads() {
    let folder = Folder::new();
    let columns = "--columns n,value,upper --format csv";
    for (start, table) in [
        ("lex:829", "a278832 --rows 1-16"),
        ("BBQNNRKR", "a278832-960 --rows 0"),
    ] {
        let stored = folder.tabiya(&format!("table {table} {columns}")).quiet();
        for threads in [1, 3] {
            let found = folder
                .tabiya(&format!(
                    "search --plies 16 --start {start} --threads {threads} {columns}"
                ))
                .quiet();
            assert!(
                found.lines().count() == 17 && stored.starts_with(&found),
                "{found}"
            );
        }
    }
}

/// Each row holds the true term between its bounds, and some row is not settled.
fn assert_true_intervals(folder: &Folder, json: &str) {
    let found: Vec<serde_json::Value> = serde_json::from_str(json).unwrap();
    let stored = folder.json("table a278832 --rows 1-84 --format json");
    assert_eq!(found.len(), 84);
    assert!(found.iter().any(|row| row["value"] != row["upper"]));
    for (row, term) in found.iter().zip(stored.as_array().unwrap()) {
        let [lower, exact, upper] =
            [&row["value"], &term["value"], &row["upper"]].map(|value| value.as_i64().unwrap());
        assert!(lower <= exact && exact <= upper, "{row}");
    }
}

#[test]
fn a_time_limit_gives_true_intervals() {
    let folder = Folder::new();
    let run = folder.tabiya("search --plies 84 --time-limit 0.01 --format json");
    assert_contains(&run.stderr, &["are intervals"]);
    assert_true_intervals(&folder, &run.ok());
    assert_contains(
        &folder.tabiya("search --plies 84 --time-limit 0.01").ok(),
        &["\\ensuremath{["],
    );
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupt_gives_true_intervals() {
    use std::process::Stdio;

    let folder = Folder::new();
    let mut command = folder.tabiya_command("search --plies 84 --counting-only --format json");
    let child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    eventually(|| {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status
            .lines()
            .find_map(|line| line.strip_prefix("SigCgt:"))
            .unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() & 0b10 != 0
    });
    folder.tool("sh", &["-c", &format!("kill -INT {}", child.id())]);
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!(run.code, Some(1));
    assert_true_intervals(&folder, &run.stdout);
}

#[test]
fn a_wrong_request_is_refused_before_the_search() {
    let folder = Folder::new();
    folder
        .tabiya("search --plies 1000000")
        .fails(2, &["--plies", "1..=100"]);
    folder
        .tabiya("search --plies 100 --counting-only --columns valu")
        .fails(2, &["did you mean `value`?"]);
}
