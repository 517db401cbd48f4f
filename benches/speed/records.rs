//! The stored results: finding, checking and printing them.

use std::fs;
use std::path::Path;

use crate::measure::{Scratch, row, target};
use crate::repeated;

/// These are not searched for. The second takes minutes, and the long games go on from the first.
const KEPT: [&str; 2] = ["a278832.txt", "a278832-960.txt"];
const SHORTEST: [&str; 2] = ["a380577.txt", "mates.txt"];

pub fn records() {
    let scratch = Scratch::new();
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("data");
    for name in [KEPT, SHORTEST].concat() {
        let text = fs::read_to_string(data.join(name)).expect("data/ holds the records");
        scratch.write(name, &text);
    }
    let found = scratch.tabiya("records .");
    let note = target("ten minutes", found.seconds < 600.0);
    row(
        "`tabiya records`: Black's and the long games",
        &found,
        &note,
    );

    for name in SHORTEST {
        fs::remove_file(scratch.path(name)).expect("it was written");
    }
    let found = scratch.tabiya("records .");
    let note = target("fifteen minutes", found.seconds < 900.0);
    row("`tabiya records`: the armies and the mates", &found, &note);

    let verify = repeated(|_| scratch.tabiya("verify"));
    let note = target("ten seconds", verify.seconds < 10.0);
    row("`tabiya verify`", &verify, &note);
    for table in [
        "a278832",
        "a278832 --format bfile",
        "a278832 --rows 17697 --format pgn",
        "compositions --group-by plies --chart bars",
        "compositions --format pgn",
    ] {
        let command = format!("table {table}");
        let cost = repeated(|_| scratch.tabiya(&command));
        row(&format!("`tabiya {command}`"), &cost, "");
    }
}
