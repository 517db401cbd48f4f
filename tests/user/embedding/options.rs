//! An author's options: conditions, order, presentation, pictures and citations.

use crate::support::*;

/// The cells of each row, without the header.
fn csv(folder: &Folder, arguments: &str) -> Vec<Vec<String>> {
    let text = folder
        .tabiya(&format!("table {arguments} --format csv"))
        .quiet();
    text.lines()
        .skip(1)
        .map(|row| row.split(',').map(Into::into).collect())
        .collect()
}

#[test]
fn conditions_select_what_a_plain_filter_does() {
    let folder = Folder::new();
    let columns = "positions --columns lex,sp,back_rank,undefended";
    let all = csv(&folder, columns);
    let number = |row: &[String], column: usize| row[column].parse::<i32>().unwrap();
    type Filter<'a> = &'a dyn Fn(&[String]) -> bool;
    let cases: [(&str, Filter); 9] = [
        ("--where undefended>=2", &|row| number(row, 3) >= 2),
        ("--where sp<10 --where undefended!=1", &|row| {
            number(row, 1) < 10 && number(row, 3) != 1
        }),
        (
            "--where sp=0-9,518,950-",
            &|row| matches!(number(row, 1), 0..=9 | 518 | 950..),
        ),
        ("--where sp!=1-958", &|row| {
            matches!(number(row, 1), 0 | 959)
        }),
        ("--where back_rank=rn??????", &|row| {
            row[2].starts_with("RN")
        }),
        ("--where diagram=*KR,RK*", &|row| {
            row[2].ends_with("KR") || row[2].starts_with("RK")
        }),
        ("--where back_rank>rq", &|row| row[2].as_str() > "RQ"),
        ("--rows 951-", &|row| number(row, 0) > 950),
        ("--rows 1,sp:518,RKRNNQBB,sp:3-4", &|row| {
            number(row, 0) == 1 || matches!(number(row, 1), 3 | 4 | 518 | 959)
        }),
    ];
    for (arguments, keeps) in cases {
        let expected: Vec<_> = all.iter().filter(|row| keeps(row)).cloned().collect();
        assert_eq!(
            csv(&folder, &format!("{columns} {arguments}")),
            expected,
            "{arguments}"
        );
    }
    let mut sorted = all.clone();
    sorted.sort_by_key(|row| (-number(row, 3), number(row, 1)));
    assert_eq!(
        csv(
            &folder,
            &format!("{columns} --sort undefended:desc,sp --limit 7")
        ),
        sorted[..7]
    );
}

#[test]
fn a_likely_mix_up_gets_a_note() {
    let folder = Folder::new();
    let run = folder.tabiya("table positions --columns back_rank --rows 518 --format csv");
    assert_contains(&run.stderr, &["lex", "sp:518"]);
    assert_eq!(run.ok(), "back_rank\nQNBRKBRN\n");
    assert_contains(
        &folder
            .tabiya("table positions --set positions=0,518")
            .stderr,
        &["`positions`", "--where"],
    );
}

#[test]
fn a_b_file_from_another_start_does_not_pass_for_the_oeis_entry() {
    let bfile = Folder::new()
        .tabiya("search --plies 3 --start sp:0 --format bfile")
        .quiet();
    assert_contains(&bfile, &["BBQNNRKR (SP 0)", "\n3 5\n"]);
    assert!(!bfile.contains("A278832"), "{bfile}");
}

#[test]
fn a_term_comes_with_its_position_and_its_standing() {
    let rows = csv(
        &Folder::new(),
        "a278832 --rows 3,11 --columns n,published,counting_bound,fen",
    );
    assert_eq!(rows[0][..2], ["3", "true"]);
    assert_eq!(
        rows[0][3],
        "rnbqkb1r/pppppppp/7B/8/8/3P4/PPP1PPPP/RN1QKBNR b KQkq - 0 2"
    );
    assert!(rows[1][1] == "false" && rows[1][2].parse::<i32>().unwrap() >= 29);
}

