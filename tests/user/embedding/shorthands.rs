//! Fragments in a paper whose babel language makes commands of some characters.

use crate::support::*;

const NOTES: &str = "sp,note,eval
0,http://a.org/x?y=1%20z,-0.5
1,14:30 a;b c! d? e=f,1.25
2,\"x-y \"\"a 'a ^c <<f>> ~n\",2
3,♖e1 Жук a\u{a0}n,3
";
const GAME: &str = r#"[Event "Cup: 14:30"]
[White "A-B"]
[Black "C!"]
[FEN "4k3/P7/8/8/8/8/8/4K3 w - - 0 1"]

1. a8=Q+!? {see http://a.org; x=y! [%cal Ga1a2]} Kd7 $14 1/2-1/2"#;
const JOINED: &str = "table positions --join own.csv --rows sp:0-3";
const FONTS: &str = r"\usepackage{iftex}\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}\fi";
const PACKAGES: &str = r"\usepackage{booktabs,longtable,tabiya}\pagestyle{empty}";

/// What the languages do that the tests do not require: Turkish and Breton add space, Czech looks
/// ahead from a hyphen within a paragraph, and in Galician a tie is an accent.
const OTHER_LANGUAGES: &str = r"
\def\take#1#2{\useshorthands*{#1}\defineshorthand{#1}{#2\string#1}\shorthandoff{#1}}
\take={\thinspace}\take:{\thinspace}\take;{\thinspace}\take!{\thinspace}\take?{\thinspace}
\take-{\ifhmode\relax\fi}\take<{}\take>{}\take`{}
\useshorthands*{~}\defineshorthand{~n}{\~n}
\AtBeginDocument{\shorthandon{=:;!?-<>`}}";

/// A folder with every kind of fragment, and the body of a paper that inputs them.
fn fragments() -> (Folder, String) {
    let folder = Folder::generated();
    folder.write("own.csv", NOTES);
    folder.write("g.pgn", GAME);
    let own = |options: &str| format!("{JOINED} {options}");
    let commands = [
        own("--columns sp,note,eval --caption 'At 9:15; a=b!' --note 'N: x?y' --heading sp=k:v"),
        own("--columns sp,note --layout longtable"),
        own("--where sp=1 --columns note --layout value"),
        "table positions --group-by undefended --pivot king_file".into(),
        "table a380577 --rows 0-11 --fold 3".into(),
        "table a380577 --rows 0-29 --transpose".into(),
        "table a278832 --rows 1-19 --columns n,value,proof --layout grid".into(),
        "table a278832 --rows 9 --columns n,game,diagram".into(),
        "games g.pgn --layout score".into(),
        "show 518 --format latex".into(),
    ];
    let mut body = String::new();
    for (index, command) in commands.iter().enumerate() {
        folder.tabiya(&format!("{command} -o f{index}.tex")).ok();
        body += &format!("\\input{{f{index}}}\n\n");
    }
    folder
        .tabiya(&own("--columns note --layout rows -o rows.tex"))
        .ok();
    folder
        .tabiya(&own(
            "--where sp=1 --columns note,eval --chart bars -o chart.tex",
        ))
        .ok();
    body += r"\begin{tabular}{l}\input{rows}\hline\end{tabular}\clearpage";
    (folder, body)
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn text_is_printed_as_typed_in_french_german_and_spanish() {
    let (folder, body) = fragments();
    let body =
        format!(r"\listoftables {body}\input{{chart}}\par\pageref{{end}}\label{{end}} Own: text");
    for (engine, language, own) in [
        ("pdflatex", "french", "Own : text"),
        ("lualatex", "french", "Own : text"),
        ("xelatex", "french", "Own : text"),
        ("pdflatex", "ngerman", "Own: text"),
        ("pdflatex", "spanish", "Own: text"),
    ] {
        let preamble = format!(r"{FONTS}\usepackage[{language}]{{babel}}{PACKAGES}");
        let name = format!("{engine}-{language}");
        folder.compile(engine, &name, &document("{article}", &preamble, &body));
        let text = folder.stream(&format!("{name}.pdf"));
        for (typed, times) in [
            ("At 9:15; a=b!", 2),
            ("http://a.org/x?y=1%20z", 3),
            ("14:30 a;b c! d? e=f", 5),
            ("x-y \"a 'a ^c <<f>> ~n", 3),
            ("♖e1 Zhuk a n", 3),
            ("k:v", 1),
            ("N: x?y", 1),
            ("A-B – C! Cup: 14:30", 1),
            ("a8=Q+!?", 2),
            ("see http://a.org; x=y!", 1),
            (own, 1),
        ] {
            assert_eq!(
                text.matches(typed).count(),
                times,
                "{name}: {typed} in {text}"
            );
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_active_characters_of_other_languages_change_no_pixel() {
    let (folder, body) = fragments();
    let [plain, active] = [("plain", ""), ("active", OTHER_LANGUAGES)].map(|(name, setup)| {
        let preamble = format!(r"{FONTS}\usepackage[english]{{babel}}{PACKAGES}{setup}");
        let body = format!(r"{body}\input{{chart}}");
        folder.compile("pdflatex", name, &document("{article}", &preamble, &body));
        folder.pixels(&format!("{name}.pdf"), 100)
    });
    assert!(plain == active);
}

#[test]
fn only_text_with_such_a_character_pays_for_it() {
    let folder = Folder::new();
    let table = |caption: &str| {
        folder
            .tabiya(&format!("table derivation --caption '{caption}'"))
            .quiet()
    };
    assert!(!table("Steps, one-by-one (all 5)").contains(r"\tabiya"));
    assert_contains(
        &table("Steps at 14:30"),
        &[r"\caption{Steps at \tabiyatyped{14:30}}"],
    );
}
