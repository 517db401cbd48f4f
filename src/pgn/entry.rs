//! Works out a game's start, its result and its first fault from its tags and moves.

use std::cell::OnceCell;

use cozy_chess::Move;

use super::fault::{Cause, Fault};
use super::main_line::MainLine;
use super::openings::FirstPlies;
use super::outcome::{Verdict, says_unplayed};
use super::players::is_bye;
use super::position::ending;
use super::replay::{Listener, Reached, replay};
use super::split::Shape;
use super::start::is_ordinary;
use super::tags::is_unknown;
use super::text::excerpt;
use super::tokens::{Token, Tokens, count_moves, is_note};
use super::{Outcome, Position, Start, Tag};
use crate::base::text::{Encoding, Reading};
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
    pub is_bye: bool,
    /// Whether it has no move, comment or result, and does not begin in the middle of play.
    pub is_empty: bool,
    /// The encoding of those games of its file that are not UTF-8.
    pub guess: Option<Encoding>,
    /// How its text is read, once a part of it that is not UTF-8 has been asked for.
    pub reading: OnceCell<Reading>,
    /// False if the game is over the size limit, so that only its beginning was kept.
    pub whole: bool,
    pub end: Option<Box<Reached>>,
    /// Its main line, like `7... Kd7 8. Ra2 Kd6`, if the reader was asked to write that out.
    pub moves: String,
    /// As many of its first plies as the reader was asked for.
    pub opening: Vec<Option<Move>>,
}

