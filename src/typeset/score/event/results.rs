//! The results at the head of a round, match by match if the event has matches.

use std::collections::HashSet;
use std::ptr;

use serde::Serialize;

use super::{Event, points, shared_starts};
use crate::chess::starts::BackRank;
use crate::pgn::{Match, Pairing, says_something};
use crate::typeset::score::game::{Numbered, numbered};
use crate::typeset::score::notation;

/// One of a round's results.
#[derive(Clone, Serialize)]
pub(in crate::typeset::score) struct ResultLine {
    /// The game's number in the book, if it is printed.
    number: Option<usize>,
    white: String,
    black: String,
    result: &'static str,
    played: bool,
    /// The starts of a game that is not printed, unless they are those of its round.
    starts: Vec<Numbered>,
    in_match: bool,
    /// Whether the first side of its match had White, and the result with that side's points first.
    a_is_white: bool,
    result_for_a: &'static str,
    /// Its place among the games that were kept.
    #[serde(skip)]
    pub game: Option<usize>,
}

#[derive(Serialize)]
pub(in crate::typeset::score) struct MatchLine {
    side_a: String,
    side_b: String,
    points_a: String,
    points_b: String,
    has_begun: bool,
    finished: bool,
    pairings: Vec<ResultLine>,
}

impl Event<'_> {
    /// The matches of the round with this `index`, and all its results in the order of the page.
    /// Its first game has the number `first`.
    pub fn results(&self, index: usize, first: usize) -> (Vec<MatchLine>, Vec<ResultLine>) {
        let (round, mut numbers) = (&self.rounds[index], first..);
        let shared = shared_starts(round);
        let mut line = |pairing: &Pairing, a_is_white| ResultLine {
            number: pairing.game.and_then(|_| numbers.next()),
            ..self.line(pairing, a_is_white, &shared)
        };
        let from = self.matches.partition_point(|it| it.round < index);
        let matches = self.matches[from..].iter();
        let matches = matches.take_while(|it| it.round == index);
        let games = matches.clone().flat_map(|it| &it.games);
        let in_matches = HashSet::<_>::from_iter(games.map(|it| ptr::from_ref(it.0)));
        let matches = Vec::from_iter(matches.map(|it| {
            let games = it.games.iter();
            let lines = games.map(|&(game, a_is_white)| line(game, Some(a_is_white)));
            self.match_line(it, lines.collect())
        }));
        let mut lines = Vec::from_iter(matches.iter().flat_map(|it| it.pairings.clone()));
        let others =
            (round.pairings.iter()).filter(|&&it| !in_matches.contains(&ptr::from_ref(it)));
        lines.extend(others.map(|pairing| line(pairing, None)));
        (matches, lines)
    }

    fn line(&self, pairing: &Pairing, a_is_white: Option<bool>, shared: &[BackRank]) -> ResultLine {
        let style = self.style;
        let [white, black] = (pairing.names.each_ref()).map(|name| match says_something(name) {
            true => style.escape(name),
            false if pairing.is_bye => style.escape(style.words.get("bye")),
            false => "?".into(),
        });
        let own = pairing.starts.as_deref().filter(|&own| own != shared);
        let for_a = match a_is_white {
            Some(false) => pairing.outcome.reversed(),
            _ => pairing.outcome,
        };
        ResultLine {
            number: None,
            white,
            black,
            result: notation::result(pairing.outcome).unwrap_or("*"),
            played: pairing.played,
            starts: numbered(own.filter(|_| pairing.game.is_none()).unwrap_or_default()),
            in_match: a_is_white.is_some(),
            a_is_white: a_is_white.unwrap_or(true),
            result_for_a: notation::result(for_a).unwrap_or("*"),
            game: pairing.game,
        }
    }

    fn match_line(&self, played: &Match, pairings: Vec<ResultLine>) -> MatchLine {
        let [side_a, side_b] = played.sides.map(|side| self.style.escape(&side.name));
        let [points_a, points_b] = played.halves().map(points);
        MatchLine {
            side_a,
            side_b,
            points_a,
            points_b,
            has_begun: played.has_begun(),
            finished: played.open() == 0,
            pairings,
        }
    }
}
