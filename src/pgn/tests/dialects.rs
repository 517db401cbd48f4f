//! The ways in which sound games are written.

use cozy_chess::Square;

use super::*;

const SP_0: &str = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR";

#[test]
fn moves_comments_glyphs_and_variations() {
    for (written, meant) in [
        (
            "1.e4 e5 2.Nf3 2...Nc6 3 Bb5 3. ... a6 4… 1-0",
            "e4 e5 Nf3 Nc6 Bb5 a6 1-0",
        ),
        (
            "1. e4!? e5?! 2. f4!!$14 d5?? +- *",
            "e4 $5 e5 $6 f4 $3 $14 d5 $4 $18 *",
        ),
        ("1. e4 ± e5 = 2. d4 -/+ 0-1", "e4 $16 e5 $10 d4 $17 0-1"),
        (
            "{a} 1. e4 {b} ({c} 1. d4 d5 (1... f5 (1... g6) 2. g4)) {d} (1. c4 1-0) () e5 *",
            "{a} e4 {b} ({c} d4 d5 (f5 (g6) g4)) {d} (c4) e5 *",
        ),
        ("1. e4 {1-0 * ( ; {} e5 0-1", "e4 {1-0 * ( ; {} e5 0-1"),
        (
            "1. e4 ; 1-0 { (\n% 0-1 {\ne5 {50%} ½-½",
            "e4 {1-0 { (} e5 {50%} 1/2-1/2",
        ),
        ("1. e4 -- 2. d4 Z0 3. c4 0000 *", "e4 -- d4 -- c4 -- *"),
        (
            "1. e2e4 e7-e5 2. Ng1-f3 b8c6 3. Nfxe5 ♞xe5 4. Pd4 *",
            "e4 e5 Nf3 Nc6 Nxe5 Nxe5 d4 *",
        ),
        (
            "1. e4 a6 2. e5 d5 3. ed6 e.p. f5 4. g4 f4 5. a3 a5 *",
            "e4 a6 e5 d5 exd6 f5 g4 f4 a3 a5 *",
        ),
        ("1. e4 a6 2. e5 d5 3. exd6e.p. *", "e4 a6 e5 d5 exd6 *"),
        ("1.\u{a0}f3 e5+ 2. g4\tQh4 0-1\x1a", "f3 e5 g4 Qh4# 0-1"),
        ("e4 e5", "e4 e5 *"),
        ("1. e4 a6 2. e5 f5 3. exf6ep *", "e4 a6 e5 f5 exf6 *"),
        (
            "1. e2–e4‼ d5⁉ 2. e×d5 +– (2. d4 –/+ 1–0) *",
            "e4 $3 d5 $5 exd5 $18 (d4 $17) *",
        ),
        (
            "1. e4 e5 ($142 1... c5) ($14 1... d5) *",
            "e4 e5 (c5 $142) (d5) *",
        ),
        (
            "1. e4 {c}\n\n1... e5 (1... c5)\n1. d4 *",
            "e4 {c} e5 (c5) *\nd4 *",
        ),
        ("1. e4 (1. d4)\n1. e5 *", "e4 (d4) e5 *"),
    ] {
        assert_eq!(spelled(written).join("\n"), meant, "{written}");
    }
}

#[test]
fn moves_from_a_position() {
    let rooks = "r3k2r/1P6/8/8/8/8/8/R3K2R w KQkq - 0 1";
    // Only one of these knights may move, as the other is pinned.
    let knights = "4r1k1/8/8/8/8/8/4N3/1N2K3 w - - 0 1";
    let black_to_move = "4k3/8/8/8/8/8/8/R3K3 b - - 0 7";
    for (fen, written, meant) in [
        (rooks, "1. 0-0-0 o-o 0-1", "O-O-O O-O 0-1"),
        (rooks, "1. e1c1 e8h8 *", "O-O-O O-O *"),
        (
            rooks,
            "1. bxa8Q (1. b8=n) (1. b7a8r) *",
            "bxa8=Q+ (b8=N) (bxa8=R+) *",
        ),
        (knights, "1. Nc3 *", "Nc3 *"),
        (black_to_move, "7... Kd7 8. Ra1a2 *", "Kd7 Ra2 *"),
    ] {
        assert_eq!(spelled(from_fen(fen, written)), [meant], "{written}");
    }
    assert_eq!(read(from_fen(rooks, "1. 0-0 0-0 0-1"))[0].tree, None);
}

