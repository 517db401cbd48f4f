//! The book of games, and how its cost grows.

use crate::measure::{Cost, Scratch, in_turns, row, target};
use crate::seeded::Seeded;
use crate::{Floor, RUNS, row_in_floors};

const BUILD: &str = "pdf --set document=games --set pgn=games.pgn";
const PLIES: usize = 80;
const USUAL: usize = 500;

/// From random starts, so that most games of a small book have a heading and its board to themselves.
fn with_games(count: usize) -> Scratch {
    let (folder, mut seeded) = (Scratch::new(), Seeded::new(1, false));
    let game = |_| {
        let start = seeded.below(960);
        seeded.game_from(start, PLIES)
    };
    folder.write("games.pgn", &String::from_iter((0..count).map(game)));
    folder
}

fn cold(count: usize) -> Cost {
    with_games(count).tabiya(BUILD).in_processor_time()
}

pub fn book() {
    let floor = Floor::new();
    let pass = || floor.pass().in_processor_time();
    let [floor, usual] = in_turns(RUNS, [&pass, &|| cold(USUAL)]);
    row("CPU: the floor", &floor, "");
    row_in_floors(&format!("CPU: {USUAL} games, cold"), &usual, &floor, 10.3);

    let counts = [2500, 10_000];
    let [smaller, larger] = counts.map(cold);
    let note = format!("{:.0} MB", smaller.megabytes);
    row(&format!("CPU: {} games", counts[0]), &smaller, &note);
    let growth = (counts[1] / counts[0]) as f64;
    let (time, memory) = (
        larger.seconds / smaller.seconds,
        larger.megabytes / smaller.megabytes,
    );
    let note = format!(
        "{:.0} MB; {time:.1} times the time and {memory:.1} times the memory; {}",
        larger.megabytes,
        target(&format!("{growth} times"), time.max(memory) <= growth)
    );
    row(&format!("CPU: {} games", counts[1]), &larger, &note);
}
