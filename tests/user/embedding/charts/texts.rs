//! The words of a chart: all are there, and within the line.

use super::*;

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
            "Mittelwert Ungedeckt b c d e f g Linie des Königs 0,48 0,88",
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

#[test]
fn long_texts_are_whole_and_stay_within_a_narrow_line() {
    let names = [
        "Stockfish 17 development build with the small network (avx2)",
        "Stockfish 17 development build with the large network (avx2)",
        "https://example.org/engines/AbcdefghijKlmnopqrstAbcdefghijKlmnopqrstAbcdefghij",
    ];
    let title = "The evaluation of the start by a very strong engine at a depth of forty plies";
    let rows = names.iter().chain(&["Щербаков Щукин Щедрин"]).zip(1..);
    let folder = joined(
        "who,x,y",
        rows.map(|(name, x)| format!("{name},{x},{}", 5 - x)),
    );
    let all = [&names[..], &[title, "Shcherbakov Shchukin Shchedrin"]].concat();
    let cases = [
        ("--columns who,x --chart bars --heading 'x=TITLE'", &all[..]),
        ("--columns who,x,y --chart line --heading 'y=TITLE'", &all),
        (
            "--columns who,x --chart scatter --heading 'who=TITLE'",
            &all,
        ),
        (
            "--group-by x --pivot who --chart bars --heading 'x=TITLE'",
            &all,
        ),
        (
            "--group-by x --pivot who --chart heatmap --heading 'who=TITLE'",
            &all,
        ),
        (
            "--group-by who --pivot x --chart heatmap --heading 'count=TITLE'",
            &all,
        ),
        (
            "--columns x --chart histogram --heading 'x=TITLE'",
            &[title],
        ),
    ];
    let mut body = String::new();
    for (n, (arguments, _)) in cases.iter().enumerate() {
        let arguments = format!("--where x>0 {}", arguments.replace("TITLE", title));
        folder.write(&format!("{n}.tex"), chart(&folder, &arguments));
        body += &format!("\\input{{{n}}}\\clearpage\n");
    }
    let preamble = r"\usepackage[T1]{fontenc}\usepackage{lmodern}\pagestyle{empty}
        \usepackage[left=100bp,textwidth=220bp]{geometry}";
    folder.compile(
        "pdflatex",
        "host",
        &document("[12pt]{article}", preamble, &body),
    );
    for (page, (_, expected)) in pages(&folder, "host.pdf").iter().zip(cases) {
        assert_says(page, expected);
    }
    let boxes = folder.tool("pdftotext", &["-bbox", "host.pdf", "-"]);
    let is_outside = |word: &&str| {
        let edges = Vec::from_iter(word.split('"').flat_map(str::parse::<f64>));
        edges[0] < 99.5 || edges[2] > 320.5
    };
    let outside = Vec::from_iter(boxes.split("<word").skip(1).filter(is_outside));
    assert!(outside.is_empty(), "{outside:?}");
}

#[test]
fn a_heat_map_names_every_column() {
    let command = "table positions --group-by king_file --pivot rook_files --chart heatmap";
    let pairs = "ac ad ae af ag ah bd be bf bg bh ce cf cg ch df dg dh eg eh fh";
    assert_says(&drawn(&Folder::new(), command).0, &[pairs]);
}

#[test]
fn the_figures_of_a278832_explain_their_tints_and_show_their_breaks() {
    let folder = Folder::new();
    let climb = drawn(&folder, "figure a278832").0;
    assert_contains(&climb, &["published in the OEIS computed here"]);

    // The axis is the lowest of the long black strokes, and comes in three pieces.
    let (text, lines) = drawn(&folder, "figure a278832-whole");
    assert_contains(&text, &["1 42 84 7000 15,595 16,647 17,697"]);
    let pieces = |line: &Vec<u8>| {
        let runs = line.chunk_by(|a, b| (*a < 150) == (*b < 150));
        runs.filter(|run| run[0] < 150 && run.len() > 100).count()
    };
    assert_eq!(lines.iter().map(pieces).rfind(|&count| count > 0), Some(3));
    assert_eq!(
        folder
            .tabiya("figure a278832-whole")
            .quiet()
            .matches(r"  \cut{")
            .count(),
        2
    );
}
