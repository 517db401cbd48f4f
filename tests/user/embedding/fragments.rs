//! Tables and figures in other people's documents.

use crate::support::*;

/// Arguments of `tabiya table`; the last four need tabiya.sty or stretch the width.
const TABLES: [&str; 8] = [
    "a380577 --caption Terms --label tab:long",
    "derivation --caption Steps --label tab:short",
    "a380577 --layout grid",
    "statistics",
    "positions --rows 820-843 --columns lex,sp,back_rank,diagram",
    "positions --rows 1-3 --columns lex,fen",
    "a278832 --rows 9,81 --columns n,value,upper,proof,game",
    "positions --rows 5,6 --columns lex,sp,back_rank,fen,shredder_fen,diagram,twin,undefended,first_moves,castles_at_once",
];

/// Every row of a table's default columns, as it reads in the PDF.
fn rows(folder: &Folder, arguments: &str) -> Vec<String> {
    let csv = folder
        .tabiya(&format!("table {arguments} --format csv"))
        .ok();
    csv.lines()
        .skip(1)
        .map(|row| format!(" {} ", row.replace(',', " ")))
        .collect()
}

/// pdftotext drops what lies off the page, so this also shows that the rows are visible.
#[track_caller]
fn assert_rows(stream: &str, rows: &[String]) {
    let mut rest = format!(" {stream} ");
    for row in rows {
        let at = rest.find(row).unwrap_or_else(|| panic!("no row {row:?}"));
        rest.drain(..at + row.len() - 1);
    }
}

fn check_host(engine: &str, class: &str, preamble: &str) {
    let folder = Folder::generated();
    let mut parts = Vec::new();
    for (arguments, n) in TABLES.iter().zip(1..) {
        folder
            .tabiya(&format!("table {arguments} -o table{n}.tex"))
            .ok();
        parts.push(format!("\\input{{table{n}}}"));
    }
    // Some pages of them try a class as well as all would.
    let starts = match (class, preamble) {
        ("{article}", "") => "positions",
        _ => "positions --rows 841-960",
    };
    folder
        .tabiya(&format!("table {starts} -o starts.tex"))
        .quiet();
    parts.extend([r"\input{starts}", r"\input{out/tables/a278832}"].map(Into::into));
    parts.extend(
        folder
            .files("out/figures")
            .iter()
            .map(|name| format!("\\input{{{name}}}")),
    );
    parts.push(
        r"See \ref{tab:long} and \ref{tab:short}. \tabiyavalue{a380577}{45} armies.\par
        \tabiyarank{sp:518}\par\tabiyaboard[boardfontsize=12pt]{lex:1}"
            .into(),
    );
    let frame = |part: &String| match class {
        "{beamer}" => {
            format!("\\begin{{frame}}[allowframebreaks]{{Title}}\n{part}\n\\end{{frame}}\n")
        }
        _ => format!("{part}\n\n"),
    };
    let body: String = parts.iter().map(frame).collect();
    folder.compile(
        engine,
        "host",
        &document(class, &format!("{preamble}\\usepackage{{tabiya}}"), &body),
    );

    let stream = folder.stream("host.pdf");
    for arguments in ["a380577", "derivation", "statistics", starts, "a278832"] {
        assert_rows(&stream, &rows(&folder, arguments));
    }
    assert_contains(
        &stream,
        &[
            "208 armies",
            "40 189 199 204 197 201 208 204 194 206 194",
            "RQNNKRBB",
        ],
    );
    assert!(!stream.contains("??"));
}

