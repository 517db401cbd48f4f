//! Finds where a game ends, and its tags and result, without reading its moves.

mod ending;
mod filler;
mod header;

use std::ops::Range;

use memchr::{memchr, memrchr};

use super::fault::{Cause, Fault};
use super::marks::{Mark, Marks};
use super::outcome::Verdict;
use super::tags::{LOOKAHEAD, Tag, begins_tag};
use super::text::{begins_line, line_end};
use super::tokens::{begins_moves, outcome_around};
use super::{MAX_DEPTH, Outcome};
pub(super) use filler::tag_line;
pub(super) use header::pairs;

/// The parts of a game, as places in its text. Every byte of a file belongs to one game.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Shape {
    pub tags: Range<usize>,
    pub values: [Option<Range<usize>>; Tag::COUNT],
    /// From the end of the tags up to the result.
    pub moves: Range<usize>,
    /// The result that ends the moves.
    pub verdict: Option<Verdict>,
    pub length: usize,
    /// The first fault that shows without a replay.
    pub fault: Option<Box<Fault>>,
}

#[expect(clippy::large_enum_variant, reason = "nearly every split is a game")]
pub(super) enum Split {
    Game(Shape),
    /// More text could change the answer.
    Unsure,
    NoGame,
}

/// The first game of `text`, which is `complete` if nothing follows it.
pub(super) fn split(text: &[u8], complete: bool) -> Split {
    let mut splitter = Splitter::new(text);
    let found = splitter.game();
    if !complete && splitter.horizon + LOOKAHEAD > text.len() {
        Split::Unsure
    } else if found {
        Split::Game(splitter.shape)
    } else {
        Split::NoGame
    }
}

struct Splitter<'a> {
    text: &'a [u8],
    shape: Shape,
    /// The furthest place that was looked at.
    horizon: usize,
}

impl<'a> Splitter<'a> {
    fn new(text: &'a [u8]) -> Self {
        Self {
            text,
            shape: Shape::default(),
            horizon: 0,
        }
    }

    fn blame(&mut self, cause: Cause, at: usize) {
        self.shape.fault.get_or_insert_with(|| cause.at(at));
    }

    fn reach(&mut self, at: usize) -> usize {
        self.horizon = self.horizon.max(at);
        at
    }

    fn game(&mut self) -> bool {
        let text = self.text;
        let mut start = self.filler(0).end;
        let bare = begins_moves(text, start, false);
        if !bare && !begins_tag(text, start) {
            start = self.stray(start);
        }
        if start == text.len() {
            return false;
        }
        // Without tags to come first, the opening comments are the game's own.
        let start = if bare { 0 } else { start };
        self.shape.tags = start..start;
        self.shape.length = match self.header(start) {
            Some(next_game) => {
                self.shape.moves = self.shape.tags.end..next_game;
                next_game
            }
            None => self.body(),
        };
        true
    }

    /// Skims the moves, and returns the end of the game.
    fn body(&mut self) -> usize {
        let text = self.text;
        let start = self.shape.tags.end;
        let (mut from, mut marks) = (start, Marks::new(text, start));
        let (mut depth, mut outermost) = (0, 0);
        let end = loop {
            let at = match marks.next() {
                None => break text.len(),
                Some(Mark::Bare(at)) => at,
                Some(Mark::Commented(at)) => {
                    from += memrchr(b'}', &text[from..at]).unwrap_or(0);
                    from = self.comment(from + memchr(b'{', &text[from..at]).unwrap_or(0));
                    marks = Marks::new(text, from);
                    continue;
                }
            };
            match text[at] {
                b'[' if begins_tag(text, at) => break at,
                b'1' if depth == 0 && self.begins_game_without_tags(at) => break at,
                b'(' if depth == 0 => (depth, outermost) = (1, at),
                b'(' if depth == MAX_DEPTH => {
                    self.blame(Cause::TooDeep, at);
                    depth += 1;
                }
                b'(' => depth += 1,
                b')' => depth = depth.saturating_sub(1),
                byte @ (b';' | b'%') if byte == b';' || begins_line(text, at) => {
                    from = line_end(text, at);
                    marks = Marks::new(text, from);
                }
                b'*' | b'-' if depth == 0 => {
                    if let Some((outcome, word)) = outcome_around(text, at) {
                        self.shape.moves = start..word.start.max(start);
                        self.shape.verdict = Some(outcome.into());
                        if outcome == Outcome::Open {
                            self.take_result_before_star();
                        }
                        return self.tail(word);
                    }
                }
                _ => {}
            }
        };
        self.shape.moves = start..end;
        match depth {
            0 => self.take_loose_result(),
            _ => self.blame(Cause::UnclosedVariation, outermost),
        }
        // Whoever writes a Result tag writes the result again after the moves.
        let promised = self.shape.values[Tag::Result as usize].is_some();
        if end == text.len()
            && promised
            && self.shape.verdict.is_none()
            && self.filler(start).end < end
        {
            self.blame(Cause::NoResult, text.trim_ascii_end().len());
        }
        self.reach(end)
    }

    /// Passes over what follows the `result`, and returns the end of the game.
    fn tail(&mut self, result: Range<usize>) -> usize {
        let text = self.text;
        let mut filler = self.filler(result.end);
        while text[filler.end..].starts_with(&text[result.clone()]) {
            filler = self.filler(filler.end + result.len());
        }
        if begins_tag(text, filler.end) || begins_moves(text, filler.end, true) {
            filler.after_gap.unwrap_or(filler.end)
        } else {
            self.stray(filler.end)
        }
    }
}
