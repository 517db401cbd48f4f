//! How each player or team came by their points.

use std::collections::HashMap;

use serde::Serialize;

use super::columns::Column;
use super::{Event, points};
use crate::pgn::{Match, Pairing, Player, Roster};
use crate::typeset::table::measure::rounded;

/// A larger crosstable is left out. This allows a thousand players in a hundred rounds.
pub(super) const MOST_CELLS: usize = 100_000;

#[derive(Serialize)]
pub(super) struct Crosstable {
    /// Whether a column is an opponent, as when all have played all, and not a round.
    is_square: bool,
    /// The headings of the columns.
    columns: Vec<String>,
    /// The most games that any one cell holds.
    most_games: usize,
    /// A cell with more games than this shows only their sum and their number.
    most_shown: usize,
    /// Whether any game was a forfeit or a bye, and whether any is unfinished.
    has_unplayed: bool,
    has_unfinished: bool,
    /// The columns of the standings that follow the cells.
    totals: Vec<Column>,
    /// How many columns one table has room for, and their width in ems of its small type.
    abreast: usize,
    width: f64,
    /// The width of all but the names and the cells.
    beside: f64,
    /// The width that a cell needs.
    #[serde(skip)]
    least: f64,
}

#[derive(Default, Serialize)]
pub(super) struct Cell {
    games: Vec<Meeting>,
    /// The sum of the points from these games.
    points: String,
}

#[derive(Serialize)]
struct Meeting {
    /// The number of the opponent's row; none for a bye or an unknown player.
    opponent: Option<usize>,
    as_white: bool,
    /// `*` while it is unfinished, after any points that a team has so far.
    points: String,
    played: bool,
    #[serde(skip)]
    halves: usize,
}

/// A game, or a match between teams, that has begun.
pub(super) struct Counted {
    /// The index of its round.
    round: usize,
    sides: [Option<Player>; 2],
    /// Twice the points so far. An unfinished game has none.
    halves: Option<[usize; 2]>,
    is_finished: bool,
    played: bool,
    is_bye: bool,
}

impl Counted {
    pub fn of_game(round: usize, pairing: &Pairing, roster: &Roster) -> Self {
        let halves = pairing.outcome.halves().map(Into::into);
        Self {
            round,
            sides: pairing.who(roster),
            halves,
            is_finished: halves.is_some(),
            played: pairing.played,
            is_bye: pairing.is_bye,
        }
    }

    pub fn of_match(played: &Match) -> Self {
        Self {
            round: played.round,
            sides: played.who.clone().map(Some),
            halves: Some(played.halves()),
            is_finished: played.open() == 0,
            played: true,
            is_bye: false,
        }
    }

    /// Each side that is known, with twice its points.
    pub fn takings(&self) -> impl Iterator<Item = (&Player, usize)> {
        let sides = self.sides.iter().zip(self.halves.unwrap_or_default());
        sides.filter_map(|(who, halves)| Some((who.as_ref()?, halves)))
    }

    /// Its two sides in a fixed order, if it has two.
    fn pair(&self) -> Option<(&Player, &Player)> {
        match &self.sides {
            [Some(a), Some(b)] if a != b => Some((a.min(b), a.max(b))),
            _ => None,
        }
    }

    /// Whether a player played it or got points from it without a known opponent.
    fn lacks_opponent(&self) -> bool {
        let has_points = self.halves.is_some_and(|it| it != [0, 0]);
        self.pair().is_none() && self.sides != [None, None] && (self.played || has_points)
    }

    fn meeting(&self, side: usize, opponent: Option<usize>) -> Meeting {
        let halves = self.halves.map(|halves| halves[side]);
        let mark = if self.is_finished { "" } else { "*" };
        Meeting {
            opponent: opponent.map(|place| place + 1),
            as_white: side == 0,
            points: halves.map(points).unwrap_or_default() + mark,
            played: self.played,
            halves: halves.unwrap_or(0),
        }
    }
}

/// The number of games between each pair of the `players`, or `None` if some pair has not met.
fn meetings<'a>(games: impl Iterator<Item = &'a Counted>, players: usize) -> Option<Vec<usize>> {
    let mut counts = HashMap::<_, usize>::new();
    for pair in games.filter_map(Counted::pair) {
        *counts.entry(pair).or_default() += 1;
    }
    let is_complete = players > 1 && 2 * counts.len() == players * (players - 1);
    is_complete.then(|| counts.into_values().collect())
}

pub(super) fn have_all_met(games: &[Counted], players: usize) -> bool {
    meetings(games.iter(), players).is_some()
}

/// Whether all have played all equally often. A game against `NN` shows that some players are missing.
pub(super) fn is_all_play_all(games: &[Counted], players: usize) -> bool {
    let finished = || games.iter().filter(|it| it.is_finished);
    let has_outsider = finished().any(|it| it.lacks_opponent() && it.played);
    let are_equal = |counts: Vec<usize>| counts.iter().all(|&count| count == counts[0]);
    !has_outsider && meetings(finished(), players).is_some_and(are_equal)
}

