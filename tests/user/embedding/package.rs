//! tabiya.sty in an author's hands.

use crate::support::*;

#[test]
fn every_name_of_a_start_draws_the_same_as_chessboard_itself() {
    let folder = Folder::generated();
    let names = [
        "RKNBQRBN",
        "r k n b q r b n",
        "sp:829",
        "SP: 0829",
        "829",
        "lex:\\mine",
    ];
    let lex = &folder.json("show 829 --format json")["lex"];
    let mut body: String = names
        .map(|name| format!("\\tabiyaboard[inverse]{{{name}}}\\newpage\n"))
        .concat();
    body += r"\chessboard[inverse, setfen=rknbqrbn/pppppppp/8/8/8/8/PPPPPPPP/RKNBQRBN w]";
    let preamble = format!(
        "\\usepackage[french]{{babel}}\\usepackage{{tabiya}}\\pagestyle{{empty}}\\def\\mine{{{lex}}}"
    );
    folder.compile(
        "pdflatex",
        "names",
        &document("{article}", &preamble, &body),
    );
    let pages = folder.pixels("names.pdf", 60);
    assert_eq!(pages.len(), names.len() + 1);
    assert!(pages.iter().all(|page| *page == pages[names.len()]));
}

#[test]
fn values_are_the_published_terms_and_expand() {
    let folder = Folder::generated();
    let terms = |name, first, last| {
        (first..=last)
            .map(|n| format!("\\tabiyavalue{{{name}}}{{{n}}} "))
            .collect::<String>()
    };
    let body = format!(
        "{}\\par {}\\par \\the\\numexpr 2*\\tabiyavalue{{A380577}}{{ 45 }}\\relax!",
        terms("a380577", 0, 103),
        [(1, 10), (69, 71), (15_595, 15_596), (17_697, 17_697)]
            .map(|(first, last)| terms("A278832", first, last))
            .concat()
    );
    folder.compile(
        "pdflatex",
        "values",
        &document("{article}", "\\usepackage{tabiya}\\raggedright", &body),
    );
    assert_contains(
        &folder.stream("values.pdf"),
        &[
            &published_a380577().join(" "),
            "0 0 3 3 10 10 15 15 24 24 95 94 95 103 100 9",
            "416!",
        ],
    );
}

#[test]
fn a_wrong_argument_is_a_package_error_that_says_why() {
    let folder = Folder::generated();
    let cases = [
        (r"\tabiyarank{RBNBKQNR}", "opposite colours"),
        (r"\tabiyaboard{KRBQRBNN}", "between the rooks"),
        (r"\tabiyarank{RNBQQBNR}", "needs a king"),
        (r"\tabiyarank{sp:960}", "from 0 to 959"),
        (r"\tabiyarank{lex:0}", "from 1 to 960"),
        (r"\tabiyarank{}", "give the letters"),
        (r"\tabiyavalue{a380577}{104}", "from 0 to 103"),
        (r"\tabiyavalue{a278832}{0}", "from 1 to 17697"),
        (r"\tabiyavalue{a278832}{17698}", "no term `17698'"),
        (r"\tabiyavalue{a278832}{1e3}", "no term `1e3'"),
        (r"\tabiyavalue{a278832}{99999999999}", "from 1 to 17697"),
        (
            r"\tabiyavalue{a000045}{1}",
            "choose a380577, a378248, a278832 or a278832-black",
        ),
        (r"\tabiyafen{8/8/8/8/8/8/8 w}", "needs 8 ranks, and has 7"),
        (r"\tabiyafen{8/8/8/8/8/8/8/8/8}", "needs 8 ranks, and has 9"),
        (
            r"\tabiyafen{8/8/8/8/8/8/8/4K4}",
            "needs 8 squares, and has 9",
        ),
        (
            r"\tabiyafen{8/8/8/8/8/8/8/TSLDKLST}",
            "`T' is neither a man",
        ),
        (r"\tabiyafen{8/8/8/8/8/8/8/8 white}", "w or b"),
        (r"\tabiyafen{8/8/8/8/8/8/8/8 w KQkq e9}", "en passant"),
        (r"\tabiyafen{}", "needs 8 squares, and has 0"),
        (r"\tabiyapartialrank{R3K}{}", "needs 8 squares, and has 5"),
        (r"\tabiyaboard[tabiyamove=e2-e9]{0}", "from a1 to h8"),
        (r"\tabiyaboard[tabiyamark=e]{0}", "from a1 to h8"),
        (
            r"\tabiyaboard[tabiyaarrow=e2]{0}",
            "an arrow has two squares",
        ),
        (r"\tabiyafen{8/8/8/8/8/8/8/8 w - - x 1}", "the counters"),
    ];
    let right = r"\tabiyafen{ 8/8/8/8/8/8/8/K1k5 b HAha e3 0 12 }\tabiyafen{8/8/8/8/8/8/8/K1k5 w - - bm Kb1;}
        \tabiyafen[maxfield=c3]{k2/3/2K}\tabiyaboard[tabiyamove=]{0}";
    let body = cases.map(|(call, _)| format!("{call}\\par\n")).concat() + right;
    folder.write(
        "wrong.tex",
        document("{article}", r"\usepackage{tabiya}", &body),
    );
    let mut pdflatex = folder.command("pdflatex");
    pdflatex.args(["-interaction=nonstopmode", "-no-shell-escape", "wrong"]);
    let printed = Run::of(pdflatex.env("TEXINPUTS", ".:out:")).stdout;
    let errors: Vec<&str> = printed.split("\n! ").skip(1).collect();
    assert_eq!(errors.len(), cases.len(), "{printed}");
    for (error, (_, why)) in errors.iter().zip(cases) {
        let error = squeezed(&error.replace("(tabiya)", ""));
        assert_contains(&error, &["Package tabiya Error", why]);
    }
}

