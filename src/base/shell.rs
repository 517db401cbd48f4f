//! Words of a command that a user can paste into a shell.

pub(crate) fn quoted(word: &str) -> String {
    let word = word.replace(char::is_control, " ");
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_=,./:+".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
