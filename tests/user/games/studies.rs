//! Arrows, the depth of variations, and chapters without players.

use crate::support::*;

const CHAPTERS: &str = r#"[Event "Plans: First steps"]
[StudyName "Plans"]
[ChapterName "First steps"]
[Annotator "https://example.org/@/coach"]
[UTCDate "2026.11.02"]
[Result "*"]

1. e4! { Central. } { [%csl Rd5][%cal Gg1f3] } (1. d4 d5 (1... f5 2. g3 (2. c4 e6 (2... g6)))) 1... e5 *

[Event "Plans: From Black's side"]
[Orientation "black"]
[Result "*"]

1. c4 *
"#;

fn score(pgn: &str, options: &str) -> String {
    let command = format!("games g.pgn --layout score {options}");
    squeezed(&Folder::with(&[("g.pgn", pgn)]).tabiya(&command).ok())
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn chapters_are_headed_by_their_names() {
    let folder = Folder::with(&[("g.pgn", CHAPTERS)]);
    folder
        .tabiya("pdf --set document=games --set pgn=g.pgn")
        .quiet();
    let text = folder.stream("out/games.pdf");
    assert_says(
        &text,
        &["Plans 1 First steps 1. e4!", "2 From Black’s side 1. c4"],
    );
    assert_eq!(text.matches("Plans").count(), 1);
    for absent in ["White", "example", "Notes by", "2026", "Players"] {
        assert!(!text.contains(absent), "{absent} in {text}");
    }
}

#[test]
fn a_broadcast_has_its_name_and_its_players_their_titles() {
    let pgn = "[Event \"Round 1: A - B\"][BroadcastName \"Festival\"][White \"A\"][Black \"B\"]\
        [WhiteTitle \"GM\"][BlackTitle \"-\"][Annotator \"The editor, www.example.org\"]\n1. e4 *";
    let expected =
        r"GM~\textbf{A} -- \textbf{B} \\* {}Festival, Round~1 \\* \textit{Notes by The editor}";
    assert_contains(&score(pgn, ""), &[expected]);
}

#[test]
fn a_drawing_gets_a_diagram_unless_none_is_wanted() {
    let drawn = r"\tabiyamainline{1. e4!} \tabiyadiagram[tabiyamove=e2-e4, tabiyacolor=green, tabiyaarrow={g1-f3}, tabiyacolor=red, tabiyamark={d5}]";
    assert_contains(&score(CHAPTERS, ""), &[drawn]);
    assert_contains(
        &score(CHAPTERS, "--diagrams end"),
        &[drawn, "[tabiyamove=c2-c4, inverse]"],
    );
    assert!(!score(CHAPTERS, "--diagrams none").contains("tabiyadiagram"));
    for (pgn, options, expected) in [
        (
            "1. e4 {A [#] B} {[%cal Ga2a4]} e5 *",
            "--diagrams none",
            r"A \tabiyadiagram[tabiyamove=e2-e4, tabiyacolor",
        ),
        (
            "1. e4 {A [#] B} {[%cal Ga2a4]} e5 *",
            "",
            r"A \tabiyadiagram[tabiyamove=e2-e4, tabiyacolor",
        ),
        (
            "{[%cal Ga2a4]} 1. e4 *",
            "--diagrams start",
            r"\tabiyadiagram[tabiyamove=, tabiyacolor",
        ),
        (
            "1. e4 {[%cal Ga2a4]} 1-0",
            "--diagrams end",
            r"1--0}} \nopagebreak \tabiyadiagram[tabiyamove=e2-e4, tabiyacolor",
        ),
    ] {
        let latex = score(pgn, options);
        assert_contains(&latex, &[expected]);
        assert_eq!(latex.matches("tabiyadiagram").count(), 1, "{pgn}");
    }
}

#[test]
fn annotations_leave_out_variations_or_all_notes() {
    let nested = r"[\tabiyamoves{1. d4 d5} (\tabiyamoves{1... f5 2. g3} \{\tabiyamoves{2. c4 e6} [\tabiyamoves{2... g6}]\})]";
    assert_contains(&score(CHAPTERS, ""), &[nested]);
    let comments = score(CHAPTERS, "--annotations comments");
    assert_contains(&comments, &["tabiyaarrow", r"Central. \addvspace"]);
    for options in ["--annotations none", "--set annotations=none"] {
        assert_contains(
            &score(CHAPTERS, options),
            &[r"\tabiyamainline{1. e4 e5} \par"],
        );
    }
    let folder = Folder::with(&[("g.pgn", CHAPTERS)]);
    folder
        .tabiya("games g.pgn --annotations none -o h.pgn")
        .fails(2, &["is for --layout score"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn long_variations_are_indented_by_their_depth() {
    let talk = "and so on ".repeat(13);
    let pgn = format!(
        "1. e4 (1. d4 {{One}} d5 (1... f5 {{Two}} 2. g3 (2. c4 {{Three}} e6 (2... g6 {{Four {talk}}}))) \
        2. c4 {{Back}}) (1. b3 {{Short}}) 1... e5 *"
    );
    let folder = Folder::with(&[("g.pgn", &pgn)]);
    folder.tabiya("games g.pgn --layout score -o g.pdf").ok();
    let boxes = folder.tool("pdftotext", &["-bbox", "g.pdf", "-"]);
    let mut lefts: Vec<(f64, f64)> = Vec::new();
    for word in boxes.split("<word ").skip(1) {
        let edge = |place| word.split('"').nth(place).unwrap().parse::<f64>().unwrap();
        if lefts
            .last()
            .is_none_or(|&(_, bottom)| edge(7) > bottom + 6.0)
        {
            lefts.push((edge(1), edge(7)));
        }
    }
    let margin = lefts.last().unwrap().0;
    let mut indents = Vec::from_iter(
        lefts
            .iter()
            .map(|(left, _)| ((left - margin) / 10.0).round() as i32),
    );
    indents.dedup();
    assert_eq!(indents, [0, 1, 2, 3, 4, 1, 0]);
}

/// The pixels of each of these boards, with 20 to a square.
fn boards(preamble: &str, keys: &[&str]) -> Vec<Vec<u8>> {
    let folder = Folder::generated();
    let board = |keys| format!("\\noindent\\tabiyafen[{keys}]{{8/8/8/8/8/8/8/8}}\\newpage\n");
    let preamble = format!(
        r"\usepackage[papersize={{160bp,160bp}}, margin=0pt]{{geometry}}\usepackage{{tabiya}}\pagestyle{{empty}}\topskip=0pt
        \setchessboard{{boardfontsize=19.99bp, margin=false, label=false, border=false, showmover=false}}{preamble}"
    );
    folder.compile(
        "pdflatex",
        "b",
        &document(
            "{article}",
            &preamble,
            &String::from_iter(keys.iter().map(board)),
        ),
    );
    folder.pixels("b.pdf", 72)
}

/// The squares, as seen from White's side, that have much of this colour.
fn squares_with(pixels: &[u8], colour: [u8; 3]) -> String {
    let mut counts = std::collections::BTreeMap::<String, usize>::new();
    for (at, _) in pixels
        .chunks(3)
        .enumerate()
        .filter(|(_, pixel)| *pixel == colour)
    {
        let square = format!(
            "{}{}",
            (b'a' + (at % 160 / 20) as u8) as char,
            8 - at / 160 / 20
        );
        *counts.entry(square).or_default() += 1;
    }
    counts.retain(|_, count| *count > 5);
    Vec::from_iter(counts.into_keys()).join(" ")
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn arrows_and_squares_lie_where_they_are_named() {
    let keys = "tabiyacolor=green, tabiyaarrow={b1-b3}, tabiyacolor=red, tabiyamark={g7}, tabiyaarrow={e5-c5}";
    let pages = boards("", &[keys, &format!("inverse, {keys}")]);
    let [green, red] = [[0x1B, 0x8A, 0x3A], [0xD4, 0x2A, 0x20]];
    let found = |page: &[u8]| [green, red].map(|colour| squares_with(page, colour));
    assert_eq!(found(&pages[0]), ["b1 b2 b3", "c5 d5 e5 g7"]);
    assert_eq!(found(&pages[1]), ["g6 g7 g8", "b2 d4 e4 f4"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_four_colours_stay_distinct_in_black() {
    let theme = project_file("templates/themes/print.tex.tera");
    let black = String::from_iter(
        theme
            .lines()
            .filter(|line| line.starts_with(r"\colorlet{tabiya")),
    );
    let keys = ["tabiyaarrow={a1-f6}", "tabiyamark=d4"].map(|mark| {
        ["green", "red", "yellow", "blue"].map(|colour| format!("tabiyacolor={colour}, {mark}"))
    });
    let keys = Vec::from_iter(
        keys.as_flattened()
            .iter()
            .map(String::as_str)
            .chain(["tabiyamove=d4-d4"]),
    );
    let pages = boards(&black, &keys);
    for (index, page) in pages.iter().enumerate() {
        assert!(
            page.chunks(3)
                .all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2])
        );
        for other in &pages[..index] {
            let different = page
                .iter()
                .zip(other)
                .filter(|(a, b)| a.abs_diff(**b) > 100);
            assert!(different.count() > 30, "{}", keys[index]);
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_diagram_in_the_book_shows_who_is_to_move() {
    let [white, black] = ["w", "b"].map(|side| {
        let folder = Folder::with(&[(
            "g.pgn",
            &format!("[FEN \"7k/8/8/8/8/8/8/K7 {side} - -\"]\n*"),
        )]);
        folder
            .tabiya("pdf --set document=games --set pgn=g.pgn")
            .quiet();
        folder.pixels("out/games.pdf", 50)
    });
    assert!(white != black);
}
