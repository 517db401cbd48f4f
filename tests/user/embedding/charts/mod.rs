//! Charts, read back from the page as text and as pixels.

use crate::support::*;

const CHARTS: [&str; 7] = [
    "positions --group-by undefended --pivot queen_file --chart bars",
    "positions --group-by undefended --pivot first_moves --chart heatmap",
    "a278832-960 --where n<9 --group-by n --pivot value --chart heatmap",
    "a278832-extremes --columns n,lowest,ordinary,highest --chart line",
    "compositions --columns n --chart histogram",
    "positions --columns back_rank,sp --limit 22 --chart bars",
    "a278832-alternating --rows 1-30 --chart scatter --highlight n=9",
];
const RESOLUTION: usize = 144;

/// A chart as a picture: its words, and the greys of its lines of pixels.
fn drawn(folder: &Folder, command: &str) -> (String, Vec<Vec<u8>>) {
    folder.tabiya(&format!("{command} -o chart.pdf")).ok();
    let resolution = RESOLUTION.to_string();
    folder.tool(
        "pdftoppm",
        &[
            "-gray",
            "-singlefile",
            "-r",
            &resolution,
            "chart.pdf",
            "chart",
        ],
    );
    let picture = folder.bytes("chart.pgm");
    let parts = Vec::from_iter(picture.splitn(4, |&byte| byte == b'\n'));
    let size = String::from_utf8_lossy(parts[1]);
    let width = size.split(' ').next().unwrap().parse().unwrap();
    (
        folder.stream("chart.pdf"),
        parts[3].chunks(width).map(Into::into).collect(),
    )
}

/// The first and last line of each wide block of the chart's dark grey, from left to right.
fn bars(lines: &[Vec<u8>]) -> Vec<(usize, usize)> {
    let extent = |x: usize| {
        let is_dark = |&y: &usize| (60..68).contains(&lines[y][x]);
        let dark = Vec::from_iter((0..lines.len()).filter(is_dark));
        let longest = dark
            .chunk_by(|a, b| b - a <= 3)
            .max_by_key(|run| run.len())?;
        (longest.len() > 15).then(|| (longest[0], longest[longest.len() - 1]))
    };
    let extents = Vec::from_iter((0..lines[0].len()).map(extent));
    let blocks = extents.chunk_by(|a, b| a.is_some() == b.is_some());
    blocks
        .filter(|block| block.len() > 15)
        .filter_map(|block| block[5])
        .collect()
}

#[test]
fn bars_are_as_long_as_their_values_on_either_side_of_zero() {
    let folder = Folder::with(&[("e.csv", "SP;Eval (pawns)\n0;0,4\n1;-0,2\n2;0,1\n")]);
    let (text, lines) = drawn(
        &folder,
        "table positions --join e.csv --columns sp,eval_pawns --chart bars",
    );
    assert_contains(&text, &["Eval (pawns) −0.2 0.0 0.2 0.4 0 1 2 SP"]);
    let [(top, zero), (below_zero, bottom), (lower_top, same_zero)] = bars(&lines)[..] else {
        panic!("{:?}", bars(&lines));
    };
    let tenth = (zero - top) as f64 / 4.0;
    assert_near((bottom - below_zero) as f64 / 2.0, tenth);
    assert_near((same_zero - lower_top) as f64, tenth);
    assert!(zero == same_zero && below_zero.abs_diff(zero) < 4);
}

#[test]
fn a_histogram_counts_rows_and_groups_alike() {
    let folder = Folder::new();
    let (text, lines) = drawn(
        &folder,
        "table positions --columns undefended --chart histogram",
    );
    assert_contains(&text, &["Count 0 100 200 300 400 500 0 1 2 3 Undefended"]);
    let heights = Vec::from_iter(
        bars(&lines)
            .iter()
            .map(|(top, bottom)| (bottom - top) as f64),
    );
    // The four starts of the last bin are too low a bar to be found.
    assert_eq!(heights.len(), 3);
    assert_near(heights[0], heights[1] * 360.0 / 452.0);
    assert_near(heights[2], heights[1] * 144.0 / 452.0);
    assert!(
        drawn(
            &folder,
            "table positions --group-by undefended --chart histogram"
        )
        .1 == lines
    );
}

