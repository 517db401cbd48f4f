//! How the games from each start ended.

use std::collections::HashMap;
use std::ops::{AddAssign, ControlFlow};

use cozy_chess::Move;

use super::{Outcome, Reader, Record, Summary, Watcher};
use crate::base::error::Result;
use crate::base::sorting;
use crate::chess::starts::BackRank;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    /// The unfinished ones too.
    pub games: usize,
    pub white_wins: usize,
    pub draws: usize,
    pub black_wins: usize,
    /// The half points that White got, and those that were given at all.
    pub halves: (usize, usize),
}

impl Tally {
    /// Counts a game that was played.
    pub fn add(&mut self, outcome: Outcome) {
        self.games += 1;
        self.white_wins += usize::from(outcome == Outcome::WhiteWins);
        self.draws += usize::from(outcome == Outcome::Draw);
        self.black_wins += usize::from(outcome == Outcome::BlackWins);
        let (white, black) = outcome.halves().unwrap_or_default();
        self.halves = (self.halves.0 + white, self.halves.1 + white + black);
    }

    /// White's share of the points, in tenths of a per cent, halves rounded up.
    pub fn score(self) -> Option<usize> {
        let (white, all) = self.halves;
        (2000 * white + all).checked_div(2 * all)
    }

    /// The score as it is printed, such as 62.5.
    pub fn per_cent(self, decimal_mark: &str) -> Option<String> {
        self.score()
            .map(|tenths| format!("{}{decimal_mark}{}", tenths / 10, tenths % 10))
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.white_wins += other.white_wins;
        self.draws += other.draws;
        self.black_wins += other.black_wins;
        self.halves = (
            self.halves.0 + other.halves.0,
            self.halves.1 + other.halves.1,
        );
    }
}

/// The games from one start.
#[derive(Debug, Clone)]
pub(crate) struct Played {
    pub start: BackRank,
    pub tally: Tally,
    /// By the plies that the reader has replayed.
    pub(super) lines: HashMap<Vec<Option<Move>>, Tally>,
}

impl Played {
    pub fn new(start: BackRank) -> Self {
        Self {
            start,
            tally: Tally::default(),
            lines: HashMap::new(),
        }
    }

    /// Counts a game that was played from this start.
    pub fn add(&mut self, game: &Record) {
        self.tally.add(game.outcome());
        let opening = &game.entry.opening;
        match self.lines.get_mut(opening) {
            Some(tally) => tally.add(game.outcome()),
            None => (self.lines.entry(opening.clone()).or_default()).add(game.outcome()),
        }
    }
}

impl Reader {
    /// The games that were played from each of the 960 starts that occurs, by SP.
    pub fn results(&self, watcher: &mut dyn Watcher) -> Result<(Vec<Played>, Summary)> {
        let mut starts = Vec::from_iter(BackRank::all().iter().copied().map(Played::new));
        let summary = self.each(watcher, &mut |game| {
            let start = game.start().single();
            if let Some(start) = start.filter(|_| game.played() && !game.is_blank()) {
                let played = &mut starts[usize::from(start.lex().get()) - 1];
                match self.plies {
                    0 => played.tally.add(game.outcome()),
                    _ => played.add(game),
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        starts.retain(|played| played.tally.games > 0);
        sorting::by_key(&mut starts, |played| played.start.sp());
        Ok((starts, summary))
    }
}
