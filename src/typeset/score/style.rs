//! What the look of a score depends on, besides the game.

use crate::settings::{Annotations, Diagrams};
use crate::typeset::{Host, Words};

/// What is printed besides the moves.
pub(crate) struct Detail {
    pub diagrams: Diagrams,
    pub annotations: Annotations,
}

pub(crate) struct Style<'a> {
    pub detail: &'a Detail,
    pub words: &'a Words,
    pub host: Host,
    /// Whether K, Q, R, B and N in a comment are those pieces. In another language R may be the king,
    /// and nothing says whose letters a comment has.
    pub has_english_letters: bool,
}

impl Style<'_> {
    pub(super) fn escape(&self, text: &str) -> String {
        self.host.escape_prose(&with_curly_quotes(text))
    }
}

fn with_curly_quotes(text: &str) -> String {
    let before = std::iter::once(' ').chain(text.chars());
    let curly = |(c, before): (char, char)| match (c, " ([".contains(before)) {
        ('\'', true) => '‘',
        ('\'', false) => '’',
        ('"', true) => '“',
        ('"', false) => '”',
        _ => c,
    };
    text.chars().zip(before).map(curly).collect()
}
