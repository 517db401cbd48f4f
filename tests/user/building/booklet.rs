//! The default booklet, read back from its PDF.

use std::collections::BTreeMap;

use cozy_chess::Board;

use crate::support::*;

/// The back rank of an SP number, according to cozy-chess.
fn back_rank(sp: u32) -> String {
    let fen = Board::chess960_startpos(sp).to_string();
    fen.split(['/', ' ']).nth(7).unwrap().to_owned()
}

fn check_catalogue_and_index(folder: &Folder) {
    let by_letters: BTreeMap<String, u32> = (0..960).map(|sp| (back_rank(sp), sp)).collect();
    let stream = folder.stream(PDF);
    let mut rest = stream.as_str();
    for ((letters, sp), lex) in by_letters.iter().zip(1..) {
        let entry = format!(" {lex} {sp} {letters}");
        rest = &rest[rest.find(&entry).unwrap_or_else(|| panic!("no{entry}"))..];
    }
    for sp in 0..960 {
        let letters = back_rank(sp);
        let entry = format!(
            " {sp} {letters} {} ",
            by_letters.range(..=letters.clone()).count()
        );
        rest = &rest[rest.find(&entry).unwrap_or_else(|| panic!("no{entry}"))..];
    }
}

/// The ranges follow on from one another, and each begins with its page's first entry.
fn check_running_heads(text: &str) {
    let mut next = 1;
    for page in text.split('\u{c}') {
        let head = squeezed(page.lines().next().unwrap_or_default());
        let Some((first, last)) = head
            .split_once("Lex ")
            .and_then(|(_, range)| range.split_once('–'))
        else {
            continue;
        };
        assert_eq!(first, next.to_string());
        let first_row = page
            .lines()
            .skip_while(|line| {
                !line.to_lowercase().contains("sp back rank")
                    && !squeezed(line).to_lowercase().starts_with("lex sp")
            })
            .skip(1);
        assert!(
            first_row
                .flat_map(str::split_whitespace)
                .take(40)
                .any(|word| word == first),
            "{head}"
        );
        next = last.split(' ').next().unwrap().parse::<u32>().unwrap() + 1;
    }
    assert_eq!(next, 961);
}

/// Each page of the catalogue has a bookmark, and each entry of the index leads to its start.
fn check_bookmarks_and_links(folder: &Folder, text: &str) {
    let xml = folder.tool("pdftohtml", &["-xml", "-stdout", "-i", PDF]);
    let mut linked = 0;
    for (page, number) in text.split('\u{c}').zip(1..) {
        let head = squeezed(page.lines().next().unwrap_or_default());
        let Some((_, rest)) = head.split_once(" Lex ") else {
            continue;
        };
        let range = rest.split(' ').next().unwrap();
        assert_contains(&xml, &[&format!("page=\"{number}\">Lex {range}<")]);
        let address = format!(".html#{number}\">");
        let links = xml.split(&address).skip(1);
        let targets: String = links
            .map(|link| link.split("</a>").next().unwrap())
            .collect();
        let is_start = |word: &&str| word.len() == 8 && word.chars().all(|c| "KQRBN".contains(c));
        let (_, entries) = page.rsplit_once("highlighted.").unwrap_or(("", page));
        for letters in entries.split_whitespace().filter(is_start) {
            assert!(targets.contains(letters), "{letters} is on page {number}");
            linked += 1;
        }
    }
    assert_eq!(linked, 960);
}

/// The catalogue begins a page, and no other page but the last of a part is left a quarter empty.
fn check_page_breaks(folder: &Folder) {
    let pages = pages(folder, PDF);
    let begins = |page: &String| page.contains("Lex 1–");
    let catalogue = pages.iter().position(begins).unwrap();
    assert_contains(
        &pages[catalogue],
        &["A back rank is written", "a b c d e f g h"],
    );
    assert!(!pages[catalogue].contains("allow exactly 960"));
    let castling = pages
        .iter()
        .position(|page| page.contains("gives the rules of castling"));
    for number in (3..catalogue).chain(castling.unwrap() + 1..pages.len() - 1) {
        let bottom = inked_area(folder, &number.to_string())[3];
        assert!(bottom > 735.0 - 650.0 / 4.0, "page {number}: {bottom}");
    }
}

