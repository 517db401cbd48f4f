//! The booklet as a book: its appendices, its class and the width of its prose.

use crate::support::*;

#[track_caller]
fn build(folder: &Folder, arguments: &str) -> String {
    folder.tabiya(&format!("pdf {arguments}")).quiet();
    folder.stream(PDF)
}

#[test]
fn moving_a_section_leaves_the_main_text_its_numbers() {
    let folder = Folder::with(&[("tabiya.toml", "positions = 0")]);
    let moved = build(&folder, "--set sections=catalogue,conclusion,index");
    let expected = [
        "1 Starting Positions Enumerated",
        "2 Conclusion",
        "Section 1 lists the positions. Appendix A",
        "A Index",
    ];
    assert_contains(&moved, &expected);
    let marked = build(&folder, "--set sections=index,appendix,constraints");
    assert_contains(&marked, &["1 Index", "A Constraints"]);
}

#[test]
fn other_classes_number_as_article_does_and_take_chapters() {
    let settings = "sections = 'contents, introduction, index, references'\npositions = 0";
    let folder = Folder::with(&[
        ("tabiya.toml", settings),
        ("templates/sections/part.tex.tera", r"\chapter{The Count}"),
    ]);
    for class in ["report", "scrartcl", "memoir", "book"] {
        let booklet = format!(
            "<% extends 'builtin/fischer-random-chess.tex.tera' %>\
             <% block class %>\\documentclass[11pt]{{{class}}}<% endblock %>"
        );
        folder.write("templates/fischer-random-chess.tex.tera", booklet);
        build(&folder, "--set paper=a4");
        let mut complaints = complaints(&folder);
        // KOMA-Script and a recent memoir would rather set headings and running heads themselves.
        let advice = [
            "scrartcl Warning: Usage of package",
            "is not recommended with memoir",
        ];
        complaints.retain(|line| !advice.iter().any(|it| line.contains(it)));
        assert_eq!(complaints, [""; 0], "{class}");
        let pages = pages(&folder, PDF);
        let contents = "Contents 1 Introduction 2 A Index by SP Number 2 References";
        assert_says(&pages[0], &[contents]);
        assert_says(&pages[1], &["1 Introduction", "Figure 1 Two", "A Index"]);
        assert_contains(&folder.tool("pdfinfo", &[PDF]), &["(A4)"]);
    }
    let chapter = build(&folder, "--set sections=part,introduction");
    assert_says(&chapter, &["1 The Count 1.1 Introduction", "Figure 1.1"]);
}

#[test]
fn prose_has_some_80_characters_unless_the_user_sets_the_width() {
    let folder = Folder::with(&[("tabiya.toml", "sections = 'introduction'")]);
    let longest_line = |arguments| {
        build(&folder, arguments);
        let text = folder.tool("pdftotext", &["-raw", PDF, "-"]);
        let prose = text.lines().take_while(|line| !line.contains("dice"));
        prose.map(|line| line.chars().count()).max().unwrap()
    };
    for automatic in ["", "--set theme=modern --set paper=a4 --set font_size=10"] {
        assert!((75..=90).contains(&longest_line(automatic)), "{automatic}");
    }
    for chosen in [
        "--set margin=20mm",
        r"--set preamble=\geometry{margin=19mm}",
    ] {
        assert!(longest_line(chosen) > 100, "{chosen}");
    }
}
