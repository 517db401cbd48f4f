//! Which notes are short enough to stand within a paragraph.

use super::comment::{self, Part};
use super::drawings;
use super::notation::asks_for_diagram;
use crate::pgn::{MoveLine, Note, Ply};

const SHORT_CHARACTERS: usize = 120;

/// The characters that are left to a short note. Measuring stops when they run out, so it takes no
/// longer for a large tree.
#[derive(Clone, Copy)]
pub(super) struct Room {
    characters: usize,
    /// Whether arrows and coloured squares get a diagram.
    draws: bool,
}

impl Room {
    pub fn new(draws: bool) -> Self {
        Self {
            characters: SHORT_CHARACTERS,
            draws,
        }
    }

    /// Whether the notes to a move may stand within the main line: only figures, such as an engine's,
    /// and words that go on from the move, as after a comma.
    pub fn leaves_in_main_line(self, ply: &Ply) -> bool {
        let is_slight = |note: &Note| match note {
            Note::Comment(text) => match &comment::parts(text)[..] {
                [Part::Word(first), ..] if comment::clings(first) => true,
                parts => parts.iter().all(|part| match part {
                    Part::Word(word) => !word.contains(char::is_alphabetic),
                    Part::Diagram | Part::NewParagraph => true,
                }),
            },
            Note::Variation(_) => false,
        };
        ply.notes.iter().all(is_slight) && self.holds_notes(ply)
    }

    pub fn holds_notes(mut self, ply: &Ply) -> bool {
        self.take_notes(ply, false)
    }

    pub fn holds_variation(mut self, line: &MoveLine) -> bool {
        self.take_variation(line)
    }

    fn take(&mut self, characters: usize) -> bool {
        let left = self.characters.checked_sub(characters);
        left.inspect(|&left| self.characters = left).is_some()
    }

    /// A diagram or a new paragraph makes a variation long.
    fn take_comment(&mut self, text: &str, in_variation: bool) -> bool {
        let is_drawn = in_variation && self.draws && !drawings::of([text]).is_empty();
        !is_drawn
            && comment::parts(text).iter().all(|part| match part {
                Part::Word(word) => self.take(word.chars().count() + 1),
                Part::Diagram | Part::NewParagraph => !in_variation,
            })
    }

    fn take_notes(&mut self, ply: &Ply, in_variation: bool) -> bool {
        ply.notes.iter().all(|note| match note {
            Note::Comment(text) => self.take_comment(text, in_variation),
            Note::Variation(line) => self.take_variation(line),
        })
    }

    fn take_variation(&mut self, line: &MoveLine) -> bool {
        line.comments
            .iter()
            .all(|text| self.take_comment(text, true))
            && line.plies.iter().all(|ply| {
                !asks_for_diagram(ply) && self.take("12. Nf3".len()) && self.take_notes(ply, true)
            })
    }
}
