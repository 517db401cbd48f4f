//! The catalogue in its forms, with the user's own columns and entries.

use crate::support::*;

const SETTINGS: &str = "sections = 'catalogue'\npositions = [0, 518, 959]\njoin = 'evals.csv'\n";
const NOTE: &str = "Sharp & open: in 50% of the games the pawn on b2 is lost before the tenth move";

fn with_evaluations() -> Folder {
    let file = format!("SP;Eval;Note\n518;12,5;Known\n0;0,25;{NOTE}\n");
    Folder::with(&[("tabiya.toml", SETTINGS), ("evals.csv", &file)])
}

#[track_caller]
fn build(folder: &Folder, arguments: &str) -> String {
    folder.tabiya(&format!("pdf {arguments}")).quiet();
    assert_eq!(complaints(folder), [""; 0]);
    folder.stream(PDF).replace("- ", "")
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn joined_and_chosen_columns_are_shown_in_each_form() {
    let folder = with_evaluations();
    let joined = build(&folder, "--set catalogue=text");
    let wrapped = format!("21 0 BBQNNRKR 0.25 {NOTE}");
    assert_contains(&joined, &[&wrapped, "829 518 RNBQKBNR 12.5 Known"]);

    let chosen = build(&folder, "--set columns=eval,sp,first_moves");
    assert_contains(&chosen, &["12.5 518 20", "holds 3 of the 960 positions"]);
    assert!(!chosen.contains("Known") && !chosen.contains("BBQNNRKR"));

    let boards = build(&folder, "--set catalogue=boards --set columns=sp,eval,note");
    assert_contains(&boards, &["SP 518 Eval 12.5", "Note Known", NOTE]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn too_many_columns_still_fit_a_small_page() {
    let columns = "lex,sp,back_rank,diagram,fen,twin,undefended,castles_at_once,eval,note";
    let arguments = format!("--set paper=5x8in --set columns={columns}");
    let text = build(&with_evaluations(), &arguments);
    assert_contains(&text, &["829 518 RNBQKBNR", "534 0 no 12.5 Known"]);
}

#[test]
fn an_unknown_column_is_blamed_on_the_setting() {
    let folder = with_evaluations();
    folder.write("tabiya.toml", format!("{SETTINGS}columns = ['evall']"));
    let expected = ["tabiya.toml:4", "`columns`: unknown", "did you mean `eval`"];
    folder.tabiya("generate").fails(1, &expected);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_guide_has_what_a_player_asks_of_a_start() {
    let folder = with_evaluations();
    folder.write("club.pgn", CLUB);
    let guide = "--set catalogue=guide --set order=sp --set paper=a4 --set pgn=club.pgn";
    build(&folder, &format!("{guide} --set positions=0-29"));
    let pages = pages(&folder, PDF);
    let expected = [
        "SP 0 BBQNNRKR Lex 21 a b c d e f g h",
        "Twin: SP 959, RKRNNQBB must be free:",
        "O-O K stays on g1, R h1 → f1 f1 O-O-O K g1 → c1, R f1 → d1 c1 d1 e1",
        "Shortest mate: 1. g4 d5 2. Nd3 Qxg4# Eval: 0.25 Note: Sharp & open",
        "Games: 3 (+1 =1 −0) 75.0 %",
    ];
    assert_says(&pages[0], &expected);
    assert!(pages[1].matches("Twin").count() >= 8);
    let first = pages[0].matches("Twin:").count();
    assert_says(&pages[1], &[&format!("SP {first}–")]);
    // The pawn on e2 has no defender in SP 0.
    assert_contains(&folder.read(TEX), &["{BBQNNRKR}}{BBQNNRKR}{e2}"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_guide_shows_just_the_chosen_columns() {
    let folder = with_evaluations();
    let guide = |columns: &str| {
        let settings = format!("--set catalogue=guide --set positions=518 --set columns={columns}");
        let text = build(&folder, &settings);
        let (key, entry) = text.split_once("The list holds").unwrap();
        [key, entry].map(String::from)
    };
    let [key, entry] = guide("sp,eval");
    assert_says(
        &key,
        &["SP The number by which", "Where king (K) and rook (R) go"],
    );
    assert_says(&entry, &["SP 518", "O-O K e1 → g1", "Eval: 12.5"]);
    // Ordinary chess has no undefended pawn to frame.
    for absent in ["Lex", "win", "mate", "Known", "frame", "dash"] {
        assert!(!key.contains(absent), "{absent} in {key}");
        assert!(!entry.contains(absent), "{absent} in {entry}");
    }
    // Without its letters beside it, the diagram copies as its FEN.
    assert_contains(&entry, &["PPPPPPPP/RNBQKBNR w KQkq"]);
    let [key, entry] = guide("lex,twin,first_moves,mate_game");
    assert_says(&key, &["Twin The start with", "Both sides help"]);
    assert_says(&entry, &["Lex 829", "Twin: SP 534", "First moves: 20"]);
    assert!(!key.contains("The number by which") && !entry.contains("SP 518"));
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_whole_guide_fits_into_125_pages_of_a5() {
    let settings = "catalogue = 'guide'\npaper = 'a5'\nsections = 'cover, catalogue, back'
        language = 'de'\ntheme = 'modern'\nfont_size = 12\ntwoside = true";
    let folder = Folder::with(&[("tabiya.toml", settings)]);
    folder.tabiya("pdf").quiet();
    let pages = pages(&folder, PDF);
    assert!(pages.len() <= 125, "{}", pages.len());
    let mut entries = Vec::from_iter(pages.iter().map(|page| page.matches("Matt:").count()));
    assert_eq!(entries.iter().sum::<usize>(), 960);
    entries.retain(|&count| count > 0);
    assert!(
        entries[1..entries.len() - 1]
            .iter()
            .all(|&count| count >= 8)
    );
}

/// The left, top, right and bottom of each word on each page.
fn word_boxes(folder: &Folder) -> Vec<Vec<[f64; 4]>> {
    let word = |line: &str| {
        let mut numbers = line.split('"').skip(1).step_by(2);
        [(); 4].map(|()| numbers.next().unwrap().parse().unwrap())
    };
    let page = |page: &str| page.split("<word").skip(1).map(word).collect();
    let boxes = folder.tool("pdftotext", &["-bbox", PDF, "-"]);
    boxes.split("<page").skip(1).map(page).collect()
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn entries_of_unequal_size_do_not_collide() {
    let entry = r"<% component entry(start) %>
\textbf{Entry <@ start.sp @>:} {\color{accent}<@ start.eval @>} <@ start.a278832[4].value @>
<%- for _ in range(end=start.sp % 4) %> wider<% endfor %>
<%- for _ in range(end=start.sp % 7) %>\\ taller<% endfor %>

king to <@ start.castling[0].king_to @>
<% endcomponent %>";
    let folder = with_evaluations();
    folder.write("evals.csv", "SP,Eval\n0,0.30\n1,-0.50\n");
    folder.write("templates/mine.tex.tera", entry);
    for form in ["ranks", "boards"] {
        let choice = format!("--set catalogue={form} --set positions=0-99 --set order=sp");
        let text = build(&folder, &choice);
        let expected = ["Entry 0: 0.30 10 king to g1", "Entry 1: −0.50", "Entry 99:"];
        assert_says(&text, &expected);
        let pages = word_boxes(&folder);
        assert!((2..8).contains(&pages.len()), "{} pages", pages.len());
        for words in pages {
            for (nth, a) in words.iter().enumerate() {
                let overlap =
                    |b: &[f64; 4], axis: usize| a[axis + 2].min(b[axis + 2]) - a[axis].max(b[axis]);
                let collides = |b: &&[f64; 4]| overlap(b, 0) > 0.5 && overlap(b, 1) > 4.0;
                assert_eq!(words[..nth].iter().find(collides), None, "{a:?}");
            }
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_block_entry_gives_the_latex_that_the_component_calls() {
    let own = r"<% extends 'builtin/sections/catalogue.tex.tera' %><% block entry %>
\newcommand{\startentry}[3]{Start #2 is #3}\newcommand{\entryhead}{Starts}<% endblock %>";
    let folder = with_evaluations();
    folder.write("templates/sections/catalogue.tex.tera", own);
    for form in ["ranks", "guide"] {
        let text = build(&folder, &format!("--set catalogue={form}"));
        assert_contains(&text, &["Start 518 is RNBQKBNR"]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn an_edited_entry_keeps_its_lines_and_only_the_headings_that_fit_it() {
    let usual = r"\startentry{<@ start.lex @>}{<@ start.sp @>}{<@ start.back_rank @>}";
    for (first_line, has_headings) in [(usual, true), ("<@ start.back_rank @>", false)] {
        let entry = format!(
            r"<% component entry(start) %>{first_line}<% if start.sp == 518 %>\\ Remark<% endif %><% endcomponent %>"
        );
        let folder = Folder::with(&[("templates/sections/catalogue/entry.tex.tera", &entry)]);
        let choice = "--set sections=catalogue --set catalogue=text --set positions=0,518";
        let text = build(&folder, choice).to_lowercase();
        assert_eq!(text.contains("lex sp back rank"), has_headings, "{text}");
        let is_own_line = |line: &str| line.trim() == "Remark";
        assert!(folder.text(PDF).lines().any(is_own_line), "{text}");
    }
}
