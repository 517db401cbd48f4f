//! One game as it stands in a file.

use std::borrow::Cow;
use std::cell::OnceCell;

use cozy_chess::Move;

use super::fault::{Cause, Fault, Problem};
use super::openings::Opener;
use super::outcome::{Verdict, is_bye, says_unplayed};
use super::replay::{Listener, Reached, replay};
use super::split::{Shape, pairs};
use super::tags::{Pair, says_something, unescape};
use super::text::{excerpt, line_breaks};
use super::tokens::{Token, Tokens, count_moves};
use super::tree::Grower;
use super::{Outcome, Position, Start, Tag, Tree};
use crate::base::error::Place;
use crate::base::files::normalize_text;
use crate::base::text::{Encoding, Reading, decode};
use crate::chess::starts::BackRank;

/// What is known of a game, apart from its text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Entry {
    /// Where its text begins in its batch.
    pub offset: usize,
    pub shape: Shape,
    pub start: Start,
    pub outcome: Outcome,
    /// False for a forfeit or a bye.
    pub played: bool,
    /// How its text is read, once a part of it that is not UTF-8 has been asked for.
    pub reading: OnceCell<Reading>,
    /// False if it is beyond the limit, so that only its beginning was kept.
    pub whole: bool,
    pub end: Option<Box<Reached>>,
    /// As many of its first plies as the reader was asked for.
    pub opening: Vec<Option<Move>>,
}

impl Shape {
    /// Empty if there is no such tag.
    pub fn value<'a>(&self, text: &'a [u8], tag: Tag) -> &'a [u8] {
        text[self.values[tag as usize].clone().unwrap_or_default()].trim_ascii()
    }

    fn blame_tag(&self, tag: Tag, cause: Cause) -> Box<Fault> {
        cause.at(self.values[tag as usize]
            .as_ref()
            .map_or(0, |value| value.start))
    }

    /// Without a FEN a game is ordinary chess, unless its numbers say otherwise.
    fn start(&self, text: &[u8]) -> Result<Start, Box<Fault>> {
        let fen = self.value(text, Tag::Fen);
        let start = Start::of(fen, self.value(text, Tag::Variant));
        let start = start.map_err(|why| self.blame_tag(Tag::Fen, Cause::Fen(why)))?;
        if !fen.is_empty() || start == Start::OtherVariant {
            return Ok(start);
        }
        let ordinary = BackRank::ORDINARY;
        for (tag, number) in [
            (Tag::Sp, ordinary.sp().get()),
            (Tag::Lex, ordinary.lex().get()),
        ] {
            let value = self.value(text, tag);
            if !matches!(value, b"" | b"?" | b"-") && value != number.to_string().as_bytes() {
                return Err(self.blame_tag(tag, Cause::NoFen(tag.name())));
            }
        }
        Ok(start)
    }

    /// By the Result tag, or else by the end of the moves; and what is wrong with them.
    fn verdict(&self, text: &[u8]) -> (Verdict, Option<Box<Fault>>) {
        let value = self.value(text, Tag::Result);
        let written = self.verdict.unwrap_or(Outcome::Open.into());
        let Some(tagged) = Verdict::read(value) else {
            let cause = Cause::UnknownResult(excerpt(value));
            return (written, Some(self.blame_tag(Tag::Result, cause)));
        };
        let (outcome, other) = match (tagged.outcome, written.outcome) {
            (known, Outcome::Open) | (Outcome::Open, known) => (known, known),
            both => both,
        };
        let verdict = Verdict {
            outcome,
            is_forfeit: tagged.is_forfeit || written.is_forfeit,
        };
        let fault = || Cause::ResultsDisagree(outcome, other).at(self.moves.end);
        (verdict, (outcome != other).then(fault))
    }

    fn was_played(&self, text: &[u8], verdict: Verdict) -> bool {
        let nobody_came =
            verdict.outcome == Outcome::BothLose && count_moves(&text[self.moves.clone()], 1) == 0;
        !(verdict.is_forfeit
            || nobody_came
            || is_bye(self.value(text, Tag::White))
            || is_bye(self.value(text, Tag::Black))
            || says_unplayed(self.value(text, Tag::Termination)))
    }
}

