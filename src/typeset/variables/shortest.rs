//! What the booklet says of the shortest games: those to each army, and those to mate.

use std::cmp::Reverse;

use serde_json::{Value, json};

use crate::base::error::Result;
use crate::chess::starts::{BackRank, Frequency};
use crate::pgn::write;
use crate::sequences::a380577::{self, Composition};
use crate::sequences::mates;

pub(crate) fn armies() -> Result<Value> {
    let (mut proved, mut delays) = (0, Vec::new());
    for &army in a380577::compositions() {
        let length = army.length()?;
        proved += usize::from(length.plies == length.fewest);
        if let Some(delay @ 1..) = length.fewest.checked_sub(army.counting_bound()) {
            delays.push((Reverse(delay), army));
        }
    }
    let most_delayed = delays.iter().min().map(|&(_, it)| army(it));
    let most_knights = a380577::compositions()
        .iter()
        .min_by_key(|it| Reverse(it.0[2]));
    Ok(json!({
        "proved": proved,
        "searched": delays.len(),
        "bare_king": army(Composition([0; 5]))?,
        "most_delayed": most_delayed.transpose()?,
        "most_knights": most_knights.copied().map(army).transpose()?,
    }))
}

fn army(army: Composition) -> Result<Value> {
    let game = army.game()?;
    Ok(json!({
        "men": army.0,
        "plies": game.plies(),
        "counting_bound": army.counting_bound(),
        "game": write::movetext(&game),
        "fen": game.fen(),
    }))
}

pub(crate) fn mates() -> Result<Value> {
    let games = BackRank::by_sp()
        .iter()
        .map(|&start| mates::shortest(start));
    let games = games.collect::<Result<Vec<_>, _>>()?;
    let plies = |start: BackRank| games[usize::from(start.sp().get())].plies();
    let quicker_than_twin = games
        .iter()
        .filter(|game| game.plies() < plies(game.start().twin()));
    let counts = Frequency::of(games.iter().map(|game| game.plies()));
    let example = |count: &Frequency<usize>| {
        let game = games.iter().find(|game| game.plies() == count.value)?;
        Some(json!({
            "plies": count.value,
            "positions": count.positions,
            "sp": game.start().sp().get(),
            "back_rank": game.start().to_string(),
            "game": write::movetext(game),
            "fen": game.fen(),
        }))
    };
    Ok(json!({
        "lengths": Vec::from_iter(counts.iter().filter_map(example)),
        "unequal_twins": quicker_than_twin.count(),
    }))
}
