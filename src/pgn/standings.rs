//! How many points each player has.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::ControlFlow;

use super::{Mention, Outcome, Player, Reader, Roster, Summary, Watcher};
use crate::base::error::Result;
use crate::base::filing::Filed;
use crate::base::sorting;

#[derive(Debug, Clone, Default)]
pub(crate) struct Standing {
    /// Equal points share it.
    pub rank: usize,
    /// As they were first named.
    pub name: String,
    pub id: Option<u64>,
    /// Every way in which the games spell them.
    pub spellings: Vec<String>,
    /// Those that are unfinished or were not played too.
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

impl Standing {
    /// Twice the points.
    pub fn halves(&self) -> usize {
        2 * self.wins + self.draws
    }
}

/// Kept by each way of naming a player, as only all the games tell who is who.
#[derive(Debug, Default)]
pub(crate) struct Standings(HashMap<Mention, (usize, Standing)>);

impl Standings {
    /// A point is a win, a half a draw and none a loss, whatever the opponent got.
    pub fn add(&mut self, players: [Option<Mention>; 2], outcome: Outcome) {
        let halves = outcome.halves().map(<[_; 2]>::from);
        for (side, player) in players.into_iter().enumerate() {
            let (Some(player), earlier) = (player, self.0.len()) else {
                continue;
            };
            let (_, standing) = (self.0.entry(player)).or_insert((earlier, Standing::default()));
            let halves = halves.map(|halves| halves[side]);
            standing.games += 1;
            standing.wins += usize::from(halves == Some(2));
            standing.draws += usize::from(halves == Some(1));
            standing.losses += usize::from(halves == Some(0));
        }
    }

    /// By points, and then by name.
    pub fn ranked(self, roster: &Roster) -> Vec<(Player, Standing)> {
        let mut mentions = Vec::from_iter(self.0);
        sorting::by_key(&mut mentions, |(_, (earlier, _))| *earlier);
        let mut players = HashMap::new();
        for (mention, (_, part)) in mentions {
            let player = roster.who(&mention);
            let (name, id) = (mention.name.clone(), player.id());
            let whole = players.entry(player).or_insert(Standing {
                name,
                id,
                ..Standing::default()
            });
            whole.spellings.push(mention.name);
            whole.games += part.games;
            whole.wins += part.wins;
            whole.draws += part.draws;
            whole.losses += part.losses;
        }
        let mut rows = Vec::from_iter(players);
        sorting::by_key(&mut rows, |(_, it)| {
            (Reverse(it.halves()), Filed::name(&it.name), it.id)
        });
        let mut rank = 1;
        for level in rows.chunk_by_mut(|a, b| a.1.halves() == b.1.halves()) {
            level
                .iter_mut()
                .for_each(|(_, standing)| standing.rank = rank);
            rank += level.len();
        }
        rows
    }
}

impl Reader {
    /// Also returns how many games were counted.
    pub fn standings(&self, watcher: &mut dyn Watcher) -> Result<(Vec<Standing>, usize, Summary)> {
        let (mut standings, mut count) = (Standings::default(), 0);
        let summary = self.each(watcher, &mut |game| {
            if !game.is_blank() {
                standings.add(game.players(), game.outcome());
                count += 1;
            }
            Ok(ControlFlow::Continue(()))
        })?;
        let roster = Roster::of(standings.0.keys());
        let rows = standings.ranked(&roster).into_iter().map(|(_, row)| row);
        Ok((rows.collect(), count, summary))
    }
}
