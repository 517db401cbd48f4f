//! How many points each player has.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;

use super::{Mention, Outcome, Player, Reader, Roster, Summary, Tag, Watcher};
use crate::base::error::{Error, Result};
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
    /// Four times the Sonneborn–Berger score, if that was asked for.
    pub quarters: usize,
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

/// The half points that each player has taken from each opponent.
#[derive(Default)]
struct Takings(HashMap<[Mention; 2], [usize; 2]>);

impl Takings {
    fn add(&mut self, players: [Option<Mention>; 2], outcome: Outcome) {
        if let ([Some(white), Some(black)], Some(halves)) = (players, outcome.halves()) {
            let sum = self.0.entry([white, black]).or_default();
            *sum = [sum[0] + halves.0, sum[1] + halves.1];
        }
    }

    /// Sonneborn–Berger: the points from each game, times all the points of its opponent.
    fn weigh(self, rows: &mut [(Player, Standing)], roster: &Roster) {
        let places = HashMap::<_, _>::from_iter(rows.iter().map(|it| it.0.clone()).zip(0..));
        for (players, halves) in self.0 {
            let [white, black]: [usize; 2] = players.map(|it| places[&roster.who(&it)]);
            if white != black {
                rows[white].1.quarters += halves[0] * rows[black].1.halves();
                rows[black].1.quarters += halves[1] * rows[white].1.halves();
            }
        }
    }
}

impl Reader {
    /// Also returns how many games were counted. Weighing the points `by_opponents` takes memory for each pair.
    pub fn standings(
        &self,
        by_opponents: bool,
        watcher: &mut dyn Watcher,
    ) -> Result<(Vec<Standing>, usize, Summary)> {
        let (mut standings, mut takings, mut count) = (Standings::default(), Takings::default(), 0);
        let (hasher, mut seen, mut repeated) = (RandomState::new(), HashSet::new(), Vec::new());
        let summary = self.each(watcher, &mut |game| {
            if !game.is_blank() {
                let players = game.players();
                if let Some(round) = game.round().filter(|_| players != [None, None]) {
                    let tags = [Tag::Event, Tag::Date, Tag::Fen].map(|tag| game.tag(tag));
                    let moves = game.movetext().trim_ascii();
                    if !seen.insert(hasher.hash_one((&players, round, tags, moves))) {
                        repeated.push(game.n);
                    }
                }
                if by_opponents {
                    takings.add(players.clone(), game.outcome());
                }
                standings.add(players, game.outcome());
                count += 1;
            }
            Ok(ControlFlow::Continue(()))
        })?;
        if let Some(first) = repeated.first() {
            let warning = Error::new(format!("game {first} is there twice, and counts twice"));
            let warning = warning.note(format!("such games: {}", repeated.len()));
            (self.warnings).warn(warning.hint("if it was played once, remove one of the two"));
        }
        if !self.players.is_empty() {
            self.warnings.note(
                "the opponents have only their points from these games; \
                for a player's row in the whole table, use --where player=NAME in place of --player",
            );
        }
        let roster = Roster::of(standings.0.keys());
        let mut rows = standings.ranked(&roster);
        takings.weigh(&mut rows, &roster);
        Ok((rows.into_iter().map(|it| it.1).collect(), count, summary))
    }
}