#[test]
fn a_number_on_an_edge_falls_into_the_bin_above() {
    let numbers = ["0.00", "0.29", "0.30", "0.30", "0.70"];
    let lines = String::from_iter(numbers.iter().zip(0..).map(|(x, sp)| format!("{sp},{x}\n")));
    let folder = Folder::with(&[("x.csv", &format!("sp,x\n{lines}"))]);
    let latex = folder
        .tabiya("table positions --join x.csv --columns x --chart histogram")
        .quiet();
    let bars = latex
        .lines()
        .filter_map(|line| line.trim().strip_prefix(r"\bar{"));
    let bin_and_count = |bar: &str| {
        let numbers = Vec::from_iter(bar.split(['{', '}']).flat_map(str::parse::<f64>));
        ((numbers[0] / 12.5) as u8, (numbers[3] / 22.0).round() as u8)
    };
    assert_eq!(
        Vec::from_iter(bars.map(bin_and_count)),
        [(0, 1), (2, 1), (3, 2), (7, 1)]
    );
}

#[test]
fn titles_and_legends_come_from_the_headings() {
    let folder = Folder::new();
    for (arguments, expected) in [
        (
            "positions --group-by undefended --pivot first_moves --chart line --heading count=Starts&more",
            "Starts&more First moves: 18 19 20 21 0 50 100 150 200 250 0 1 2 3 Undefended",
        ),
        (
            "positions --group-by king_file --summary mean:undefended --chart bars --set language=de --caption 50%",
            "Mittelwert Ungedeckt 0,0 0,2",
        ),
        (
            "positions --group-by undefended --pivot castles_at_once --chart heatmap",
            "Undefended Count 0 1 2 3 no yes Castles at once 330 370 96 2 30 82 48 2",
        ),
        (
            r"a380577 --columns n,value,unrestricted --chart line --heading-latex 'value=$\bar x$'",
            "x A378248",
        ),
    ] {
        let text = drawn(&folder, &format!("table {arguments}")).0;
        assert_says(&text.replace(['¯', '\u{304}'], ""), &[expected]);
    }
    let stopped = "search --plies 100 --start sp:0 --time-limit 1ms --chart bars";
    assert_contains(&drawn(&folder, stopped).0, &["unsettled"]);
}

/// Writes the charts and the figures, and returns the `\input` of each.
fn inputs(folder: &Folder) -> Vec<String> {
    for (arguments, n) in CHARTS.iter().zip(1..) {
        folder
            .tabiya(&format!("table {arguments} -o out/figures/chart{n}.tex"))
            .quiet();
    }
    Vec::from_iter(
        folder
            .files("out/figures")
            .iter()
            .map(|file| format!(r"\input{{{file}}}")),
    )
}

#[test]
fn every_chart_fits_a_wide_slide_with_a_title_and_a_caption() {
    let folder = Folder::generated();
    let frame = |input| {
        format!(
            "\\begin{{frame}}{{Title}}\\begin{{figure}}{input}\\caption{{Words}}\\end{{figure}}\\end{{frame}}\n"
        )
    };
    let frames = Vec::from_iter(inputs(&folder).iter().map(frame));
    folder.compile(
        "pdflatex",
        "slides",
        &document("[aspectratio=169]{beamer}", "", &frames.concat()),
    );
    assert_eq!(pages(&folder, "slides.pdf").len(), frames.len());
}

#[test]
fn a_chart_needs_no_package_and_looks_alike_under_every_engine() {
    let folder = Folder::generated();
    let source = document(
        "[twocolumn]{article}",
        r"\pagestyle{empty}",
        &inputs(&folder).join("\n\n"),
    );
    let ink = ENGINES.map(|engine| {
        folder.compile(engine, engine, &source);
        let pixels = folder.pixels(&format!("{engine}.pdf"), 50).concat();
        pixels
            .iter()
            .map(|&byte| f64::from(255 - byte))
            .sum::<f64>()
    });
    assert!(
        ink.iter().all(|other| (other / ink[0] - 1.0).abs() < 0.05),
        "{ink:?}"
    );
    folder.compile("latex", "dvi", &source);
}

