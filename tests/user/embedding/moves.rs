//! `\tabiyamoves`: what authors paste, and where they put it.

use crate::support::*;

const FONTS: &str = r"\usepackage[T1]{fontenc}\usepackage{lmodern}";

fn compiled(engine: &str, class: &str, preamble: &str, body: &str) -> Folder {
    let folder = Folder::generated();
    folder.compile(engine, "paper", &document(class, preamble, body));
    folder
}

/// The text of each page. A figurine, which copies as its letter, is put in angle brackets.
fn pages(folder: &Folder) -> Vec<String> {
    let arguments = ["-xml", "-stdout", "-i", "-fontfullname", "paper.pdf"];
    let xml = folder.tool("pdftohtml", &arguments);
    let attribute = |line: &str, name: &str| {
        let (_, rest) = line.split_once(&format!(" {name}=\"")).unwrap();
        rest.split('"').next().unwrap().to_owned()
    };
    let (mut pages, mut figurine_fonts) = (Vec::<String>::new(), Vec::new());
    for line in xml.lines().map(str::trim) {
        if line.contains("<page ") {
            pages.push(String::new());
        } else if line.starts_with("<fontspec") && line.contains("Figurine") {
            figurine_fonts.push(attribute(line, "id"));
        } else if line.starts_with("<text ") {
            let parts = line.split('<').filter_map(|part| part.split_once('>'));
            let text: String = parts.map(|(_, text)| text.replace(' ', "")).collect();
            let text = match figurine_fonts.contains(&attribute(line, "font")) {
                true => format!("<{text}>"),
                false => text.replace("&amp;", "&"),
            };
            pages.last_mut().unwrap().push_str(&text);
        }
    }
    pages
}

/// What is typed, and what prints, spaces aside.
const PASTED: [(&str, &str); 17] = [
    (
        r"\tabiyamoves{1. e4 g5 2. d4 f6 3. Qh5# 1-0}",
        "1.e4g52.d4f63.<Q>h5#1-0",
    ),
    (
        r"\tabiyamoves{41. gxf8=Q\# Rff8!? Ng1-f3}",
        "41.gxf8=<Q>#<R>ff8!?<N>g1-f3",
    ),
    (
        r"\tabiyamoves{9. 0-0 0-0-0+ 10. O-O --}",
        "9.O-OO-O-O+10.O-O--",
    ),
    (
        r"\tabiyamoves{Nobody expects Bad Queens}",
        "NobodyexpectsBadQueens",
    ),
    (
        r"\tabiyamoves\mine \tabiyamoves{\mine\ \opening{Nc3}}",
        "1.<N>f31.<N>f31.<N>c3e5",
    ),
    (
        r"\tabiyamoves{\textbf{Bxh6} \textcolor{red}{Kd2} {\itshape Ra1}}",
        "<B>xh6<K>d2<R>a1",
    ),
    (
        r"\textbf{\tabiyamoves{Bxh6#}} $\tabiyamoves{Nf3}$",
        "<B>xh6#<N>f3",
    ),
    (
        r"\tabiyamoves{e4 $1 e5$6 (c5 $4) d4 $99 d5 $0}",
        "e4!e5?!(c5??)d4d5",
    ),
    (r"\tabiyamoves{e4 $2 $1+1$ e5 \(0\)}", "e4?1+1e50"),
    (
        r"\tabiyamoves{e4 {[%clk 0:03:00]} e5 {[%eval 0.1] or Nf6}}",
        "e4e5or<N>f6",
    ),
    (
        r"\tabiyamoves{e4 {50% of A_1 & #2 cost $5 or $6}}",
        "e450%ofA_1&#2cost$5or$6",
    ),
    (
        "\\tabiyamoves{%\n e4 ; rest Bb5\n% hidden Nf3\ne5 *}",
        "e4;rest<B>b5e5*",
    ),
    (
        r"\tabiyamoves{3… ♞×f3 0–0 ♙e4 {très}}",
        "3...<N>xf3O-Oe4très",
    ),
    (
        r"\tabiyamoves{e4\label{e4} \\[2pt] Nf3 \hspace{1.5em} [d4]}",
        "e4<N>f3[d4]",
    ),
    (r"\usetextfig\tabiyamoves{Nf3 e8=Q}", "Nf3e8=Q"),
    (
        r"\usetextfig\settextfiglanguage{german}\tabiyamoves{Nf3 Bxe8 a1=Q}",
        "Sf3Lxe8a1=D",
    ),
    (
        r"\begin{tabular}{ll}\tabiyamoves{Nf3 {a & b}} & \tabiyamoves{e5}\end{tabular}",
        "<N>f3a&be5",
    ),
];

