//! tabiya.sty in an author's hands.

use crate::support::*;

fn with_package() -> Folder {
    let folder = Folder::new();
    folder.tabiya("generate").quiet();
    folder
}

#[test]
fn every_name_of_a_start_draws_the_same_as_chessboard_itself() {
    let folder = with_package();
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
    let folder = with_package();
    let terms = |name, first, last| {
        (first..=last)
            .map(|n| format!("\\tabiyavalue{{{name}}}{{{n}}} "))
            .collect::<String>()
    };
    let body = format!(
        "{}\\par {}\\par \\the\\numexpr 2*\\tabiyavalue{{A380577}}{{ 45 }}\\relax!",
        terms("a380577", 0, 103),
        terms("A278832", 1, 10)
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
            "0 0 3 3 10 10 15 15 24 24",
            "416!",
        ],
    );
}

#[test]
fn a_wrong_argument_is_a_package_error_that_says_why() {
    let folder = with_package();
    for (call, why) in [
        (r"\tabiyarank{RBNBKQNR}", "opposite colours"),
        (r"\tabiyaboard{KRBQRBNN}", "between the rooks"),
        (r"\tabiyarank{RNBQQBNR}", "needs a king"),
        (r"\tabiyarank{sp:960}", "from 0 to 959"),
        (r"\tabiyarank{lex:0}", "from 1 to 960"),
        (r"\tabiyarank{}", "give the letters"),
        (r"\tabiyavalue{a380577}{104}", "from 0 to 103"),
        (r"\tabiyavalue{a278832}{0}", "from 1 to 84"),
        (r"\tabiyavalue{a000045}{1}", "choose a380577 or a278832"),
    ] {
        folder.write(
            "wrong.tex",
            document("{article}", r"\usepackage{tabiya}", call),
        );
        let run = folder.tex("pdflatex", "wrong");
        assert_ne!(run.code, Some(0));
        assert_contains(
            &squeezed(&run.stdout.replace("(tabiya)", "")),
            &["! Package tabiya Error", why],
        );
    }
}

#[test]
fn the_host_keeps_its_own_comment_command() {
    let folder = with_package();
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
