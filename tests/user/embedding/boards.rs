//! Fast boards against plain `\chessboard`, as pixels.

use crate::support::*;

const PREAMBLE: &str = r"\usepackage[LSBC4,T1]{fontenc}\usepackage{lmodern,xskak}\pagestyle{empty}";

const BOARDS: &str = r"\tabiyaboard{sp:0}\tabiyaboard{lex:960}\par\tabiyarank{RNBQKBNR} \tabiyarank{sp:959}\par
    \tabiyafen[tabiyamove=a1-g8, tabiyacolor=red, tabiyamark=e4, tabiyaarrow={d2-d4,g1-f3}]{QQQ1QQQ1/8/8/1p6/4k3/8/3Q3P/RNBQKBNR b - - 0 40}\newpage";

/// A page for each way of changing the style, including those that a careless cache would miss.
fn styled_pages(engine: &str) -> String {
    let styles = [
        "",
        "inverse, boardfontsize=14pt, labelright, labeltop, moverstyle=triangle",
        "boardfontencoding=LSBC4, blackfieldmaskcolor=cyan, whitepiececolor=red, setfontcolors",
        "margin=false, border=false, label=false, showmover=false, printarea=b1-g8",
        "pgfstyle=color, color=yellow, backfields={b1,e4}, pgfstyle=straightmove, color=red, markmove=a1-h8",
        "emphstyle=\\color{blue}, emphfield=c1, emphfield=d8, hidefields=a1, hidepieces=N",
        "tabiyaarrow=h1-h4, tabiyacolor=blue, printarea=a1-h7",
    ];
    let pages = styles.map(|keys| format!("{{\\setchessboard{{{keys}}}{BOARDS}}}\n"));
    // An engine has a say in fonts, colours and drawings, but not in the cache's keys.
    if engine != "pdflatex" {
        return [2, 4].map(|style| &*pages[style]).concat();
    }
    let mut pages = pages.concat();
    let pair = r"\tabiyarank{sp:1} \tabiyaboard{sp:2}\par";
    pages += &format!(
        r"{pair}{{\color{{red}}{pair}}}
        \tabiyaboard[addpieces=Qe4]{{sp:3}}\tabiyaboard[color=red, emphstyle=\color{{red}}, coloremph, colorpieces=K]{{sp:4}}\newpage
        \newlength\size \size=10pt \setchessboard{{boardfontsize=\size}}{pair}\size=12pt {pair}
        \definecolor{{ink}}{{rgb}}{{1,0,0}}\setchessboard{{bordercolor=ink}}{pair}\definecolor{{ink}}{{rgb}}{{0,0,1}}{pair}\newpage
        \storechessboardstyle{{mine}}{{inverse}}\setchessboard{{style=mine}}{pair}\storechessboardstyle{{mine}}{{label=false}}{pair}"
    );
    pages
}

/// Each is a setup, the keys of a rank, and a change that the keys show only at some remove.
const CHANGES: [(&str, &str, &str); 13] = [
    (
        r"\def\a{\b}\def\b{10pt}",
        r"boardfontsize=\a",
        r"\def\b{14pt}",
    ),
    (
        r"\def\a{\b}\def\b{10pt}\def\c{12pt}",
        r"boardfontsize=\a",
        r"\def\b{\c}\tabiyarank[boardfontsize=\a]{0}\def\c{8pt}",
    ),
    (
        r"\def\a#1{\b}\def\b{10pt}",
        r"boardfontsize=\a1",
        r"\def\b{14pt}",
    ),
    (
        r"\def\b{10pt}",
        r"boardfontsize=\csname b\endcsname",
        r"\def\b{14pt}",
    ),
    (
        r"\def\a{\b}\def\b{10pt}\setboardfontsize{\a}",
        "",
        r"\def\b{14pt}",
    ),
    ("", r"boardfontsize=0.03\hsize", r"\hsize=15cm"),
    (
        r"\newcounter{n}\setcounter{n}{9}",
        r"boardfontsize=\arabic{n}pt",
        r"\stepcounter{n}",
    ),
    (
        r"\def\a{ink}\colorlet{ink}{red}",
        r"bordercolor=\a",
        r"\colorlet{ink}{blue}",
    ),
    (
        r"\DeclareRobustCommand\a{\color{ink}}\colorlet{ink}{red}",
        r"label, labelfont=\a",
        r"\colorlet{ink}{blue}",
    ),
    ("", "label", r"\linespread{2}"),
    (
        r"\setchessboard{tabiyacolor=red, tabiyamark=a1}",
        "",
        r"\colorlet{tabiyared}{blue}",
    ),
    ("", "tabiyamark=a1", r"\colorlet{tabiyamark}{red}"),
    (
        r"\cbDefineMoverStyle{own}{a}{a}{a}{a}",
        "showmover, moverstyle=own",
        r"\cbDefineMoverStyle{own}{b}{b}{b}{b}",
    ),
];

