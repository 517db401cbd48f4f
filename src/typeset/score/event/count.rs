//! Counting the points of an event's players or teams.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Event;
use super::crosstable::Counted;
use crate::base::sorting;
use crate::pgn::{Player, Roster, Standing, Standings};

/// A player or a team. For a team, `standing` counts matches.
pub(super) struct Competitor {
    pub who: Player,
    pub standing: Standing,
    /// Twice its points, which for a team are match points, and twice the points of all its games.
    pub halves: usize,
    pub game_halves: usize,
}

impl Event<'_> {
    /// The games or matches that have begun, and who played them, in the order of their points.
    pub(super) fn count(&self) -> (Vec<Counted>, Vec<Competitor>) {
        let (mut games, mut standings, of_teams) =
            (Vec::new(), Standings::default(), Roster::default());
        if self.has_teams() {
            for played in self.matches.iter().filter(|it| it.has_begun()) {
                standings.add(played.sides.map(|it| Some(it.clone())), played.outcome());
                games.push(Counted::of_match(played));
            }
        } else {
            for (index, round) in self.rounds.iter().enumerate() {
                for &pairing in round.pairings.iter().filter(|it| !it.is_pending) {
                    standings.add(pairing.players.clone(), pairing.outcome);
                    games.push(Counted::of_game(index, pairing, self.roster));
                }
            }
        }
        let mut halves = HashMap::<&Player, usize>::new();
        for (who, own) in games.iter().flat_map(Counted::takings) {
            *halves.entry(who).or_default() += own;
        }
        let roster = if self.has_teams() {
            &of_teams
        } else {
            self.roster
        };
        let for_a_win = if self.has_teams() { 2 } else { 1 };
        let competitor = |(who, standing): (_, Standing)| Competitor {
            halves: for_a_win * standing.halves(),
            game_halves: halves[&who],
            who,
            standing,
        };
        let mut all = Vec::from_iter(standings.ranked(roster).into_iter().map(competitor));
        // For players, the two are the same.
        let merit = |it: &Competitor| Reverse((it.halves, it.game_halves));
        sorting::by_key(&mut all, merit);
        let mut rank = 1;
        for level in all.chunk_by_mut(|a, b| merit(a) == merit(b)) {
            level.iter_mut().for_each(|it| it.standing.rank = rank);
            rank += level.len();
        }
        (games, all)
    }
}
