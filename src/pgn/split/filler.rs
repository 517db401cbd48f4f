//! What lies between tags and between games: space, comments and stray text.

use std::ops::Range;

use memchr::{memchr_iter, memchr2};

use super::Splitter;
use crate::pgn::fault::Cause;
use crate::pgn::tags::begins_tag;
use crate::pgn::text::{
    BOM, begins_line, excerpt, is_line_break, is_space, line_breaks, line_end, skip,
};
use crate::pgn::tokens::begins_moves;

/// Space and comments between two things that matter.
pub(super) struct Filler {
    pub end: usize,
    /// The start of the first line that follows a blank one.
    pub after_gap: Option<usize>,
}

/// The first tag in `range` that begins a line.
pub(in crate::pgn) fn tag_line(text: &[u8], range: Range<usize>) -> Option<usize> {
    let mut brackets = memchr_iter(b'[', &text[range.clone()]).map(|at| range.start + at);
    brackets.find(|&at| at > 0 && begins_line(text, at) && begins_tag(text, at))
}

impl Splitter<'_> {
    /// Passes over text that is no game, up to the next game.
    pub fn stray(&mut self, start: usize) -> usize {
        let end = self.next_game(start);
        if start < end {
            self.blame(Cause::Stray(excerpt(&self.text[start..end])), start);
        }
        end
    }

    pub fn next_game(&mut self, from: usize) -> usize {
        let text = self.text;
        let begins_game = |&at: &usize| {
            begins_tag(text, at) || begins_line(text, at) && begins_moves(text, at, true)
        };
        self.reach((from..text.len()).find(begins_game).unwrap_or(text.len()))
    }

    pub fn filler(&mut self, mut at: usize) -> Filler {
        let text = self.text;
        let mut after_gap = None;
        loop {
            let space = &text[at..skip(text, at, is_space)];
            at += space.len();
            let Some(&byte) = text.get(at) else { break };
            if after_gap.is_none() && space.len() > 1 && line_breaks(space) > 1 {
                let indent = space.iter().rev().take_while(|&&byte| !is_line_break(byte));
                after_gap = Some(at - indent.count());
            }
            at = match byte {
                b'{' => self.comment(at),
                b';' => line_end(text, at),
                b'%' if begins_line(text, at) => line_end(text, at),
                0x80.. if text[at..].starts_with(BOM) => at + BOM.len(),
                _ => break,
            };
        }
        let end = self.reach(at);
        Filler { end, after_gap }
    }

    /// The end of the comment that opens at `open`. A comment may quote tags. But if another `{`
    /// follows them, or no `}`, it was left open, and they are the next game's.
    pub fn comment(&mut self, open: usize) -> usize {
        let text = self.text;
        let mut from = open + 1;
        loop {
            let brace = memchr2(b'{', b'}', &text[from..]).map(|length| from + length);
            let stop = self.reach(brace.unwrap_or(text.len()));
            if text.get(stop) == Some(&b'}') {
                return stop + 1;
            }
            if let Some(end) = tag_line(text, from..stop).or(brace.is_none().then_some(stop)) {
                self.blame(Cause::UnclosedComment, open);
                return end;
            }
            from = stop + 1;
        }
    }
}
