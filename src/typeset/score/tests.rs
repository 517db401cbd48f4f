use std::ops::ControlFlow;

use serde_json::{Value, json};

use super::*;
use crate::pgn::{Kept, Reader, Replay};
use crate::settings::Annotations;
use crate::typeset::{Host, Words};

fn games(pgn: &str) -> Vec<Kept> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, pgn).unwrap();
    let (mut reader, mut games) = (Reader::new(&[file.path().into()]), Vec::new());
    reader.replay = Replay::All;
    let read = reader.each(&mut Vec::new(), &mut |game| {
        games.extend(game.keep());
        Ok(ControlFlow::Continue(()))
    });
    assert_eq!(read.unwrap().read, games.len());
    games
}

/// The paragraphs of one game, and for each diagram the move that it follows.
fn passages(diagrams: &str, pgn: &str) -> Vec<String> {
    let style = Style {
        detail: &Detail {
            diagrams: diagrams.parse().unwrap(),
            annotations: Annotations::All,
        },
        words: &Words::built_in("en"),
        host: Host::Paper,
        has_english_letters: true,
    };
    let scores = json!(scores(&games(pgn), &style));
    let shown = |passage: &Value| match passage["latex"].as_str() {
        Some(latex) => latex.replace('\n', " "),
        None => format!("[{}]", passage["after"].as_str().unwrap()),
    };
    let passages = scores[0]["passages"].as_array().unwrap();
    passages.iter().map(shown).collect()
}

#[test]
fn blacks_move_gets_its_number_after_any_interruption() {
    let pgn = "1. e4 {50% \"sound\"} e5 (1... c5!?) 2. Nf3 Nc6 1-0";
    assert_eq!(
        passages("2w", pgn),
        [
            r"\tabiyamainline{1. e4}",
            r"50\% “sound”",
            r"\tabiyamainline{1... e5}",
            r"[\tabiyamoves{1... c5!?}]",
            r"\tabiyamainline{2. Nf3}",
            "[2. Nf3]",
            r"\tabiyamainline{2... Nc6}~\textbf{\mbox{1--0}}",
        ]
    );
}

#[test]
fn a_position_gets_one_diagram_however_often_it_is_asked_for() {
    let found = passages("start,1w,end", "1. e4 $220 {[#]} *");
    assert_eq!(found, ["[]", r"\tabiyamainline{1. e4}", "[1. e4]"]);
}

#[test]
fn a_diagram_that_no_game_reaches_is_noted() {
    let notes = unreached(&games("1. e4 *\n\n1. d4 d5 *"), &"1b,2w".parse().unwrap());
    assert_eq!(notes, ["no game has the move 2w, so it gets no diagram"]);
}