impl Shape {
    /// Empty if there is no such tag.
    pub fn value<'a>(&self, text: &'a [u8], tag: Tag) -> &'a [u8] {
        text[self.values[tag as usize].clone().unwrap_or_default()].trim_ascii()
    }

    fn fault_in_tag(&self, tag: Tag, cause: Cause) -> Box<Fault> {
        cause.at(self.values[tag as usize].clone().unwrap_or_default().start)
    }

    /// A game without a FEN is ordinary chess. It is a fault if its SP or Lex tag names another start.
    fn start(&self, text: &[u8]) -> Result<Start, Box<Fault>> {
        let fen = self.value(text, Tag::Fen);
        let start = Start::of(fen, self.value(text, Tag::Variant));
        let start = start.map_err(|why| self.fault_in_tag(Tag::Fen, Cause::Fen(why)))?;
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
                return Err(self.fault_in_tag(tag, Cause::NoFen(tag)));
            }
        }
        Ok(start)
    }

    /// The result from the Result tag, or else from the end of the moves, and any fault in the two.
    fn verdict(&self, text: &[u8]) -> (Verdict, Option<Box<Fault>>) {
        let value = self.value(text, Tag::Result);
        let written = self.verdict.unwrap_or(Outcome::Open.into());
        let Some(tagged) = Verdict::read(value) else {
            let cause = Cause::UnknownResult(excerpt(value));
            return (written, Some(self.fault_in_tag(Tag::Result, cause)));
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

    fn tokens<'a>(&self, text: &'a [u8]) -> Tokens<'a> {
        Tokens {
            text: &text[..self.moves.end],
            at: self.moves.start,
        }
    }

    fn has_moves(&self, text: &[u8]) -> bool {
        count_moves(&text[self.moves.clone()], 1) > 0
    }

    /// Whether it has neither a move nor a comment.
    pub fn is_bare(&self, text: &[u8]) -> bool {
        !self.tokens(text).any(|(_, token)| match token {
            Token::Comment(comment) => is_note(comment),
            _ => token.is_move(),
        })
    }

    fn was_played(&self, text: &[u8], verdict: Verdict) -> bool {
        let nobody_came = verdict.outcome == Outcome::BothLose && !self.has_moves(text);
        !(verdict.is_forfeit || nobody_came || says_unplayed(self.value(text, Tag::Termination)))
    }

    /// Whether the start is unknown. With no FEN and no moves, only a played game of ordinary chess has one.
    fn start_is_unknown(&self, text: &[u8], played: bool) -> bool {
        self.value(text, Tag::Fen).is_empty()
            && !(played && is_ordinary(self.value(text, Tag::Variant)))
            && !self.has_moves(text)
    }

    /// A bye is named in place of a player, or is entered as a result with no opponent and no moves.
    fn is_bye(&self, text: &[u8], outcome: Outcome) -> bool {
        let names = [Tag::White, Tag::Black].map(|side| self.value(text, side));
        let says = |value: &[u8]| !value.iter().all(|&byte| is_unknown(byte.into()));
        let is_alone = says(names[0]) != says(names[1]) && says(self.value(text, Tag::Round));
        names.into_iter().any(is_bye)
            || is_alone && outcome != Outcome::Open && !self.has_moves(text)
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
        let has_bye = shape.is_bye(text, verdict.outcome);
        let played = !has_bye && shape.was_played(text, verdict);
        let start = match start {
            Start::Elsewhere | Start::OtherVariant => start,
            _ if has_bye || shape.start_is_unknown(text, played) => Start::Unknown,
            _ => start,
        };
        Self {
            offset,
            start,
            outcome: verdict.outcome,
            played,
            is_bye: has_bye,
            is_empty: verdict.outcome == Outcome::Open
                && start != Start::Elsewhere
                && shape.is_bare(text),
            guess: None,
            shape,
            reading: OnceCell::new(),
            whole: true,
            end: None,
            moves: String::new(),
            opening: Vec::new(),
        }
    }

    /// This game's part of the text of its batch.
    pub fn text<'a>(&self, batch: &'a [u8]) -> &'a [u8] {
        &batch[self.offset..][..self.shape.length]
    }

    /// Replays the moves, and stores the final position and the earliest fault, and `with_moves` the main line.
    pub fn check(&mut self, batch: &[u8], with_moves: bool) {
        if self.start == Start::OtherVariant || !self.whole {
            return;
        }
        let mut line = MainLine::default();
        let replayed = match with_moves {
            true => self.replay(self.text(batch), &mut line),
            false => self.replay(self.text(batch), &mut ()),
        };
        let fault = match replayed {
            Ok((end, fault)) => {
                self.moves = line.text;
                let against = self.result_against_board(&end);
                self.end = Some(Box::new(end));
                fault.or(against)
            }
            Err(fault) => Some(fault),
        };
        self.keep_earliest_fault(fault);
    }

    fn result_against_board(&self, end: &Reached) -> Option<Box<Fault>> {
        let (ending, due) = ending(end.position.board())?;
        let cause = Cause::ResultAgainstBoard(ending, self.outcome);
        (![due, Outcome::Open].contains(&self.outcome)).then(|| cause.at(self.shape.moves.end))
    }

    /// Replays and stores at most the `wanted` first plies, if the game begins at one of the 960 starts.
    pub fn open(&mut self, batch: &[u8], wanted: usize) {
        if let Some(start) = self.start.single().filter(|_| self.whole) {
            let moves = Vec::new();
            let mut first = FirstPlies { moves, wanted };
            let tokens = self.shape.tokens(self.text(batch));
            let replayed = replay(Position::of(start), tokens, &mut first);
            self.opening = first.moves;
            self.keep_earliest_fault(replayed.err());
        }
    }

    fn keep_earliest_fault(&mut self, fault: Option<Box<Fault>>) {
        let faults = [fault, self.shape.fault.take()].into_iter().flatten();
        self.shape.fault = faults.min_by_key(|fault| fault.at);
    }

    pub fn first_position(&self, text: &[u8]) -> Result<Position, Box<Fault>> {
        let shape = &self.shape;
        match shape.value(text, Tag::Fen) {
            _ if !self.whole => Err(Cause::TooLarge.at(shape.tags.start)),
            _ if self.start == Start::OtherVariant => {
                Err(shape.fault_in_tag(Tag::Variant, Cause::OtherVariant))
            }
            [] => shape.start(text).map(|_| Position::default()),
            fen => {
                Position::from_fen(fen).map_err(|why| shape.fault_in_tag(Tag::Fen, Cause::Fen(why)))
            }
        }
    }

    pub fn replay(
        &self,
        text: &[u8],
        listener: &mut impl Listener,
    ) -> Result<(Reached, Option<Box<Fault>>), Box<Fault>> {
        let tokens = self.shape.tokens(text);
        replay(self.first_position(text)?, tokens, listener)
    }
}
