//! The standings of an event, and how each player came by those points.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::rounds::{Pairing, Round};
use super::style::Style;
use crate::pgn::{Player, Standing, Standings};

/// That is a thousand players in a hundred rounds.
pub(super) const MOST_CELLS: usize = 100_000;

/// A player's line in both tables.
#[derive(Serialize)]
pub(super) struct Row {
    /// By which opponents name it.
    number: usize,
    rank: usize,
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
    /// Their headings.
    columns: Vec<String>,
    /// In one cell.
    most_games: usize,
}

#[derive(Default, Serialize)]
struct Cell {
    games: Vec<Meeting>,
    /// Of them all.
    points: String,
}

#[derive(Serialize)]
struct Meeting {
    /// The number of that row; none for a bye.
    opponent: Option<usize>,
    as_white: bool,
    /// `*` while it is unfinished.
    points: String,
    played: bool,
    #[serde(skip)]
    halves: usize,
}

/// There is no crosstable if it would have no cells or too many.
pub(super) fn of(rounds: &[Round], style: &Style) -> (Vec<Row>, Option<Crosstable>) {
    let pairings = || rounds.iter().flat_map(|round| &round.pairings);
    let mut standings = Standings::default();
    pairings().for_each(|it| standings.add(it.names.each_ref().map(|name| &**name), it.outcome));
    let (players, standings): (Vec<Player>, Vec<Standing>) = standings.ranked().into_iter().unzip();
    let places = HashMap::<Player, usize>::from_iter(players.into_iter().zip(0..));
    let sides = |it: &Pairing| {
        it.names
            .each_ref()
            .map(|name| Some(places[&Player::named(name)?]))
    };
    let mut rows = Vec::from_iter((1..).zip(standings).map(|(n, it)| Row::new(n, it, style)));

    let pair = |it: &&Pairing| match sides(it) {
        [Some(white), Some(black)] if white != black => Some((white.min(black), white.max(black))),
        _ => None,
    };
    let pairs = HashSet::<_>::from_iter(pairings().filter_map(pair)).len();
    let is_square = pairs > 0 && 2 * pairs == rows.len() * (rows.len() - 1);
    let mut columns = match is_square {
        true => Vec::from_iter(rows.iter().map(|row| row.number.to_string())),
        false => Vec::from_iter(
            rounds
                .iter()
                .map(|it| style.escape(it.name.as_deref().unwrap_or("?"))),
        ),
    };
    // In a square, points that were won against nobody need a column of their own.
    let is_won_alone =
        |it: &&Pairing| pair(it).is_none() && it.outcome.halves().is_some_and(|it| it != (0, 0));
    if is_square && pairings().any(is_won_alone) {
        columns.push(style.escape(style.words.get("bye")));
    }
    if !(1..=MOST_CELLS).contains(&(rows.len() * columns.len())) {
        return (rows, None);
    }

    let byes = rows.len();
    (rows.iter_mut()).for_each(|row| row.cells.resize_with(columns.len(), Cell::default));
    for (index, round) in rounds.iter().enumerate() {
        for pairing in &round.pairings {
            let [white, black] = sides(pairing);
            for (own, opponent, as_white) in [(white, black, true), (black, white, false)] {
                let column = if is_square {
                    opponent.unwrap_or(byes)
                } else {
                    index
                };
                if let Some(cell) = own.and_then(|own| rows[own].cells.get_mut(column)) {
                    cell.games.push(Meeting::new(pairing, opponent, as_white));
                }
            }
        }
    }
    let mut most_games = 0;
    for cell in rows.iter_mut().flat_map(|row| &mut row.cells) {
        cell.points = points(cell.games.iter().map(|game| game.halves).sum());
        most_games = most_games.max(cell.games.len());
    }
    (
        rows,
        Some(Crosstable {
            is_square,
            columns,
            most_games,
        }),
    )
}

impl Row {
    fn new(number: usize, standing: Standing, style: &Style) -> Self {
        Self {
            number,
            rank: standing.rank,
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