macro_rules! hosts {
    ($($name:ident: $engine:literal, $class:literal, $preamble:literal;)+) => {
        $(#[test] #[cfg_attr(windows, ignore = "needs TeX")] fn $name() { check_host($engine, $class, $preamble); })+
    };
}

hosts! {
    in_article: "pdflatex", "{article}", "";
    in_two_column_article: "pdflatex", "[twocolumn]{article}", r"\usepackage{booktabs,hyperref}";
    in_a5_article: "pdflatex", "[12pt]{article}", r"\usepackage[a5paper]{geometry}\usepackage[table]{xcolor}";
    in_amsart: "pdflatex", "{amsart}", "";
    in_ieeetran: "pdflatex", "{IEEEtran}", "";
    in_revtex: "pdflatex", "[reprint]{revtex4-2}", "";
    in_acmart: "pdflatex", "[sigconf]{acmart}", r"\title{Host}";
    in_llncs: "pdflatex", "{llncs}", "";
    in_beamer: "pdflatex", "{beamer}", "";
    in_french: "pdflatex", "{article}", r"\usepackage[T1]{fontenc}\usepackage{lmodern}\usepackage[french]{babel}";
    in_german: "pdflatex", "{article}", r"\usepackage[ngerman]{babel}";
    under_lualatex: "lualatex", "[twocolumn]{article}", r"\usepackage[french]{babel}";
    under_xelatex: "xelatex", "[twocolumn]{article}", "";
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn fragments_need_no_package_and_leave_their_host_unchanged() {
    let folder = Folder::generated();
    assert_eq!(
        folder.tabiya("table a380577").quiet(),
        folder.read("out/tables/a380577.tex")
    );
    let state = r"\typeout{state \the\tabcolsep\the\unitlength\the\baselineskip\the\leftskip\arraystretch\fontname\font
        \meaning\toprule\meaning\bar\meaning\plot\meaning\cell\meaning\table\meaning\clearpage\the\wd0}";
    let mut inputs = folder.files("out/figures");
    inputs
        .extend(["derivation", "a380577", "a278832"].map(|name| format!("out/tables/{name}.tex")));
    let body: String = inputs
        .iter()
        .map(|name| format!("\\input{{{name}}}\\par{state}\n"))
        .collect();
    folder.compile(
        "pdflatex",
        "bare",
        &document("[twocolumn]{article}", "", &format!("{state}{body}")),
    );
    let log = folder.read("bare.log");
    let states: Vec<&str> = log
        .lines()
        .filter(|line| line.starts_with("state "))
        .collect();
    assert_eq!(states, vec![states[0]; inputs.len() + 1]);
}

#[test]
fn the_top_comment_gives_command_source_and_needs() {
    let folder = Folder::new();
    let run = folder.tabiya("table positions --rows lex:1 -o t.tex --columns 'sp, diagram'");
    assert_contains(&run.stderr, &["tabiya.sty"]);
    let expected = [
        "% Command: tabiya table positions --rows lex:1 --columns \"sp, diagram\"\n",
        "Scharnagl",
        "% Needs: \\usepackage{tabiya}",
    ];
    assert_contains(&folder.read("t.tex"), &expected);
    let on_another_day = Run::of(
        folder
            .tabiya_command("table a380577")
            .env("SOURCE_DATE_EPOCH", "0"),
    );
    assert_eq!(
        on_another_day.quiet(),
        folder.tabiya("table a380577").quiet()
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn booktabs_rules_are_used_if_the_host_has_them() {
    let folder = Folder::new();
    folder.tabiya("table derivation -o t.tex").quiet();
    let preamble = r"\usepackage{booktabs}\let\real\midrule\def\midrule{\noalign{\typeout{a booktabs rule}}\real}";
    folder.compile(
        "pdflatex",
        "host",
        &document("{article}", preamble, r"\input{t}"),
    );
    assert_contains(&folder.read("host.log"), &["a booktabs rule"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn captions_print_as_typed() {
    let caption = r#"50% of A_1 & #2 <a|b> ~ ^ \x{} "q" it's --"#;
    let folder = Folder::new();
    Run::of(
        folder
            .tabiya_command("table derivation -o typed.tex --caption")
            .arg(format!("{caption}\n\n«é»")),
    )
    .quiet();
    folder
        .tabiya("table derivation -o maths.tex --caption-latex '$x^2$ \\emph{is}'")
        .quiet();
    for (engine, preamble) in [
        (
            "pdflatex",
            r"\usepackage[ngerman]{babel}\usepackage{lmodern,hyperref}",
        ),
        ("lualatex", ""),
        ("xelatex", ""),
    ] {
        let body = r"\listoftables\input{typed}\input{maths}\pageref{end}\label{end}";
        folder.compile(engine, engine, &document("{article}", preamble, body));
        let text = folder.stream(&format!("{engine}.pdf")).replace(' ', "");
        assert_eq!(text.matches(&caption.replace(' ', "")).count(), 2, "{text}");
        assert_contains(&text, &["x2is", "«", "»"]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn every_layout_and_placement_shows_every_row() {
    let folder = Folder::new();
    let expected = rows(&folder, "positions --rows 1-300");
    for (options, class, body) in [
        (
            "--layout longtable --caption Long --label t",
            "{article}",
            r"\input{t} See \ref{t}.",
        ),
        (
            "--layout blocks --wide --caption Long --label t",
            "[twocolumn]{article}",
            r"See \ref{t}.\input{t}",
        ),
        (
            "--wide --caption Long --label t",
            "[reprint]{revtex4-2}",
            r"See \ref{t}.\input{t}\clearpage",
        ),
        (
            "--layout rows",
            "{article}",
            r"See 1.\begin{longtable}{rrl}\input{t}\end{longtable}",
        ),
    ] {
        folder
            .tabiya(&format!("table positions --rows 1-300 {options} -o t.tex"))
            .ok();
        let name = format!("host{}", options.len());
        folder.compile(
            "pdflatex",
            &name,
            &document(class, r"\usepackage{longtable}", body),
        );
        let stream = folder.stream(&format!("{name}.pdf"));
        assert_rows(&stream, &expected);
        assert!(
            stream.contains("See 1.") || stream.contains("See I."),
            "{options}"
        );
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn bare_rows_look_as_if_typed_whatever_follows_them() {
    let folder = Folder::new();
    folder
        .tabiya("table a380577 --rows 3-4 --layout rows -o t.tex")
        .quiet();
    let [read, typed] = [("read", r"\input{t}"), ("typed", r"3&3\\4&3\\")].map(|(name, rows)| {
        let endings = [
            "",
            r"\bottomrule",
            r"\hline 10&20\\\hline",
            r"\cline{1-1}",
            r"\multicolumn{2}{c}{x}",
            rows,
        ];
        let table =
            |end| format!("\\begin{{tabular}}{{|r|r|}}\\hline {rows}\n{end}\n\\end{{tabular}} ");
        let body = endings.map(table).concat();
        let source = document("{article}", r"\usepackage{booktabs}", &body);
        folder.compile("pdflatex", name, &source);
        folder.pixels(&format!("{name}.pdf"), 100)
    });
    assert!(read == typed);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_standalone_table_is_cropped() {
    let folder = Folder::generated();
    for (table, options, widest) in [
        ("derivation", "--caption Steps", 250.0),
        ("positions", "", 510.0),
        (
            "a278832 --rows 1-9",
            "--columns n,value,upper,proof,game",
            510.0,
        ),
    ] {
        let source = folder
            .tabiya(&format!("table {table} {options} --standalone"))
            .quiet();
        folder.compile("pdflatex", "alone", &source);
        assert_rows(&folder.stream("alone.pdf"), &rows(&folder, table));
        let info = folder.tool("pdfinfo", &["alone.pdf"]);
        let width: f64 = info
            .split("Page size:")
            .nth(1)
            .unwrap()
            .split_whitespace()
            .next()
            .unwrap()
            .parse()
            .unwrap();
        assert!(width < widest, "{info}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn all_compositions_fit_in_texs_memory() {
    let folder = Folder::new();
    folder.tabiya("table compositions -o t.tex").quiet();
    folder.compile("pdflatex", "host", &document("{article}", "", r"\input{t}"));
    let expected = rows(&folder, "compositions");
    assert_eq!(expected.len(), 8694);
    assert_rows(&folder.stream("host.pdf"), &expected);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn the_example_paper_has_two_full_pages() {
    let folder = Folder::new();
    for name in ["Makefile", "paper.tex", "remarks.csv"] {
        folder.write(
            name,
            std::fs::read(repository("examples/paper").join(name)).unwrap(),
        );
    }
    Run::of(
        folder
            .command("make")
            .env_remove("MAKEFLAGS")
            .arg(format!("TABIYA={}", env!("CARGO_BIN_EXE_tabiya"))),
    )
    .ok();
    let text = folder.text("paper.pdf");
    assert_eq!(text.matches('\u{c}').count(), 2);
    assert_contains(&folder.stream("paper.pdf"), &["a(45) = 208", "RNBQKBNR"]);
    let log = folder.read("generated/build/paper.log");
    assert!(log.contains("Output written") && !log.contains("Overfull") && !text.contains("??"));
}
