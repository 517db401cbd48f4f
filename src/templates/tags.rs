//! Where a template's tags begin and end. What they mean is Tera's business.

use std::ops::Range;

use super::words::{string_length, words};

/// Tera's own delimiters collide with LaTeX: `{#1}`, `{%`, `{{\bf x}}`.
pub(super) const DELIMITERS: [(Part, &str, &str); 3] = [
    (Part::Statement, "<%", "%>"),
    (Part::Expression, "<@", "@>"),
    (Part::Comment, "<!", "!>"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Text,
    Statement,
    Expression,
    Comment,
}

/// Cuts `source` into text and tags. A tag that is never closed runs to the end.
pub(super) fn parts(source: &str) -> Vec<(Part, Range<usize>)> {
    let mut parts = Vec::new();
    let (mut text_start, mut in_raw) = (0, false);
    for (start, _) in source.match_indices('<') {
        let opens = |(_, open, _): &(Part, &str, &str)| begins_with(&source[start..], open);
        let Some((part, open, close)) = DELIMITERS
            .into_iter()
            .find(opens)
            .filter(|_| start >= text_start)
        else {
            continue;
        };
        let inside = start + open.len();
        let has_strings = part != Part::Comment && !in_raw;
        let end = inside + length_to(close, &source[inside..], has_strings);
        let keyword = words(&source[start..end])
            .next()
            .map(|(_, word)| word)
            .filter(|_| part == Part::Statement);
        if in_raw && keyword != Some("endraw") {
            continue;
        }
        in_raw = keyword == Some("raw");
        parts.extend([(Part::Text, text_start..start), (part, start..end)]);
        text_start = end;
    }
    parts.push((Part::Text, text_start..source.len()));
    parts
}

/// The length of `text` up to the end of the first `close` outside a string, or else all of it.
fn length_to(close: &str, text: &str, has_strings: bool) -> usize {
    let mut at = 0;
    while let Some(character) = text[at..].chars().next() {
        if begins_with(&text[at..], close) {
            return at + close.len();
        }
        let string = string_length(&text[at..]).filter(|_| has_strings);
        at += string.unwrap_or(character.len_utf8());
    }
    at
}

/// A delimiter has two bytes, which are much quicker to compare than two strings.
fn begins_with(text: &str, delimiter: &str) -> bool {
    text.as_bytes().first_chunk::<2>() == delimiter.as_bytes().first_chunk()
}

/// A statement or an expression.
#[derive(Clone, Copy)]
pub(super) struct Tag<'a> {
    /// Its offset in the template.
    pub at: usize,
    pub text: &'a str,
}

impl<'a> Tag<'a> {
    /// The first word of a statement.
    pub fn keyword(self) -> &'a str {
        let inside = self.text.strip_prefix(DELIMITERS[0].1).unwrap_or_default();
        words(inside).next().map_or("", |(_, word)| word)
    }

    /// The name after the keyword, such as `ui.box`.
    pub fn name(self) -> Option<&'a str> {
        let (at, _) = words(self.text).nth(1)?;
        let ends = |c: char| !c.is_ascii_alphanumeric() && !"_.".contains(c);
        self.text[at..].split(ends).next()
    }

    /// The names of the components that it may call.
    pub fn calls(self) -> impl Iterator<Item = &'a str> {
        let called =
            words(self.text).filter(move |&(at, _)| self.text[..at].trim_end().ends_with('<'));
        called.map(|(_, name)| name)
    }

    pub fn is_super(self) -> bool {
        words(self.text).any(|(_, word)| word == "super")
    }

    pub fn span(self) -> Range<usize> {
        self.at..self.at + self.text.len()
    }
}

pub(super) fn tags(source: &str) -> impl Iterator<Item = Tag<'_>> {
    let parts = parts(source).into_iter();
    let tags = parts.filter(|(part, _)| matches!(part, Part::Statement | Part::Expression));
    tags.map(|(_, range)| Tag {
        at: range.start,
        text: &source[range],
    })
}

/// An expression that prints nothing.
pub(super) fn is_assertion(tag: &str) -> bool {
    let inside = tag.get(2..).unwrap_or_default();
    inside
        .trim_start_matches('-')
        .trim_start()
        .starts_with("assert(")
}

/// Makes a line that holds only a statement, comment or assertion vanish, since to LaTeX an empty line ends
/// a paragraph. Its white space moves inside the tag, so byte offsets in errors stay true.
pub(super) fn swallow_tag_lines(source: &str) -> String {
    let mut swallowed = source.to_owned();
    for (part, range) in parts(source) {
        let tag = &source[range.clone()];
        let closed = DELIMITERS
            .iter()
            .any(|&(kind, _, close)| kind == part && tag[2..].ends_with(close));
        if !closed || (part == Part::Expression && !is_assertion(tag)) {
            continue;
        }
        let is_blank = |c: char| c.is_whitespace() && c != '\n';
        let before = source[..range.start].trim_end_matches(is_blank);
        let after = source[range.end..].trim_start_matches(is_blank);
        let begins_line = before.is_empty() || before.ends_with('\n');
        let next_line = after.strip_prefix('\n').or(after.is_empty().then_some(""));
        if let (true, Some(next_line)) = (begins_line, next_line) {
            let indent = &source[before.len()..range.start];
            let rest = &source[range.end..source.len() - next_line.len()];
            let open = 2 + usize::from(tag[2..].starts_with('-'));
            let close =
                (tag.len() - 2 - usize::from(tag[..tag.len() - 2].ends_with('-'))).max(open);
            let moved = [&tag[..open], indent, &tag[open..close], rest, &tag[close..]].concat();
            swallowed.replace_range(range.start - indent.len()..range.end + rest.len(), &moved);
        }
    }
    swallowed
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn only_lone_statements_and_comments_lose_their_line() {
        let source = "a\n  <% if x %>\n<@ y @>\nb <% endif %>\n<!- c !> \n";
        assert_eq!(
            swallow_tag_lines(source),
            "a\n<%   if x \n%><@ y @>\nb <% endif %>\n<!- c  \n!>"
        );
    }

    #[test]
    fn raw_text_is_left_alone() {
        let source = "x<% raw %>\n<% if %>\n<! <% endraw %>x";
        assert_eq!(swallow_tag_lines(source), source);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(960), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_source_keeps_its_length(source in "(<%|%>|<!|!>|<@|@>|[-<>%\" \né\u{a0}]|raw|endraw){0,16}") {
            prop_assert_eq!(swallow_tag_lines(&source).len(), source.len());
        }
    }
}