#[test]
fn a_stencil_is_never_stale_and_a_series_is_the_same() {
    let folder = Folder::generated();
    let changes = CHANGES.map(|(setup, keys, change)| {
        let rank = format!(r"\tabiyarank[{keys}]{{0}}");
        format!("{{{setup}{rank}{change} {rank}\\par}}\\bigskip\n")
    });
    let series = r"\newpage\tabiyafixrank\rank[tabiyainline]\tabiyafixboard\whole[inverse]
        A \rank{BBQNNRKR} b \rank{RKRNNQBB}\par\whole{BBQNNRKR} \whole{RKRNNQBB}\par
        \tabiyafixrank\rank[tabiyamark=a1]\rank{BBQNNRKR}\tabiyapartialrank[tabiyamark=c1]{R3K3}{a,b}";
    let [fast, plain] = ["fast", "plain"].map(|way| {
        let preamble = format!(r"\usepackage[{way}]{{tabiya}}\raggedright");
        let source = document("{article}", &preamble, &(changes.concat() + series));
        folder.compile("pdflatex", way, &source);
        folder.pixels(&format!("{way}.pdf"), 100)
    });
    assert_same_pages(&fast, &plain);
}

#[track_caller]
fn assert_same_pages(fast: &[Vec<u8>], plain: &[Vec<u8>]) {
    assert_eq!(fast.len(), plain.len());
    for (page, (fast, plain)) in fast.iter().zip(plain).enumerate() {
        assert!(
            plain.iter().any(|&value| value < 128),
            "page {} is blank",
            page + 1
        );
        let different = fast.iter().zip(plain).filter(|(a, b)| a != b).count();
        assert_eq!(different, 0, "page {} differs", page + 1);
    }
}

fn compare(engine: &str) {
    let folder = Folder::generated();
    let [fast, plain] = ["fast", "plain"].map(|way| {
        let preamble = format!("{PREAMBLE}\\usepackage[{way}]{{tabiya}}\\parindent=0pt");
        folder.compile(
            engine,
            way,
            &document(
                "{article}",
                &format!("\\usepackage[margin=1cm]{{geometry}}{preamble}"),
                &styled_pages(engine),
            ),
        );
        folder.pixels(&format!("{way}.pdf"), 100)
    });
    assert_same_pages(&fast, &plain);
}

#[test]
fn styles_match_under_pdflatex() {
    compare("pdflatex");
}

#[test]
fn styles_match_under_lualatex() {
    compare("lualatex");
}

#[test]
fn styles_match_under_xelatex() {
    compare("xelatex");
}

#[test]
fn the_booklet_looks_the_same_either_way() {
    let settings =
        "sections = ['introduction', 'derivation', 'catalogue']\npositions = [0, 1, 518, 959]";
    let folder = Folder::with(&[("tabiya.toml", settings)]);
    let [fast, plain] = ["fast", "plain"].map(|way| {
        folder.tabiya(&format!("pdf --set boards={way}")).quiet();
        folder.pixels(PDF, 100)
    });
    assert_same_pages(&fast, &plain);
}

/// How often `\chessboard` runs for four starts in one style, and the log.
fn calls(setup: &str) -> (usize, String) {
    let folder = Folder::generated();
    let body = r"\let\real\chessboard \def\chessboard{\typeout{a real call}\real}
        \tabiyaboard{0}\par\tabiyaboard[tabiyamove=e2-e4]{1}\par{\tabiyaboard{2}}\par
        \tabiyaboard[tabiyamark = {a1, b1}]{3}";
    folder.write("count.tex", document("{article}", setup, body));
    let log = folder.tex("pdflatex", "count").ok();
    (log.matches("a real call").count(), log)
}

#[test]
fn a_style_costs_one_real_call() {
    assert_eq!(calls(r"\usepackage{tabiya}").0, 1);
    assert_eq!(calls(r"\usepackage[plain]{tabiya}").0, 4);
}

#[test]
fn unfamiliar_internals_fall_back_to_plain_boards() {
    let (count, log) = calls(
        r"\usepackage{chessboard}\makeatletter
        \let\old\board@do@printrank \def\board@do@printrank{\old}\makeatother\usepackage{tabiya}",
    );
    assert_eq!(count, 4);
    assert_contains(&log, &["boards are drawn slowly"]);
}
