//! What a production editor looks at: the pieces of a table, its type, and its use of the line.

use crate::support::*;

fn typeset(arguments: &str, class: &str, preamble: &str) -> Folder {
    let folder = Folder::generated();
    folder.tabiya(&format!("table {arguments} -o t.tex")).ok();
    folder.compile("pdflatex", "host", &document(class, preamble, r"\input{t}"));
    folder
}

/// The left, top, right and bottom edge of each place where `word` stands.
fn places(folder: &Folder, word: &str) -> Vec<[f64; 4]> {
    let boxes = folder.tool("pdftotext", &["-bbox", "host.pdf", "-"]);
    let lines = boxes
        .lines()
        .filter(|line| line.contains(&format!(">{word}<")));
    let edges = |line: &str| {
        Vec::from_iter(line.split('"').flat_map(str::parse::<f64>))
            .try_into()
            .unwrap()
    };
    lines.map(edges).collect()
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_extremes_are_one_piece_that_wraps_before_it_shrinks() {
    let folder = typeset("a278832-extremes --caption E", "{IEEEtran}", "");
    assert_eq!(folder.read("t.tex").matches(r"\begin{tabular}").count(), 1);
    // Two digits of Times are as wide as its size.
    let [left, _, right, _] = places(&folder, "22")[0];
    assert!(right - left > 6.9, "{}", right - left);
    let note = "note: in a narrow column, this table may need type below \\scriptsize; add --wide, or select fewer columns\n";
    folder
        .tabiya("table a278832-extremes --caption E")
        .says(note);
    folder
        .tabiya("table a278832-extremes --caption E --wide")
        .quiet();
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn they_also_fit_a_slide() {
    let folder = Folder::new();
    folder
        .tabiya("table a278832-extremes --caption E -o t.tex")
        .ok();
    let frame = r"\begin{frame}{Title}\input{t}\end{frame}";
    folder.compile(
        "pdflatex",
        "host",
        &document("[aspectratio=169]{beamer}", "", frame),
    );
    assert_contains(&folder.stream("host.pdf"), &["22 49 746 starts"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn forty_lines_in_a_float_fit_a_small_page() {
    let arguments = "a278832 --rows 1-40 --columns n,value,upper,proof --caption Terms";
    let folder = typeset(
        arguments,
        "[12pt]{article}",
        r"\usepackage[a5paper]{geometry}",
    );
    assert_eq!(places(&folder, "Proof").len(), 1);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_transposed_table_has_as_few_bands_as_the_line_allows() {
    let arguments = "a380577 --rows 0-23 --transpose --heading n=Worth --highlight n=3";
    let bands = [
        ("[twocolumn]{article}", "2cm"),
        ("{article}", "4cm"),
        ("[landscape]{article}", "1cm"),
    ]
    .map(|(class, margin)| {
        let folder = typeset(
            arguments,
            class,
            &format!(r"\usepackage[margin={margin}]{{geometry}}\usepackage{{booktabs,colortbl}}"),
        );
        assert_contains(
            &squeezed(&folder.text("host.pdf")),
            &["Worth 0 1 2 3 4 5 6 7", "a(n) 1 1 1 3 3 4 7 7", "72 73 79"],
        );
        let [left, _, right, _] = places(&folder, "79")[0];
        assert_near(right - left, 10.0);
        places(&folder, "Worth").len()
    });
    assert_eq!(bands, [3, 2, 1]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_groups_of_a_folded_table_stand_apart() {
    let folder = typeset(
        "a380577 --rows 0-5 --fold 2 --heading n=Worth --heading value=Armies",
        "{article}",
        r"\usepackage{booktabs}",
    );
    let (worth, armies) = (places(&folder, "Worth"), places(&folder, "Armies"));
    assert!(worth[1][0] - armies[0][2] > 2.9 * (armies[0][0] - worth[0][2]));
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_pivot_says_what_its_columns_are_in_every_arrangement() {
    let pivot = "positions --group-by undefended --pivot first_moves";
    for (options, preamble, expected) in [
        (
            "--bold 20>240",
            "",
            "First moves Undefended 18 19 20 21 0 1 110 235 14",
        ),
        (
            "--transpose",
            r"\usepackage{booktabs}",
            "Undefended First moves 0 1 2 3 18 1 12 9 0",
        ),
        (
            "--fold 2 --heading first_moves=Moves",
            r"\usepackage{booktabs}",
            "Moves Moves Undefended 18",
        ),
        (
            "--summary max:sp --layout longtable --caption C",
            r"\usepackage{longtable}",
            "Maximum SP by First moves",
        ),
    ] {
        let folder = typeset(&format!("{pivot} {options}"), "{article}", preamble);
        assert_contains(&folder.stream("host.pdf"), &[expected]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn diagrams_can_be_sized() {
    for table in ["positions --limit 2", "a278832 --limit 2"] {
        let [usual, double] = ["", "--diagram-scale 2"].map(|option| {
            let folder = typeset(&format!("{table} --columns diagram,fen {option} --heading diagram=D --heading fen=F --wide"), "[landscape]{article}", r"\usepackage[margin=1cm]{geometry}\usepackage{tabiya}");
            places(&folder, "F")[0][0] - places(&folder, "D")[0][0]
        });
        assert!(
            (1.7..2.0).contains(&(double / usual)),
            "{table}: {usual} {double}"
        );
    }
    Folder::new()
        .tabiya("table derivation --diagram-scale 2")
        .fails(2, &["no diagram"]);
}

#[test]
fn markdown_takes_a_label_as_quarto_reads_it() {
    let folder = Folder::new();
    for label in ["tab:steps", "tbl-steps", "steps"] {
        let text = folder.tabiya(&format!(
            "table derivation --caption Steps --label {label} --format markdown"
        ));
        assert!(
            text.quiet().ends_with("|\n\n: Steps {#tbl-steps}\n"),
            "{label}"
        );
    }
    folder
        .tabiya("table derivation --label a --format markdown")
        .fails(2, &["add --caption"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn games_take_no_more_floats_than_a_narrow_column_needs() {
    for (rows, floats) in [
        ("--columns n,army,plies,game", 2),
        ("--limit 3 --columns n,army,plies,game,diagram", 1),
    ] {
        let arguments = format!("compositions --rows 9 {rows} --caption X");
        for class in ["[12pt,twocolumn]{article}", "[12pt,a5paper]{article}"] {
            let folder = typeset(&arguments, class, r"\usepackage{tabiya}");
            assert_eq!(
                folder.read("t.tex").matches(r"\begin{table}").count(),
                floats
            );
            assert!(
                !folder.read("host.log").contains("Float too large"),
                "{class} {rows}"
            );
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_table_has_the_type_of_its_class_wherever_it_fits() {
    let pivot = "positions --group-by undefended --pivot king_file --summary mean:sp --caption X";
    let games = "compositions --rows 9 --columns n,army,plies,game --caption X";
    let grid = "a380577 --layout grid --caption X";
    // A digit of Times and of Computer Modern is half as wide as its size.
    for (arguments, class, number, size) in [
        (pivot, "{IEEEtran}", "3", 8.0),
        (grid, "{IEEEtran}", "208", 8.0),
        (games, "{IEEEtran}", "30", 8.0),
        (games, "{article}", "30", 10.0),
        (
            "positions --limit 12 --columns lex,sp,back_rank,twin,undefended",
            "{article}",
            "12",
            10.0,
        ),
    ] {
        let folder = typeset(arguments, class, r"\usepackage{tabiya}");
        let [left, _, right, _] = places(&folder, number)[0];
        let found = 2.0 * (right - left) / number.len() as f64;
        assert!(
            (found - size).abs() < 0.1,
            "{arguments} in {class}: {found}"
        );
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn stacked_headings_share_their_baselines() {
    let arguments = "positions --group-by king_file,castles_at_once --summary mean:sp --wide";
    let folder = typeset(arguments, "{article}", "");
    let bottom = |word| places(&folder, word)[0][3];
    for (upper, lower) in [("King’s", "Count"), ("Castles", "once"), ("Mean", "SP")] {
        let pitch = bottom(lower) - bottom(upper);
        assert!((pitch - 12.0).abs() < 0.1, "{upper}: {pitch}");
    }
}
