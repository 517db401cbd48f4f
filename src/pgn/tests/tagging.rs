//! Tagging changes two tags and nothing else.

use super::*;

pub(super) fn tagged(text: &[u8]) -> Vec<u8> {
    read(text)
        .into_iter()
        .flat_map(|game| game.tagged.unwrap())
        .collect()
}

#[test]
fn numbers_are_added_corrected_or_removed() {
    let elsewhere = "[FEN '4k3/8/8/8/8/8/8/4K3 w - - 0 1']";
    let ordinary = "[FEN 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w']";
    let double = "[FEN 'bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1']";
    let in_play = format!("[SP '1']\n{elsewhere}\n\n*\n\n");
    for (before, after) in [
        (
            "[Event 'a'] \n\n1. e4  *\n\n\n",
            "[Event 'a'] \n[SP '518']\n[Lex '829']\n\n1. e4  *\n\n\n",
        ),
        (
            &format!("[Lex '1']\n{ordinary}\n*"),
            &format!("[Lex '829']\n{ordinary}\n[SP '518']\n*\n\n"),
        ),
        (
            "[ SP  '' ][Lex '829'] {[SP '1']} *\n",
            "[ SP  '518' ][Lex '829'] {[SP '1']} *\n\n",
        ),
        (
            "\u{feff}1. e4 *\n",
            "\u{feff}[SP '518']\n[Lex '829']\n\n1. e4 *\n\n",
        ),
        (
            &format!("[SP '1']\n{double}\n[Lex '2']\n\n*\n\n"),
            &format!("{double}\n\n*\n\n"),
        ),
        (&in_play, &in_play),
        ("[Lex '1']\n*\n\n", "[Lex '1']\n*\n\n"),
        ("[FEN 'x']\n[SP '1']\n*\n\n", "[FEN 'x']\n[SP '1']\n*\n\n"),
        (
            "Notes\n[SP '518'][Lex '829']\n*\nThe end\n\n",
            "Notes\n[SP '518'][Lex '829']\n*\nThe end\n\n",
        ),
    ] {
        for newline in ["\n", "\r\n", "\r"] {
            let [before, after] =
                [before, after].map(|t| t.replace('\'', "\"").replace('\n', newline));
            assert_eq!(String::from_utf8(tagged(before.as_bytes())).unwrap(), after);
            assert_eq!(tagged(after.as_bytes()), after.as_bytes());
        }
    }
}