#[test]
fn a_ply_knows_its_squares_and_position() {
    let fen = "rk5r/8/8/8/8/8/8/R5KR b KQkq - 120 70";
    let games = read(from_fen(fen, "70... O-O-O 71. O-O *"));
    let facts = |ply: &Ply| (ply.number, ply.squares.unwrap(), ply.after.fen());
    let plies = Vec::from_iter(games[0].sound_tree().line.plies.iter().map(facts));
    let black = "2kr3r/8/8/8/8/8/8/R5KR w KQ - 121 71";
    assert_eq!(plies[0], (70, (Square::B8, Square::C8), black.into()));
    let white = "2kr3r/8/8/8/8/8/8/R4RK1 b - - 122 71";
    assert_eq!(plies[1], (71, (Square::H1, Square::F1), white.into()));
}

#[test]
fn fens_are_read_loosely_and_written_as_x_fen() {
    let start = |rest| format!("{SP_0} {rest}");
    let same = |fen: &str| (fen.to_owned(), fen.to_owned());
    for (written, meant) in [
        (start("w HFhf - 0 1"), start("w KQkq - 0 1")),
        (start("w FHfh - 0 0"), start("w KQkq - 0 1")),
        (start(" w  KFhq"), start("w KQkq - 0 1")),
        (start("w KQkq e6 0 1"), start("w KQkq - 0 1")),
        same(&start("w - - 0 1")),
        same("4k3/8/8/8/8/8/8/4KR1R w F - 0 1"),
        same("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2"),
        (
            "4k3/8/8/8/8/8/8/4K2R w KQkq - 0 1".into(),
            "4k3/8/8/8/8/8/8/4K2R w K - 0 1".into(),
        ),
    ] {
        let games = read(from_fen(&written, "*"));
        assert_eq!(games[0].sound_tree().position.fen(), meant);
    }
}

#[test]
fn the_fen_tag_decides_the_start() {
    let (white, black) = ("0".parse().unwrap(), "518".parse().unwrap());
    let (first, ordinary) = (Start::Single(white), Start::Single(black));
    let double = Start::Double { white, black };
    let fen = format!("[FEN \"{SP_0} w KQkq - 0 1\"]");
    let variant = |name| format!("[Variant \"{name}\"]\n");
    let malformed = "[Event \"a\"]\n[FEN \"bbqnnrkr/pppppppp";
    for (tags, start) in [
        (variant("Chess960") + &fen, first),
        (variant("chess 960") + &fen, first),
        (variant("chess-960") + &fen, first),
        (variant("Fischerandom") + &fen, first),
        (variant("Standard") + &fen, first),
        (variant("From Position") + &fen, first),
        (fen.clone() + &variant("Atomic"), Start::OtherVariant),
        (variant("Crazyhouse 960") + &fen, Start::OtherVariant),
        (variant("Three-check") + &fen, Start::OtherVariant),
        (variant("Chess960"), Start::Unknown),
        (variant("Chess960") + "1. e4", ordinary),
        (format!("{fen}\n[ECO \"?\"]\n{fen}"), first),
        (fen.replace("FEN", "Fen").replace("KQkq", "-"), first),
        (fen.replace(' ', "\u{a0}"), first),
        (fen.replace("/8/", "/44/"), first),
        (fen.replace(" w", "/ w"), first),
        (fen.replace("bbqnnrkr", "rnbqkbnr"), double),
        (fen.replace(" w ", " b "), Start::Elsewhere),
        (fen.replace("RKR", "KRR"), Start::Elsewhere),
        (malformed.into(), Start::Elsewhere),
    ] {
        assert_eq!(read(format!("{tags}\n\n*"))[0].start, start, "{tags}");
    }
}