#[test]
fn movetext_prints_as_pasted_on_every_engine() {
    let macros = r"\usepackage{tabiya}\pagestyle{empty}
        \newcommand\mine{1. Nf3}\newcommand\opening[1]{1. #1 e5}";
    let body = PASTED.map(|(typed, _)| format!("{{{typed}}}\\newpage\n"));
    for engine in ENGINES {
        let fonts = if engine == "pdflatex" { FONTS } else { "" };
        let preamble = format!("{fonts}{macros}");
        let folder = compiled(engine, "{article}", &preamble, &body.concat());
        assert_eq!(
            pages(&folder),
            PASTED.map(|(_, printed)| printed),
            "{engine}"
        );
    }
}

#[test]
fn moves_copy_out_as_a_game_that_a_program_replays() {
    let game =
        "1. e4 d5 2. exd5 Nf6 $14 3. Nf3 Bg4 4. Be2 Nc6 5. dxc6 Qd7 6. cxd7+ Nxd7 7. 0-0 0-0-0 *";
    let preamble = r"\usepackage[french]{babel}\usepackage{tabiya}\pagestyle{empty}";
    let body = format!(
        r"\raggedright\tabiyamoves{{{}}}",
        game.replace("Be2", "Be2!?")
    );
    let folder = compiled("pdflatex", "{article}", preamble, &body);
    let copied = folder.stream("paper.pdf");
    assert_contains(&copied, &["Be2!?", "$14", "O-O O-O-O"]);
    folder.write("copied.pgn", format!("[Result \"*\"]\n\n{copied}\n"));
    let replayed = folder.pgn_extract(&["-F", "copied.pgn"]);
    let men = "2kr1b1r/pppnpppp/8/8/6b1/5N2/PPPPBPPP/RNBQ1RK1";
    assert_contains(&replayed.ok(), &[men]);
}

#[test]
fn headings_running_heads_captions_and_bookmarks_keep_their_moves() {
    let preamble = format!(
        r"{FONTS}\usepackage[ngerman,french]{{babel}}\usepackage{{tabiya}}\usepackage{{hyperref}}\headheight=20pt"
    );
    let moves = r"\tabiyamoves{1. b4 $1 e5 2. Bb2\#}";
    let diagrams = r"\tabiyarank[tabiyainline, tabiyamark={a1,b1}]{sp:0}
        \tabiyafen[boardfontsize=2pt, label=false]{8/8/8/8/8/8/8/K1k5 w - -}";
    let body = format!(
        r"\tableofcontents\listoffigures \chapter{{After {moves} {diagrams}}}\newpage
        \begin{{figure}}[h]\caption{{Then {moves} {diagrams}}}\end{{figure}}
        \MakeUppercase{{Loud {moves} {diagrams}}} \textsc{{{moves}}}"
    );
    let folder = compiled("pdflatex", "[oneside]{book}", &preamble, &body);
    folder.tex("pdflatex", "paper").ok();
    let pages = pages(&folder);
    let printed = "1.b4!e52.<B>b2#";
    assert_contains(&pages[0], &[&format!("After{printed}")]);
    assert_contains(&pages[1], &[&format!("Then{printed}")]);
    assert_contains(
        &pages[3],
        &[&format!("AFTER{printed}"), &format!("LOUD{printed}")],
    );
    assert_eq!(pages[3].matches(printed).count(), 4);
    // In the board font, j is a black king on a dark square.
    assert_eq!(pages[3].matches("J0j0Z0Z0").count(), 3);
    assert!(!folder.read("paper.log").contains("Token not allowed"));
    let bookmarks = folder.tool("pdftohtml", &["-xml", "-stdout", "-i", "paper.pdf"]);
    assert_contains(&bookmarks, &["After 1. b4 $1 e5 2. Bb2# BBQNNRKR"]);
}

#[test]
fn an_ams_title_keeps_its_moves_and_hyperref_may_come_first() {
    let preamble = r"\usepackage{hyperref}\usepackage{tabiya}";
    let body = r"\title{After \tabiyamoves{1. b4 e5}}\maketitle\section{\tabiyamoves{2. Bb2}}Text.";
    let folder = compiled("pdflatex", "{amsart}", preamble, body);
    assert_contains(&pages(&folder)[0], &["AFTER1.b4e5", "2.<B>b2"]);
    assert!(!folder.read("paper.log").contains("Token not allowed"));
}
