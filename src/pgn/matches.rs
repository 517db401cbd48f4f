//! The games that two players, or two teams, have played against each other in a round.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use super::oddities::{self, first_of};
use super::{
    EventRound, Mention, Outcome, Pairing, Player, Reader, Roster, Stage, Summary, Watcher,
};
use crate::base::error::{Error, Result};
use crate::base::sorting;
use crate::base::warnings::Warnings;

/// Who plays a match.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sides {
    Players,
    Teams,
}

pub(crate) struct Match<'a> {
    /// The index of its round.
    pub round: usize,
    /// The first side had White in the first game, or on the first board.
    pub sides: [&'a Mention; 2],
    pub who: [Player; 2],
    /// Each game, and whether the first side had White in it.
    pub games: Vec<(&'a Pairing, bool)>,
    /// The boards that other matches between teams have, but this one lacks.
    missing: usize,
}

/// A row of `results --by match`.
pub(crate) struct MatchScore {
    pub stage: Option<Stage>,
    pub sides: [Mention; 2],
    pub halves: [usize; 2],
    pub games: usize,
    pub is_finished: bool,
}

impl Sides {
    fn of(self, pairing: &Pairing) -> &[Option<Mention>; 2] {
        match self {
            Self::Players => &pairing.players,
            Self::Teams => &pairing.teams,
        }
    }

    /// In an event for individuals, the team tags may name clubs. Those do not meet one opponent a round.
    fn shown_by(rounds: &[EventRound]) -> Self {
        let is_of_teams = |round: &EventRound| {
            let mut opponents = HashMap::new();
            let mut games = round.pairings.iter().filter(|it| !it.is_bye);
            games.all(|game| match &game.teams {
                [Some(a), Some(b)] => {
                    let [a, b] = [a, b].map(|it| Player::read(&it.name));
                    let mut meets = |own: &Player, other: &Player| {
                        opponents.entry(own.clone()).or_insert(other.clone()) == other
                    };
                    a != b && (round.stage.is_none() || meets(&a, &b) && meets(&b, &a))
                }
                _ => false,
            })
        };
        match rounds.iter().all(is_of_teams) {
            true => Self::Teams,
            false => Self::Players,
        }
    }
}

impl<'a> Match<'a> {
    /// In the order of the rounds, and then of the first games. A game without two sides is in no match.
    pub fn all(rounds: &[EventRound<'a>], sides: Sides, roster: &Roster) -> Vec<Self> {
        let (mut matches, of_teams) = (Vec::<Self>::new(), Roster::default());
        let roster = match sides {
            Sides::Players => roster,
            Sides::Teams => &of_teams,
        };
        for (round, EventRound { pairings, .. }) in rounds.iter().enumerate() {
            let (mut places, mut groups) = (HashMap::new(), Vec::new());
            for &pairing in pairings {
                let [Some(white), Some(black)] = sides.of(pairing) else {
                    continue;
                };
                let who = [white, black].map(|it| roster.who(it));
                if who[0] != who[1] {
                    let place = *places.entry(in_order(&who)).or_insert(groups.len());
                    groups.resize_with(groups.len().max(place + 1), Vec::new);
                    groups[place].push((pairing, [white, black], who));
                }
            }
            for mut games in groups {
                sorting::by_key(&mut games, |(game, ..)| {
                    let (within, board) = game.place();
                    (board.filter(|_| sides == Sides::Teams), within)
                });
                let (_, named, who) = games[0].clone();
                matches.push(Self {
                    round,
                    sides: named,
                    games: Vec::from_iter(games.iter().map(|it| (it.0, it.2[0] == who[0]))),
                    who,
                    missing: 0,
                });
            }
        }
        if sides == Sides::Teams {
            let boards = usual_length(&matches);
            (matches.iter_mut()).for_each(|it| it.missing = boards.saturating_sub(it.games.len()));
        }
        matches
    }

    /// Twice the points of each side so far.
    pub fn halves(&self) -> [usize; 2] {
        let add = |[a, b]: [usize; 2], &(game, a_is_white): &(&Pairing, bool)| {
            let (white, black) = game.outcome.halves().unwrap_or_default();
            match a_is_white {
                true => [a + white, b + black],
                false => [a + black, b + white],
            }
        };
        self.games.iter().fold([0, 0], add)
    }

    pub fn has_begun(&self) -> bool {
        self.games.iter().any(|(game, _)| !game.is_pending)
    }

    /// How many of its games have no result, or are not there.
    pub fn open(&self) -> usize {
        let games = self.games.iter();
        self.missing + games.filter(|it| it.0.outcome == Outcome::Open).count()
    }

    /// Who has won, with the first side as White. It is open while the remaining games could change that.
    pub fn outcome(&self) -> Outcome {
        let ([a, b], open) = (self.halves(), self.open());
        match (a, b) {
            _ if a > b + 2 * open => Outcome::WhiteWins,
            _ if b > a + 2 * open => Outcome::BlackWins,
            _ if open > 0 => Outcome::Open,
            (0, 0) => Outcome::BothLose,
            _ => Outcome::Draw,
        }
    }

    fn name(&self, rounds: &[EventRound]) -> String {
        let ([a, b], when) = (self.sides, rounds[self.round].when());
        format!("`{}` - `{}`{when}", a.name, b.name)
    }

    /// Warns of the games of a team event that are missing, or are in no match. Fails if all are in none.
    pub fn check_teams(matches: &[Self], rounds: &[EventRound], warnings: &Warnings) -> Result<()> {
        let (mut strays, mut twice, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for round in rounds {
            for game in &round.pairings {
                let [a, b] =
                    (game.teams.each_ref()).map(|it| Some(Player::read(&it.as_ref()?.name)));
                let is_teams_bye = game.is_bye && a.is_some() != b.is_some();
                if (a.is_none() || b.is_none() || a == b) && !is_teams_bye {
                    let ([white, black], when) = (&game.names, round.when());
                    strays.push(format!(
                        "`{white}` - `{black}`{when} does not name two teams, so it counts in no match"
                    ));
                }
            }
        }
        let tags = "give each game the tags WhiteTeam and BlackTeam";
        if matches.is_empty() {
            let error = Error::new("`system` is teams, but no game is between two teams");
            return Err(error.hint(tags));
        }
        for it in matches.iter().filter(|it| rounds[it.round].stage.is_some()) {
            for (team, who) in it.sides.iter().zip(&it.who) {
                if !seen.insert((it.round, who)) {
                    let (name, when) = (&team.name, rounds[it.round].when());
                    twice.push(format!(
                        "the team `{name}` has more than one opponent{when}"
                    ));
                }
            }
        }
        let short = matches.iter().filter(|it| it.missing > 0 && it.has_begun());
        let short = Vec::from_iter(short.map(|it| {
            let (name, boards) = (it.name(rounds), it.games.len());
            let usual = boards + it.missing;
            format!("{name} has {boards} of the usual {usual} boards, so it counts as unfinished")
        }));
        let kinds = [
            (strays, tags),
            (twice, "check the names of the teams, and the rounds"),
            (
                short,
                "add the results of the others; a forfeit is written like +/-",
            ),
        ];
        let found = kinds.iter().filter_map(|(it, hint)| first_of(it, hint));
        found.for_each(|warning| warnings.warn(warning));
        Ok(())
    }

    /// In a knockout, two players who meet in several rounds have probably played one match.
    pub fn check_knockout(matches: &[Self], rounds: &[EventRound], warnings: &Warnings) {
        let mut seen = HashSet::new();
        let is_rematch = |it: &&Self| !seen.insert(in_order(&it.who));
        let case = |it: &Self| format!("{} is a second match of these two", it.name(rounds));
        let cases = Vec::from_iter(matches.iter().filter(is_rematch).map(case));
        let hint = "if it is one match, give its games one round, like 2.1, 2.2 and 2.3";
        first_of(&cases, hint)
            .into_iter()
            .for_each(|it| warnings.warn(it));
    }
}

/// The same for two sides, whichever of them is named first.
fn in_order([a, b]: &[Player; 2]) -> [Player; 2] {
    [a.min(b).clone(), a.max(b).clone()]
}

/// The number of games that most matches have. Early in a round most lack some, so a longer match counts
/// instead, unless it is longer because someone plays twice.
fn usual_length(matches: &[Match]) -> usize {
    let mut counts = HashMap::<usize, usize>::new();
    (matches.iter()).for_each(|it| *counts.entry(it.games.len()).or_default() += 1);
    let commonest = counts
        .into_iter()
        .map(|(games, count)| (count, games))
        .max();
    let has_no_repeats = |it: &&Match| {
        let mut seen = HashSet::new();
        let mut players = it.games.iter().flat_map(|it| it.0.players.iter().flatten());
        players.all(|player| seen.insert(player))
    };
    let lengths = matches
        .iter()
        .filter(has_no_repeats)
        .map(|it| it.games.len());
    lengths.chain(commonest.map(|it| it.1)).max().unwrap_or(0)
}

impl Reader {
    /// The matches that have begun, and how many games they have. Without `sides`, the games decide.
    pub fn matches(
        &self,
        sides: Option<Sides>,
        watcher: &mut dyn Watcher,
    ) -> Result<(Vec<MatchScore>, usize, Summary)> {
        let (mut pairings, warnings) = (Vec::new(), &self.warnings);
        let summary = self.each(watcher, &mut |game| {
            pairings.extend(Pairing::new(game).map(Pairing::in_match));
            Ok(ControlFlow::Continue(()))
        })?;
        let roster = Roster::of(pairings.iter().flat_map(|it| it.players.iter().flatten()));
        let rounds = EventRound::all(&pairings);
        let chosen = sides.unwrap_or_else(|| Sides::shown_by(&rounds));
        if sides.is_none() && pairings.iter().any(|it| it.teams != [None, None]) {
            warnings.note(match chosen {
                Sides::Teams => "the sides are teams; for players, add --set system=knockout",
                Sides::Players => "the sides are players; for teams, add --set system=teams",
            });
        }
        let mut matches = Match::all(&rounds, chosen, &roster);
        if chosen == Sides::Teams && !pairings.is_empty() {
            Match::check_teams(&matches, &rounds, warnings)?;
        }
        (oddities::of(&rounds, &roster).into_iter()).for_each(|it| warnings.warn(it));
        let picks_boards = chosen == Sides::Teams && !self.players.is_empty();
        if picks_boards || self.starts.is_some() || self.filter.is_some() {
            warnings.note("the points are only those of the selected games of each match");
        }
        matches.retain(Match::has_begun);
        let open = matches.iter().filter(|it| it.open() > 0);
        if let Some(first) = open.clone().next() {
            warnings.note(format_args!(
                "unfinished matches, which have their points so far: {}, such as {}; the column `finished` shows which",
                open.count(),
                first.name(&rounds)
            ));
        }
        let score = |it: &Match| MatchScore {
            stage: rounds[it.round].stage.cloned(),
            sides: [0, 1].map(|side| Mention {
                name: it.sides[side].name.clone(),
                id: it.who[side].id(),
            }),
            halves: it.halves(),
            games: it.games.iter().filter(|it| !it.0.is_pending).count(),
            is_finished: it.open() == 0,
        };
        let scores = Vec::from_iter(matches.iter().map(score));
        let games = scores.iter().map(|it| it.games).sum();
        Ok((scores, games, summary))
    }
}
