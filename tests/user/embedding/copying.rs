//! What a diagram is when it is copied out of a PDF.

use crate::support::*;

const START: &str = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1";

#[test]
fn a_diagram_copies_as_its_fen_or_as_nothing() {
    let cases = [
        (r"\tabiyaboard{0}", START),
        (r"\scalebox{0.5}{\tabiyaboard[inverse]{0}}", START),
        (
            r"\tabiyafen[tabiyaarrow=a1-a8]{7k/8/8/8/8/8/8/R6K b - - 3 40}",
            "7k/8/8/8/8/8/8/R6K b - - 3 40",
        ),
        (
            r"\tabiyafen{7k/8/8/8/8/8/8/R6K w - - id :-(;}",
            "7k/8/8/8/8/8/8/R6K w - -",
        ),
        (r"\tabiyarank{0}", "BBQNNRKR"),
        (r"\tabiyapartialrank{1R4K1}{}", "1R4K1"),
        (r"\tabiyafixboard\fixed\fixed{BBQNNRKR}", START),
        (r"\tabiyafixrank\fixed\fixed{BBQNNRKR}", "BBQNNRKR"),
        (
            r"\tabiyasilent\tabiyaboard{0}\par\tabiyafixrank\fixed\fixed{BBQNNRKR}",
            "",
        ),
    ];
    let body = String::from_iter(cases.map(|(latex, _)| format!("next {{{latex}}}\n\n")));
    let folder = Folder::generated();
    for (engine, package) in [
        ("pdflatex", r"\usepackage{tabiya}"),
        ("pdflatex", r"\usepackage[plain]{tabiya}"),
        ("lualatex", r"\usepackage{tabiya}"),
        ("xelatex", r"\usepackage{tabiya}"),
    ] {
        let preamble = format!(r"{package}\pagestyle{{empty}}");
        folder.compile(engine, "paper", &document("{article}", &preamble, &body));
        let text = folder.stream("paper.pdf");
        let copied = Vec::from_iter(text.split("next").skip(1).map(str::trim));
        assert_eq!(copied, cases.map(|(_, text)| text), "{engine}");
    }
}
