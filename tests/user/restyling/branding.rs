//! A document with a subtitle, a logo, a font and covers of the user's, read back from its PDF.

use std::fs;

use crate::support::*;

const FOLDED: &str = "out/fischer-random-chess-folded.pdf";

fn logo() -> Vec<u8> {
    fs::read(repository("examples/handout/logo.pdf")).unwrap()
}

/// Whether each page has the green of the example's logo.
fn has_logo(folder: &Folder, pdf: &str) -> Vec<bool> {
    let is_green = |pixel: &[u8]| pixel[0] < 60 && (90..125).contains(&pixel[1]) && pixel[2] < 80;
    let pages = folder.pixels(pdf, 40).into_iter();
    pages.map(|page| page.chunks(3).any(is_green)).collect()
}

fn copy_font(folder: &Folder, name: &str, to: &str) {
    let path = folder.tool("kpsewhich", &[name]);
    folder.write(to, fs::read(path.trim()).unwrap());
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_example_is_a_whole_handout() {
    let folder = Folder::new();
    for file in ["tabiya.toml", "logo.pdf", "templates"] {
        let path = repository("examples/handout").join(file);
        folder.tool("cp", &["-r", path.to_str().unwrap(), "."]);
    }
    assert_eq!(folder.files("templates").len(), 2);
    folder.tabiya("pdf").quiet();
    assert_eq!(complaints(&folder), [""; 0]);
    let pages = pages(&folder, PDF);
    assert_contains(&pages[0], &["The Player’s Guide", "“Fischer Random”"]);
    assert_contains(&pages[1], &["Foreword 3"]);
    assert!(pages[2].starts_with("Foreword 3 Foreword This season"));
    assert!(pages.last().unwrap().starts_with("Come and play"));
    let fonts = folder.tool("pdffonts", &[PDF]);
    assert!(fonts.contains("Schola-Bold") && !fonts.contains("Heros"));
    assert_says(
        &folder.stream(FOLDED),
        &["Riverside Chess Federation The Player’s"],
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_back_stays_outside_however_many_pages_there_are() {
    let folder = Folder::with(&[
        (
            "tabiya.toml",
            "sections = 'cover, filler, back'\nimpose = true\npaper = 'a5'",
        ),
        ("templates/sections/back.tex.tera", "Farewell"),
    ]);
    for (inside, twoside, count) in [(1, true, 4), (1, false, 3), (3, true, 6)] {
        let filler = r"Inside\newpage ".repeat(inside);
        folder.write("templates/sections/filler.tex.tera", filler);
        folder
            .tabiya(&format!("pdf --set twoside={twoside}"))
            .quiet();
        assert_eq!(pages(&folder, PDF)[count - 1..], ["Farewell"]);
        assert!(pages(&folder, FOLDED)[0].starts_with("Farewell Unique"));
        let folded = folder.stream(FOLDED);
        assert_eq!(
            ["Inside", "Farewell"].map(|it| folded.matches(it).count()),
            [inside, 1]
        );
    }
    let run = folder.tabiya("generate --set sections=back,cover");
    run.fails(2, &["`cover` comes after `back`", "list `back` last"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn every_document_has_the_logo_and_the_subtitle() {
    // Neither its name nor its ending suits TeX.
    let settings = "logo = 'my $ logos/#2 {50%}.v2.JPG'\nsubtitle = \"Children's day\"";
    let folder = Folder::with(&[("tabiya.toml", settings), ("club.pgn", "1. e4 *")]);
    folder.write("my $ logos/#2 {50%}.v2.JPG", logo());
    for (pdf, choice) in [
        (PDF, "sections=cover"),
        (PDF, "sections=constraints"),
        (PDF, "sections=constraints --set theme=article"),
        ("out/sheets.pdf", "document=sheets --set positions=0"),
        ("out/cards.pdf", "document=cards --set positions=0"),
        ("out/games.pdf", "document=games --set pgn=club.pgn"),
    ] {
        folder.tabiya(&format!("pdf --set {choice}")).quiet();
        assert_says(&pages(&folder, pdf)[0], &["Children’s day"]);
        assert!(has_logo(&folder, pdf)[0], "{choice}");
    }
    folder
        .tabiya("pdf --set sections=cover --set logo= --set subtitle=")
        .quiet();
    assert_eq!(has_logo(&folder, PDF), [false]);
    assert!(!folder.stream(PDF).contains("starts of Chess960"));
    folder.tabiya("clean").quiet();
    assert!(!folder.files("out").iter().any(|it| it.contains("tabiya-")));
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_changed_logo_is_noticed_and_may_be_a_png_or_a_jpeg() {
    let folder = Folder::with(&[("tabiya.toml", "logo = 'logo'\nsections = 'constraints'")]);
    folder.write("green.pdf", logo());
    for (options, ending, is_green) in [
        ("-png", "png", true),
        ("-png -gray", "png", false),
        ("-jpeg", "jpg", true),
    ] {
        let arguments = format!("{options} -singlefile green.pdf new");
        folder.tool("pdftoppm", &words(&arguments));
        folder.write("logo", folder.bytes(&format!("new.{ending}")));
        folder.tabiya("pdf").quiet();
        assert_eq!(has_logo(&folder, PDF), [is_green], "{options}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_picture_of_any_size_takes_the_place_of_the_covers_board() {
    let cover = r"<% extends 'builtin/sections/cover.tex.tera' %>
        <% block picture %>\includegraphics[width=3cm, height=40cm]{tall.pdf}<% endblock %>";
    let folder = Folder::with(&[
        (
            "tabiya.toml",
            "sections = 'cover'\nauthor = 'The club'\npaper = 'a5'",
        ),
        ("templates/sections/cover.tex.tera", cover),
    ]);
    folder.write("tall.pdf", logo());
    folder.tabiya("pdf").quiet();
    assert_eq!(has_logo(&folder, PDF), [true]);
    assert!(folder.stream(PDF).ends_with("Chess960 The club"));
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_fonts_file_brings_its_faces_and_formulas_follow() {
    let settings = "font = 'my fonts/Own #1 Regular.otf'\nsections = 'total'";
    let folder = Folder::with(&[("tabiya.toml", settings)]);
    copy_font(
        &folder,
        "texgyrebonum-regular.otf",
        "my fonts/Own #1 Regular.otf",
    );
    copy_font(&folder, "texgyrebonum-bold.otf", "my fonts/Own #1 Bold.otf");
    assert_eq!(
        folder.tabiya("pdf --requirements").quiet(),
        "lualatex\nfallback\n"
    );
    folder.tabiya("pdf").quiet();
    let fonts = folder.tool("pdffonts", &[PDF]);
    assert_contains(&fonts, &["Bonum-Regular", "Bonum-Bold"]);
    // The theme's digits would come from one of these.
    assert!(
        !fonts.contains("Palladio") && !fonts.contains("Pagella"),
        "{fonts}"
    );
    assert!(!folder.read(LOG).contains("/m/it' undefined"));
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_logo_or_font_that_cannot_be_used_is_refused_at_its_line() {
    for (settings, expected) in [
        (
            "logo = 'gone.png'",
            ["cannot read gone.png", "check the path"],
        ),
        (
            "logo = 'drawn.svg'",
            ["is not a PDF, PNG or JPEG", "export it"],
        ),
        (
            "font = 'web.woff2'",
            ["is not an OpenType or TrueType", ".otf or .ttf"],
        ),
        ("font = 'Lato, Arial'", ["cannot hold `,`", "one family"]),
        ("font = 'No Such Family'", ["cannot be found", "fc-list"]),
        (
            "engine = 'pdflatex'\nfont = 'Lato'",
            ["cannot use the setting `font`", "remove"],
        ),
        (
            r"preamble = '\setmainfont{Lato}'",
            ["pdflatex cannot", "font = \"NAME\""],
        ),
        (
            r"preamble = '\usepackage{fontspec}'",
            ["pdflatex cannot", "font = \"NAME\""],
        ),
    ] {
        let folder = Folder::with(&[
            ("tabiya.toml", &format!("{settings}\n{SMALL}")),
            ("drawn.svg", "<svg/>"),
            ("web.woff2", "wOF2"),
        ]);
        folder
            .tabiya("pdf")
            .fails(1, &[&["tabiya.toml:1"], &expected[..]].concat());
    }
}

#[test]
fn a_letter_that_cannot_be_set_is_not_looked_for_in_the_logo() {
    let folder = Folder::with(&[
        ("templates/sections/mine.tex.tera", "א"),
        ("logo.pdf", "%PDF א"),
    ]);
    let run = folder.tabiya("generate --set sections=mine --set logo=logo.pdf");
    run.fails(1, &["sections/mine.tex.tera:1"]);
}

#[test]
fn an_edited_cover_that_prints_no_logo_is_named() {
    let folder = Folder::with(&[("templates/sections/cover.tex.tera", "My cover")]);
    folder.write("logo.pdf", logo());
    let run = folder.tabiya("generate --set sections=cover --set logo=logo.pdf");
    run.fails(1, &["sections/cover.tex.tera cannot honour `logo`"]);
}

#[test]
fn quotation_marks_follow_the_language_but_leave_files_and_latex_alone() {
    let settings = r#"language = "de"
        event = "Geht's \"960\""
        [vars]
        names = ["Rook 'n Pawn"]
        file = "Bob's notes.csv"
        latex = 'G\"odel und G\"ote'"#;
    let context = Folder::with(&[("tabiya.toml", settings)]).json("context");
    assert_eq!(context["config"]["event"], "Geht’s „960“");
    let vars = serde_json::json!({
        "names": ["Rook ’n Pawn"], "file": "Bob's notes.csv", "latex": r#"G\"odel und G\"ote"#,
    });
    assert_eq!(context["vars"], vars);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn two_sides_mirror_the_margins_and_the_heads_in_any_theme() {
    let folder = Folder::with(&[
        (
            "tabiya.toml",
            "sections = 'derivation, total'\npaper = 'a5'",
        ),
        (
            "templates/themes/mine.tex.tera",
            "<% extends 'themes/print.tex.tera' %>",
        ),
    ]);
    for (choice, is_mirrored) in [
        ("theme=classic --set twoside=true", true),
        ("theme=article --set twoside=true", true),
        ("theme=modern --set impose=true", true),
        ("theme=mine", true),
        ("theme=print --set twoside=false", false),
    ] {
        folder.tabiya(&format!("pdf --set {choice}")).quiet();
        let [even, odd] = ["2", "3"].map(|page| inked_area(&folder, page)[0]);
        assert_eq!(odd - even > 10.0, is_mirrored, "{choice}: {even}, {odd}");
        let text = folder.text(PDF);
        let head = text.split('\u{c}').nth(1).unwrap().lines().next().unwrap();
        assert_eq!(head.starts_with('2'), is_mirrored, "{choice}: {head}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_theme_article_is_latexs_own_look() {
    const TWO_CM: f64 = 72.0 * 2.0 / 2.54;
    let folder = Folder::with(&[("tabiya.toml", "theme = 'article'\npositions = 518")]);
    folder.tabiya("pdf").quiet();
    assert_eq!(complaints(&folder), [""; 0]);
    let pages = pages(&folder, PDF);
    assert!(pages[0].starts_with("1 Unique Starting Positions in Fischer Random Chess Contents"));
    assert!(pages[1].starts_with("2 1 Introduction"));
    let [left, _, right, _] = inked_area(&folder, "2");
    assert_near(left, TWO_CM);
    assert_near(right, 612.0 - TWO_CM);
    assert_contains(&folder.tool("pdffonts", &[PDF]), &["LMRoman17"]);
    let is_grey = |pixel: &[u8]| pixel[0] == pixel[1] && pixel[1] == pixel[2];
    assert!(folder.pixels(PDF, 20).concat().chunks(3).all(is_grey));
}
