//! What is really wrong with a line that TOML refuses.

use super::Key;
use crate::base::error::{Error, Place};
use crate::base::{lookalike, names};

pub(super) const QUOTING_HINT: &str =
    r"put LaTeX in single quotes, where a backslash is just a backslash: '\usepackage{bm}'";

pub(crate) fn explain(file: &str, source: &str, cause: &toml::de::Error) -> Error {
    // The parser may lead with what is only a consequence of the first mistake.
    let (_, causes) = toml::de::DeTable::parse_recoverable(source);
    let first = causes
        .iter()
        .min_by_key(|cause| cause.span().map(|span| span.start));
    let cause = first.unwrap_or(cause);
    let place = Place::span(file, source, cause.span().unwrap_or_default());
    let bare = outside_strings(&place.text);
    if let Some((odd, column)) = bare
        .chars()
        .zip(0..)
        .find_map(|(c, column)| Some((lookalike::explain(c)?, column)))
    {
        return odd.context("invalid TOML").at(place.caret(column, 1));
    }
    let (message, hint) = mistake(&place.text, &bare, cause.message());
    Error::new(format!("invalid TOML: {message}"))
        .at(place)
        .hint(hint)
}

/// The line without its comment, and with the inside of each closed string blanked out.
fn outside_strings(line: &str) -> String {
    let (mut bare, mut rest) = (String::new(), line);
    while let Some(at) = rest.find(['"', '\'', '#']) {
        let (before, mark, after) = (&rest[..at], &rest[at..=at], &rest[at + 1..]);
        bare += before;
        rest = match after.split_once(mark) {
            _ if mark == "#" => return bare,
            Some((inside, after)) => {
                bare.extend([mark, &" ".repeat(inside.chars().count()), mark]);
                after
            }
            None => return bare + mark + after,
        };
    }
    bare + rest
}

/// The cause and the remedy; `theirs` is the parser's word on it.
fn mistake(line: &str, bare: &str, theirs: &str) -> (String, String) {
    let said = |message: &str, hint: &str| (message.to_owned(), hint.to_owned());
    let trimmed = line.trim();
    let name_end = trimmed.find([' ', '\t', ':', '=']).unwrap_or(trimmed.len());
    let (name, rest) = (&trimmed[..name_end], trimmed[name_end..].trim_start());
    let value = rest.trim_start_matches([':', '=']).trim();
    let unquoted = value.split(" #").next().unwrap_or(value).trim();
    let is_unpaired = |quote| bare.matches(quote).count() % 2 == 1;
    let is_list = value.starts_with('[');
    let is_bare_list = value.contains(']') && !value.contains(['"', '\'']);
    let lacks_quotes = !value.starts_with(['"', '\'', '{']) && (!is_list || is_bare_list);
    let has_inner_quotes = !is_list && value.matches('"').count() > 2;
    if theirs.contains("duplicate") {
        said(
            theirs,
            "write each setting once: remove one of the two lines",
        )
    } else if trimmed.starts_with("```") {
        said("this is a Markdown fence", "remove the lines of backticks")
    } else if trimmed.starts_with(['%', ';', '/']) {
        said("this is not a comment here", "begin a comment with #")
    } else if name.parse::<Key>().is_ok() && !rest.starts_with('=') {
        said(
            "a setting needs `=` after its name",
            &format!("write {name} = {}", quoted(unquoted)),
        )
    } else if rest.starts_with('=') && unquoted.is_empty() {
        said(
            "the value is missing",
            &format!("write it after the `=`, or {name} = \"\" for none"),
        )
    } else if rest.starts_with('=') && lacks_quotes {
        said(
            "text needs quotes",
            &format!("write {name} = {}", quoted(unquoted)),
        )
    } else if line.contains('\\') && !value.starts_with('\'') {
        said(theirs, QUOTING_HINT)
    } else if is_unpaired('"') || is_unpaired('\'') || has_inner_quotes {
        said(
            "the quotes on this line do not pair up",
            "close the text with the quote that opens it; '''three quotes''' may hold quotes and several lines",
        )
    } else {
        said(
            theirs,
            "a setting reads like paper = \"a4\", and a list like sections = [\"cover\", \"index\"]",
        )
    }
}

/// A value as it should have been written.
fn quoted(value: &str) -> String {
    let list = value
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    match list {
        _ if value.starts_with(['"', '\'']) => value.to_owned(),
        Some(items) => {
            let items: Vec<String> = names::split_list(items).map(quoted).collect();
            format!("[{}]", items.join(", "))
        }
        None if ["true", "false"].contains(&&*value.to_lowercase()) => value.to_lowercase(),
        None => toml::Value::from(value).to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_real_cause_is_named() {
        for (source, cause, remedy) in [
            (
                "title = “Hi”",
                "“ is not a straight quote\n --> t:1:9",
                "type \"",
            ),
            ("title = \"Hi”", "” is not a straight quote", "type \""),
            (
                "paper\u{a0}= 'a4'",
                "a no-break space (U+00A0)",
                "delete it",
            ),
            (
                "title = '“é”'\u{200b} # ’",
                "U+200B) stands here\n --> t:1:14",
                "delete it",
            ),
            ("paper = a4 # mine", "needs quotes", "write paper = \"a4\""),
            (
                "title = Bob's night",
                "needs quotes",
                "title = \"Bob's night\"",
            ),
            (r"preamble = \relax", "needs quotes", r"preamble = '\relax'"),
            (
                "positions = [0-9, 087]",
                "needs quotes",
                "[\"0-9\", \"087\"]",
            ),
            ("x = True", "", "write x = true"),
            ("paper: a4", "needs `=`", "write paper = \"a4\""),
            ("paper =", "value is missing", "after the `=`"),
            ("% mine", "not a comment", "#"),
            ("title = 'Bob's night'", "do not pair up", "three quotes"),
            (
                "title = \"The \"best\" night\"",
                "do not pair up",
                "three quotes",
            ),
            (
                "preamble = '\\relax\n\\relax'",
                "do not pair up",
                "several lines",
            ),
            ("paper = 'a4'\npaper = 'a5'", "duplicate key", "once"),
            ("sections = ['a' 'b']", "comma", "a list like"),
        ] {
            let refusal = source.parse::<toml::Table>().unwrap_err();
            let said = explain("t", source, &refusal).to_string();
            assert!(said.contains(cause) && said.contains(remedy), "{said}");
        }
    }
}
