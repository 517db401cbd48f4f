//! Games in print: `games --layout score`, and the document `games`.

use crate::support::*;

/// From SP 959, where the king castles across the board and xskak would go wrong.
const ANNOTATED: &str = r#"[Event "Rook & Pawn 100% Open"]
[Site "https://example.org/game"]
[Date "2026.03.??"]
[Round "2"]
[White "Engine_A #1"]
[Black "Éngine B"]
[WhiteElo "2100"]
[Result "1-0"]
[FEN "rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/RKRNNQBB w KQkq - 0 1"]

{Costs $5 \undefined{ ~ ^.} 1. Ne3 {[%clk 0:03:00]} Ne6 $1 {+0.13/12 0.29s} 2. Nf3 $14 {Or Nd3, or "♘g3".}
(2. d4 {Loose.} (2. g3 --) 2... Nxd4 $201) 2... Nf6 3. g3 g6 4. Qg2 Qg7 5. h3 h6 6. Bh2 Bh7
7. Qg1 Qg8 8. Bg2 Bg7 9. Qh1 Qh8 10. 0-0 {Far. [#] Safe.} 10... a6 1-0
"#;

const OTHERS: &str = r#"
[White "Zero"]
[Black "Engine_A #1"]
[Result "0-1"]

1. f3 e5 2. g4 Qh4# 0-1

[White "Игрок"]
[Black "Zero"]
[Result "1/2-1/2"]

1. e4 {Ход 😀 https://example.org/a/very/long/address/that/cannot/fit/in/one/column/of/a/book} 1/2-1/2

[White "Broken"]
[Result "*"]

1. e5 *

[FEN "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"]

1. d4 *

[FEN "7k/8/8/8/8/8/p7/7K b - - 0 60"]

60... a1=Q+ *
"#;

fn with_games() -> Folder {
    Folder::with(&[("club.pgn", &[ANNOTATED, OTHERS].concat())])
}

/// The options and the men of each diagram in `latex`.
fn diagrams(latex: &str) -> Vec<String> {
    let calls = latex.split(r"\tabiyadiagram[tabiyamove=").skip(1);
    let words = |call: &str| squeezed(&call.replacen(']', "", 1).replacen('{', "", 1));
    let until_men = |call: String| {
        let words: Vec<&str> = call.split(' ').collect();
        let men = words.iter().position(|word| word.contains('/')).unwrap();
        words[..=men].join(" ")
    };
    calls.map(words).map(until_men).collect()
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_score_has_players_start_moves_and_notes_as_text() {
    let folder = with_games();
    folder.write("tabiya.sty", Folder::generated().read("out/tabiya.sty"));
    let run = folder.tabiya("games club.pgn --layout score --diagrams end -o scores.tex");
    assert_contains(
        &run.stderr,
        &[
            "game 4, move 1w",
            "is printed romanised",
            "such as `😀`",
            "5 matched",
        ],
    );
    run.ok();
    let body =
        r"\input{scores}\begin{minipage}{4cm}\tabiyadiagram{8/8/8/8/8/8/8/K1k5}{}\end{minipage}";
    let source = document("[twocolumn]{article}", r"\usepackage{tabiya}", body);
    folder.compile("pdflatex", "paper", &source);
    let text = folder.stream("paper.pdf");
    let expected = [
        "Engine_A #1 (2100)",
        "Rook & Pawn 100% Open, Round 2, March 2026",
        "SP 959, lex 792",
        r"Costs $5 \undefined{ ~ ^.",
        "1. Ne3 Ne6! 2. Nf3 $14 Or Nd3, or “Ng3”. [2. d4 Loose. (2. g3 --) 2... Nxd4]",
        "2... Nf6 3. g3 g6",
        "10. O-O Far.",
        "Safe. 10... a6 1–0",
        "2. g4 Qh4# 0–1",
        "Igrok – Zero",
        "1. e4 Khod https",
        "White: SP 518, lex 829",
        "Black: SP 0, lex 21",
        "60... a1=Q+",
    ];
    let bare = |text: &str| text.replace(' ', "");
    for part in expected {
        assert!(bare(&text).contains(&bare(part)), "no {part:?} in:\n{text}");
    }
    for unwanted in ["clk", "0.13", "example.org/game", "Broken"] {
        assert!(!text.contains(unwanted), "{unwanted}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn diagrams_stand_where_asked_or_marked_and_show_chess960_castling() {
    let folder = with_games();
    let score = |options: &str| folder.tabiya(&format!("games club.pgn --layout score {options}"));
    let marked = [
        "e6-d4, tabiyascale=0.8 rkr1nqbb/pppppppp/8/8/3n4/4N3/PPP1PPPP/RKR1NQBB",
        "b1-g1 rkr4q/ppppppbb/4nnpp/8/8/4NNPP/PPPPPPBB/R4RKQ",
    ];
    assert_eq!(diagrams(&score("--rows 1").ok()), marked);
    let asked = score("--rows 1 --diagrams start,1b,10w,end,99w");
    assert_contains(&asked.stderr, &["no game has the move 99w"]);
    let expected = [
        "rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/RKRNNQBB",
        "d8-e6 rkr1nqbb/pppppppp/4n3/8/8/4N3/PPPPPPPP/RKR1NQBB",
        marked[0],
        marked[1],
        "a7-a6 rkr4q/1pppppbb/p3nnpp/8/8/4NNPP/PPPPPPBB/R4RKQ",
    ];
    assert_eq!(diagrams(&asked.ok()), expected);
    assert_eq!(diagrams(&score("--rows 6").ok()), ["7k/8/8/8/8/8/p7/7K"]);

    score("--diagrams 12").fails(2, &["--diagrams", "12w for White's"]);
    score("--caption Games").fails(2, &["is for tables"]);
    score("--columns sp").fails(2, &["--columns is for tables"]);
    score("-o games.csv").fails(2, &["--layout is for LaTeX"]);
    let table = folder.tabiya("games club.pgn --diagrams end");
    table.fails(2, &["--diagrams is for --layout score"]);
    score("--rows 2 -o game.pdf").ok();
    assert_contains(&folder.stream("game.pdf"), &["Zero", "Qh4#"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_book_groups_games_by_start_on_a_small_page() {
    let folder = with_games();
    // With these, there are too many games for a handout.
    let ending = "[FEN \"7k/8/8/8/8/8/8/K7 w - -\"]\n\n1. Kb1 1/2-1/2\n\n";
    folder.write("more.pgn", ending.repeat(4));
    folder.write(
        "tabiya.toml",
        "document = 'games'\npgn = ['club.pgn', 'more.pgn']\nevent = 'Club night'",
    );
    for settings in [
        "theme=print --set paper=a5",
        "theme=modern --set engine=lualatex --set paper=a5 --set font_size=12",
    ] {
        let run = folder.tabiya(&format!("pdf --set {settings}"));
        assert_contains(
            &run.stderr,
            &["game 4, move 1w", "leaves out 1 of 10 games"],
        );
        assert!(
            !run.stderr.contains("Overfull"),
            "{settings}: {}",
            run.stderr
        );
        run.ok();
        let text = folder.stream("out/games.pdf");
        let in_order = [
            "Club night",
            "Contents",
            "SP 518 RNBQKBNR 1",
            "Lex 829 Games 2 White wins 0 Draws 1 Black wins 1 Score (White) 25.0",
            "Qh4# 0–1",
            "SP 959 RKRNNQBB",
            "Rook & Pawn",
            "SP 518 RNBQKBNR SP 0 BBQNNRKR",
            "Other positions",
            "a1=Q+",
            "Players",
            "Engine_A #1 1, 3",
            "Éngine B 3",
            "Игрок 2",
            "Zero 1, 2",
        ];
        let bare = text.replace(' ', "");
        let mut rest = bare.as_str();
        for part in in_order {
            let found = rest.split_once(&part.replace(' ', ""));
            rest = found
                .unwrap_or_else(|| panic!("{settings}: no {part:?} in:\n{text}"))
                .1;
        }
    }
}

#[test]
fn the_book_follows_its_settings_and_templates() {
    let folder = with_games();
    let generate =
        |settings: &str| folder.tabiya(&format!("generate --set document=games {settings}"));
    generate("").fails(1, &["no games to print", "--set pgn="]);
    folder.write("broken.pgn", "[White \"A\"]\n\n1. e5 *\n");
    generate("--set pgn=broken.pgn").fails(1, &["holds no game", "--check"]);

    generate("--set pgn=club.pgn").ok();
    assert_eq!(diagrams(&folder.read("out/games.tex")).len(), 8);
    generate("--set pgn=club.pgn --set date=2027-03-05").ok();
    assert_contains(&folder.read("out/games.tex"), &["5 March 2027"]);
    let without_index =
        r#"<% extends "builtin/documents/games.tex.tera" %><% block index %>Fin<% endblock %>"#;
    folder.write("templates/documents/games.tex.tera", without_index);
    generate("--set pgn=club.pgn --set diagrams=none --set language=de").ok();
    let latex = folder.read("out/games.tex");
    assert_eq!(diagrams(&latex).len(), 3);
    assert_contains(&latex, &["TSLDKLST", "25,0", "März", "Fin"]);
    assert!(!latex.contains(r"\section{Spieler}"));
}

#[test]
fn the_manual_names_every_field_of_the_book() {
    let folder = with_games();
    folder.write("drawn.pgn", "1. e4 {[%cal Gd2d4]} e5 1-0");
    let context = folder
        .tabiya("context --set pgn=club.pgn,drawn.pgn --set group_by=round")
        .ok();
    let context: serde_json::Value = serde_json::from_str(&context).unwrap();
    let reference = String::from_iter(["docs/books.md", "docs/bulletins.md"].map(|name| {
        let page = project_file(name);
        page.split_once("| Value | Fields |").unwrap().1.to_owned()
    }));
    let mut values = Vec::from_iter(context["book"].as_object().unwrap().values());
    let mut count = 0;
    while let Some(value) = values.pop() {
        values.extend(value.as_array().into_iter().flatten());
        for (name, field) in value.as_object().into_iter().flatten() {
            assert_contains(&reference, &[&format!("`{name}`")]);
            values.push(field);
            count += 1;
        }
    }
    assert!(count > 100);
}
