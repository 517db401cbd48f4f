//! Where a line may break within a word that a narrow column may not hold.

use crate::base::script;

/// A longer word, such as a web address or the heading of a quoted game, gets places to break at.
const LONG_WORD: usize = 24;
/// No word of a language is longer, so TeX may find no way to hyphenate such a one.
const LONGEST_NAME: usize = 36;
/// The length of the pieces of what has no marks.
const PIECE: usize = 8;
const MARKS: &str = ",;:./\\-–—_=&+?#|)";
/// A line that ends here may be short, so TeX is to prefer a space.
const BREAK: &str = r"\hfil\penalty99\hfilneg ";
const HYPHEN: &str = r"\-";

pub(super) fn is_long(word: &str) -> bool {
    // Chinese and Japanese have no spaces, and get their places to break at when they are escaped.
    word.chars().count() > LONG_WORD && !word.contains(script::is_cjk)
}

/// It breaks after its marks, and elsewhere only if they are too far apart.
pub(super) fn breakable(word: &str, escape: impl Fn(&str) -> String) -> String {
    let is_address = word.contains("://") || word.contains("www.");
    let latex = |part: &[char]| {
        let letters = part.iter().filter(|c| c.is_alphabetic()).count();
        // A hyphen would read as part of an address or a code.
        let is_name =
            !is_address && !part.iter().any(char::is_ascii_digit) && 2 * letters > part.len();
        let (longest, joint) = match is_name {
            true => (LONGEST_NAME, HYPHEN),
            false => (LONG_WORD, BREAK),
        };
        let length = if part.len() > longest { PIECE } else { longest };
        let pieces = part.chunks(length).map(|it| escape(&String::from_iter(it)));
        Vec::from_iter(pieces).join(joint)
    };
    let word = Vec::from_iter(word.chars());
    Vec::from_iter(parts(&word).into_iter().map(latex)).join(BREAK)
}

fn parts(word: &[char]) -> Vec<&[char]> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, around) in word.windows(3).enumerate() {
        let [before, mark, after] = [around[0], around[1], around[2]];
        // `2.5`, `1-0` and `12.Nf3` stay whole.
        let in_number = before.is_ascii_digit() && (mark == '.' || after.is_ascii_digit());
        if MARKS.contains(mark) && (after.is_alphanumeric() || after == '(') && !in_number {
            parts.push(&word[start..at + 2]);
            start = at + 2;
        }
    }
    parts.push(&word[start..]);
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_breaks_after_its_marks_and_a_name_only_with_a_hyphen() {
        for (word, expected) in [
            (
                "Aaaaaaaa,A-Bbbbbbbb,B/Cccccccccc",
                "Aaaaaaaa,|A-|Bbbbbbbb,|B/|Cccccccccc",
            ),
            (
                "https://example.org/a?b=1.5",
                "https://|example.|org/|a?|b=|1.5",
            ),
            (
                "Mannschaftsmeisterschaftsrunde,1-0",
                "Mannschaftsmeisterschaftsrunde,|1-0",
            ),
            (
                "0123456789abcdef0123456789",
                "01234567|89abcdef|01234567|89",
            ),
            (
                &"Aaaaaaaa".repeat(5),
                "Aaaaaaaa¬Aaaaaaaa¬Aaaaaaaa¬Aaaaaaaa¬Aaaaaaaa",
            ),
        ] {
            let latex = breakable(word, str::to_owned);
            assert_eq!(latex.replace(BREAK, "|").replace(HYPHEN, "¬"), expected);
        }
    }
}
