//! What some LaTeX asks of an engine and its fonts.

use super::characters::{accented, is_known_to_pdflatex};
use crate::base::script;

/// How the LaTeX for a symbol ends if it has no stand-in: in a paper, and in a document.
const NOTHING_INSTEAD: [&str; 2] = ["}{}", r"\else \fi}"];

/// The first character of each kind that pdflatex cannot set.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Repertoire {
    pub letter: Option<char>,
    /// A letter that cannot even be built from accents.
    pub foreign: Option<char>,
    pub cjk: Option<char>,
    pub right_to_left: Option<char>,
    /// A symbol in the user's text that has no stand-in, and so is left out.
    pub lost_symbol: Option<char>,
}

impl Repertoire {
    pub fn of(latex: &str) -> Self {
        let mut found = Self::default();
        for line in latex.lines().filter(|line| !line.is_ascii()) {
            let mut rest = without_comment(line).chars();
            while let Some(c) = rest.find(|&c| !is_known_to_pdflatex(c)) {
                found.add(c, rest.as_str());
            }
        }
        found
    }

    fn add(&mut self, c: char, after: &str) {
        let note = |first: &mut Option<char>, is_of_kind: &dyn Fn() -> bool| {
            *first = first.or_else(|| is_of_kind().then_some(c));
        };
        if script::is_letter(c) {
            note(&mut self.letter, &|| true);
            note(&mut self.foreign, &|| accented(c).is_none());
            note(&mut self.cjk, &|| script::is_cjk(c));
            note(&mut self.right_to_left, &|| script::is_right_to_left(c));
        } else {
            note(&mut self.lost_symbol, &|| {
                NOTHING_INSTEAD.iter().any(|end| after.starts_with(end))
            });
        }
    }
}

fn without_comment(line: &str) -> &str {
    let mut is_escaped = false;
    let end = line.find(|c| {
        let begins_comment = c == '%' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        begins_comment
    });
    &line[..end.unwrap_or(line.len())]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::typeset::Host;

    #[test]
    fn only_what_is_printed_counts() {
        let first = |latex| Repertoire::of(latex).letter;
        assert_eq!(first("Dvořák, Ørsted, ẞ – 5 €\n% Иванова\n\\\\% ə"), None);
        assert_eq!(first(r"50\% Məmmədyarov"), Some('ə'));
        for host in [Host::Paper, Host::Document] {
            let found = Repertoire::of(&host.escape("♘ ≤ 😀 ễ И 丁"));
            assert_eq!((found.lost_symbol, found.cjk), (Some('😀'), Some('丁')));
        }
        let found = Repertoire::of("ễ И");
        assert_eq!((found.letter, found.foreign), (Some('ễ'), Some('И')));
    }
}