#[test]
fn the_height_is_that_of_the_whole_chart() {
    let folder = Folder::generated();
    let figures = folder.tabiya("figure").quiet();
    assert_contains(
        &figures,
        &["\npiece-files        How often each piece stands on each file"],
    );
    let commands = figures
        .lines()
        .map(|line| format!("figure {}", line.split(' ').next().unwrap()));
    let mut body = String::new();
    for (command, n) in commands
        .chain(CHARTS.map(|it| format!("table {it}")))
        .zip(1..)
    {
        folder
            .tabiya(&format!("{command} --height 200pt -o {n}.tex"))
            .quiet();
        body += &format!(
            "\\setbox0\\vbox{{\\input{{{n}}}}}\\typeout{{height \\the\\dimexpr\\ht0+\\dp0}}\n"
        );
    }
    folder.compile("pdflatex", "host", &document("{article}", "", &body));
    let log = folder.read("host.log");
    let heights = Vec::from_iter(
        log.lines()
            .filter_map(|line| line.strip_prefix("height ")?.strip_suffix("pt")),
    );
    assert_eq!(heights.len(), body.lines().count());
    heights
        .iter()
        .for_each(|height| assert_near(height.parse().unwrap(), 200.0));
}

#[test]
fn a_caption_makes_a_figure_and_all_compositions_fit_in_texs_memory() {
    let folder = Folder::new();
    let points = String::from_iter((1..=17697).map(|n| format!("{n},{}\n", n * 7919 % 1009)));
    folder.write("points.csv", format!("n,y\n{points}"));
    for (file, command) in [
        (
            "a",
            "table compositions --chart scatter --caption Armies --label fig:a --note 'A note'",
        ),
        (
            "b",
            "figure undefended --caption-latex '$x$' --label fig:b --wide",
        ),
        (
            "c",
            "table a278832 --rows 1- --join points.csv --columns n,y --chart scatter --caption Many",
        ),
    ] {
        folder.tabiya(&format!("{command} -o {file}.tex")).quiet();
    }
    let body = r"See \ref{fig:a} and \ref{fig:b}. \input{a}\input{b}\input{c}";
    folder.compile(
        "pdflatex",
        "host",
        &document("{article}", r"\usepackage{xcolor}", body),
    );
    let expected = [
        "See 1 and 2.",
        "P B N R Q",
        "A note Figure 1: Armies",
        "Figure 2: x",
        "Figure 3: Many",
    ];
    assert_contains(&folder.stream("host.pdf"), &expected);
}

#[test]
fn an_edited_figure_of_the_last_release_still_draws() {
    let figure = "templates/figures/a278832.tex.tera";
    let released = project_file(&format!("tests/fixtures/released/0.2.0/{figure}"));
    let folder = Folder::with(&[(figure, &released.replace("ply $n$", "half-move"))]);
    let (text, lines) = drawn(&folder, "figure a278832");
    assert_contains(&text, &["counting bound", "half-move"]);
    assert!(
        lines
            .concat()
            .iter()
            .filter(|grey| (150..170).contains(*grey))
            .count()
            > 50_000
    );
}

#[test]
fn what_makes_no_chart_names_the_remedy() {
    let folder = Folder::with(&[("mates.csv", "sp,eval\n0,1\n1,#3\n")]);
    for (arguments, expected) in [
        (
            "positions --chart bars",
            &["no column of numbers", "--group-by"][..],
        ),
        (
            "positions --join mates.csv --chart line",
            &["the text `#3`"],
        ),
        (
            "positions --columns fen,sp --chart bars",
            &["too large to label"],
        ),
        ("a380577 --chart histogram", &["flat", "--columns value"]),
        (
            "compositions --chart line",
            &["3 repeats", "--chart scatter"],
        ),
        ("compositions --chart bars", &["8694 rows are too many"]),
        (
            "positions --columns lex,sp,twin,first_moves --chart bars",
            &["2880 bars"],
        ),
        ("compositions --chart heatmap", &["10000 cells"]),
        (
            "positions --group-by king_file --pivot rook_files --chart bars",
            &["21 series", "heatmap"],
        ),
        (
            "derivation --chart bars --highlight ways=4",
            &["--highlight"],
        ),
        (
            "derivation --chart bars --fold 2",
            &["--fold is for tables"],
        ),
        (
            "derivation --chart bars --format csv",
            &["--chart is for LaTeX"],
        ),
        ("derivation --chart bars --height 5", &["has no unit"]),
        ("derivation --chart bars --height 5mm", &["25mm"]),
        ("derivation --height 5cm", &["add --chart"]),
    ] {
        folder
            .tabiya(&format!("table {arguments}"))
            .fails(2, expected);
    }
}