#[test]
fn the_spread_and_the_extremes_agree_with_the_table_of_all_starts() {
    let folder = Folder::new();
    let all = csv(&folder, "a278832-960 --where n=5 --columns value");
    let count = |keeps: &dyn Fn(i32) -> bool| {
        all.iter()
            .filter(|row| keeps(row[0].parse().unwrap()))
            .count()
            .to_string()
    };
    let spread = csv(&folder, "a278832-spread --rows 5");
    for row in &spread {
        assert_eq!(row[2], count(&|value| value.to_string() == row[1]));
    }
    let extremes = csv(
        &folder,
        "a278832-extremes --rows 5 --columns lowest,highest,ordinary,worse,better",
    );
    assert_eq!(
        extremes,
        [[
            spread[0][1].clone(),
            spread[spread.len() - 1][1].clone(),
            "10".into(),
            count(&|value| value < 10),
            count(&|value| value > 10)
        ]]
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn headings_notes_marks_folding_and_transposing_reach_the_page() {
    let folder = Folder::new();
    for (name, arguments) in [
        (
            "fold",
            "a380577 --rows 0-7 --fold 3 --heading n=Worth --heading-latex value=$x$ --bold n=7 --highlight n=0 --note 50%_of --caption Long --short-caption Brief --placement b",
        ),
        ("turned", "a380577 --rows 9-12 --transpose"),
        (
            "grid",
            "a278832 --rows 1-12 --columns n,value,proof --layout grid",
        ),
    ] {
        folder
            .tabiya(&format!("table {arguments} -o {name}.tex"))
            .ok();
    }
    assert_contains(&folder.read("fold.tex"), &[r"\begin{table}[b]"]);
    let body = r"\listoftables\input{turned}\par\input{grid}\input{fold}\pageref{end}\label{end}";
    folder.compile(
        "pdflatex",
        "host",
        &document("{article}", r"\usepackage{colortbl}", body),
    );
    let expected = [
        "1 Brief",
        "n 9 10 11 12 a(n) 13 14 17 22",
        "s: search",
        "Table 1: Long Worth x Worth x Worth x 0 1 3 3 6 7 1 1 4 3 7 7 2 1 5 4 50%_of",
    ];
    assert_contains(&folder.stream("host.pdf"), &expected);
    assert_contains(&folder.tool("pdffonts", &["host.pdf"]), &["CMBX10"]);
    let is_shade = |pixel: &[u8]| (228..=231).contains(&pixel[0]);
    assert!(
        folder.pixels("host.pdf", 72)[0]
            .chunks(3)
            .filter(|pixel| is_shade(pixel))
            .count()
            > 400
    );
}

#[test]
fn markdown_has_headings_a_caption_and_a_note() {
    let arguments = "table a380577 --rows 3-4 --heading n=a|b --align value=center --bold n=4 --caption *x* --note '1. e4' --format markdown";
    let expected = "|  a\\|b | value |\n| ----: | :---: |\n|     3 | 3     |\n| **4** | **3** |\n\nTable: \\*x\\*\n\n1\\. e4\n";
    assert_eq!(Folder::new().tabiya(arguments).quiet(), expected);
}

#[test]
fn templates_take_the_same_options_and_an_override_restyles_the_booklet() {
    let own = r#"[<@ rows(name="positions", where=["undefended=3", "first_moves=1"]) | length @>
        <@ rows(name="positions", where=["undefended>=3", "sp<500"], sort="sp:desc", limit=1) | length @>]
        <@ table(name="a380577", rows="0-5", fold=2, heading={"n": "Worth"}, note="Mine") @>"#;
    let restyled =
        "<% extends \"tables/fragment.tex.tera\" %><% block style %>\\restyled\n<% endblock %>";
    let folder = Folder::with(&[
        ("templates/sections/own.tex.tera", own),
        ("templates/tables/a278832.tex.tera", restyled),
    ]);
    folder.tabiya("generate --set sections=own,a278832").quiet();
    assert_contains(
        &squeezed(&folder.read(TEX)),
        &["[0 1]", "Worth & $a(n)$ & Worth", "Mine", r"\restyled"],
    );
    assert_contains(&folder.read("out/tables/a278832.tex"), &[r"\restyled"]);
}

#[test]
fn a_body_of_ones_own_is_set_once_with_all_rows() {
    let own = "<% extends \"tables/fragment.tex.tera\" %><% block body %>all <@ fragment.rows | length @> rows<% endblock %>";
    let folder = Folder::with(&[("templates/tables/positions.tex.tera", own)]);
    let latex = folder
        .tabiya("table positions --caption Starts --note Mine")
        .quiet();
    let body = latex.split_once("% Source").unwrap().1;
    let counts = ["all 960 rows", "{Starts}", "Mine"].map(|text| body.matches(text).count());
    assert_eq!(counts, [1; 3], "{latex}");
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn tables_charts_and_positions_become_cropped_pictures() {
    let folder = Folder::new();
    folder
        .tabiya("table a278832 --rows 3 --columns n,value,diagram --highlight n=3 -o t.pdf")
        .quiet();
    folder.tabiya("figure a278832 -o chart.pdf").quiet();
    assert_contains(&folder.stream("t.pdf"), &["Diagram"]);
    assert_contains(
        &folder.stream("chart.pdf"),
        &["counting bound", "published in the OEIS"],
    );
    folder.tabiya("table derivation -o t.svg").quiet();
    assert_contains(&folder.read("t.svg"), &["<svg"]);
    folder.tabiya("show 518 -o start.png").quiet();
    let png = folder.bytes("start.png");
    let size = |at: usize| u32::from_be_bytes(png[at..at + 4].try_into().unwrap());
    assert!(
        &png[1..4] == b"PNG" && size(16) < 1000 && size(20) < 1100,
        "{} by {}",
        size(16),
        size(20)
    );
    assert_eq!(
        folder.files("."),
        ["./chart.pdf", "./start.png", "./t.pdf", "./t.svg"].map(|name| &name[2..])
    );
}

#[test]
fn a_work_that_is_written_once_is_in_the_booklet_and_the_bibliography() {
    let work = "[[work]]\nkey = 'own'\nauthor = 'The Club'\ntitle = 'Rules'\nyear = 2020\nurl = 'https://example.org'\n";
    let list = project_file("templates/references.toml") + work;
    let folder = Folder::with(&[("templates/references.toml", &list)]);
    folder.tabiya("generate --set sections=references").quiet();
    assert_contains(
        &folder.read(TEX),
        &["\\bibitem{own} The Club, Rules (2020).\n  \\url{https://example.org}"],
    );
    assert_contains(
        &folder.read("out/tabiya.bib"),
        &["@misc{own,\n  author       = {The Club},"],
    );
    folder.write("templates/references.toml", work.replace("year", "yaer"));
    folder
        .tabiya("generate")
        .fails(1, &["references.toml:5:1", "unknown field `yaer`"]);
}

#[test]
fn the_citation_file_names_this_version() {
    let citation = std::fs::read_to_string(repository("CITATION.cff")).unwrap();
    assert_contains(
        &citation,
        &[&format!("\nversion: {}\n", env!("CARGO_PKG_VERSION"))],
    );
}

#[test]
fn a_bad_option_names_its_remedy_and_touches_no_file() {
    let folder = Folder::new();
    for (arguments, expected) in [
        (
            "--where sp=x",
            &["neither a number nor a range", "sp=0-9"][..],
        ),
        ("--where sp>1,2,3", &["not a number"]),
        ("--where castles_at_once>no", &["no order"]),
        ("--sort sp:down", &["asc, desc"]),
        ("--rows sp:999", &["nor is it a start"]),
        ("--heading sp", &["has no `=`", "sp=Number"]),
        ("--heading fen=X", &["--heading", "shown"]),
        ("--align sp=middle", &["left, center, right"]),
        ("--caption-latex '50% of'", &[r"write \%"]),
        ("--note-latex 'a { b'", &["never closed"]),
        ("--heading-latex sp=a&b", &[r"write \&"]),
        ("--fold 0", &["1 to 20"]),
        ("--fold 2 --transpose", &["choose one"]),
        ("--caption x --placement top", &["h, t, b, p"]),
        ("--placement t", &["give it a caption"]),
        ("--short-caption x", &["add --caption"]),
        (
            "--highlight sp=1 --format markdown",
            &["--highlight is for LaTeX"],
        ),
        (
            "--layout tabular --columns sp,diagram --standalone",
            &["diagrams are too many"],
        ),
    ] {
        folder
            .tabiya(&format!("table positions {arguments} -o t.tex"))
            .fails(2, expected);
    }
    folder
        .tabiya("table positions -o t.docx")
        .fails(2, &["pandoc", "--format"]);
    folder
        .tabiya("show 0 -o t.csv")
        .fails(2, &["does not write .csv"]);
    folder
        .tabiya("figure a38057 -o t.tex")
        .fails(2, &["did you mean `a380577`?"]);
    assert!(folder.files(".").is_empty());
}

#[test]
fn the_authors_prose_is_replaced_only_by_force() {
    let folder = Folder::with(&[
        ("chapter.tex", "Years of work."),
        ("notes.inc", r"\section{Notes}"),
        ("old.txt", "figures"),
    ]);
    for command in [
        "table derivation -o chapter.tex",
        "figure undefended -o notes.inc",
        "show 0 -o chapter.tex",
    ] {
        folder
            .tabiya(command)
            .fails(1, &["tabiya did not write", "--force"]);
    }
    assert_eq!(folder.read("chapter.tex"), "Years of work.");
    for (name, force) in [
        ("chapter.tex", "--force"),
        ("chapter.tex", ""),
        ("old.txt", ""),
    ] {
        folder
            .tabiya(&format!("table derivation -o {name} {force}"))
            .quiet();
        assert_contains(&folder.read(name), &[r"\begin{tabular}"]);
    }
}
