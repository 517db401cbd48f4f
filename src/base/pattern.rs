//! Text with `?` for any one character and `*` for any number of them.

use unicode_normalization::UnicodeNormalization;
use wildmatch::WildMatchPattern;

/// Wildcards are stored as control characters, so that a pattern can also match a real `*` or `?`.
const MANY: char = '\u{1}';
const ONE: char = '\u{2}';

/// As with names, letter case and the choice of space, hyphen or underscore make no difference.
#[derive(Debug, Clone)]
pub(crate) struct Pattern(WildMatchPattern<MANY, ONE>);

fn folded(text: &str) -> impl Iterator<Item = char> {
    let lower = text.trim().nfc().flat_map(char::to_lowercase).map(keyed);
    lower.map(|c| if matches!(c, ' ' | '-') { '_' } else { c })
}

/// Turns a word processor's apostrophes and dashes into those of a keyboard.
pub(crate) fn keyed(c: char) -> char {
    match c {
        '’' | '‘' | '`' | '´' | 'ʼ' => '\'',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        _ => c,
    }
}

impl Pattern {
    /// `\?` and `\*` stand for themselves.
    pub fn new(typed: &str) -> Self {
        let mut pattern = String::new();
        for c in folded(typed) {
            match c {
                '?' | '*' if pattern.ends_with('\\') => {
                    pattern.replace_range(pattern.len() - 1.., &c.to_string())
                }
                '?' => pattern.push(ONE),
                '*' => pattern.push(MANY),
                _ => pattern.push(c),
            }
        }
        Self(WildMatchPattern::new(&pattern))
    }

    pub fn matches(&self, text: &str) -> bool {
        self.0.matches(&String::from_iter(folded(text)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A slow matcher that follows the definition directly.
    fn by_definition(pattern: &[u8], text: &[u8]) -> bool {
        match (pattern, text) {
            ([], _) => text.is_empty(),
            ([b'*', rest @ ..], _) => (0..=text.len()).any(|n| by_definition(rest, &text[n..])),
            ([p, rest @ ..], [t, tail @ ..]) => (*p == b'?' || p == t) && by_definition(rest, tail),
            _ => false,
        }
    }

    /// Every word of at most `longest` of these letters.
    fn words(letters: &str, longest: usize) -> Vec<String> {
        let mut all = vec![String::new()];
        if longest > 0 {
            for rest in words(letters, longest - 1) {
                all.extend(letters.chars().map(|first| format!("{first}{rest}")));
            }
        }
        all
    }

    #[test]
    fn every_short_pattern_matches_as_defined() {
        for pattern in words("ab?*", 4) {
            for text in words("ab", 5) {
                let expected = by_definition(pattern.as_bytes(), text.as_bytes());
                let found = Pattern::new(&pattern).matches(&text);
                assert_eq!(found, expected, "{pattern} {text}");
            }
        }
    }

    #[test]
    fn a_backslash_makes_a_wildcard_plain() {
        let star = Pattern::new(r"\*");
        assert!(star.matches("*") && !star.matches("1-0"));
    }
}
