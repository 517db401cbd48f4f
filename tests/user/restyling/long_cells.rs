//! A joined cell is printed whole, or the build fails.

use crate::support::*;

const ADDRESS: &str = "https://example.org/study/Chess960/analysis?start=518&depth=40#a1b2c3d4e5f6a7b8c9d0e1f2a3b4c5d6e";
const FORMS: [&str; 5] = [
    "catalogue=ranks",
    "catalogue=text",
    "catalogue=boards",
    "catalogue=guide",
    "document=sheets",
];

fn with_notes(first: &str, second: &str) -> Folder {
    Folder::with(&[
        (
            "tabiya.toml",
            "document = 'booklet'\nsections = 'catalogue'\npositions = [0, 518]\njoin = 'notes.csv'\npaper = 'a5'",
        ),
        ("notes.csv", &format!("sp,note\n0,{first}\n518,{second}\n")),
    ])
}

/// Poppler leaves out what lies beyond the page, and tabiya warns of what overruns its line.
#[track_caller]
fn printed(folder: &Folder, settings: &str) -> String {
    let pdf = folder.tabiya(&format!("pdf --set {settings}")).quiet();
    folder.stream(pdf.trim())
}

#[test]
fn an_address_or_a_word_without_marks_is_broken_into_lines() {
    let word = "W0é%x".repeat(20);
    let folder = with_notes(&word, ADDRESS);
    for form in FORMS {
        assert_says(&printed(&folder, form), &[ADDRESS, &word]);
    }
}

#[test]
fn commands_within_a_long_word_stay_whole() {
    let folder = with_notes("{a}[b]<c>|d|$e#f--g\\h≤ḍ/αi/{j}[k]", "x");
    let text = printed(&folder, "catalogue=boards");
    assert_says(&text, &["{a}[b]<c>|d|$e#f--g\\h≤", "i/{j}[k]"]);
}

#[test]
fn a_cell_that_no_page_can_hold_is_an_error() {
    let folder = with_notes("short", &"castling remains awkward ".repeat(300));
    for form in FORMS {
        let what = match form {
            "document=sheets" => "the small print of SP 518 RNBQKBNR",
            _ => "the entry of Lex 829, which is taller than a page",
        };
        let expected = [
            &format!("error: there is no room for {what}\n"),
            "help: shorten its cells in the joined file",
        ];
        folder
            .tabiya(&format!("pdf --set {form}"))
            .fails(1, &expected);
    }
}

#[test]
fn an_entry_that_is_too_tall_for_the_second_column_gets_the_next_page() {
    let folder = with_notes("short", &("castling remains awkward ".repeat(75) + "Finis"));
    printed(&folder, "catalogue=guide --set paper=a4");
    let pages = pages(&folder, PDF);
    assert_says(&pages[0], &["Note: short"]);
    assert_says(&pages[1], &["Lex 829", "Finis"]);
}
