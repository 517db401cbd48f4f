//! Which template line wrote each line of LaTeX.
//!
//! Only a failed build needs to know. It renders once more, from templates whose every line is
//! marked, and reads the marks off the result.

use std::fmt::Write;

use super::store::{Store, Template};
use super::tags::{self, Part};
use crate::base::error::Place;
use crate::base::origin::{CLOSE, OPEN, unmarked};

/// The template lines that wrote parts of line `line`, from 1, of the `real` text.
pub(super) fn origins(store: &Store, marked: &str, real: &str, line: usize) -> Vec<Place> {
    let lines: Vec<&str> = marked.lines().take(line).collect();
    // A template that looks at text which it has captured sees the marks, and may go another way.
    let real = real.lines().take(line).map(essence);
    if !lines.iter().copied().map(essence).eq(real) {
        return Vec::new();
    }
    // A line without a mark continues a value that an earlier line began.
    let last = lines.into_iter().rfind(|line| line.contains(OPEN));
    let origin = |mark: &str| {
        let (name, line) = mark.split_once(CLOSE)?.0.rsplit_once(':')?;
        let (template, line) = (store.get(name)?, line.parse().ok()?);
        Some(Place::line(&template.file, &template.source, line))
    };
    let marks = last.unwrap_or_default().split(OPEN).skip(1);
    marks.filter_map(origin).collect()
}

/// Spaces are left out too, since marks upset the padding of a table's cells.
fn essence(line: &str) -> String {
    unmarked(line).split_whitespace().collect()
}

/// Marks sit directly before visible text or a value, where they disturb no trimming of space.
pub(super) fn marked(template: &Template) -> String {
    let mut marked = String::new();
    let mut line = 1;
    for (part, range) in tags::parts(&template.source) {
        let whole = &template.source[range];
        for (nth, piece) in whole.split_inclusive('\n').enumerate() {
            let visible = piece.trim_start();
            let prints = match part {
                Part::Text => !visible.is_empty(),
                Part::Expression => {
                    nth == 0 && !piece[2..].starts_with('-') && !tags::is_assertion(whole)
                }
                Part::Statement | Part::Comment => false,
            };
            marked += &piece[..piece.len() - visible.len()];
            if prints {
                let _ = write!(marked, "{OPEN}{}:{line}{CLOSE}", template.name);
            }
            marked += visible;
            line += usize::from(piece.ends_with('\n'));
        }
    }
    marked
}
