//! Glyphs, comments and variations in print, and scores of any length.

use crate::support::*;

/// The LaTeX of the moves, on one line.
#[track_caller]
fn latex(moves: &str, options: &str) -> String {
    let folder = Folder::with(&[("g.pgn", moves)]);
    let fragment = folder
        .tabiya(&format!("games g.pgn --layout score {options}"))
        .ok();
    squeezed(fragment.split_once(r"\emergencystretch=3em").unwrap().1)
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn glyphs_stand_in_their_place_as_signs_or_not_at_all() {
    let moves = "1. e4 e5 $14 ($142 1... c5) (1... d5 $143 $9 2. exd5 $42 Qxd5 $140) 2. Nf3 $238 *";
    let folder = Folder::with(&[("g.pgn", moves)]);
    for engine in ENGINES {
        folder
            .tabiya(&format!(
                "games g.pgn --layout score -o g.pdf --set engine={engine}"
            ))
            .ok();
        // A sign copies out of the PDF as its number.
        let text = folder.stream("g.pdf").replace(' ', "");
        assert!(
            text.ends_with("1.e4e5$14[$1421...c5][$1431...d52.exd5$1402...Qxd5]2.Nf3$238"),
            "{engine}: {text}"
        );
    }
}

#[test]
fn comments_are_printed_as_written() {
    for (comment, options, expected) in [
        ("{Rf1 wins}", "", r"e4} \noindent \tabiyamoves{Rf1} wins"),
        (
            "{Le roi ira par Rf1}",
            "--set language=fr",
            r"e4} \noindent Le roi ira par Rf1",
        ),
        (
            "{Der Be4 ist schwach}",
            "--set language=de",
            r"e4} \noindent Der Be4 ist",
        ),
        ("{, a sharper try}", "", "e4}, a sharper try"),
        (
            "{One.\r\n\r\nTwo,\r\nthree.}",
            "",
            r"One. \noindent Two, three.",
        ),
        ("{Quoi ? Non !}", "", r"e4} \noindent Quoi~? Non~!"),
        ("{2.5/3}", "", "e4} 2.5/3"),
        (
            "{+0.13/12 0.290s, tl=9.810s, n=123456, sd=20}",
            "",
            "{1. e4 e5}",
        ),
        ("{Diagramm # Gut}", "", r"e4} \tabiyadiagram"),
        ("{Diagrama}", "", r"e4} \tabiyadiagram"),
    ] {
        assert_contains(
            &latex(&format!("1. e4 {comment} e5 *"), options),
            &[expected],
        );
    }
}

#[test]
fn an_illegal_move_in_a_variation_costs_only_the_rest_of_it() {
    let moves = "1. e4 e5 (1... c5 2. Ke3 (2. d4) d6) (1... Qh4) (1... d5) 2. Nf3 *";
    assert_contains(
        &latex(moves, ""),
        &[
            r"[\tabiyamoves{1... c5} \dots{}] [\dots{}] [\tabiyamoves{1... d5}]",
            r"\tabiyamainline{2. Nf3}",
        ],
    );
    let folder = Folder::with(&[("g.pgn", moves)]);
    let run = folder.tabiya("generate --set document=games --set pgn=g.pgn");
    assert_contains(&run.stderr, &["warning: g.pgn:1: game 1, move 2w: `Ke3`"]);
    assert_contains(&folder.read("out/games.tex"), &["2. Nf3"]);
    assert_eq!(folder.tabiya("games g.pgn --check").code, Some(1));
}

#[test]
fn when_only_the_rook_castles_its_squares_are_framed() {
    let game = "[FEN \"4k3/8/8/8/8/8/8/6KR w K - 0 1\"]\n1. O-O *";
    assert_contains(&latex(game, "--diagrams end"), &["tabiyamove=h1-f1"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn many_games_become_pages_and_too_many_are_refused() {
    let folder = Folder::with(&[("g.pgn", &"1. f3 e5 2. g4 Qh4# 0-1\n".repeat(62))]);
    folder
        .tabiya("games g.pgn --layout score --diagrams end -o g.pdf")
        .ok();
    let pages = folder.text("g.pdf");
    assert_eq!(pages.matches("0–1").count(), 62);
    assert!(pages.matches('\u{c}').count() > 20);

    folder.write("g.pgn", "1. e4 *\n".repeat(20_001));
    for command in [
        "games g.pgn --layout score",
        "pdf --set document=games --set pgn=g.pgn",
    ] {
        folder
            .tabiya(command)
            .fails(1, &["more games than the 20000", "--rows"]);
    }
    folder
        .tabiya("games g.pgn --layout score --reverse --limit 2")
        .ok();
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn scids_glyphs_have_the_pixels_of_the_same_signs_by_their_other_numbers() {
    let scid = [
        48, 56, 62, 147, 148, 149, 150, 151, 153, 154, 191, 192, 193, 212, 213, 214, 215,
    ];
    let usual = [
        241, 242, 243, 244, 245, 239, 240, 246, 247, 248, 251, 250, 249, 252, 253, 254, 255,
    ];
    let folder = Folder::new();
    let printed = |glyphs: &[u8]| {
        let glyphs = String::from_iter(glyphs.iter().map(|glyph| format!(" ${glyph}")));
        folder.write("g.pgn", format!("1. e4{glyphs} *"));
        folder.tabiya("games g.pgn --layout score -o g.pdf").ok();
        let text = folder.stream("g.pdf").replace(' ', "");
        assert!(text.ends_with(&glyphs.replace(' ', "")), "{text}");
        folder.pixels("g.pdf", 150)
    };
    assert!(printed(&scid) == printed(&usual));
    // Etcetera, see, and mate have no other number.
    assert!(printed(&[190, 210, 211]) != printed(&[]));
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_drawings_of_scid_and_chess_com_are_those_of_lichess() {
    let folder = Folder::new();
    let [none, lichess, scid, chess_com] = [
        "[#]",
        "[%csl Rd6,Gh5][%cal Yg1f3,Bd2d4]",
        "[%draw full,d6,red] [%mark h5 darkGreen] [%draw arrow,g1,f3,yellow] [%arrow d2 d4 blue]",
        "[%c_highlight d6;keyPressed;none;square;d6,h5;keyPressed;shift;square;h5]
         [%c_arrow g1f3;keyPressed;none;from;g1;to;f3,d2d4;color;%2352b0dc;from;d2;to;d4]",
    ]
    .map(|comment| {
        folder.write("g.pgn", format!("1. e4 {{{comment}}} e5 *"));
        folder.tabiya("games g.pgn --layout score -o g.pdf").ok();
        folder.pixels("g.pdf", 72)
    });
    assert!(lichess != none && scid == lichess && chess_com == lichess);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_long_word_breaks_at_its_marks() {
    let folder = Folder::generated();
    folder.write(
        "g.pgn",
        "1. e4 {see Aaaaaaaa,A-Bbbbbbbb,B/Cccccccccc 1992} *",
    );
    folder.tabiya("games g.pgn --layout score -o g.tex").ok();
    let body = r"\noindent\parbox{9.5em}{\input{g}}";
    folder.compile(
        "pdflatex",
        "host",
        &document("{article}", r"\usepackage{tabiya}", body),
    );
    let text = folder.tool("pdftotext", &["-raw", "host.pdf", "-"]);
    assert_contains(&text, &["Aaaaaaaa,", "Bbbbbbbb,", "Cccccccccc"]);
    assert!(!text.contains("Aaaaaaaa,A-Bbbbbbbb"), "{text}");
}
