//! Reads a game's tags, and decides where they end and the next game's begin.

use std::ops::Range;

use super::filler::Filler;
use super::{Shape, Splitter};
use crate::pgn::fault::Cause;
use crate::pgn::tags::{Pair, Tag, begins_tag};
use crate::pgn::text::excerpt;
use crate::pgn::tokens::begins_movetext;

/// The tags of a game whose [`Shape::tags`] are `tags`.
pub(in crate::pgn) fn pairs(text: &[u8], tags: Range<usize>) -> impl Iterator<Item = Pair> {
    let text = &text[..tags.end];
    let next = |pair: &Pair| Pair::at(text, Splitter::new(text).after_tag(pair.whole.end).end);
    std::iter::successors(Pair::at(text, tags.start), move |pair| next(pair))
}

impl Splitter<'_> {
    /// Reads the tags. If the next game's follow with no moves between, returns where they begin.
    pub fn header(&mut self, start: usize) -> Option<usize> {
        let text = self.text;
        let (mut at, mut first) = (start, None);
        // The tags after a blank line are this game's unless they repeat one from before it.
        let mut before_gap: Option<(usize, Shape)> = None;
        while let Some(pair) = Pair::at(text, at) {
            self.reach(pair.horizon(text));
            if let Some(tag) = Tag::named(&text[pair.name.clone()]) {
                // A malformed FEN tag must not leave the game to pass for ordinary chess.
                let value = pair.value.clone().unwrap_or(pair.whole.clone());
                let earlier = self.shape.values[tag as usize].clone();
                if let Some(earlier) = earlier.filter(|_| begins_tag(text, at)) {
                    if let Some((gap, shape)) = before_gap.take_if(|(gap, _)| earlier.end < *gap) {
                        self.shape = shape;
                        return Some(gap);
                    }
                    let differs = text[earlier] != text[value.clone()];
                    if tag == Tag::Event || differs && first == Some(tag) {
                        return Some(at);
                    }
                    if differs && matches!(tag, Tag::White | Tag::Black | Tag::Result | Tag::Fen) {
                        self.blame(Cause::TagsDisagree(tag), at);
                    }
                }
                first.get_or_insert(tag);
                self.shape.values[tag as usize] = Some(value);
            }
            if pair.value.is_none() {
                self.blame(Cause::MalformedTag, at);
            }
            self.shape.tags.end = pair.whole.end;
            at = match text[pair.whole.end..] {
                [b'\n', b'[', ..] => pair.whole.end + 1,
                [b'\r', b'\n', b'[', ..] => pair.whole.end + 2,
                _ => {
                    let next = self.after_tag(pair.whole.end);
                    if let (Some(gap), Some(b'[')) = (next.after_gap, text.get(next.end)) {
                        before_gap = Some((gap, self.shape.clone()));
                    }
                    next.end
                }
            };
        }
        None
    }

    /// Skips space and comments after a tag, and also stray text if another tag follows it.
    fn after_tag(&mut self, end: usize) -> Filler {
        let (text, filler) = (self.text, self.filler(end));
        let at = filler.end;
        if at == text.len() || text[at] == b'[' || begins_movetext(text, at) {
            return filler;
        }
        let next = self.next_game(at);
        if !begins_tag(text, next) {
            return filler;
        }
        self.blame(Cause::Stray(excerpt(&text[at..next])), at);
        Filler {
            end: next,
            after_gap: Some(next),
        }
    }
}
