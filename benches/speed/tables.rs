//! Writing a table, small or from large inputs, and compiling one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};

use crate::measure::{Scratch, in_turns, row, target};
use crate::seeded::Seeded;
use crate::{RUNS, SHORT_RUNS, repeated};

const JOINED_BYTES: usize = 10_000_000;
const GAMES: usize = 100_000;

pub fn tables() {
    small_tables();
    long_tables();
    let folder = Scratch::new();
    write_inputs(&folder).expect("scratch files");
    large_joins(&folder);
    many_games(&folder);
}

/// Nothing is held in memory, since a child's peak would include it.
fn write_inputs(folder: &Scratch) -> io::Result<()> {
    let mut seeded = Seeded::new(960, false);
    let mut games = BufWriter::new(File::create(folder.path("games.pgn"))?);
    (0..GAMES).try_for_each(|_| games.write_all(seeded.game().as_bytes()))?;
    for (name, key, keys) in [("wide.csv", "sp", 0..960), ("long.csv", "n", 1..GAMES + 1)] {
        let mut file = BufWriter::new(File::create(folder.path(name))?);
        let columns = 0..JOINED_BYTES / keys.len() / ",0.123".len();
        let headings = String::from_iter(columns.clone().map(|it| format!(",c{it}")));
        writeln!(file, "{key}{headings}")?;
        for key in keys {
            let cells = columns
                .clone()
                .map(|_| format!(",0.{:03}", seeded.below(1000)));
            writeln!(file, "{key}{}", String::from_iter(cells))?;
        }
        file.flush()?;
    }
    games.flush()
}

fn large_joins(folder: &Scratch) {
    for (rows, command) in [
        (960, "table positions --join wide.csv --group-by king_file"),
        (GAMES, "games games.pgn --join long.csv --group-by result"),
    ] {
        let cost =
            repeated(|_| folder.tabiya(&format!("{command} --summary mean:c0 --format csv")));
        let verdict = target(
            "0.52 s and 109 MB",
            cost.seconds <= 0.52 && cost.megabytes <= 109.0,
        );
        let note = format!("{:.0} MB; {verdict}", cost.megabytes);
        row(&format!("Joining 10 MB in {rows} lines"), &cost, &note);
    }
}

fn many_games(folder: &Scratch) {
    let games = |options: &str| folder.tabiya(&format!("games games.pgn {options}"));
    let [unsorted, sorted, replay, moves] = in_turns(
        RUNS,
        [
            &|| games("--format csv"),
            &|| games("--sort white_elo:desc --limit 10 --format csv"),
            &|| games("--columns n,plies --format csv"),
            &|| games("--columns n,game --format csv"),
        ],
    );
    let verdict = target("2 MB more", sorted.megabytes <= unsorted.megabytes + 2.0);
    let (ours, theirs) = (sorted.megabytes, unsorted.megabytes);
    let note = format!("{ours:.0} MB, and {theirs:.0} MB unsorted; {verdict}");
    row(&format!("The first ten of {GAMES} games"), &sorted, &note);
    let times = moves.seconds / replay.seconds;
    let note = format!("{times:.2} times `plies`; {}", target("2", times <= 2.0));
    row("Their column `game`", &moves, &note);
    for options in ["", " --layout longtable", " --caption Games"] {
        let cost = repeated(|_| games(&format!("--format latex{options}")));
        let verdict = target("200 MB", cost.megabytes < 200.0);
        let note = format!("{:.0} MB; {verdict}", cost.megabytes);
        row(
            &format!("All of them, `--format latex{options}`"),
            &cost,
            &note,
        );
    }
}

/// LaTeX should cost little more than the rows themselves.
fn small_tables() {
    let folder = Scratch::new();
    for table in [
        "a380577 --rows 0-9",
        "derivation",
        "positions --limit 10",
        "a278832 --rows 1-10",
    ] {
        let print = |format: &str| folder.tabiya(&format!("table {table} --format {format}"));
        let [csv, latex] = in_turns(SHORT_RUNS, [&|| print("csv"), &|| print("latex")]);
        let met = latex.seconds <= f64::max(2.0 * csv.seconds, 0.03);
        let (ours, theirs) = (1e3 * latex.seconds, 1e3 * csv.seconds);
        let verdict = target("twice that, or 30 ms", met);
        row(
            &format!("`table {table}`"),
            &latex,
            &format!("{ours:.0} ms, and {theirs:.0} ms as CSV; {verdict}"),
        );
    }
}

/// The cost of a row should not grow with the table.
fn long_tables() {
    let folder = Scratch::new();
    let host = r"\documentclass{article}\begin{document}.\input{table}\end{document}";
    folder.write("host.tex", host);
    folder.write("table.tex", "");
    let empty = repeated(|_| folder.pdflatex(".", "host"));
    row("One pass of an empty article", &empty, "");
    for last in [32, 46, 103] {
        let table = format!("table compositions --rows 0-{last}");
        folder.tabiya(&format!("{table} -o table.tex"));
        folder.tabiya(&format!("{table} -o table.csv"));
        let csv = fs::read_to_string(folder.path("table.csv")).expect("it was just written");
        let rows = csv.lines().count() - 1;
        let pass = repeated(|_| folder.pdflatex(".", "host"));
        let each = 1e6 * (pass.seconds - empty.seconds) / rows as f64;
        let note = format!("{each:.0} µs a row");
        row(&format!("With {rows} compositions"), &pass, &note);
    }
}