impl Crosstable {
    /// The table, which has yet to be [fitted](Self::fit), and the cells of each of the `rows`.
    pub fn new(
        event: &Event,
        games: &[Counted],
        rows: &[Option<&Player>],
        is_square: bool,
    ) -> Option<(Self, Vec<Vec<Cell>>)> {
        let columns = match is_square {
            true => opponents(rows.len(), games, event),
            false => Vec::from_iter(event.rounds.iter().map(|round| match round.stage {
                Some(stage) => event.style.escape(&stage.to_string()),
                None => "?".into(),
            })),
        };
        if rows.len() * columns.len() > MOST_CELLS {
            return None;
        }
        let cells = fill(rows, columns.len(), games, is_square);
        let most_games = cells.iter().flatten().map(|cell| cell.games.len()).max();
        let (most_games, most_shown) = (most_games.unwrap_or(0), if is_square { 4 } else { 2 });
        // A team's points have a digit or two more than a player's.
        let longer = if event.has_teams() { 1.0 } else { 0.0 };
        let least = match is_square {
            true => 0.6 + (1.0 + longer) * most_games.clamp(1, most_shown) as f64,
            false => 1.7 + longer + 0.56 * rows.len().to_string().len() as f64,
        };
        let table = Self {
            is_square,
            abreast: columns.len(),
            columns,
            most_games,
            most_shown,
            has_unplayed: games.iter().any(|it| !it.played),
            has_unfinished: games.iter().any(|it| !it.is_finished),
            totals: Vec::new(),
            width: least,
            beside: 0.0,
            least,
        };
        Some((table, cells))
    }

    /// Shares out a page whose text is `ems` wide. Returns whether one table holds all the columns.
    pub fn fit(&mut self, mut totals: Vec<Column>, has_ranks: bool, ems: u32) -> bool {
        const GAP: f64 = 0.4;
        /// The widths in ems of a row's number, of a short name, of its points and of its rank.
        const NUMBER: f64 = 2.8;
        const SHORT_NAME: f64 = 7.3;
        const POINTS: f64 = 3.6;
        const RANK: f64 = 2.6;
        /// The extra width that is kept for long names before the columns are widened.
        const LONG_NAME: f64 = 8.0;
        let counted = totals.iter_mut().filter(|it| it.name == "points");
        counted.for_each(|it| it.width = POINTS);
        let widths = totals.iter().map(|it| it.width);
        let widths = widths.chain(has_ranks.then_some(RANK));
        let beside = NUMBER + widths.map(|width| width + GAP).sum::<f64>();
        let (room, least) = (1.2 * f64::from(ems) - beside - SHORT_NAME, self.least);
        let most_abreast = ((room / (least + GAP)) as usize).max(1);
        let tables = self.columns.len().div_ceil(most_abreast);
        self.abreast = self.columns.len().div_ceil(tables);
        let width = ((room - LONG_NAME) / self.abreast as f64 - GAP).clamp(least, 1.4 * least);
        self.width = (100.0 * width).round() / 100.0;
        (self.totals, self.beside) = (totals, rounded(beside as f32));
        tables == 1 && room > 0.0
    }
}

/// The headings of a table by opponent. Byes and games against unknown players get a last column.
fn opponents(players: usize, games: &[Counted], Event { style, .. }: &Event) -> Vec<String> {
    let alone = Vec::from_iter(games.iter().filter(|it| it.lacks_opponent()));
    let last = match alone.iter().all(|it| it.is_bye) {
        true => style.escape(style.words.get("bye")),
        false => "?".into(),
    };
    let numbers = (1..=players).map(|number| number.to_string());
    numbers.chain((!alone.is_empty()).then_some(last)).collect()
}

/// Puts each game into the cells of both its sides.
fn fill(
    rows: &[Option<&Player>],
    columns: usize,
    games: &[Counted],
    is_square: bool,
) -> Vec<Vec<Cell>> {
    let places = HashMap::<_, usize>::from_iter(rows.iter().copied().zip(0..));
    let row = |_| Vec::from_iter((0..columns).map(|_| Cell::default()));
    let mut cells = Vec::from_iter(rows.iter().map(row));
    for game in games {
        let sides = (game.sides.each_ref()).map(|it| Some(places[&Some(it.as_ref()?)]));
        for (side, own) in sides.into_iter().enumerate() {
            let opponent = sides[1 - side].filter(|&other| Some(other) != own);
            let column = match is_square {
                true => opponent.unwrap_or(rows.len()),
                false => game.round,
            };
            if let Some(cell) = own.and_then(|own| cells[own].get_mut(column)) {
                cell.games.push(game.meeting(side, opponent));
            }
        }
    }
    for cell in cells.iter_mut().flatten() {
        cell.points = points(cell.games.iter().map(|game| game.halves).sum());
    }
    cells
}
