//! The records of A380577: a game for each composition, and a lower bound on its plies.

use std::str::SplitAsciiWhitespace;
use std::sync::LazyLock;

use super::{Composition, compositions, shortest};
use crate::chess::game::Game;
use crate::chess::starts::BackRank;
use crate::sequences::records::fields::{self, field, number, only_line};
use crate::sequences::records::{
    Blame, Checked, Fault, Layout, RecordError, RecordFile, RecordKind, Rigour,
};
use crate::sequences::search::{Effort, Stopped, stays_alive};

/// What a record says of its game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Length {
    pub plies: usize,
    /// No game is shorter.
    pub fewest: usize,
}

impl Composition {
    /// The stored game, replayed.
    pub fn game(self) -> Result<Game, RecordError> {
        self.stored(|line| replay(self, line))
    }

    /// The stored length. The game is not replayed, so that a chart of all armies is quick to make.
    /// `tabiya verify` checks that the length is true.
    pub fn length(self) -> Result<Length, RecordError> {
        self.stored(|line| Ok(split(line)?.0))
    }

    fn stored<T>(self, read: impl Fn(&str) -> Result<T, Fault>) -> Result<T, RecordError> {
        static FILE: LazyLock<Result<RecordFile, RecordError>> =
            LazyLock::new(|| RecordFile::built_in(&Armies));
        let file = FILE.as_ref().map_err(Clone::clone)?;
        let subject = self.index().expect("the composition is possible");
        file.read(subject, |lines| only_line(lines, read))
    }
}

/// The length that a line states, and its moves.
fn split(line: &str) -> Result<(Length, SplitAsciiWhitespace<'_>), Fault> {
    let mut words = line.split_ascii_whitespace();
    let plies = field(words.nth(super::ARMY.len()), "a number of plies", number)?;
    let fewest = field(
        words.next(),
        "a lower bound that is at most the plies",
        |word| number(word).filter(|&fewest| fewest <= plies),
    )?;
    Ok((Length { plies, fewest }, words))
}

fn replay(army: Composition, line: &str) -> Result<Game, Fault> {
    let (length, moves) = split(line)?;
    let game = fields::replay(BackRank::ORDINARY, length.plies, moves)?;
    match Composition::on(game.final_board()) {
        reached if reached == army => Ok(game),
        reached => Err(Fault::Untrue(format!(
            "its game leaves White with {reached}"
        ))),
    }
}

fn check(army: Composition, line: &str, rigour: Rigour) -> Result<Checked, Fault> {
    if !stays_alive(&replay(army, line)?) {
        return Err(Fault::Dead);
    }
    let (Length { plies, fewest }, counted) = (split(line)?.0, army.counting_bound());
    if fewest < counted {
        let why = format!("it claims the bound {fewest}, but counting gives {counted}");
        return Err(Fault::Untrue(why));
    }
    if rigour != Rigour::Quick
        && let Some(line) = shortest::shorter_than(army, fewest)
    {
        let claim = format!("lower bound {fewest}");
        return Err(Fault::beaten(claim, BackRank::ORDINARY, &line));
    }
    Ok(Checked::one(plies == fewest, fewest > counted))
}

/// The file of the armies: a line for each composition.
pub(in crate::sequences) struct Armies;

impl RecordKind for Armies {
    fn layout(&self) -> Layout {
        Layout {
            name: "a380577",
            legend: "# pawns bishops knights rooks queens plies fewest moves",
            subjects: compositions().len(),
            noun: "armies",
            is_required: false,
            proves_twice: false,
        }
    }

    fn subject(&self, line: &str) -> Result<usize, Fault> {
        let (mut army, mut words) = (Composition::initial(), line.split_ascii_whitespace());
        for count in &mut army.0 {
            *count = field(words.next(), "a number of men", number::<u8>)?.into();
        }
        army.index().ok_or(Fault::Misplaced)
    }

    fn record_name(&self, subject: usize, _: usize) -> String {
        format!("the army {}", compositions()[subject])
    }

    fn search(
        &self,
        subject: usize,
        effort: &Effort,
        on_record: &dyn Fn(usize),
    ) -> Result<Vec<String>, Stopped> {
        let army = compositions()[subject];
        let (game, fewest) = shortest::search(army, effort)?;
        on_record(0);
        let numbers = army.0.into_iter().chain([game.plies(), fewest]);
        let words = Vec::from_iter(numbers.map(|it| it.to_string()).chain(game.san()));
        Ok(vec![words.join(" ")])
    }

    fn check(&self, subject: usize, lines: &str, rigour: Rigour) -> Result<Checked, Blame> {
        only_line(lines, |line| check(compositions()[subject], line, rigour))
    }
}

#[cfg(test)]
mod tests;
