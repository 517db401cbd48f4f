//! Finds the end of a game's moves when no standard result follows them.

use std::ops::Range;

use memchr::memrchr;

use super::Splitter;
use crate::pgn::outcome::{Outcome, Verdict};
use crate::pgn::tags::Tag;
use crate::pgn::text::{is_space, line_breaks, plain};
use crate::pgn::tokens::{Token, Tokens, begins_moves, count_moves, glyph};

/// The most words that a result can have, as in `1 - 0`.
const MOST_WORDS: usize = 3;

impl Splitter<'_> {
    /// Whether the line at `at` begins with White's first move, although this game already has moves.
    pub fn begins_game_without_tags(&self, at: usize) -> bool {
        let (text, start) = (self.text, self.shape.tags.end);
        let [b'1', b'.', rest @ ..] = &text[at..] else {
            return false;
        };
        let before = &text[start..at];
        let written = before.trim_ascii_end();
        let is_blacks = matches!(rest, [b'.', ..] | [b' ', b'.', ..]);
        if written.is_empty() || is_blacks || !begins_moves(text, at, true) {
            return false;
        }
        let follows_gap = line_breaks(&before[written.len()..]) > 1;
        let mut tokens = Tokens::new(written);
        count_moves(written, 2) == 2
            || follows_gap && tokens.any(|(_, token)| !matches!(token, Token::Comment(_)))
    }

    /// Takes the last words of the moves for the result, if they are one.
    pub fn take_loose_result(&mut self) {
        let Some((verdict, place)) = self.loose_result() else {
            return;
        };
        let before = &self.text[self.shape.moves.start..place.start];
        let word = plain(&self.text[place.clone()]);
        // `0-0` can also mean castling, and `+/-` an evaluation.
        let ambiguous = Token::Word(word.as_bytes()).is_move() || glyph(word.as_bytes()).is_some();
        let is_numbered = before.trim_ascii_end().ends_with(b".");
        if !ambiguous || !is_numbered && (self.is_tagged(verdict) || count_moves(before, 1) == 0) {
            self.shape.moves.end = place.start;
            self.shape.verdict = Some(verdict);
        }
    }

    /// A program that does not know `0-0` as a result adds a `*` after it. Drop that result from the moves.
    pub fn take_result_before_star(&mut self) {
        const LONGEST: usize = 16;
        if self.shape.moves.len() <= LONGEST
            && let Some((verdict, place)) = self.loose_result()
            && self.is_tagged(verdict)
            && let before = &self.text[self.shape.moves.start..place.start]
            && before.trim_ascii().is_empty()
        {
            self.shape.moves.end = place.start;
        }
    }

    fn is_tagged(&self, verdict: Verdict) -> bool {
        let tagged = Verdict::read(self.shape.value(self.text, Tag::Result));
        tagged.is_some_and(|tagged| {
            tagged.outcome == verdict.outcome && tagged.is_forfeit >= verdict.is_forfeit
        })
    }

    /// The longest run of last words that reads as a result, ignoring any comments at the end.
    fn loose_result(&self) -> Option<(Verdict, Range<usize>)> {
        let Range { start, end } = self.shape.moves;
        let mut moves = trim_end(&self.text[start..end]);
        while moves.ends_with(b"}") {
            moves = trim_end(&moves[..memrchr(b'{', moves)?]);
        }
        let begins_word = |&at: &usize| {
            !is_space(moves[at]) && (at == 0 || is_space(moves[at - 1]) || moves[at - 1] == b'}')
        };
        let starts = (0..moves.len()).rev().filter(begins_word).take(MOST_WORDS);
        let result = |at: usize| {
            let verdict = Verdict::read(&moves[at..])?;
            (verdict.outcome != Outcome::Open).then(|| (verdict, start + at..start + moves.len()))
        };
        starts.filter_map(result).last()
    }
}

fn trim_end(text: &[u8]) -> &[u8] {
    let last = text.iter().rposition(|&byte| !is_space(byte));
    &text[..last.map_or(0, |at| at + 1)]
}
