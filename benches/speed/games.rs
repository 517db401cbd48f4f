//! Reading PGN, beside grep and pgn-extract.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};

use crate::measure::{Cost, Scratch, in_turns, row, target};
use crate::seeded::Seeded;
use crate::{RUNS, SHORT_RUNS};

const BYTES: usize = 100_000_000;
const RESULTS: &str = "results";
/// Of random games, nearly each has two plies of its own, so all those rows take longer to print than to find.
const OPENINGS: [&str; 3] = [
    "results --by opening",
    "results --by opening --plies 2 --limit 100",
    "results --by opening --plies 2",
];
const START: &str = "games --start 518";
const COLUMNS: &str = "games --columns king_file,result,sp --format csv";
const GROUPS: &str = "games --group-by king_file,result --summary mean:sp --format csv";
const CHECK: &str = "games --check --format pgn --threads 2";
const CHECK_TO_FILE: &str = "games --check -o checked.pgn --threads 2";

/// Returns the number of games. They are not held in memory, since a child's peak would include them.
fn write_games(folder: &Scratch, clocks: bool) -> io::Result<usize> {
    let mut file = BufWriter::new(File::create(folder.path("games.pgn"))?);
    let mut seeded = Seeded::new(960, clocks);
    let (mut bytes, mut count) = (0, 0);
    while bytes < BYTES {
        let game = seeded.game();
        file.write_all(game.as_bytes())?;
        bytes += game.len();
        count += 1;
    }
    file.flush().map(|()| count)
}

/// A run that missed games would prove nothing.
fn read(folder: &Scratch, command: &str, file: &str, count: usize) -> Cost {
    let cost = folder.tabiya(&format!("{command} {file}"));
    let all_read = cost.messages.starts_with(&format!("{count} games read"));
    assert!(all_read, "{}", cost.messages);
    cost
}

pub fn games() {
    let folder = Scratch::new();
    let mut count = 0;
    for (kind, clocks) in [
        ("with a clock after every move", true),
        ("of bare moves", false),
    ] {
        count = write_games(&folder, clocks).expect("room for the games");
        println!("| **{count} games {kind}, {} MB** | | |", BYTES / 1_000_000);
        speed(&folder, count);
    }
    memory(&folder, count);
}

fn speed(folder: &Scratch, count: usize) {
    let ours = |command| move || read(folder, command, "games.pgn", count);
    // Sent to /dev/null, grep would stop at its first match.
    let grep = || folder.tool("grep", &["-c", r"^\[Event ", "games.pgn"]);
    let [grep, results, start, openings @ ..] = in_turns(
        SHORT_RUNS,
        [
            &grep,
            &ours(RESULTS),
            &ours(START),
            &ours(OPENINGS[0]),
            &ours(OPENINGS[1]),
            &ours(OPENINGS[2]),
        ],
    );
    let counted = fs::read_to_string(folder.path("output")).expect("grep's count");
    assert_eq!(counted.trim(), count.to_string());
    row(r"`grep -c '^\[Event '`", &grep, "");
    for (command, cost) in [(RESULTS, &results), (START, &start)] {
        let ratio = cost.seconds / grep.seconds;
        let note = format!(
            "{ratio:.2} times grep's time; {}",
            target("2", ratio <= 2.0)
        );
        row(&format!("`{command}`"), cost, &note);
    }
    for (command, cost) in OPENINGS.iter().zip(openings) {
        let ratio = cost.seconds / results.seconds;
        let note = format!(
            "{ratio:.2} times `{RESULTS}`; {}",
            target("3", ratio <= 3.0)
        );
        row(&format!("`{command}`"), &cost, &note);
    }

    let extract = || folder.tool("pgn-extract", &["-s", "-r", "games.pgn"]);
    // The timed runs replace what this one writes.
    ours(CHECK_TO_FILE)();
    let [extract, checks @ ..] = in_turns(RUNS, [&extract, &ours(CHECK), &ours(CHECK_TO_FILE)]);
    row("`pgn-extract -s -r`", &extract, "");
    for (command, cost) in [CHECK, CHECK_TO_FILE].iter().zip(checks) {
        let gain = extract.seconds / cost.seconds;
        let note = format!("{gain:.1} times as fast; {}", target("8", gain >= 8.0));
        row(&format!("`{command}`"), &cost, &note);
    }
    fs::remove_file(folder.path("checked.pgn")).expect("the checked games");
}

fn memory(folder: &Scratch, count: usize) {
    let copy = || {
        let mut tenfold = File::create(folder.path("tenfold.pgn"))?;
        (0..10).try_for_each(|_| {
            io::copy(&mut File::open(folder.path("games.pgn"))?, &mut tenfold).map(drop)
        })
    };
    copy().expect("room for ten times the games");
    println!("| **Ten times the games of bare moves** | | |");
    for command in [RESULTS, "games --format csv", GROUPS, CHECK] {
        let once = read(folder, command, "games.pgn", count).megabytes;
        let tenfold = read(folder, command, "tenfold.pgn", 10 * count);
        let peak = tenfold.megabytes;
        let verdict = target("under 64 MB and the same", peak < 64.0 && peak < once + 2.0);
        let note = format!("{peak:.0} MB, against {once:.0} MB; {verdict}");
        row(&format!("`{command}`"), &tenfold, &note);
    }
    let tenfold = |command| move || read(folder, command, "tenfold.pgn", 10 * count);
    let [columns, groups] = in_turns(RUNS, [&tenfold(COLUMNS), &tenfold(GROUPS)]);
    row(&format!("`{COLUMNS}`"), &columns, "");
    let ratio = groups.seconds / columns.seconds;
    let note = format!("{ratio:.2} times that; {}", target("1.5", ratio <= 1.5));
    row(&format!("`{GROUPS}`"), &groups, &note);
}
