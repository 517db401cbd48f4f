//! Text in a paper whose babel language makes commands of punctuation.
//!
//! French, Breton, Hungarian and Turkish put a space before some marks, as in `14 :30`. The other
//! characters that languages take over, such as `"` and `^`, are never written as themselves.

/// `\tabiyatyped{14:30}`, which a fragment defines if it uses it. It takes plain characters only.
pub(super) const TYPED: &str = r"\tabiyatyped";
const SPACED_MARKS: [char; 5] = [':', ';', '!', '?', '='];

/// Whether `c` is its own LaTeX, and no space.
fn is_plain(c: char) -> bool {
    c.is_ascii_alphanumeric() || SPACED_MARKS.contains(&c) || "./+@()".contains(c)
}

/// How many characters from `at` on go into one [`TYPED`]: a whole word if it can, which reads best.
///
/// A mark after a space is left to the language, which only keeps the line from breaking there.
pub(super) fn typed_length(text: &[char], at: usize) -> Option<usize> {
    let before = at.checked_sub(1).map(|at| text[at]);
    if before.is_some_and(is_plain) {
        return None;
    }
    let length = text[at..].iter().take_while(|&&c| is_plain(c)).count();
    let after_space = at > 1 && before.is_some_and(char::is_whitespace);
    let mut word = text[at..at + length].iter().skip(usize::from(after_space));
    word.any(|c| SPACED_MARKS.contains(c)).then_some(length)
}

/// Another spelling of `c`, if a language would change the usual one before `next`.
pub(super) fn respelt(c: char, next: Option<char>) -> Option<&'static str> {
    let is = |test: fn(char) -> bool| next.is_some_and(test);
    match c {
        // In Galician and Estonian, `~` is an accent on what follows.
        '\u{a0}' if !is(|next| next.is_ascii_digit() || SPACED_MARKS.contains(&next)) => {
            Some(r"\nobreakspace{}")
        }
        // Spanish sets `\%` off from its number, which would tear an address.
        '%' if is(char::is_alphanumeric) => Some(r"\symbol{37}"),
        _ => None,
    }
}
