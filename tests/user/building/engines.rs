//! What has to hold under every engine. They are slow, so one build has to show it all.

use crate::support::*;

const TITLE: &str = r#"R&D: 50% of A_1 #2 "é" it's --x <a|b> ~^\{$} [ő]"#;
const SETTINGS: &str = "sections = ['introduction', 'colophon']
author = 'Zoë, Ünal'
date = '[draft]'
paper = '6 x 9 in'
margin = '1in'
bleed = '1/8in'";

fn build(engine: &str) -> Folder {
    let folder = Folder::with(&[("tabiya.toml", SETTINGS)]);
    let mut command = folder.tabiya_command(&format!("pdf --set engine={engine}"));
    Run::of(command.args(["--set", &format!("title={TITLE}")])).quiet();
    folder
}

fn check(engine: &str) {
    let folder = build(engine);
    assert_text_prints_as_typed(&folder);
    assert_bleed_surrounds_the_page(&folder);
    assert!(
        folder.bytes(PDF) == build(engine).bytes(PDF),
        "the bytes differ"
    );
}

fn assert_text_prints_as_typed(folder: &Folder) {
    let title = &TITLE.replace(r#""é" it's"#, "“é” it’s");
    assert_contains(&folder.stream(PDF), &[title, "Zoë, Ünal", "[draft]"]);
    assert_contains(&folder.tool("pdfinfo", &[PDF]), &[title, "Zoë, Ünal"]);
}

fn assert_bleed_surrounds_the_page(folder: &Folder) {
    let boxes = [
        "MediaBox: 0.00 0.00 450.00 666.00",
        "BleedBox: 0.00 0.00 450.00 666.00",
        "TrimBox: 9.00 9.00 441.00 657.00",
    ];
    assert_contains(&squeezed(&folder.tool("pdfinfo", &["-box", PDF])), &boxes);
    let [left, _, right, _] = inked_area(folder, "1");
    assert_near(left, 1.125 * 72.0);
    assert_near(right, 5.125 * 72.0);
}

#[test]
fn under_pdflatex() {
    check("pdflatex");
}

#[test]
fn under_lualatex() {
    check("lualatex");
}

#[test]
fn under_xelatex() {
    check("xelatex");
}
