//! Reads texts as the commands do, in steps of several sizes.

mod dialects;
mod faults;
mod fuzzed;
mod properties;
mod tagging;

use super::batch::{BATCH_BYTES, Batch, Batches};
use super::*;

/// All that the reader says of one game.
#[derive(Debug, Clone, PartialEq)]
struct Seen {
    text: Vec<u8>,
    start: Start,
    outcome: Outcome,
    white: String,
    tags: usize,
    /// Before and after a replay.
    skimmed: Option<String>,
    checked: Option<String>,
    tree: Option<Tree>,
    tagged: Option<Vec<u8>>,
}

/// `None` if `text` is not PGN.
fn read_in_steps(text: &[u8], step: usize) -> Option<Vec<Seen>> {
    let (mut batches, mut batch) = (Batches::new(text, step), Batch::default());
    let mut games = Vec::new();
    loop {
        batches.refill(&mut batch).ok()?;
        if batch.entries.is_empty() {
            return Some(games);
        }
        for entry in &batch.entries {
            let record = Record {
                n: games.len() + 1,
                file: "f",
                file_number: 0,
                encoding: None,
                batch: &batch.text,
                first_line: batch.first_line,
                entry,
            };
            let mut checked = entry.clone();
            checked.check(&batch.text, false);
            let entry = &checked;
            let problem = |record: Record| record.problem().map(|problem| problem.to_string());
            games.push(Seen {
                text: record.text().into(),
                start: record.start(),
                outcome: record.outcome(),
                white: record.tag(Tag::White).into(),
                tags: record.pairs().count(),
                skimmed: problem(record),
                checked: problem(Record { entry, ..record }),
                tree: record.tree().ok(),
                tagged: record.tagged(),
            });
        }
    }
}

/// Also checks that no byte is lost, and that the games do not depend on where a read ends.
fn read(text: impl AsRef<[u8]>) -> Vec<Seen> {
    let text = text.as_ref();
    let games = read_in_steps(text, BATCH_BYTES).expect("the text is PGN");
    let texts: Vec<_> = games.iter().map(|game| &game.text[..]).collect();
    assert_eq!(texts.concat(), text);
    // Space after the last game takes its end out of the reader's sight.
    let padded = [text, &[b' '; 300]].concat();
    let whole = read_in_steps(&padded, BATCH_BYTES);
    for step in [1, 257, 300] {
        assert_eq!(read_in_steps(&padded, step), whole, "in steps of {step}");
    }
    games
}

/// A line in one spelling: moves without numbers, glyphs as numbers.
fn spell(line: &MoveLine) -> String {
    let braced = |comment: &String| format!("{{{comment}}}");
    let mut words: Vec<_> = line.comments.iter().map(braced).collect();
    for ply in &line.plies {
        words.push(ply.san.clone());
        words.extend(ply.glyphs.iter().map(|glyph| format!("${glyph}")));
        words.extend(ply.notes.iter().map(|note| match note {
            Note::Comment(comment) => braced(comment),
            Note::Variation(line) => format!("({})", spell(line)),
        }));
    }
    words.join(" ")
}

impl Seen {
    /// The tree of a game that must have no fault.
    fn sound_tree(&self) -> &Tree {
        assert_eq!(self.checked, None);
        self.tree.as_ref().unwrap()
    }
}

/// Each game as its moves and result.
fn spelled(text: impl AsRef<[u8]>) -> Vec<String> {
    let whole = |game: &Seen| format!("{} {}", spell(&game.sound_tree().line), game.outcome);
    Vec::from_iter(read(text).iter().map(|game| whole(game).trim().to_owned()))
}

fn from_fen(fen: &str, moves: &str) -> String {
    format!("[FEN \"{fen}\"]\n\n{moves}\n")
}
