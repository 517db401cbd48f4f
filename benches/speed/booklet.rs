//! Builds of the booklet in floors, and beside the method of the original booklet.

use std::cell::Cell;
use std::fs;

use crate::measure::{Cost, Scratch, in_turns, median, row, target};
use crate::{Floor, MAIN, RUNS, TURNS, cold_build, fast_against_plain, row_in_floors};

pub fn booklet() {
    in_floors();
    in_cyrillic();
    against_the_original();
    fast_against_plain("");

    let floor = Floor::new();
    let generate = || Scratch::new().tabiya("generate");
    let [floor, generate] = in_turns(TURNS, [&|| floor.pass(), &generate]);
    let met = generate.seconds < floor.seconds && generate.megabytes < 100.0;
    let verdict = target("under one floor and 100 MB", met);
    let note = format!("{:.0} MB; {verdict}", generate.megabytes);
    row("`tabiya generate`", &generate, &note);
}

/// A booklet that has been built, and whose conclusion is being edited.
struct Draft {
    folder: Scratch,
    command: String,
    edits: Cell<usize>,
}

impl Draft {
    fn new(settings: &str) -> Self {
        let draft = Self::unedited(settings);
        draft.edit();
        draft.folder.tabiya(&draft.command);
        draft
    }

    fn unedited(settings: &str) -> Self {
        let draft = Self {
            folder: Scratch::new(),
            command: format!("pdf {settings}"),
            edits: Cell::new(0),
        };
        draft.folder.tabiya(&draft.command);
        draft
    }

    fn edit(&self) {
        self.edits.update(|edits| edits + 1);
        let (name, number) = ("sections/conclusion.tex.tera", self.edits.get());
        let text = format!(
            "<% extends 'builtin/{name}' %><% block text %><@ super() @>Draft {number}.<% endblock %>"
        );
        self.folder.write(&format!("templates/{name}"), &text);
    }

    fn edit_and_build(&self) -> Cost {
        self.edit();
        self.build(1)
    }

    fn retitle_and_build(&self) -> Cost {
        self.edits.update(|edits| edits + 1);
        let settings = format!("title = 'Draft {}'", self.edits.get());
        self.folder.write("tabiya.toml", &settings);
        self.build(1)
    }

    fn build(&self, passes: usize) -> Cost {
        let cost = self.folder.tabiya(&self.command).in_processor_time();
        assert_eq!(passes_of_tex(&self.folder), passes, "passes of TeX");
        cost
    }
}

fn passes_of_tex(folder: &Scratch) -> usize {
    let console = folder.path(&format!("out/build/{MAIN}.console"));
    let console = fs::read_to_string(console).expect("tabiya keeps TeX's output");
    let banners = console.lines().filter(|line| line.starts_with("This is "));
    banners.count()
}

fn in_floors() {
    let floor = Floor::new();
    let (whole, section) = (Draft::new(""), Draft::new("--set sections=conclusion"));
    // With LaTeX of the user's own, TeX runs even if nothing has changed.
    let (unedited, retitled) = (Draft::unedited(""), Draft::unedited(""));
    let [floor, costs @ ..] = in_turns(
        TURNS,
        [
            &|| floor.pass().in_processor_time(),
            &|| cold_build("").in_processor_time(),
            &|| cold_build("--set catalogue=guide --set order=sp").in_processor_time(),
            &|| whole.edit_and_build(),
            &|| section.edit_and_build(),
            &|| retitled.retitle_and_build(),
            &|| unedited.build(0),
        ],
    );
    row("CPU: the floor", &floor, "");
    let goals = [
        ("cold build", 4.4),
        ("cold build with the guide", 10.0),
        ("whole booklet after an edit", 1.6),
        ("one section after an edit", 1.0),
        ("after a new title", 2.0),
        ("nothing changed", 0.4),
    ];
    for ((name, goal), cost) in goals.into_iter().zip(costs) {
        row_in_floors(&format!("CPU: {name}"), &cost, &floor, goal);
    }
}

/// lualatex sets it. Its first use on a machine also fills a cache of fonts, which must cost no further pass.
fn in_cyrillic() {
    let build = |environment: &[&str]| {
        let folder = Scratch::new();
        folder.write("tabiya.toml", "author = 'Шахматный клуб'");
        let tabiya = [env!("CARGO_BIN_EXE_tabiya"), "pdf"];
        let cost = folder.tool("env", &[environment, &tabiya].concat());
        assert_eq!(passes_of_tex(&folder), 2, "passes of TeX");
        cost.in_processor_time()
    };
    let without_cache = || {
        let cache = Scratch::new();
        let at = |name| format!("{name}={}", cache.path("").display());
        build(&[&at("TEXMFVAR"), &at("TEXMFCACHE")])
    };
    let [cold, first] = in_turns(RUNS, [&|| build(&[]), &without_cache]);
    row("CPU: cold build with a Cyrillic author", &cold, "");
    row("CPU: the same with an empty font cache", &first, "");
}

/// Two passes over 960 one-rank diagrams, each from its own `\chessboard`, and nothing else.
fn against_the_original() {
    let folder = Scratch::new();
    folder.tabiya("table positions --columns back_rank -o ranks.csv");
    let ranks = fs::read_to_string(folder.path("ranks.csv")).expect("it was just written");
    // The quickest way that the package has to draw one rank.
    let board = |rank: &str| {
        let men = rank.chars().zip('a'..='h');
        let men = Vec::from_iter(men.map(|(man, file)| format!("{man}{file}1"))).join(",");
        format!(
            "\\chessboard[maxfield=h1, showmover=false, label=false, boardfontsize=12pt, setpieces={{{men}}}]\\par\n"
        )
    };
    let boards: String = ranks.lines().skip(1).map(board).collect();
    let preamble = r"\documentclass{article}\usepackage{xskak}";
    folder.write(
        "original.tex",
        &format!("{preamble}\\begin{{document}}\n{boards}\\end{{document}}\n"),
    );

    let draft = Draft::new("");
    let (mut cold, mut edited) = (Vec::new(), Vec::new());
    let mut sample = || {
        for _ in 0..RUNS.div_ceil(2) {
            cold.push(cold_build("").in_processor_time());
            edited.push(draft.edit_and_build());
        }
    };
    sample();
    let first = folder.pdflatex(".", "original").in_processor_time();
    sample();
    let mut original = folder.pdflatex(".", "original").in_processor_time();
    original.seconds += first.seconds;
    sample();

    row("CPU: the original booklet's method", &original, "");
    for (name, costs, goal) in [("cold build", cold, 19.0), ("after an edit", edited, 45.0)] {
        let cost = median(costs);
        let gain = original.seconds / cost.seconds;
        let verdict = target(&goal.to_string(), gain >= goal);
        row(
            &format!("CPU: {name}, beside it"),
            &cost,
            &format!("{gain:.0} times faster; {verdict}"),
        );
    }
}
