//! Counts the opening moves that were played from each start.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt::Write;

use cozy_chess::Move;

use super::replay::{Listener, Reached};
use super::{Played, Position, Tally};
use crate::chess::starts::BackRank;

/// Collects the first plies of the main line during a replay.
pub(super) struct FirstPlies {
    pub moves: Vec<Option<Move>>,
    pub wanted: usize,
}

impl Listener for FirstPlies {
    fn ply(&mut self, _: &Reached, mv: Option<Move>, in_variation: bool) {
        if !in_variation {
            self.moves.push(mv);
        }
    }

    fn has_enough(&self) -> bool {
        self.moves.len() == self.wanted
    }
}

/// The games that have the same start and the same first moves.
#[derive(Debug, Clone)]
pub(crate) struct Opening {
    pub start: BackRank,
    /// Like `1. e4 e5`. Shorter games have fewer plies, or none.
    pub moves: String,
    pub tally: Tally,
}

/// A move that was often played, with the most played replies to it.
#[derive(Debug, Clone)]
pub(crate) struct Popular {
    pub san: String,
    pub tally: Tally,
    pub replies: Vec<Popular>,
}

type CountedOpening<'a> = (&'a [Option<Move>], Tally);

impl Opening {
    /// The openings of all `starts`, the most played first. Ties keep the order of `starts`, then go by moves.
    pub fn ranked(starts: &[Played]) -> Vec<Self> {
        let mut openings = Vec::new();
        for played in starts {
            let earlier = openings.len();
            openings.extend(played.lines.iter().map(|(moves, &tally)| Self {
                start: played.start,
                moves: numbered(Position::of(played.start), moves),
                tally,
            }));
            openings[earlier..].sort_unstable_by(|a, b| a.moves.cmp(&b.moves));
        }
        openings.sort_by_key(|opening| Reverse(opening.tally.games));
        openings
    }
}

fn numbered(mut position: Position, moves: &[Option<Move>]) -> String {
    let mut text = String::new();
    for (ply, &mv) in moves.iter().enumerate() {
        if ply > 0 {
            position = after(&position, moves[ply - 1]);
            text.push(' ');
        }
        if ply % 2 == 0 {
            write!(text, "{}. ", ply / 2 + 1).expect("a string takes any text");
        }
        text += &position.san(mv);
    }
    text
}

fn after(position: &Position, mv: Option<Move>) -> Position {
    let Some(mv) = mv else {
        return position.passed().expect("it has been replayed");
    };
    let mut position = position.clone();
    position.play(mv);
    position
}

impl Popular {
    /// How many first moves a document shows, and how many replies to each.
    const SHOWN: [usize; 2] = [3, 2];
    /// How many plies of each game the reader has to replay to find those moves.
    pub const PLIES: usize = Self::SHOWN.len();

    pub fn of(played: &Played) -> Vec<Self> {
        let lines = played
            .lines
            .iter()
            .map(|(moves, &tally)| (&moves[..], tally));
        Self::among(&Position::of(played.start), lines.collect(), &Self::SHOWN)
    }

    fn among(position: &Position, lines: Vec<CountedOpening>, shown: &[usize]) -> Vec<Self> {
        let [count, shown_later @ ..] = shown else {
            return Vec::new();
        };
        let mut by_move = HashMap::<_, (Tally, Vec<CountedOpening>)>::new();
        for (moves, tally) in lines {
            if let [mv, later @ ..] = moves {
                let (sum, lines) = by_move.entry(*mv).or_default();
                *sum += tally;
                lines.push((later, tally));
            }
        }
        let mut moves = Vec::from_iter(by_move);
        moves.sort_by_cached_key(|&(mv, (tally, _))| (Reverse(tally.games), position.san(mv)));
        let popular = |(mv, (tally, lines))| Self {
            san: position.san(mv),
            tally,
            replies: Self::among(&after(position, mv), lines, shown_later),
        };
        moves.into_iter().take(*count).map(popular).collect()
    }
}
