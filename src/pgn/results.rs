//! How the games from each start ended.

use super::{Outcome, Record, Start};
use crate::chess::starts::BackRank;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    /// The unfinished ones too.
    pub games: usize,
    pub white_wins: usize,
    pub draws: usize,
    pub black_wins: usize,
    /// The half points that White got, and those that were given at all.
    halves: (usize, usize),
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

/// A tally for every start.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Results(Vec<Tally>);

impl Default for Results {
    fn default() -> Self {
        Self(vec![Tally::default(); BackRank::all().len()])
    }
}

fn index(start: BackRank) -> usize {
    usize::from(start.lex().get()) - 1
}

impl Results {
    /// Counts a game, if it was played from one of the 960 starts.
    pub fn add(&mut self, game: &Record) {
        if let (Start::Single(start), true) = (game.start(), game.played()) {
            self.0[index(start)].add(game.outcome());
        }
    }

    /// `None` if no game has this start.
    fn of(&self, start: BackRank) -> Option<Tally> {
        Some(self.0[index(start)]).filter(|tally| tally.games > 0)
    }

    /// The starts that occur, by SP.
    pub fn by_sp(&self) -> Vec<(BackRank, Tally)> {
        let tallied = |&start| Some((start, self.of(start)?));
        let mut rows: Vec<_> = BackRank::all().iter().filter_map(tallied).collect();
        rows.sort_by_key(|(start, _)| start.sp());
        rows
    }
}