#[test]
fn tags_are_decoded() {
    for (written, meant) in [
        (&br#"[White "a \"b\" \\ c"]"#[..], r#"a "b" \ c"#),
        (br#"[White "a "b" [c]"]"#, r#"a "b" [c]"#),
        (br#"[White "a \"] b"]"#, r#"a "] b"#),
        (br#"[White "C:\"]"#, r"C:\"),
        (br#"[ White  "{a; 1-0" ] [Black "b"]"#, "{a; 1-0"),
        (b"[White \"M\xfcller \x96 \x8a\"]", "Müller – Š"),
        (b"[White \"a \r\n  b\nc\"]", "a b c"),
        (b"[White\n\"a\"]", "a"),
        ("[White „Ö“]".as_bytes(), "Ö"),
        (b"[White \x93a\x94]", "a"),
        (b"[Black \"\xc3\x96\"] [White \"M\xfcller\"]", "Müller"),
        ("\u{feff}[White \"Müller\"]".as_bytes(), "Müller"),
    ] {
        let game = read([written, b"\n1. e4 *"].concat()).remove(0);
        assert_eq!((&*game.white, game.checked), (meant, None));
    }
}

#[test]
fn games_are_told_apart() {
    let two = ["e4 1-0", "d4 0-1"];
    for text in [
        "[Event \"a\"]\n\n1. e4 1-0\n\n[Event \"b\"]\n\n1. d4 0-1\n",
        "[Event \"a\"]\n1. e4 1-0\n[Event \"b\"]\n1. d4 0-1",
        "[Event \"a\"] 1. e4 1-0[Event \"b\"] 1. d4 0-1",
        "[Event \"a\"]\n\n[White \"w\"]\n\n1. e4 1-0 {resigns}\n1-0\n\n% x\n[White \"w\"]\n; y\n1. d4 0-1 {z}",
        "\u{feff}[Event \"a\"]\n1. e4 1-0\n\u{feff}[Event \"b\"]\n1. d4 0-1",
        "[Result \"1-0\"]\n\n1. e4\n\n[Result \"0-1\"]\n\n1. d4 *",
        "1. e4 1-0\n1. d4 0-1\n",
    ] {
        for newline in ["\n", "\r\n", "\r", "\r\r\n"] {
            let games = spelled(text.replace('\n', newline));
            let games = Vec::from_iter(games.iter().map(|game| game.replace("{y} ", "")));
            assert_eq!(games, two, "{text:?} with {newline:?}");
        }
    }
}

#[test]
fn games_without_moves_are_told_apart() {
    for gap in ["\n", "\n\n", "\r\n\r\n"] {
        for first in ["Event", "White"] {
            let game = |name, result| format!("[{first} \"{name}\"]\n[Result \"{result}\"]{gap}");
            let text = [game("a", "1-0"), game("b", "1-0"), game("c", "0-1")].concat();
            assert_eq!(spelled(text), ["1-0", "1-0", "0-1"]);
        }
    }
    let only_results = spelled("[Event \"a\"]\n½-½\n[Site \"b\"]\n*");
    assert_eq!(only_results, ["1/2-1/2", "*"]);
    let games = read("[Program \"p\"]\n[Event \"a\"]\n\n[Program \"p\"]\n[Event \"a\"]\n");
    assert_eq!(Vec::from_iter(games.iter().map(|game| game.tags)), [2, 2]);
}

#[test]
fn a_comment_may_quote_a_whole_game() {
    let quoted = "see\n\n[Event \"b\"]\n[Result \"0-1\"]\n\n1. d4 0-1";
    let rest = format!("{{x}} {{{quoted}}} e5 1-0");
    // The padding moves the comment across the ends of the blocks that are skimmed.
    for padding in 0..130 {
        let text = format!("[Event \"a\"]\n1. e4 {:padding$}{rest}", "");
        assert_eq!(spelled(text), [format!("e4 {rest}")]);
    }
}
