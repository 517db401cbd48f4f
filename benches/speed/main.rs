//! Times tabiya beside its baselines, in one run, and prints Markdown for docs/benchmarks.md.

mod book;
mod booklet;
mod compile;
mod games;
mod measure;
mod records;
mod search;
mod seeded;
mod sheets;
mod tables;

use std::process::ExitCode;

use measure::{Cost, Scratch, median, row, target};

const RUNS: usize = 5;
/// For a ratio of times well under a second, which a shared machine blurs.
const SHORT_RUNS: usize = 31;
/// For builds, which take about a second.
const TURNS: usize = 11;
const MAIN: &str = "fischer-random-chess";
const PARTS: [(&str, fn()); 9] = [
    ("booklet", booklet::booklet),
    ("atlas", atlas),
    ("sheets", sheets::sheets),
    ("games", games::games),
    ("book", book::book),
    ("tables", tables::tables),
    ("search", search::search),
    ("records", records::records),
    ("compile", compile::compile),
];

fn main() -> ExitCode {
    // cargo adds --bench.
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|a| a != "--bench")
        .collect();
    let names = PARTS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|part| !names.contains(&part.as_str())) {
        eprintln!(
            "unknown part `{unknown}`; choose from: {}",
            names.join(", ")
        );
        return ExitCode::from(2);
    }
    for (name, part) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|part| part == name) {
            println!("\n| {name} | Time | Notes |\n|---|--:|---|");
            part();
        }
    }
    ExitCode::SUCCESS
}

fn cold_build(settings: &str) -> Cost {
    Scratch::new().tabiya(&format!("pdf {settings}"))
}

/// Plain boards take minutes, so they run once, between the runs that they are compared with.
fn fast_against_plain(settings: &str) {
    let mut fast: Vec<Cost> = (0..RUNS / 2).map(|_| cold_build(settings)).collect();
    let plain = cold_build(&format!("{settings} --set boards=plain"));
    fast.extend((RUNS / 2..RUNS).map(|_| cold_build(settings)));
    let fast = median(fast);
    let gain = plain.seconds / fast.seconds;
    row("Cold build, plain boards", &plain, "");
    let note = format!("{gain:.0} times faster; {}", target("20", gain >= 20.0));
    row("Cold build", &fast, &note);
}

fn repeated(run: impl FnMut(usize) -> Cost) -> Cost {
    median((0..RUNS).map(run).collect())
}

/// The unit for builds: one plain pass of the booklet's preamble, with a full stop for content.
struct Floor(Scratch);

impl Floor {
    fn new() -> Self {
        let folder = Scratch::new();
        folder.write(
            &format!("templates/{MAIN}.tex.tera"),
            &format!("<% extends 'builtin/{MAIN}.tex.tera' %><% block body %>.<% endblock %>"),
        );
        folder.tabiya("generate");
        Self(folder)
    }

    fn pass(&self) -> Cost {
        self.0.pdflatex("out", MAIN)
    }
}

fn row_in_floors(name: &str, cost: &Cost, floor: &Cost, goal: f64) {
    let floors = cost.seconds / floor.seconds;
    let verdict = target(&goal.to_string(), floors <= goal);
    row(name, cost, &format!("{floors:.2} floors; {verdict}"));
}

fn atlas() {
    fast_against_plain("--set catalogue=boards");
}
