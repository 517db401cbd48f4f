//! Wherever a table that an author has typed works, a fragment does the same.

use crate::support::*;

/// The table `a380577 --rows 3-5`, by hand.
const TYPED: &str = r"\begin{tabular}{rr}
\toprule $n$ & $a(n)$ \\ \midrule 3 & 3 \\ 4 & 3 \\ 5 & 4 \\ \bottomrule
\end{tabular}";

fn with_fragments(fragments: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (name, arguments) in fragments {
        folder
            .tabiya(&format!("table {arguments} -o {name}.tex"))
            .ok();
    }
    folder
}

#[track_caller]
fn assert_in_order(text: &str, expected: &[&str]) {
    let mut rest = text;
    for part in expected {
        let at = rest
            .find(part)
            .unwrap_or_else(|| panic!("no {part:?} in its place in:\n{text}"));
        rest = &rest[at + part.len()..];
    }
}

#[test]
fn a_table_that_fits_is_plain_and_aligned() {
    let folder = Folder::new();
    for arguments in [
        "derivation",
        "derivation --caption Steps",
        "a380577 --layout grid",
        "a380577 --fold 3 --caption Terms",
        "positions --limit 12",
    ] {
        let latex = folder.tabiya(&format!("table {arguments}")).quiet();
        for machinery in [r"\def", "box", r"\csname", r"\omit", r"\ifdim", r"\phantom"] {
            assert!(!latex.contains(machinery), "{machinery} in {latex}");
        }
        let rows = latex.lines().filter(|line| line.ends_with(r"\\"));
        let columns: Vec<Vec<usize>> = rows
            .map(|row| row.match_indices('&').map(|(at, _)| at).collect())
            .collect();
        assert!(
            columns.len() > 5 && columns.iter().all(|row| *row == columns[0]),
            "{latex}"
        );
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn it_has_the_pixels_of_a_typed_one_in_the_packages_that_take_tables_over() {
    let folder = with_fragments(&[
        ("bare", "a380577 --rows 3-5"),
        ("float", "a380577 --rows 3-5 --caption Terms"),
    ]);
    let float = format!(
        "\\begin{{table}}\\centering\\caption{{Terms}}\\smallskip\n{TYPED}\n\\end{{table}}"
    );
    let [ours, typed] = [("ours", r"\input{bare}", r"\input{float}"), ("typed", &format!("{TYPED} "), &float)].map(|(name, bare, float)| {
        let body = format!(
            r"\section{{Tables}} {bare}{bare}

            \begin{{center}}{bare}\end{{center}}
            {float}
            \begin{{table}}\begin{{threeparttable}}\caption{{Own}}
            {bare}
            \begin{{tablenotes}}\item[a] A note.\end{{tablenotes}}\end{{threeparttable}}\end{{table}}
            \begin{{itemize}}\item {bare}\end{{itemize}}
            \resizebox{{2cm}}{{!}}{{{bare}}} {{\rowcolors{{2}}{{gray!20}}{{white}}{bare}}}"
        );
        let packages = r"\usepackage[table]{xcolor}\usepackage{booktabs,threeparttable,graphicx,caption,array,dcolumn,tabularx}";
        folder.compile("pdflatex", name, &document("{article}", packages, &body));
        folder.pixels(&format!("{name}.pdf"), 72)
    });
    assert!(ours == typed);
}

/// A short table and a long one, in a journal's class or with a package for floats.
fn check_order(class: &str, preamble: &str) {
    let folder = with_fragments(&[
        ("first", "a380577 --rows 0-11 --caption First --label first"),
        (
            "second",
            "positions --rows 1-120 --caption Second --label second",
        ),
        ("third", "derivation --caption Third --label third"),
        (
            "inline",
            "a380577 --rows 40-59 --layout blocks --caption Inline",
        ),
    ]);
    let body = r"Tables \ref{first}, \ref{second}, \ref{third}.\par\noindent\rule{1pt}{12cm}\par
        \input{first}\input{second}\input{third} The end of the text.\clearpage";
    let inline = if preamble.contains("endfloat") {
        ""
    } else {
        r"\input{inline}"
    };
    folder.compile(
        "pdflatex",
        "host",
        &document(class, preamble, &format!("{body}{inline}")),
    );
    let text = folder.stream("host.pdf");
    assert_contains(&text, &["Tables 1, 2, 3."]);
    assert_in_order(
        &text,
        &[
            "First",
            "11 17",
            "Second",
            "BBNNQRKR",
            "2 (continued)",
            "120 ",
            "Third",
            "rooks and king",
        ],
    );
    assert!(!text.contains("[h") && !text.contains("[t"), "{text}");
    if preamble.contains("endfloat") {
        assert_in_order(
            &text,
            &[
                "[Table 1 about here.] [Table 2 about here.] [Table 3 about here.] The end",
                "rooks and king",
            ],
        );
    } else {
        assert_contains(&text, &["Inline", "45 208"]);
    }
}

macro_rules! in_order {
    ($($name:ident: $class:literal, $preamble:literal;)+) => {
        $(#[test] #[cfg_attr(windows, ignore = "needs TeX")] fn $name() { check_order($class, $preamble); })+
    };
}

in_order! {
    in_order_in_article: "{article}", "";
    in_order_with_endfloat: "{article}", r"\usepackage[nolists]{endfloat}";
    in_order_with_floatrow: "{article}", r"\usepackage{floatrow}\floatsetup[table]{capposition=top}";
    in_order_in_elsarticle: "[5p]{elsarticle}", "";
    in_order_in_mnras: "{mnras}", "";
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn an_apa_manuscript_has_its_tables_at_the_end() {
    let folder = with_fragments(&[("t", "a380577 --caption Terms")]);
    let preamble = r"\title{Host}\shorttitle{Host}";
    folder.compile(
        "pdflatex",
        "host",
        &document("[man]{apa7}", preamble, r"\input{t} The end."),
    );
    assert_in_order(
        &folder.stream("host.pdf"),
        &["The end.", "Terms", "45 208", "103 1"],
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_long_table_shows_where_no_float_can_go() {
    let folder = with_fragments(&[
        ("t", "positions --rows 1-60 --caption Starts --label t"),
        (
            "fens",
            "positions --rows lex:1 --columns sp,fen --caption FENs",
        ),
    ]);
    let body = r"\begin{multicols}{2}\input{t}\end{multicols}
        \noindent\begin{minipage}{\linewidth}\input{fens}\end{minipage}
        \par See \ref{t}.\clearpage\begin{table}\caption{Own}\end{table}";
    folder.compile(
        "pdflatex",
        "host",
        &document("{article}", r"\usepackage{multicol}", body),
    );
    assert_in_order(
        &folder.stream("host.pdf"),
        &[
            "Table 1: Starts",
            "BBNNQRKR",
            "60 ",
            "Table 2: FENs",
            "bbnnqrkr/",
            "See 1.",
            "Table 3: Own",
        ],
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_longtable_without_a_caption_takes_no_number_and_a_heading_stays_above() {
    let folder = with_fragments(&[
        ("long", "derivation --layout longtable"),
        ("short", "a380577 --rows 3-5"),
        ("grid", "a380577 --rows 0-19 --layout grid"),
        ("blocks", "a380577 --rows 20-49"),
        ("float", "derivation --caption Next"),
    ]);
    let body = r"\input{long}\paragraph{One}\input{short}\paragraph{Two}\input{grid}\paragraph{Three}\input{blocks}\input{float}";
    folder.compile(
        "pdflatex",
        "host",
        &document("{article}", r"\usepackage{longtable}", body),
    );
    let text = folder.text("host.pdf");
    assert_contains(&text, &["Table 1: Next"]);
    for heading in ["One", "Two", "Three"] {
        assert!(text.lines().any(|line| line.trim() == heading), "{text}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_stripes_of_neighbouring_blocks_agree() {
    let folder = with_fragments(&[("t", "a380577 --rows 0-39")]);
    let preamble = r"\usepackage[table]{xcolor}\pagestyle{empty}";
    folder.compile(
        "pdflatex",
        "host",
        &document("{article}", preamble, r"\rowcolors{2}{red}{blue}\input{t}"),
    );
    const RESOLUTION: usize = 72;
    let page = &folder.pixels("host.pdf", RESOLUTION as u32)[0];
    let width = folder
        .tool("pdfinfo", &["host.pdf"])
        .split("Page size:")
        .nth(1)
        .and_then(|rest| rest.split_whitespace().next()?.parse::<f64>().ok())
        .unwrap();
    let has = |line: &[u8], colour: [u8; 3]| line.chunks(3).any(|pixel| pixel == colour);
    let lines: Vec<_> = page
        .chunks(3 * width.ceil() as usize)
        .map(|line| (has(line, [255, 0, 0]), has(line, [0, 0, 255])))
        .collect();
    assert!(
        lines.contains(&(true, false))
            && lines.contains(&(false, true))
            && !lines.contains(&(true, true))
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn after_a_line_end_the_authors_own_row_is_aligned() {
    let folder = with_fragments(&[("t", "a380577 --rows 10-11 --layout rows")]);
    let [ours, typed] =
        [("ours", r"\input{t}\\"), ("typed", r"10&14\\11&17\\")].map(|(name, rows)| {
            let body = format!(r"\begin{{tabular}}{{rr}}{rows} 1&2\\\end{{tabular}}");
            folder.compile("pdflatex", name, &document("{article}", "", &body));
            folder.pixels(&format!("{name}.pdf"), 100)
        });
    assert!(ours == typed);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn all_starts_and_all_compositions_compile_with_a_caption() {
    let folder = with_fragments(&[
        ("starts", "positions --caption Starts"),
        ("men", "compositions --caption Men"),
    ]);
    folder.compile(
        "pdflatex",
        "host",
        &document("[twocolumn]{article}", "", r"\input{starts}\input{men}"),
    );
    assert_in_order(
        &folder.stream("host.pdf"),
        &[
            "Table 1: Starts",
            "RQNNKRBB",
            "Table 2: Men",
            "Table 2 (continued)",
            "103 0 2 2 2 9",
        ],
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn no_character_breaks_a_plain_paper() {
    let caption = "−3\u{202f}kg ≤ α, Nguyễn Lưu, x₁⁴, Жук, 棋 ♔ 😀";
    let folder = Folder::new();
    let run = Run::of(
        folder
            .tabiya_command("table derivation -o t.tex --caption")
            .arg(caption),
    );
    assert_contains(
        &run.stderr,
        &[
            "is printed romanised",
            "warning: symbols that pdflatex lacks are left out, such as `😀`",
        ],
    );
    let text = super::listed_in_plain_article(&folder);
    assert_eq!(text.matches("−3kg≤a,Nguy").count(), 2, "{text}");
    assert_contains(&text, &["x14,Zhuk,Qi[king]"]);
}
