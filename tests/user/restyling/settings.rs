//! Every setting gives a clean booklet. `quiet` fails on an overfull box or a dangling reference.

use crate::support::*;

/// Enough starts to fill more than a page of the catalogue.
fn some_starts() -> String {
    let numbers: Vec<String> = (480..580).map(|sp| sp.to_string()).collect();
    format!("positions = [{}]\n", numbers.join(", "))
}

fn build(settings: &str) -> Folder {
    let folder = Folder::with(&[("tabiya.toml", &(some_starts() + settings))]);
    folder.tabiya("pdf").quiet();
    assert_eq!(complaints(&folder), [""; 0]);
    assert_contains(&folder.stream(PDF), &["RNBQKBNR", "8694"]);
    assert!(!folder.tool("pdffonts", &[PDF]).contains("Type 3"));
    folder
}

fn has_colour(pages: &[Vec<u8>]) -> bool {
    pages
        .iter()
        .flat_map(|page| page.chunks(3))
        .any(|pixel| pixel[0] != pixel[1] || pixel[1] != pixel[2])
}

#[test]
fn classic_fits_a5_in_the_largest_type() {
    let folder = build("paper = 'a5'\nfont_size = 12\ncatalogue = 'boards'");
    assert_contains(&folder.tool("pdfinfo", &[PDF]), &["419.528 x 595.276"]);
    let row = folder.stream(PDF).replace(['c', 'e'], "");
    assert_contains(&squeezed(&row), &[" 80 100 103 102 103 103 "]);
}

#[test]
fn modern_is_sans_serif_and_coloured_and_fits_5_by_8_inches() {
    let folder = build("theme = 'modern'\npaper = '5in x 8in'\nfont_size = 12");
    let fonts = folder.tool("pdffonts", &[PDF]);
    assert!(
        fonts.contains("Heros") && !fonts.contains("Pagella"),
        "{fonts}"
    );
    assert!(has_colour(&folder.pixels(PDF, 20)));
}

#[test]
fn print_is_black_with_mirrored_margins() {
    let folder = build("theme = 'print'\npaper = 'a4'\nfont_size = 10\ncatalogue = 'text'");
    assert!(!has_colour(&folder.pixels(PDF, 20)));
    let left_margin = |page| {
        let boxes = folder.tool("pdftotext", &["-bbox", "-f", page, "-l", page, PDF, "-"]);
        let edges = boxes
            .split("xMin=\"")
            .skip(1)
            .map(|rest| rest.split('"').next().unwrap().parse::<f64>().unwrap());
        edges.fold(f64::MAX, f64::min)
    };
    assert!(left_margin("3") > left_margin("4") + 20.0);
}

#[test]
fn lualatex_builds_the_whole_booklet() {
    let folder = build("engine = 'lualatex'\ntheme = 'modern'");
    assert_contains(&folder.tool("pdfinfo", &[PDF]), &["LuaTeX"]);
}

#[test]
fn xelatex_builds_the_whole_booklet() {
    let folder = build("engine = 'XeLaTeX'\npaper = 'A4'\nfont_size = 12");
    assert_contains(&folder.tool("pdfinfo", &[PDF]), &["xdvipdfmx", "(A4)"]);
}

#[test]
fn highlight_and_chessboard_change_the_picture() {
    let folder = Folder::with(&[("tabiya.toml", "sections = 'catalogue'\npositions = [0, 1]")]);
    let [plain, highlighted, restyled] = ["highlight=none", "highlight=1", "chessboard=inverse"]
        .map(|setting| {
            folder.tabiya(&format!("pdf --set {setting}")).quiet();
            folder.pixels(PDF, 40)
        });
    assert!(plain != highlighted && plain != restyled);
    assert_contains(&folder.stream(PDF), &["h g f e d c b a"]);
}
