//! The moves of a game in standard form, written out while it is replayed.

use std::fmt::Write;

use cozy_chess::{Color, Move};

use super::position::NULL_MOVE;
use super::replay::{Listener, Reached};
use crate::chess::san;

#[derive(Default)]
pub(super) struct MainLine {
    /// Like `7... Kd7 8. Ra2 Kd6`.
    pub text: String,
}

impl Listener for MainLine {
    fn ply(&mut self, line: &Reached, mv: Option<Move>, in_variation: bool) {
        if in_variation {
            return;
        }
        let (board, text) = (line.previous.board(), &mut self.text);
        let (is_first, is_white) = (text.is_empty(), board.side_to_move() == Color::White);
        if !is_first {
            text.push(' ');
        }
        if is_white || is_first {
            write!(text, "{}", board.fullmove_number()).expect("a string takes any text");
            text.push_str(if is_white { ". " } else { "... " });
        }
        match mv {
            Some(mv) => san::write(board, mv, line.position.board(), text),
            None => text.push_str(NULL_MOVE),
        }
    }
}
