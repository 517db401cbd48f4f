//! Words of a command that a user can paste into a shell.

/// Double quotes come first, since sh, cmd.exe and PowerShell all know them.
pub(crate) fn quoted(word: &str) -> String {
    let word = word.replace(char::is_control, " ");
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_=,./:+".contains(c);
    // Between double quotes, sh still acts on these.
    let is_active = word.replace("!=", "").contains(['"', '$', '`', '\\', '!']);
    if !word.is_empty() && word.chars().all(is_plain) {
        word
    } else if cfg!(windows) || !is_active {
        format!("\"{}\"", word.replace('"', "\"\""))
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
