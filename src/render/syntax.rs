//! Where a template's tags begin and end. What they mean is Tera's business.

use std::ops::Range;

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
        let opens = |(_, open, _): &(Part, &str, &str)| source[start..].starts_with(open);
        let Some((part, open, close)) = DELIMITERS
            .into_iter()
            .find(opens)
            .filter(|_| start >= text_start)
        else {
            continue;
        };
        let inside = start + open.len();
        let end = source[inside..]
            .find(close)
            .map_or(source.len(), |at| inside + at + close.len());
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

/// The names in a tag, with their offsets; strings are passed over.
pub(super) fn words(tag: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (at, &tag[at..]);
            let first = rest.chars().next()?;
            at += match first {
                '"' | '\'' | '`' => rest[1..].find(first).map_or(rest.len(), |end| end + 2),
                _ if is_name(first) => rest.find(|c| !is_name(c)).unwrap_or(rest.len()),
                _ => first.len_utf8(),
            };
            if is_name(first) && !first.is_ascii_digit() {
                return Some((start, &tag[start..at]));
            }
        }
    })
}

/// The statements of `source` that begin with one of `keywords`, with their offsets.
pub(super) fn statements<'a>(source: &'a str, keywords: &[&str]) -> Vec<(usize, &'a str)> {
    let tags = parts(source)
        .into_iter()
        .filter(|(part, _)| *part == Part::Statement);
    tags.map(|(_, range)| (range.start, &source[range]))
        .filter(|(_, tag)| {
            words(tag)
                .next()
                .is_some_and(|(_, word)| keywords.contains(&word))
        })
        .collect()
}

/// Makes a line that holds only a statement or comment vanish, since to LaTeX an empty line ends
/// a paragraph. Its white space moves inside the tag, so byte offsets in errors stay true.
pub(super) fn swallow_tag_lines(source: &str) -> String {
    let mut swallowed = source.to_owned();
    for (part, range) in parts(source) {
        let tag = &source[range.clone()];
        let closed = DELIMITERS
            .iter()
            .any(|&(kind, _, close)| kind == part && tag[2..].ends_with(close));
        if !closed || part == Part::Expression {
            continue;
        }
        let indent = source[..range.start]
            .rsplit('\n')
            .next()
            .unwrap_or_default();
        let rest = source[range.end..]
            .split_inclusive('\n')
            .next()
            .unwrap_or_default();
        if indent.trim().is_empty() && rest.trim().is_empty() {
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
