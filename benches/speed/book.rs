//! The book of games, beside that of 0.2.0.

use crate::RUNS;
use crate::compile::released_program;
use crate::measure::{Cost, Scratch, in_turns, row, target};
use crate::seeded::Seeded;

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
    let (_sources, program) = released_program();
    let arguments = Vec::from_iter(BUILD.split(' '));
    let released = || {
        with_games(USUAL)
            .tool(&program, &arguments)
            .in_processor_time()
    };
    let [released, today] = in_turns(RUNS, [&released, &|| cold(USUAL)]);
    row(
        &format!("CPU: {USUAL} games, cold, by 0.2.0"),
        &released,
        "",
    );
    let share = 100.0 * today.seconds / released.seconds;
    let note = format!("{share:.0}% of that; {}", target("50%", share <= 50.0));
    row(&format!("CPU: {USUAL} games, cold"), &today, &note);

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