impl Entry {
    pub fn new(text: &[u8], offset: usize, mut shape: Shape) -> Self {
        let (start, fault_of_start) = match shape.start(text) {
            Ok(start) => (start, None),
            Err(fault) => (Start::Elsewhere, Some(fault)),
        };
        let (verdict, fault_of_result) = shape.verdict(text);
        shape.fault = shape.fault.take().or(fault_of_start).or(fault_of_result);
        Self {
            offset,
            start,
            outcome: verdict.outcome,
            played: shape.was_played(text, verdict),
            shape,
            reading: OnceCell::new(),
            whole: true,
            end: None,
            opening: Vec::new(),
        }
    }

    /// This game's part of the text of its batch.
    pub fn text<'a>(&self, batch: &'a [u8]) -> &'a [u8] {
        &batch[self.offset..][..self.shape.length]
    }

    /// Replays the moves, and keeps where they lead or the earliest fault.
    pub fn check(&mut self, batch: &[u8]) {
        if self.start == Start::OtherVariant || !self.whole {
            return;
        }
        let fault = match self.replay(self.text(batch), &mut ()) {
            Ok((end, fault)) => {
                self.end = Some(Box::new(end));
                fault
            }
            Err(fault) => Some(fault),
        };
        self.blame(fault);
    }

    /// Replays no more than the first `plies` of a game from one of the starts.
    pub fn open(&mut self, batch: &[u8], plies: usize) {
        if let Some(start) = self.start.single().filter(|_| self.whole) {
            let mut opener = Opener::new(plies);
            let replayed = replay(
                Position::of(start),
                self.tokens(self.text(batch)),
                &mut opener,
            );
            self.opening = opener.moves;
            self.blame(replayed.err());
        }
    }

    fn blame(&mut self, fault: Option<Box<Fault>>) {
        let faults = [fault, self.shape.fault.take()].into_iter().flatten();
        self.shape.fault = faults.min_by_key(|fault| fault.at);
    }

    fn first_position(&self, text: &[u8]) -> Result<Position, Box<Fault>> {
        let shape = &self.shape;
        match shape.value(text, Tag::Fen) {
            _ if !self.whole => Err(Cause::TooLarge.at(shape.tags.start)),
            _ if self.start == Start::OtherVariant => {
                Err(shape.blame_tag(Tag::Variant, Cause::OtherVariant))
            }
            [] => shape.start(text).map(|_| Position::default()),
            fen => {
                Position::from_fen(fen).map_err(|why| shape.blame_tag(Tag::Fen, Cause::Fen(why)))
            }
        }
    }

    fn replay(
        &self,
        text: &[u8],
        listener: &mut impl Listener,
    ) -> Result<(Reached, Option<Box<Fault>>), Box<Fault>> {
        replay(self.first_position(text)?, self.tokens(text), listener)
    }

    fn tokens<'a>(&self, text: &'a [u8]) -> Tokens<'a> {
        Tokens {
            text: &text[..self.shape.moves.end],
            at: self.shape.moves.start,
        }
    }
}

/// A game while it is being read. Its tags are at hand; its moves are read on request.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    /// Its place in the input, from 1.
    pub n: usize,
    pub(super) file: &'a str,
    /// The one that the user has named.
    pub(super) encoding: Option<Encoding>,
    pub(super) batch: &'a [u8],
    /// The line on which `batch` begins.
    pub(super) first_line: usize,
    pub(super) entry: &'a Entry,
}

impl<'a> Record<'a> {
    pub fn start(&self) -> Start {
        self.entry.start
    }

    /// By the Result tag, or else by the end of the moves.
    pub fn outcome(&self) -> Outcome {
        self.entry.outcome
    }

    /// False for a forfeit or a bye.
    pub fn played(&self) -> bool {
        self.entry.played
    }

