//! Names come out as they were written, in whatever encoding they were saved.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use crate::support::*;

const NAMES: [(&Encoding, &str); 3] = [
    (WINDOWS_1250, "Dvořák"),
    (UTF_8, "Məmmədyarov"),
    (WINDOWS_1250, "Müller"),
];

fn game(name: &str) -> String {
    format!("[White \"{name}\"]\r\n\r\n1. e4 {{{name}}} *\r\n\r\n")
}

fn tagged(name: &str) -> String {
    game(name).replace("]\r\n", "]\r\n[SP \"518\"]\r\n[Lex \"829\"]\r\n")
}

fn pasted(write: fn(&str) -> String) -> Vec<u8> {
    NAMES
        .iter()
        .flat_map(|(encoding, name)| encoding.encode(&write(name)).0.into_owned())
        .collect()
}

#[test]
fn a_game_in_utf_8_may_be_pasted_into_a_file_of_another_encoding() {
    let folder = Folder::new();
    folder.write("g.pgn", pasted(game));
    let run = folder.tabiya("games g.pgn --columns white --format csv");
    assert_contains(
        &run.stderr,
        &["g.pgn is read as windows-1250", "--encoding"],
    );
    assert_eq!(squeezed(&run.ok()), "white Dvořák Məmmədyarov Müller");
    let scores = folder
        .tabiya("games g.pgn --layout score --sort white")
        .ok();
    assert_eq!(NAMES.map(|(_, name)| scores.matches(name).count()), [2; 3]);
    folder.tabiya("games g.pgn -o g.pgn").ok();
    assert_eq!(folder.bytes("g.pgn"), pasted(tagged));
}

#[test]
fn utf_16_is_read_and_tagged_as_it_is() {
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let encoded = |write: fn(&str) -> String| -> Vec<u8> {
            format!("\u{feff}{}{}", write("丁立人"), write("Иванова"))
                .encode_utf16()
                .flat_map(unit)
                .collect()
        };
        let folder = Folder::with(&[("more.pgn", &game("Müller"))]);
        folder.write("g.pgn", encoded(game));
        let merged = folder.tabiya("games g.pgn more.pgn --format pgn").ok();
        assert_eq!(merged, ["丁立人", "Иванова", "Müller"].map(tagged).concat());
        folder.tabiya("games g.pgn -o g.pgn").ok();
        assert_eq!(folder.bytes("g.pgn"), encoded(tagged));
    }
}

#[test]
fn a_joined_file_is_read_in_its_encoding() {
    let others = [(WINDOWS_1251, "Иванова"), (WINDOWS_1252, "Müller")];
    for &(encoding, name) in NAMES[..2].iter().chain(&others) {
        let folder = Folder::new();
        folder.write(
            "own.csv",
            encoding.encode(&format!("SP;Name\r\n518;{name}\r\n")).0,
        );
        let run = folder
            .tabiya("table positions --rows sp:518 --join own.csv --columns name --format csv");
        assert_eq!(
            run.stderr
                .contains(&format!("own.csv is read as {}", encoding.name())),
            encoding != UTF_8
        );
        assert_eq!(run.ok(), format!("name\n{name}\n"));
    }
}

#[test]
fn a_named_encoding_outranks_a_guess_but_not_utf_8() {
    let folder = Folder::with(&[
        ("tabiya.toml", "encoding = 'KOI8-R'\npgn = 'g.pgn'"),
        ("own.csv", "sp,note\n518,é\n"),
    ]);
    folder.write("g.pgn", b"[White \"\xe9\"]\n*\n");
    let row = |options| {
        folder.tabiya(&format!(
            "games --join own.csv --columns white,note --format csv {options}"
        ))
    };
    assert_eq!(row("").ok(), "white,note\nИ,é\n");
    assert_eq!(row("--encoding cp1251").ok(), "white,note\nй,é\n");
    assert_contains(
        &row("--encoding utf-8").stderr,
        &["warning: g.pgn has bytes that are not UTF-8"],
    );
    row("--encoding ansi").fails(2, &["windows-1250"]);
    assert_eq!(folder.json("context")["book"]["players"][0]["name"], "И");
}
