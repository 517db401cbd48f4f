//! The standings of an event, and how each player came by those points.

use std::collections::HashMap;

use serde::Serialize;

use super::rounds::{Pairing, Round};
use super::style::Style;
use crate::base::filing::Filed;
use crate::base::sorting;
use crate::pgn::{Outcome, Player, Roster, Standing, Standings};
use crate::settings::Config;

/// A larger crosstable is left out. This allows a thousand players in a hundred rounds.
pub(super) const MOST_CELLS: usize = 100_000;

/// A player's line in the standings and in the crosstable.
#[derive(Serialize)]
pub(super) struct Row {
    /// The number by which the cells of opponents refer to this player.
    number: usize,
    /// `None` if the players are not ranked.
    rank: Option<usize>,
    player: String,
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    points: String,
    cells: Vec<Cell>,
}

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
    /// How many columns one table has room for, and their width in ems of its small type.
    abreast: usize,
    width: f64,
}

impl Crosstable {
    /// `ems` is the width of the page's text.
    fn new(is_square: bool, columns: Vec<String>, rows: &[Row], ems: u32) -> Self {
        const GAP: f64 = 0.4;
        /// The width in ems of a player's number, a short name and the points.
        const OTHER_COLUMNS: f64 = 14.1;
        /// The extra width that is kept for long names before the columns are widened.
        const LONG_NAME: f64 = 8.0;
        let cells = rows.iter().flat_map(|row| &row.cells);
        let most_games = cells.map(|cell| cell.games.len()).max().unwrap_or(0);
        let most_shown = if is_square { 4 } else { 2 };
        let least = match is_square {
            true => 0.6 + most_games.min(most_shown) as f64,
            false => 1.7 + 0.56 * rows.len().to_string().len() as f64,
        };
        let room = 1.2 * f64::from(ems) - OTHER_COLUMNS;
        let most_abreast = ((room / (least + GAP)) as usize).max(1);
        let tables = columns.len().div_ceil(most_abreast);
        let abreast = columns.len().div_ceil(tables);
        let width = ((room - LONG_NAME) / abreast as f64 - GAP).clamp(least, 1.4 * least);
        let width = (100.0 * width).round() / 100.0;
        Self {
            is_square,
            columns,
            most_games,
            most_shown,
            abreast,
            width,
        }
    }
}

#[derive(Default, Serialize)]
struct Cell {
    games: Vec<Meeting>,
    /// The sum of the points from these games.
    points: String,
}

#[derive(Serialize)]
struct Meeting {
    /// The number of the opponent's row; none for a bye or an unknown player.
    opponent: Option<usize>,
    as_white: bool,
    /// `*` while it is unfinished.
    points: String,
    played: bool,
    #[serde(skip)]
    halves: usize,
}

#[derive(Serialize)]
pub(super) struct Tables {
    pub is_ranked: bool,
    /// By points if they are ranked, and otherwise by name.
    pub standings: Vec<Row>,
    /// There is none if it would have no cells or too many.
    pub crosstable: Option<Crosstable>,
}

/// A pairing that has begun, with the index of its round and its players.
struct Counted<'a> {
    round: usize,
    pairing: &'a Pairing,
    players: [Option<Player>; 2],
}

impl Counted<'_> {
    /// Its two players in a fixed order, if it has two.
    fn pair(&self) -> Option<(&Player, &Player)> {
        match &self.players {
            [Some(white), Some(black)] if white != black => {
                Some((white.min(black), white.max(black)))
            }
            _ => None,
        }
    }

    /// Whether a player played it or got points from it without a known opponent.
    fn lacks_opponent(&self) -> bool {
        let has_points = self.pairing.outcome.halves().is_some_and(|it| it != (0, 0));
        self.pair().is_none() && self.players != [None, None] && (self.pairing.played || has_points)
    }
}

/// The number of games between each pair of the `players`, or `None` if some pair has not met.
fn meetings<'a>(
    games: impl Iterator<Item = &'a Counted<'a>>,
    players: usize,
) -> Option<Vec<usize>> {
    let mut counts = HashMap::<_, usize>::new();
    for pair in games.filter_map(Counted::pair) {
        *counts.entry(pair).or_default() += 1;
    }
    let is_complete = players > 1 && 2 * counts.len() == players * (players - 1);
    is_complete.then(|| counts.into_values().collect())
}

/// Whether all have played all equally often. A game against `NN` shows that some players are missing.
fn is_all_play_all(games: &[Counted], players: usize) -> bool {
    let finished = || {
        games
            .iter()
            .filter(|it| it.pairing.outcome != Outcome::Open)
    };
    let has_outsider = finished().any(|it| it.lacks_opponent() && it.pairing.played);
    let are_equal = |counts: Vec<usize>| counts.iter().all(|&count| count == counts[0]);
    !has_outsider && meetings(finished(), players).is_some_and(are_equal)
}

