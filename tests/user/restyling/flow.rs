//! The rules by which text, floats and running heads fall onto pages of any size.

use crate::support::*;

const SECTIONS: [&str; 10] = [
    "1 Introduction",
    "2 Constraints",
    "3 Derivation",
    "4 Total Number of Positions",
    "5 Playing a Game",
    "A Castling",
    "B Statistics",
    "C Armies of a Given Worth: A380577",
    "D The Fastest Gain of Material: A278832",
    "References",
];

#[test]
fn heads_name_the_top_of_the_page_and_games_stay_with_their_announcement() {
    let sections = "sections = 'contents, introduction, constraints, derivation, total, playing, castling, \
        statistics, a380577, a278832, references'\ntheme = 'modern'";
    let folder = Folder::with(&[("tabiya.toml", sections)]);
    for paper in ["letter", "a5", "170x240mm"] {
        folder.tabiya(&format!("pdf --set paper={paper}")).quiet();
        let (pages, mut current) = (pages(&folder, PDF), 0);
        for (page, number) in pages.iter().zip(1..).skip(1) {
            let (head, body) = page.split_once(&format!(" {number} ")).unwrap();
            let begins = |it: &usize| body.contains(&format!("{} ", SECTIONS[*it]));
            let opening = (0..SECTIONS.len()).find(|&it| body.starts_with(SECTIONS[it]));
            let top = SECTIONS[opening.unwrap_or(current)];
            assert!(
                top.ends_with(head),
                "{paper}, page {number}: {head} for {top}"
            );
            current = (current..SECTIONS.len()).rfind(begins).unwrap_or(current);
        }
        assert_eq!(current, SECTIONS.len() - 1);
        for (announcement, game) in [
            ("beside its final position.", "(0, 0, 0, 0, 0) in"),
            ("a game for every term.", "a(3) = 3"),
        ] {
            let after = pages.iter().find_map(|page| page.split_once(announcement));
            let (between, _) = after.unwrap().1.split_once(game).expect(paper);
            assert!(!between.contains("Figure") && !between.contains("Table"));
        }
    }
}

#[test]
fn no_page_begins_with_the_last_line_or_two_of_a_paragraph() {
    let paragraph = r"\noindent first\\ line\\ line\\ line\\ line\\ last\par ";
    // The end of the page falls after each line of the paragraph in turn.
    let page = |lines| {
        format!(
            r"\clearpage\noindent\rule{{0pt}}{{\dimexpr\textheight-{lines}.5\baselineskip}}\par {paragraph}"
        )
    };
    let section = String::from_iter((2..=6).map(page));
    let folder = Folder::with(&[
        ("tabiya.toml", "sections = 'cover, mine'"),
        ("templates/sections/mine.tex.tera", &section),
    ]);
    folder.tabiya("pdf").quiet();
    let mut ends = pages(&folder, PDF);
    ends.retain(|page| page.ends_with("last") && !page.contains("first"));
    assert!(
        ends.len() >= 3 && ends.iter().all(|page| page.ends_with("line line last")),
        "{ends:?}"
    );
}

#[test]
fn a_book_of_games_is_headed_by_the_start_at_the_top_of_each_page() {
    let game = |(sp, words): (u32, usize)| {
        let fen = cozy_chess::Board::chess960_startpos(sp);
        let talk = format!("from{sp} ").repeat(words);
        format!("[Variant \"Chess960\"]\n[FEN \"{fen}\"]\n\n1. e4 {{{talk}}} *\n\n")
    };
    let pgn = String::from_iter([(1, 900), (2, 900), (3, 900)].map(game));
    let folder = Folder::with(&[("g.pgn", &pgn)]);
    folder
        .tabiya("pdf --set document=games --set pgn=g.pgn --set theme=modern")
        .ok();
    let mut pages = pages(&folder, "out/games.pdf");
    pages.retain(|page| page.contains("from"));
    assert!(pages.len() >= 4);
    // The title heads the first page.
    for page in &pages[1..] {
        let (_, rest) = page.split_once("from").unwrap();
        assert!(page.starts_with(&format!("SP {} ", &rest[..1])), "{page}");
    }
}

#[test]
fn a_front_section_and_its_subsections_have_no_numbers() {
    let folder = Folder::with(&[
        (
            "tabiya.toml",
            "sections = 'contents, constraints, thanks, derivation'",
        ),
        (
            "templates/sections/thanks.tex.tera",
            r"\frontsection[Thanks]{Many Thanks}\subsection{Sponsors}All.",
        ),
    ]);
    folder.tabiya("pdf").quiet();
    let expected = [
        "Thanks 2 Sponsors",
        "Many Thanks Sponsors All.",
        "2.1 Bishop Placement The rank",
    ];
    assert_contains(&folder.stream(PDF), &expected);
}
