//! What a coach prints: a few games, and puzzles.

use super::bulletin::BOOK;
use crate::support::*;

const PUZZLES: &str = "out/puzzles.pdf";
const SHORT: &str = "[White \"A\"]\n[Black \"B\"]\n\n1. f3 e5 {A fair reply.} 2. g4 Qh4# 0-1\n\n";
const BACK_RANK: &str = "[Event \"Giveaway\"]\n[FEN \"r5k1/5ppp/8/8/8/8/5PPP/6K1 b - - 0 1\"]\n\n\
    {Find it. [%cal Ra8a1][%csl Ra1]} 1... Ra1# (1... Ra2 {is too slow}) 0-1\n\n";

fn built(document: &str, games: &str, settings: &str) -> Folder {
    let folder = Folder::with(&[("g.pgn", games)]);
    let command = format!("pdf --set document={document} --set pgn=g.pgn {settings}");
    folder.tabiya(&command).quiet();
    assert_eq!(complaints(&folder), [""; 0]);
    folder
}

#[test]
fn two_short_games_are_one_page_without_starts() {
    let folder = built("games", &SHORT.repeat(2), "--set title=Tuesday");
    let [page] = &pages(&folder, BOOK)[..] else {
        panic!("there is not one page");
    };
    assert_says(page, &["Tuesday 1 A – B 1. f3"]);
    for absent in ["Contents", "Players", "SP", "Lex"] {
        assert!(!page.contains(absent), "{absent} in {page}");
    }
    assert_eq!(page.matches("h4#").count(), 2, "{page}");
}

#[test]
fn the_ninth_game_makes_a_book() {
    for (games, has_contents) in [(8, false), (9, true)] {
        let text = built("games", &SHORT.repeat(games), "").stream(BOOK);
        let found = ["Contents", "Players"].map(|part| text.contains(part));
        assert_eq!(found, [has_contents; 2]);
    }
}

#[test]
fn a_last_diagram_stays_with_its_game() {
    let folder = built("games", &SHORT.repeat(25), "--set paper=a5");
    let pages = pages(&folder, BOOK);
    let boards = |page: &String| page.matches("PPPPP2P").count();
    assert_eq!(pages.iter().map(boards).sum::<usize>(), 25);
    for page in &pages {
        assert_eq!(boards(page), page.matches("h4#").count(), "{page}");
    }
}

#[test]
fn six_puzzles_fill_a_page_and_the_solutions_begin_another() {
    for (language, theme, to_move, solutions) in [
        ("en", "classic", "Black to move", "Solutions"),
        ("de", "modern", "Schwarz am Zug", "Lösungen"),
        ("fr", "print", "Trait aux Noirs", "Solutions"),
        ("es", "article", "Juegan negras", "Soluciones"),
    ] {
        let settings = format!(
            "--set paper=a4 --set twoside=false --set language={language} --set theme={theme}"
        );
        let pages = pages(&built("puzzles", &BACK_RANK.repeat(7), &settings), PUZZLES);
        let count = |text| Vec::from_iter(pages.iter().map(|page| page.matches(text).count()));
        assert_eq!(count("Find it."), [6, 1, 0], "{theme}");
        assert_eq!(count("too slow"), [0, 0, 7], "{theme}");
        assert_says(&pages[1], &[&format!("7 {to_move}")]);
        assert_says(&pages[2], &[solutions]);
    }
}

#[test]
fn a_very_long_comment_stands_below_its_row() {
    let wordy = BACK_RANK.replace("Find it.", &"Count the defenders. ".repeat(300));
    let folder = built("puzzles", &(wordy + BACK_RANK), "");
    assert_eq!(folder.stream(PUZZLES).matches("Count").count(), 300);
    assert_says(&pages(&folder, PUZZLES)[0], &["Find it. 1 Count"]);
}

#[test]
fn a_puzzles_page_looks_the_same_whatever_its_solution() {
    let other = "[FEN \"r5k1/5ppp/8/8/8/8/5PPP/6K1 b - - 0 1\"]\n\n{Find it.} 1... h6 1-0\n";
    let [first, second] =
        [BACK_RANK, other].map(|game| built("puzzles", game, "").pixels(PUZZLES, 50));
    assert!(first[0] == second[0] && first[1] != second[1]);
}

#[test]
fn the_examples_of_books_and_bulletins_run() {
    let folder = Folder::new();
    let games = project_file("docs/games.md");
    follow(&folder, games.split("\n## ").next().unwrap());
    follow(&folder, &project_file("docs/books.md"));
    assert_says(&folder.stream(BOOK), &["Tuesday group", "The king jumps"]);
    assert_says(&folder.stream(PUZZLES), &["Mate in one."]);
    assert_contains(&folder.read("game.tex"), &[r"\tabiyadiagram"]);
    follow(&folder, &project_file("docs/bulletins.md"));
    assert_says(&folder.stream(BOOK), &["Buchholz", "2150"]);
}
