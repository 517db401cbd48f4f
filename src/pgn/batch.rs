//! Cuts a stream into batches of whole games.

use std::collections::HashSet;
use std::io::{self, Read};

use super::MAX_BYTES;
use super::entry::Entry;
use super::fault::Cause;
use super::split::{Split, split, tag_line};
use super::tags::LOOKAHEAD;
use super::text::{BOM, is_space, line_breaks};
use crate::base::text::{self, Encoding};

/// Small enough to stay in the processor's cache from being read to being replayed.
pub(super) const BATCH_BYTES: usize = 256 << 10;
/// Bounds the memory that very short games take.
const BATCH_GAMES: usize = 4096;
/// How far ahead text is gathered to guess an encoding from, and how much of it is enough.
const SAMPLED_BYTES: usize = 4 << 20;
const SAMPLED_WORDS: usize = 5000;

#[derive(Default)]
pub(super) struct Batch {
    pub text: Vec<u8>,
    /// The line of the stream on which `text` begins.
    pub first_line: usize,
    pub entries: Vec<Entry>,
}

pub(super) enum Failure {
    Io(io::Error),
    NotPgn,
}

pub(super) struct Batches<R> {
    stream: R,
    step: usize,
    /// What was read beyond the last batch, and the line on which it begins.
    rest: Vec<u8>,
    line: usize,
    ended: bool,
    /// Kept back until the games before it are handed on.
    failure: Option<io::Error>,
    /// For all the games that are not UTF-8, once there has been one.
    guess: Option<Encoding>,
}

impl<R: Read> Batches<R> {
    /// Reads `step` bytes at a time, which changes nothing in the games.
    pub fn new(stream: R, step: usize) -> Self {
        Self {
            stream,
            step,
            rest: Vec::new(),
            line: 1,
            ended: false,
            failure: None,
            guess: None,
        }
    }

    /// Replaces the games of `batch` with the next ones. At the end there are none.
    pub fn refill(&mut self, batch: &mut Batch) -> Result<(), Failure> {
        batch.entries.clear();
        batch.text.clear();
        batch.text.append(&mut self.rest);
        batch.first_line = self.line;
        let mut wanted = self.step;
        let used = loop {
            self.read(&mut batch.text, wanted);
            match self.cut(batch)? {
                0 if self.ended => return Ok(()),
                0 => wanted = (2 * batch.text.len()).min(MAX_BYTES),
                used => break used,
            }
            if let Some(failure) = self.failure.take() {
                return Err(Failure::Io(failure));
            }
        };
        self.line += line_breaks(&batch.text[..used]);
        self.rest.extend(&batch.text[used..]);
        if batch.entries.last().is_some_and(|entry| !entry.whole) {
            self.skip_to_next_game();
        }
        let games = &batch.text[..used];
        if self.guess.is_none() && !games.is_ascii() && str::from_utf8(games).is_err() {
            self.guess = Some(self.guess_from(games));
        }
        (batch.entries.iter_mut()).for_each(|entry| entry.guess = self.guess);
        Ok(())
    }

    /// One game has too few accents to tell their encoding, so those after it are read too.
    fn guess_from(&mut self, games: &[u8]) -> Encoding {
        let mut rest = std::mem::take(&mut self.rest);
        self.read(&mut rest, SAMPLED_BYTES);
        let ends_word = |byte: &u8| is_space(*byte) || b"\",".contains(byte);
        let whole = rest.iter().rposition(ends_word).filter(|_| !self.ended);
        let texts = [games, &rest[..whole.unwrap_or(rest.len())]];
        // A name says no more for coming in every game.
        let mut seen = HashSet::new();
        let words = texts.into_iter().flat_map(|text| text.split(ends_word));
        let telling = words.filter(|word| str::from_utf8(word).is_err() && seen.insert(*word));
        let guess = text::guess(&Vec::from_iter(telling.take(SAMPLED_WORDS)).join(&b' '));
        self.rest = rest;
        guess
    }

    /// Reads until `text` is `length` long or the stream ends.
    fn read(&mut self, text: &mut Vec<u8>, length: usize) {
        let missing = length.saturating_sub(text.len());
        if self.ended || self.failure.is_some() || missing == 0 {
            return;
        }
        text.reserve_exact(missing);
        match self.stream.by_ref().take(missing as u64).read_to_end(text) {
            Ok(count) => self.ended = count < missing,
            Err(failure) => self.failure = Some(failure),
        }
    }

    /// Lists the games that are whole in `batch`, and returns the bytes that they take.
    fn cut(&self, batch: &mut Batch) -> Result<usize, Failure> {
        let mut used = 0;
        while used < batch.text.len() && batch.entries.len() < BATCH_GAMES {
            let text = &batch.text[used..batch.text.len().min(used + MAX_BYTES)];
            let full = text.len() == MAX_BYTES;
            let shape = match split(text, self.ended || full) {
                Split::Game(shape) => shape,
                Split::Unsure => break,
                Split::NoGame if !full && is_blank(text) => break,
                Split::NoGame => return Err(Failure::NotPgn),
            };
            let mut entry = Entry::new(text, used, shape);
            if full && entry.shape.length + LOOKAHEAD > MAX_BYTES {
                entry.whole = false;
                entry.shape.fault = Some(Cause::TooLarge.at(entry.shape.tags.start));
                batch.entries.push(entry);
                return Ok(used + MAX_BYTES - LOOKAHEAD);
            }
            used += entry.shape.length;
            batch.entries.push(entry);
        }
        Ok(used)
    }

    /// Drops the rest of a game that is beyond the limit.
    fn skip_to_next_game(&mut self) {
        let mut rest = std::mem::take(&mut self.rest);
        loop {
            self.read(&mut rest, BATCH_BYTES);
            let found = tag_line(&rest, 0..rest.len());
            let stopped = (self.ended || self.failure.is_some()).then_some(rest.len());
            let next = found.or(stopped);
            let dropped = next.unwrap_or(rest.len().saturating_sub(LOOKAHEAD));
            self.line += line_breaks(&rest[..dropped]);
            rest.drain(..dropped);
            if next.is_some() {
                self.rest = rest;
                return;
            }
        }
    }
}

fn is_blank(text: &[u8]) -> bool {
    let text = text.strip_prefix(BOM).unwrap_or(text);
    text.iter().copied().all(is_space)
}
