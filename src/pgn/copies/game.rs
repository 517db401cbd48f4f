//! The facts that distinguish a game from others with the same tags.

use std::cmp::Reverse;

use cozy_chess::Move;

use crate::base::error::Error;
use crate::pgn::replay::{Listener, Reached};
use crate::pgn::tokens::is_note;
use crate::pgn::{Outcome, Record, Round, Start, Tag};

/// Orders games by their start, their moves, their result and their place in the input.
pub(super) type Key<'a> = (Option<&'a str>, &'a [u16], &'static str, usize);

/// The start and the main line. A game with neither moves nor a FEN has no start here.
pub(super) type Course = (Option<String>, Vec<u16>);

pub(super) struct Game {
    pub n: usize,
    pub file: usize,
    /// The numbers within its round, such as that of its board.
    place: Vec<u32>,
    pub course: Course,
    pub outcome: Outcome,
    /// How many comments, glyphs and plies of variations it has.
    notes: usize,
    has_players: bool,
}

impl Game {
    /// `None` if the game has neither players nor moves, so that nothing could identify it.
    pub fn of(record: &Record) -> Option<Self> {
        let (mut course, text) = (MainLine::default(), record.text());
        // A broken game is identified by the moves before its fault.
        let _ = record.entry.replay(text, &mut course);
        if record.start() == Start::OtherVariant {
            let words = record.movetext().iter();
            let words = words.filter(|byte| !byte.is_ascii_whitespace());
            course.moves = words.map(|&byte| u16::from(byte)).collect();
        }
        let has_moves = !course.moves.is_empty();
        let start = match record.start().sides() {
            _ if !has_moves && record.tag(Tag::Fen).is_empty() => None,
            Some((white, black)) => Some(format!("{white}{black}")),
            None => Some(record.tag(Tag::Fen).split(' ').take(2).collect()),
        };
        let has_players = record.players() != [None, None];
        (has_moves || has_players).then(|| Self {
            n: record.n,
            file: record.file_number,
            place: record.round().iter().flat_map(Round::place).collect(),
            course: (start, course.moves),
            outcome: record.outcome(),
            notes: course.notes,
            has_players,
        })
    }

    pub fn key(&self) -> Key<'_> {
        let (start, moves) = &self.course;
        (start.as_deref(), moves, self.outcome.token(), self.n)
    }

    pub fn begins(&self, other: &Self) -> bool {
        let ((start, moves), (other_start, other_moves)) = (&self.course, &other.course);
        (start.is_none() || start == other_start) && other_moves.starts_with(moves)
    }

    fn is_finished(&self) -> bool {
        self.outcome != Outcome::Open
    }

    pub fn is_live(&self) -> bool {
        !self.is_finished() && self.has_players
    }

    /// False if the games are on different boards of a round, or are different games of a match.
    pub fn may_share_place(&self, other: &Self) -> bool {
        self.place.iter().zip(&other.place).all(|(a, b)| a == b)
    }

    /// A warning if this copy has a result or moves that its `original` lacks.
    pub fn dispute(&self, original: &Self) -> Option<Error> {
        let (what, remedy) = match self.is_finished() && self.outcome != original.outcome {
            true => ("another result", "correct the result in one of the files"),
            false if self.course.1.len() > original.course.1.len() => {
                ("more moves", "to have those, give it its result")
            }
            false => return None,
        };
        let (copy, original) = (self.n, original.n);
        let message =
            format!("game {copy} is a copy of game {original}, but has {what}; it is passed over");
        Some(Error::new(message).hint(remedy))
    }

    /// Of two copies, the one for which this is greater is kept.
    pub fn worth(&self) -> impl Ord + use<> {
        let (start, moves) = &self.course;
        let content = (moves.len(), start.is_some(), self.notes);
        (self.is_finished(), content, Reverse(self.n))
    }
}

/// Collects the moves of the main line, and counts the annotations.
#[derive(Default)]
struct MainLine {
    moves: Vec<u16>,
    notes: usize,
}

impl Listener for MainLine {
    fn ply(&mut self, _: &Reached, mv: Option<Move>, in_variation: bool) {
        let packed = |mv: Move| {
            let promotion = mv.promotion.map_or(0, |piece| piece as u16);
            promotion << 12 | (mv.from as u16) << 6 | mv.to as u16
        };
        match in_variation {
            true => self.notes += 1,
            false => self.moves.push(mv.map_or(0, packed)),
        }
    }

    fn comment(&mut self, text: &[u8]) {
        self.notes += usize::from(is_note(text));
    }

    fn glyph(&mut self, _: u8) {
        self.notes += 1;
    }
}
