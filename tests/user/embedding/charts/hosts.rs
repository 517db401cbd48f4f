//! Charts in other people's documents.

use super::*;

const CHARTS: [&str; 8] = [
    "positions --group-by undefended --pivot queen_file --chart bars",
    "positions --group-by undefended --pivot first_moves --chart heatmap",
    "a278832-960 --where n<9 --group-by n --pivot value --chart heatmap",
    "a278832-extremes --columns n,lowest,ordinary,highest --chart line",
    "positions --group-by king_file --pivot rook_files --chart heatmap",
    "compositions --columns n --chart histogram",
    "positions --columns back_rank,sp --limit 22 --chart bars",
    "a278832-alternating --rows 1-30 --chart scatter --highlight n=9",
];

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

fn ink(folder: &Folder, name: &str) -> f64 {
    let pixels = folder.pixels(&format!("{name}.pdf"), 50).concat();
    pixels.iter().map(|&byte| f64::from(255 - byte)).sum()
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
        ink(&folder, engine)
    });
    assert!(
        ink.iter().all(|other| (other / ink[0] - 1.0).abs() < 0.05),
        "{ink:?}"
    );
    folder.compile("latex", "dvi", &source);
    let coloured = source.replace(r"\pagestyle{empty}", r"\usepackage{xcolor}");
    folder.compile("latex", "dvi", &coloured);
}

#[test]
fn dvipdfmx_draws_what_pdflatex_does() {
    let folder = Folder::generated();
    let body = inputs(&folder).join("\n\n");
    let red = r"\definecolor{tabiyachart}{rgb}{0.5,0,0}";
    for (class, preamble) in [
        ("[dvipdfmx]{article}", String::new()),
        (
            "[dvipdfmx]{article}",
            format!(r"\usepackage{{xcolor}}{red}"),
        ),
        ("{article}", r"\usepackage[dvipdfmx]{graphicx}".into()),
    ] {
        let source = document(class, &preamble, &body);
        folder.compile("pdflatex", "direct", &source.replace("[dvipdfmx]", ""));
        folder.compile("latex", "dvi", &source);
        folder.tool("dvipdfmx", &["-q", "dvi"]);
        let [direct, dvi] = ["direct", "dvi"].map(|name| ink(&folder, name));
        assert!(
            (dvi / direct - 1.0).abs() < 0.05,
            "{class} {preamble}: {dvi} for {direct}"
        );
        assert_says(
            &folder.stream("dvi.pdf"),
            &["ac ad ae af", "counting bound"],
        );
    }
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
