//! A game replayed in full, with its comments and variations.

use std::ops::RangeInclusive;

use cozy_chess::{Board, Color, File, Move, Square};

use super::replay::{Listener, Reached};
use super::{Position, Problem, Record};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Tree {
    /// Before the first move.
    pub position: Position,
    pub line: MoveLine,
}

/// The main line or a variation.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct MoveLine {
    /// The comments before the first move.
    pub comments: Vec<String>,
    pub plies: Vec<Ply>,
    /// Whether this variation was cut short at a move that cannot be played.
    pub is_cut: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Ply {
    /// The number of the move, which White's ply and Black's share.
    pub number: u16,
    pub color: Color,
    /// In standard form, however it was written. A null move is `--`.
    pub san: String,
    /// The squares moved from and to. In castling they are the king's, or the rook's if the king stays. A
    /// null move has none.
    pub squares: Option<(Square, Square)>,
    pub after: Position,
    /// The annotation glyphs, by their numbers in the PGN standard: `!` is 1.
    pub glyphs: Vec<u8>,
    pub notes: Vec<Note>,
}

/// What follows a ply, in the order written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Note {
    /// Trimmed, with LF line ends, and with commands such as `[%clk 0:03:00]` still in it.
    Comment(String),
    /// Played instead of the ply.
    Variation(MoveLine),
}

impl Ply {
    /// The glyphs that are printed before their move, such as "with the idea" and "better is".
    pub const LEADING_GLYPHS: RangeInclusive<u8> = 140..=145;

    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().filter_map(|note| match note {
            Note::Comment(text) => Some(text.as_str()),
            Note::Variation(_) => None,
        })
    }

    pub fn variations(&self) -> impl Iterator<Item = &MoveLine> {
        self.notes.iter().filter_map(|note| match note {
            Note::Variation(line) => Some(line),
            Note::Comment(_) => None,
        })
    }
}

/// The squares that a diagram marks for a move on `board`, as [`Ply::squares`] describes them.
fn marked_squares(board: &Board, Move { from, to, .. }: Move) -> (Square, Square) {
    let on = |file| Square::new(file, from.rank());
    let (king, rook) = match to > from {
        true => (File::G, File::F),
        false => (File::C, File::D),
    };
    let is_castling = board.colors(board.side_to_move()).has(to);
    match is_castling {
        true if on(king) == from => (to, on(rook)),
        true => (from, on(king)),
        false => (from, to),
    }
}

impl Record<'_> {
    pub fn tree(&self) -> Result<Tree, Problem> {
        let mut builder = LineBuilder {
            record: self,
            line: MoveLine::default(),
            parents: Vec::new(),
            early_glyphs: Vec::new(),
        };
        let replayed = self.entry.replay(self.text(), &mut builder);
        let position = replayed.and_then(|_| self.entry.first_position(self.text()));
        Ok(Tree {
            position: position.map_err(|fault| self.locate(fault))?,
            line: builder.line,
        })
    }
}

/// Builds a [`MoveLine`] while a game is replayed.
struct LineBuilder<'a> {
    record: &'a Record<'a>,
    line: MoveLine,
    /// The lines in which `line` is nested, the outermost first.
    parents: Vec<MoveLine>,
    /// Glyphs that stand before the first move of a line, and belong to that move.
    early_glyphs: Vec<u8>,
}

impl Listener for LineBuilder<'_> {
    fn ply(&mut self, line: &Reached, mv: Option<Move>, _: bool) {
        let board = line.previous.board();
        self.line.plies.push(Ply {
            number: board.fullmove_number(),
            color: board.side_to_move(),
            san: line.previous.san(mv),
            squares: mv.map(|mv| marked_squares(board, mv)),
            after: line.position.clone(),
            glyphs: std::mem::take(&mut self.early_glyphs),
            notes: Vec::new(),
        });
    }

    fn comment(&mut self, text: &[u8]) {
        let text = self.record.decode(text);
        let text = match text.contains('\n') {
            true => text.trim().replace('\r', ""),
            false => text.trim().replace('\r', "\n"),
        };
        match self.line.plies.last_mut() {
            _ if text.is_empty() => {}
            Some(ply) => ply.notes.push(Note::Comment(text)),
            None => self.line.comments.push(text),
        }
    }

    fn glyph(&mut self, number: u8) {
        match self.line.plies.last_mut() {
            Some(ply) => ply.glyphs.push(number),
            None if Ply::LEADING_GLYPHS.contains(&number) => self.early_glyphs.push(number),
            None => {}
        }
    }

    fn open_variation(&mut self) {
        self.parents.push(std::mem::take(&mut self.line));
    }

    fn cut_variation(&mut self) {
        self.line.is_cut = true;
    }

    fn close_variation(&mut self) {
        self.early_glyphs.clear();
        let parent = self.parents.pop().expect("a replay closes what it opened");
        let variation = std::mem::replace(&mut self.line, parent);
        let last = self.line.plies.last_mut();
        let notes = &mut last.expect("a variation follows a ply").notes;
        if variation.plies.is_empty() && !variation.is_cut {
            notes.extend(variation.comments.into_iter().map(Note::Comment));
        } else {
            notes.push(Note::Variation(variation));
        }
    }
}