#[test]
fn the_default_booklet_is_complete_and_clean() {
    let folder = Folder::new();
    assert_eq!(folder.tabiya("pdf").quiet(), format!("{PDF}\n"));
    let console = folder.read("out/build/fischer-random-chess.console");
    assert_eq!(
        console.matches("This is pdfTeX").count(),
        2,
        "a cold build takes two passes"
    );

    let text = folder.text(PDF);
    assert!(
        (36..=44).contains(&text.matches('\u{c}').count()),
        "about 40 pages"
    );
    check_catalogue_and_index(&folder);
    check_running_heads(&text);
    check_bookmarks_and_links(&folder, &text);
    check_page_breaks(&folder);
    assert_eq!(complaints(&folder), [""; 0]);

    let prose = squeezed(&text);
    assert!(!prose.contains(" ??") && !prose.contains("\"?\""));
    assert_eq!(prose.matches("framed squares must be empty").count(), 1);
    assert!(prose.find("or OEIS") < prose.find("the OEIS"));
    assert_contains(
        &prose,
        &[
            "16 × 6 × 10 × 1 = 960",
            "40,320 rows",
            "get 5040. In 2880",
            "SP = light + 4 × dark + 16 × queen + 96 × knights.",
            "already shows 0 to 9",
            "RNBQKBNR, is number 829",
            "There are 8694 of them",
            "which is worth 92",
            "The condition is exact",
            "(0, 0, 0, 0, 0) in 32 plies",
            "(0, 2, 0, 2, 9)",
            "offer 18,882. With Black’s reply there are 371,766",
            "the outer two, so there is exactly one",
            "[FEN \"nrkbnqbr/pppppppp/8/8/8/8/PPPPPPPP/NRKBNQBR w KQkq - 0 1\"]",
            "17,548 17,697 9",
            "a(70) = 94 < 95, a(80) = 100 < 102, a(82) = 102 < 103.",
            "nine queens against a bare king",
            "on 14 November 2023",
            "Felix Huber",
            "Branicky",
        ],
    );
    for (terms, tens) in published_a380577().chunks(10).zip((0..).step_by(10)) {
        assert_contains(&prose, &[&format!("{tens} {}", terms.join(" "))]);
    }

    let fonts = folder.tool("pdffonts", &[PDF]);
    assert!(
        fonts.contains("SkakNew") && !fonts.contains("Type 3"),
        "{fonts}"
    );
    assert_contains(
        &folder.tool("pdfinfo", &[PDF]),
        &[
            "Unique Starting Positions in Fischer Random Chess",
            "612 x 792",
        ],
    );
    let outline = folder.tool("pdftohtml", &["-xml", "-stdout", "-i", "-l", "2", PDF]);
    assert_contains(
        &outline,
        &[
            "<outline>",
            ">3.3 Knight Placement</item>",
            ">References</item>",
            "<a href=",
        ],
    );
    assert_contains(
        &folder.tool("pdfinfo", &["-url", PDF]),
        &["https://oeis.org/A278832"],
    );
}

#[test]
fn the_sources_compile_elsewhere_without_tabiya() {
    let folder = Folder::with(&[("tabiya.toml", "positions = [518]")]);
    Run::of(folder.tabiya_command("generate").env("PATH", "")).quiet();
    let elsewhere = Folder::with(&[("tabiya.sty", &folder.read("out/tabiya.sty"))]);
    elsewhere.compile("pdflatex", "booklet", &folder.read(TEX));
    assert_contains(&elsewhere.stream("booklet.pdf"), &["829 518 RNBQKBNR"]);
}
