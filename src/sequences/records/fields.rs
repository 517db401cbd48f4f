//! Reading the words of a record.

use std::str::FromStr;

use super::{Blame, Fault};
use crate::chess::game::Game;
use crate::chess::starts::{BackRank, Sp};

/// Calls `read` with the line of a subject that should have exactly one.
pub fn only_line<T>(lines: &str, read: impl Fn(&str) -> Result<T, Fault>) -> Result<T, Blame> {
    let mut lines = lines.lines();
    match (lines.next(), lines.next()) {
        (Some(line), None) => read(line).map_err(|fault| (0, fault)),
        (None, _) => Err((0, Fault::Missing)),
        _ => Err((1, Fault::Misplaced)),
    }
}

pub fn field<T>(
    word: Option<&str>,
    expected: &'static str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<T, Fault> {
    word.and_then(read).ok_or_else(|| Fault::Field {
        expected,
        found: word.unwrap_or_default().to_owned(),
    })
}

pub fn number<T: FromStr>(word: &str) -> Option<T> {
    word.parse().ok()
}

/// The SP number with which `line` begins.
pub fn sp(line: &str) -> Result<Sp, Fault> {
    let word = line.split_ascii_whitespace().next();
    field(word, "an SP number", |word| Sp::new(number(word)?))
}

pub fn play(game: &mut Game, san: &str) -> Result<(), Fault> {
    game.play_san(san).map_err(|refusal| Fault::Move {
        san: san.to_owned(),
        ply: game.plies() + 1,
        refusal,
    })
}

/// The game of `moves`, which must have as many `plies` as the record says.
pub fn replay<'a>(
    start: BackRank,
    plies: usize,
    mut moves: impl Iterator<Item = &'a str>,
) -> Result<Game, Fault> {
    let mut game = Game::new(start);
    moves.try_for_each(|san| play(&mut game, san))?;
    match game.plies() == plies {
        true => Ok(game),
        false => Err(Fault::Length(game.plies())),
    }
}