/// The players are ranked if the user names the `system` of a league, or the games show it.
pub(super) fn of(rounds: &[Round], roster: &Roster, config: &Config, style: &Style) -> Tables {
    let (mut games, mut standings) = (Vec::new(), Standings::default());
    for (round, Round { pairings, .. }) in rounds.iter().enumerate() {
        for &pairing in pairings.iter().filter(|it| !it.is_pending) {
            standings.add(pairing.players.clone(), pairing.outcome);
            let players = pairing.who(roster);
            games.push(Counted {
                round,
                pairing,
                players,
            });
        }
    }
    let mut standings = standings.ranked(roster);
    let is_ranked = config.system.is_some() || is_all_play_all(&games, standings.len());
    if !is_ranked {
        sorting::by_key(&mut standings, |(_, it)| (Filed::name(&it.name), it.id));
    }
    let (players, standings): (Vec<Player>, Vec<Standing>) = standings.into_iter().unzip();
    let row = |(number, standing)| Row::new(number, standing, is_ranked, style);
    let mut rows = Vec::from_iter((1..).zip(standings).map(row));
    let is_square = meetings(games.iter(), rows.len()).is_some();
    let columns = match is_square {
        true => opponents(rows.len(), &games, style),
        false => Vec::from_iter(rounds.iter().map(|round| match round.stage {
            Some(stage) => style.escape(&stage.to_string()),
            None => "?".into(),
        })),
    };
    let fits = (1..=MOST_CELLS).contains(&(rows.len() * columns.len()));
    let crosstable = fits.then(|| {
        (rows.iter_mut()).for_each(|row| row.cells.resize_with(columns.len(), Cell::default));
        fill(&mut rows, &players, &games, is_square);
        Crosstable::new(is_square, columns, &rows, config.page().ems)
    });
    Tables {
        is_ranked,
        standings: rows,
        crosstable,
    }
}

/// The headings of a table by opponent. Byes and games against unknown players get a last column.
fn opponents(players: usize, games: &[Counted], style: &Style) -> Vec<String> {
    let alone = Vec::from_iter(games.iter().filter(|it| it.lacks_opponent()));
    let last = match alone.iter().all(|it| it.pairing.is_bye) {
        true => style.escape(style.words.get("bye")),
        false => "?".into(),
    };
    let numbers = (1..=players).map(|number| number.to_string());
    numbers.chain((!alone.is_empty()).then_some(last)).collect()
}

/// Puts each game into the cells of both its players. `players` is in the order of `rows`.
fn fill(rows: &mut [Row], players: &[Player], games: &[Counted], is_square: bool) {
    let places = HashMap::<&Player, usize>::from_iter(players.iter().zip(0..));
    for game in games {
        let [white, black] = (game.players.each_ref()).map(|it| Some(places[it.as_ref()?]));
        for (own, opponent, as_white) in [(white, black, true), (black, white, false)] {
            let opponent = opponent.filter(|_| opponent != own);
            let column = match is_square {
                true => opponent.unwrap_or(players.len()),
                false => game.round,
            };
            if let Some(cell) = own.and_then(|own| rows[own].cells.get_mut(column)) {
                (cell.games).push(Meeting::new(game.pairing, opponent, as_white));
            }
        }
    }
    for cell in rows.iter_mut().flat_map(|row| &mut row.cells) {
        cell.points = points(cell.games.iter().map(|game| game.halves).sum());
    }
}

impl Row {
    fn new(number: usize, standing: Standing, is_ranked: bool, style: &Style) -> Self {
        Self {
            number,
            rank: is_ranked.then_some(standing.rank),
            player: style.escape(&standing.name),
            games: standing.games,
            wins: standing.wins,
            draws: standing.draws,
            losses: standing.losses,
            points: points(standing.halves()),
            cells: Vec::new(),
        }
    }
}

impl Meeting {
    fn new(pairing: &Pairing, opponent: Option<usize>, as_white: bool) -> Self {
        let own = |(white, black)| if as_white { white } else { black };
        let halves = pairing.outcome.halves().map(own);
        Self {
            opponent: opponent.map(|place| place + 1),
            as_white,
            points: halves.map_or("*".into(), points),
            played: pairing.played,
            halves: halves.unwrap_or(0),
        }
    }
}

fn points(halves: usize) -> String {
    match (halves / 2, halves % 2) {
        (whole, 0) => whole.to_string(),
        (0, _) => "½".into(),
        (whole, _) => format!("{whole}½"),
    }
}
