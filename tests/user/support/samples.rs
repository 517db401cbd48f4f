//! Documents, games and published values to test with.

use super::Folder;

#[path = "../../../benches/speed/seeded.rs"]
mod seeded;

pub const CLUB: &str = include_str!("../../fixtures/club.pgn");
pub const BROKEN: &str = "[Event \"Slip\"]\n[Result \"1-0\"]\n\n1. e4 e5\n2. Ke3 1-0\n\n";

pub fn club() -> Folder {
    Folder::with(&[("club.pgn", CLUB)])
}

/// Enough to fill several batches.
pub fn seeded_games(count: usize) -> String {
    let mut sources = [false, true].map(|clocks| seeded::Seeded::new(960, clocks));
    (0..count).map(|index| sources[index % 2].game()).collect()
}

/// The PDF of an [`article`].
pub const NOTE: &str = "out/note.pdf";

/// A folder whose document is a bare article, which TeX reads in no time.
pub fn article(preamble: &str, body: &str) -> Folder {
    Folder::with(&[
        ("tabiya.toml", "document = 'note'"),
        (
            "templates/documents/note.tex.tera",
            &document("{article}", preamble, body),
        ),
    ])
}

pub fn document(class: &str, preamble: &str, body: &str) -> String {
    format!("\\documentclass{class}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n")
}

/// The terms of A380577 as the OEIS publishes them.
pub fn published_a380577() -> Vec<&'static str> {
    let lines = include_str!("../../fixtures/b380577.txt").lines().skip(1);
    lines.map(|line| line.split_once(' ').unwrap().1).collect()
}
