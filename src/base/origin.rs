//! Marks that say which template line wrote some text. Escaping and measuring leave them alone.

/// Private-use characters, around `template:line`.
pub(crate) const OPEN: char = '\u{f0000}';
pub(crate) const CLOSE: char = '\u{f0001}';

pub(crate) fn is_mark(c: char) -> bool {
    [OPEN, CLOSE].contains(&c)
}

pub(crate) fn unmarked(text: &str) -> String {
    text.split([OPEN, CLOSE]).step_by(2).collect()
}
