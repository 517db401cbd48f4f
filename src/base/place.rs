//! Where in a file something is, and how that is shown.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use unicode_normalization::UnicodeNormalization;

/// A line of a file, printed with its text and, where known, a caret under the fault.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Place {
    pub file: String,
    pub line: usize,
    pub text: String,
    /// The bytes of `text` that are at fault.
    fault: Option<Range<usize>>,
}

impl Place {
    /// Line `line` of `source`, counted from 1.
    pub fn line(file: impl fmt::Display, source: &str, line: usize) -> Self {
        let text = source.lines().nth(line.saturating_sub(1));
        Self {
            file: file.to_string(),
            line,
            text: text.unwrap_or_default().to_owned(),
            fault: None,
        }
    }

    /// The line of `source` on which the byte range `span` begins.
    pub fn span(file: impl fmt::Display, source: &str, span: Range<usize>) -> Self {
        let before = source.get(..span.start).unwrap_or(source);
        let place = Self::line(file, source, before.matches('\n').count() + 1);
        let start = before.len() - before.rfind('\n').map_or(0, |end| end + 1);
        let length = source.get(span).map_or(0, str::len);
        let fault = Some(start.min(place.text.len())..(start + length).min(place.text.len()));
        Self { fault, ..place }
    }

    /// Where `character` first stands in `source`, however its accents are encoded.
    pub fn of_character(file: impl fmt::Display, source: &str, character: char) -> Option<Self> {
        let source: String = source.nfc().collect();
        let at = source.find(character)?;
        Some(Self::span(file, &source, at..at + character.len_utf8()))
    }

    /// This place with a caret under `fault`, if its line holds that.
    pub fn pointing_at(self, fault: &str) -> Option<Self> {
        let fault = self.text.find(fault).map(|at| at..at + fault.len());
        fault.is_some().then_some(Self { fault, ..self })
    }

    /// The text up to the caret.
    pub fn before_fault(&self) -> &str {
        &self.text[..self.fault.as_ref().map_or(0, |fault| fault.start)]
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            file,
            line,
            text,
            fault,
        } = self;
        write!(f, "{}--> {file}:{line}", " ".repeat(line.to_string().len()))?;
        if fault.is_some() {
            write!(f, ":{}", self.before_fault().chars().count() + 1)?;
        }
        let caret = fault
            .clone()
            .map(|fault| AnnotationKind::Primary.span(fault));
        let snippet = Snippet::source(text).line_start(*line).fold(false);
        let excerpt = Group::with_level(Level::ERROR).element(snippet.annotations(caret));
        let excerpt = Renderer::plain().render(&[excerpt]);
        let mut rows = excerpt.lines().filter(|row| row.trim() != "|");
        rows.try_for_each(|row| write!(f, "\n{row}"))
    }
}

#[cfg(test)]
mod tests {
    use unicode_width::UnicodeWidthStr;

    use super::*;

    #[test]
    fn the_caret_stands_under_the_fault_of_a_long_or_wide_line() {
        let long = "x".repeat(200_000);
        for (before, after) in [
            (&*long, &*long),
            ("", &long),
            (&long, ""),
            ("囲碁\te\u{301}", ""),
        ] {
            let line = format!("{before}fault{after}");
            let shown = Place::line("f", &line, 1)
                .pointing_at("fault")
                .unwrap()
                .to_string();
            let [_, text, carets] = shown.lines().collect::<Vec<_>>()[..] else {
                panic!("{shown}")
            };
            let lead = text.split_once("fault").unwrap().0.width();
            assert_eq!((carets.find("^^^^^"), carets.len()), (Some(lead), lead + 5));
            assert!(text.chars().count() < 160);
        }
    }
}