#[test]
fn marks_frame_the_squares_that_chessboard_calls_so() {
    let folder = Folder::generated();
    let views = [
        "",
        "inverse",
        "printarea=b2-g7",
        "inverse, printarea=a1-f5, marginwidth=2em",
    ];
    let page = |keys: String| format!("\\tabiyafen[{keys}]{{8/8/8/8/8/8/8/8}}\\newpage\n");
    let body = views.map(|view| {
        page(format!("tabiyamove=b2-e4, tabiyamark=h8, {view}"))
            + &page(format!(
                "{view}, pgfstyle=color, color=red, markfields={{b2,e4,h8}}"
            ))
    });
    let preamble =
        r"\usepackage[papersize=400bp]{geometry}\usepackage{tabiya}\colorlet{tabiyamark}{red}";
    folder.compile(
        "pdflatex",
        "marks",
        &document("{article}", preamble, &body.concat()),
    );
    // The first and last red pixel: a corner of the highest square, and one of the lowest.
    let corners = |page: &Vec<u8>| {
        let is_red = |pixel: &[u8]| pixel[0] > 200 && pixel[1] < 100;
        let width = 400;
        let found = [
            page.chunks(3).position(is_red),
            page.chunks(3).rposition(is_red),
        ];
        found
            .map(|at| [at.unwrap() % width, at.unwrap() / width])
            .concat()
    };
    for pair in folder.pixels("marks.pdf", 72).chunks(2) {
        let (ours, theirs) = (corners(&pair[0]), corners(&pair[1]));
        let agree = ours.iter().zip(&theirs).all(|(a, b)| a.abs_diff(*b) <= 1);
        assert!(agree, "{ours:?} {theirs:?}");
    }
}

#[test]
fn the_manuals_examples_make_one_paper() {
    let folder = Folder::new();
    let body = follow(&folder, include_str!("../../../docs/package.md"));
    let source = document("{article}", r"\usepackage{tabiya}", &body);
    folder.compile("pdflatex", "paper", &source);
    let expected = [
        "208 armies",
        "leads by 3",
        "g5? Opens the diagonal.",
        "Sf3 d5 2. Tg1",
    ];
    assert_contains(&folder.stream("paper.pdf"), &expected);
}

#[test]
fn the_host_keeps_its_own_comment_command() {
    let folder = Folder::generated();
    let (own, load) = (r"\newcommand{\comment}[1]{(#1)}", r"\usepackage{tabiya}");
    for preamble in [[own, load], [load, own]] {
        folder.compile(
            "pdflatex",
            "host",
            &document("{article}", &preamble.concat(), r"\comment{mine}"),
        );
        assert_contains(&folder.stream("host.pdf"), &["(mine)"]);
    }
}
