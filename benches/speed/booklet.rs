//! Builds of the booklet in floors, and beside the method of the original booklet.

use std::cell::Cell;
use std::fs;

use crate::measure::{Cost, Scratch, in_turns, median, row, target};
use crate::{MAIN, RUNS, bare_preamble, cold_build, fast_against_plain, floor, repeated};

/// The machine's speed drifts, and these runs are short.
const TURNS: usize = 11;

pub fn booklet() {
    in_floors();
    against_the_original();
    fast_against_plain("");

    let (floor_build, floor_pass) = floor();
    row("Floor: cold build of the bare preamble", &floor_build, "");
    let generate = repeated(|_| Scratch::new().tabiya("generate"));
    let met = generate.seconds < floor_pass.seconds && generate.megabytes < 100.0;
    let verdict = target("under one floor pass and 100 MB", met);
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

    fn build(&self, passes: usize) -> Cost {
        let cost = self.folder.tabiya(&self.command).in_processor_time();
        let console = self.folder.path(&format!("out/build/{MAIN}.console"));
        let console = fs::read_to_string(console).expect("tabiya keeps TeX's output");
        assert_eq!(
            console.matches("This is pdfTeX").count(),
            passes,
            "passes of TeX"
        );
        cost
    }
}

fn in_floors() {
    let bare = bare_preamble();
    bare.tabiya("generate");
    let (whole, section) = (Draft::new(""), Draft::new("--set sections=conclusion"));
    // With LaTeX of the user's own, TeX runs even if nothing has changed.
    let unedited = Draft::unedited("");
    let [floor, costs @ ..] = in_turns(
        TURNS,
        [
            &|| bare.pdflatex("out", MAIN).in_processor_time(),
            &|| cold_build("").in_processor_time(),
            &|| cold_build("--set catalogue=guide --set order=sp").in_processor_time(),
            &|| whole.edit_and_build(),
            &|| section.edit_and_build(),
            &|| unedited.build(0),
        ],
    );
    row("CPU: the floor", &floor, "");
    let goals = [
        ("cold build", 5.5),
        ("cold build with the guide", 10.0),
        ("whole booklet after an edit", 2.2),
        ("one section after an edit", 1.0),
        ("nothing changed", 0.4),
    ];
    for ((name, goal), cost) in goals.into_iter().zip(costs) {
        let floors = cost.seconds / floor.seconds;
        let verdict = target(&goal.to_string(), floors <= goal);
        row(
            &format!("CPU: {name}"),
            &cost,
            &format!("{floors:.2} floors; {verdict}"),
        );
    }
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
