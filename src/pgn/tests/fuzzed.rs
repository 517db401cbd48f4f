//! What fuzzing found, cut down to the cause.

use super::tagging::tagged;
use super::*;

#[test]
fn mixed_line_ends_gain_one_blank_line_only() {
    for end in ["\t\n", "\r", "\n\r", "\r\n"] {
        for newline in ["\r\r", "\r\n", "\n"] {
            let once =
                tagged(format!("[Event \"a\"]{newline}[Lex \"1\"]\r\n1. e4 *{end}").as_bytes());
            assert_eq!(tagged(&once), once, "{newline:?} and {end:?}");
        }
    }
}

#[test]
fn an_escaped_quote_waits_for_the_end_of_its_line() {
    let text = format!("[Site \"a\\\"] 1. e4 1-0 1. d4 0-1 {:600}\"]\n1. c4 *", "");
    assert_eq!(spelled(text), ["c4 *"]);
}

#[test]
fn tagging_neither_joins_nor_parts_games() {
    for between in ["N", "draft", "\nfirst\nsecond\n", "½-½"] {
        let text = format!("[Site \"a\"]{between}[Variant \"x\"]\n*");
        let starts = |text: &[u8]| read(text).iter().map(|game| game.start).collect::<Vec<_>>();
        assert_eq!(
            starts(&tagged(text.as_bytes())),
            starts(text.as_bytes()),
            "{between}"
        );
    }
}
