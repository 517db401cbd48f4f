//! A keyboard's apostrophes and quotation marks, as the language prints them.

use super::Words;

const APOSTROPHE: char = '’';
/// After one of these, or after a space, a word begins.
const OPENERS: &str = "([/-–—\"“„«";

impl Words {
    /// Marks that are typographic already stay as they are, and so does a `"` that has no partner.
    pub fn punctuate(&self, typed: &str) -> String {
        // LaTeX's way to type quotation marks.
        let typed = typed.replace("``", "\"").replace("''", "\"");
        let inner = enclosed(&typed, '\'', self.get("inner_quotes"));
        let text = Vec::from_iter(enclosed(&inner, '"', self.get("quotes")).chars());
        let is_letter = |at: usize| text.get(at).is_some_and(|c| c.is_alphabetic());
        let printed = |(at, &c): (usize, &char)| match c {
            '\'' => APOSTROPHE,
            '`' | '´' if is_letter(at.wrapping_sub(1)) && is_letter(at + 1) => APOSTROPHE,
            _ => c,
        };
        text.iter().enumerate().map(printed).collect()
    }
}

/// Puts what stands between two of `mark` into the `form`, in place of its `{text}`.
fn enclosed(text: &str, mark: char, form: &str) -> String {
    let opens = |&at: &usize| {
        let before = text[..at].chars().next_back();
        before.is_none_or(|c| c.is_whitespace() || OPENERS.contains(c) || mark == '"' && c == '\'')
    };
    let closes = |at: usize| !text[at + 1..].starts_with(char::is_alphanumeric);
    let (mut result, mut done, mut opening) = (String::new(), 0, None);
    for (at, _) in text.match_indices(mark) {
        match opening {
            Some(start) if closes(at) => {
                result += &text[done..start];
                result += &form.replace("{text}", text[start + 1..at].trim());
                (done, opening) = (at + 1, None);
            }
            _ if mark == '\'' && is_shortened(&text[at + 1..]) => {}
            _ => opening = Some(at).filter(opens).or(opening),
        }
    }
    result + &text[done..]
}

/// Whether an apostrophe before `text` stands for what is left out, as in '27 and rock 'n' roll.
fn is_shortened(text: &str) -> bool {
    text.starts_with("n'") || text.bytes().take_while(u8::is_ascii_digit).count() == 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_has_its_own_marks() {
        for (language, expected) in [
            ("en", "“The ‘King’s’ Cup”"),
            ("de", "„The ‚King’s‘ Cup“"),
            ("fr", "«\u{a0}The “King’s” Cup\u{a0}»"),
            ("es", "«The “King’s” Cup»"),
        ] {
            let printed = Words::built_in(language).punctuate(r#""The 'King's' Cup""#);
            assert_eq!(printed, expected);
        }
    }

    #[test]
    fn only_a_pair_is_a_quotation() {
        let words = Words::built_in("en");
        for (typed, expected) in [
            ("'s-Hertogenbosch", "’s-Hertogenbosch"),
            ("Open '27, the players' day", "Open ’27, the players’ day"),
            (r#"2" squares, 20" boards"#, r#"2" squares, 20" boards"#),
            (r#"l'"Open" (" 960 ")"#, "l’“Open” (“960”)"),
            ("``Rapid'' at O´Kelly's", "“Rapid” at O’Kelly’s"),
            ("Rook 'n' Roll, group 'A'", "Rook ’n’ Roll, group ‘A’"),
            ("„Turm“ \"", "„Turm“ \""),
        ] {
            assert_eq!(words.punctuate(typed), expected);
        }
    }
}