    /// Empty if there is no such tag.
    pub fn tag(&self, tag: Tag) -> Cow<'a, str> {
        unescape(self.decode(self.entry.shape.value(self.text(), tag)))
    }

    /// The value of any tag, unless it is missing, empty or only says "unknown", as with `?`.
    pub fn known(&self, name: &str) -> Option<String> {
        let text = self.text();
        let is_named = |pair: &Pair| text[pair.name.clone()].eq_ignore_ascii_case(name.as_bytes());
        let value = self.pairs().filter(is_named).last()?.value?;
        let value = unescape(self.decode(text[value].trim_ascii()));
        says_something(&value).then(|| value.into_owned())
    }

    /// The tag `WhiteElo` or `BlackElo`, where 0 means that there is none.
    pub fn rating(&self, tag: &str) -> Option<String> {
        self.known(tag).filter(|rating| rating != "0")
    }

    /// Whether it is only tags and a result, as an arbiter enters a game whose moves are lost.
    pub fn is_bare(&self) -> bool {
        let mut tokens = self.entry.tokens(self.text());
        !tokens.any(|(_, token)| token.is_move() || matches!(token, Token::Comment(_)))
    }

    /// A part of this game as text. The whole game decides its encoding, as a name is too short to.
    pub(super) fn decode<'p>(&self, part: &'p [u8]) -> Cow<'p, str> {
        match str::from_utf8(part) {
            Ok(text) if text.is_ascii() || self.encoding.is_none() => text.into(),
            _ => {
                let reading = self
                    .entry
                    .reading
                    .get_or_init(|| decode(self.text(), self.encoding).1);
                decode(part, Some(reading.encoding)).0
            }
        }
    }

    /// The first line of this game that holds `character`.
    pub fn place_of(&self, character: char) -> Option<Place> {
        let text = normalize_text(&decode(self.text(), self.encoding).0);
        let mut place = Place::of_character(self.file, &text, character)?;
        place.line += self.line_at(0) - 1;
        Some(place)
    }

    /// The end of the main line, if the reader was asked to replay this game and could.
    pub fn end(&self) -> Option<&'a Reached> {
        self.entry.end.as_deref()
    }

    /// What is wrong with this game, as far as it was read.
    pub fn problem(&self) -> Option<Problem> {
        self.entry
            .shape
            .fault
            .clone()
            .map(|fault| self.locate(fault))
    }

    pub fn tree(&self) -> Result<Tree, Problem> {
        let (text, entry) = (self.text(), self.entry);
        let decode = |part: &[u8]| self.decode(part).into_owned();
        let mut grower = Grower::new(&decode);
        let replayed = entry.replay(text, &mut grower);
        let position = replayed.and_then(|_| entry.first_position(text));
        Ok(Tree {
            position: position.map_err(|fault| self.locate(fault))?,
            start: entry.start,
            line: grower.line,
            outcome: entry.outcome,
            played: entry.played,
        })
    }

    pub(super) fn text(&self) -> &'a [u8] {
        self.entry.text(self.batch)
    }

    pub(super) fn pairs(&self) -> impl Iterator<Item = Pair> {
        pairs(self.text(), self.entry.shape.tags.clone())
    }

    fn line_at(&self, at: usize) -> usize {
        self.first_line + line_breaks(&self.batch[..self.entry.offset + at])
    }

    fn locate(&self, fault: Box<Fault>) -> Problem {
        Problem {
            file: self.file.to_owned(),
            line: self.line_at(fault.at),
            game: self.n,
            fault,
        }
    }
}

/// A game that has been put aside as it was read, which takes far less room than its [`Tree`].
#[derive(Debug, Clone)]
pub(crate) struct Kept {
    text: Vec<u8>,
    encoding: Option<Encoding>,
    entry: Entry,
}

impl Record<'_> {
    /// `None` unless the reader has replayed this game.
    pub fn keep(&self) -> Option<Kept> {
        self.end()?;
        // Now is the time for the reader to hear of the encoding.
        self.decode(self.text());
        Some(Kept {
            text: self.text().to_vec(),
            encoding: self.encoding,
            entry: Entry {
                offset: 0,
                end: None,
                ..self.entry.clone()
            },
        })
    }
}

impl Kept {
    pub fn record(&self) -> Record<'_> {
        Record {
            n: 1,
            file: "",
            encoding: self.encoding,
            batch: &self.text,
            first_line: 1,
            entry: &self.entry,
        }
    }

    pub fn tree(&self) -> Tree {
        self.record()
            .tree()
            .expect("it was replayed before it was kept")
    }
}
