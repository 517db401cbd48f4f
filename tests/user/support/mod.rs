//! What all tests share: a scratch folder, ways to run programs in it, and sample files.

mod examples;
mod folder;
mod run;
mod samples;
mod typeset;

#[cfg(unix)]
pub use std::os::unix::fs::symlink;
#[cfg(windows)]
pub use std::os::windows::fs::symlink_file as symlink;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub use examples::follow;
pub use folder::Folder;
pub use run::{Run, assert_contains};
pub use samples::*;
pub use typeset::{assert_near, assert_says, complaints, glyphs, inked_area, pages};

pub const PDF: &str = "out/fischer-random-chess.pdf";
pub const TEX: &str = "out/fischer-random-chess.tex";
pub const LOG: &str = "out/build/fischer-random-chess.log";
pub const ENGINES: [&str; 3] = ["pdflatex", "lualatex", "xelatex"];
/// Settings for a booklet of one page, for tests that are not about its contents.
pub const SMALL: &str = "sections = ['constraints']\n";

/// The text of a file of the project.
#[track_caller]
pub fn project_file(path: &str) -> String {
    std::fs::read_to_string(repository(path)).unwrap()
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The text with every run of white space as one space.
pub fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Splits at spaces, except within single quotes.
pub fn words(line: &str) -> Vec<&str> {
    let parts = line.split('\'').enumerate();
    parts
        .flat_map(|(n, part)| {
            if n % 2 == 1 {
                vec![part]
            } else {
                part.split_whitespace().collect()
            }
        })
        .collect()
}

/// Waits for something that another process does. The limit only keeps a failure from hanging.
#[track_caller]
pub fn eventually(mut happened: impl FnMut() -> bool) {
    let started = Instant::now();
    while !happened() {
        assert!(
            started.elapsed() < Duration::from_secs(180),
            "it never happened"
        );
        std::thread::sleep(Duration::from_millis(50));
    }
}
