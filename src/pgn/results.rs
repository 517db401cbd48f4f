//! How the games from each start ended.

use std::ops::ControlFlow;

use super::{Outcome, Reader, Summary, Watcher};
use crate::base::error::Result;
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

impl Reader {
    /// The games that were played from each of the 960 starts that occurs, by SP.
    pub fn results(&self, watcher: &mut dyn Watcher) -> Result<(Vec<(BackRank, Tally)>, Summary)> {
        let all = BackRank::all().iter();
        let mut tallies = Vec::from_iter(all.map(|&start| (start, Tally::default())));
        let summary = self.each(watcher, &mut |game| {
            if let Some(start) = game.start().single().filter(|_| game.played()) {
                let (_, tally) = &mut tallies[usize::from(start.lex().get()) - 1];
                tally.add(game.outcome());
            }
            Ok(ControlFlow::Continue(()))
        })?;
        tallies.retain(|(_, tally)| tally.games > 0);
        tallies.sort_by_key(|(start, _)| start.sp());
        Ok((tallies, summary))
    }
}
