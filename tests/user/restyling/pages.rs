//! Any page: the settings `paper`, `margin`, `bleed` and `metadata`, read back from the PDF.

use crate::support::*;

const INCH: f64 = 72.0;

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_head_follows_a_geometry_in_the_preamble() {
    let preamble = r"preamble = '\geometry{paperwidth=6in,paperheight=9in,margin=1in}'";
    let folder = Folder::with(&[("tabiya.toml", preamble)]);
    folder.tabiya("pdf --set sections=derivation").quiet();
    assert_near(inked_area(&folder, "2")[2], 5.0 * INCH);
    let last_of_head = folder.text(PDF).split('\u{c}').nth(1).map(|page| {
        let head = page.lines().next().unwrap();
        head.split_whitespace().last().unwrap().to_owned()
    });
    assert_eq!(last_of_head.unwrap(), "2");
}

#[test]
fn templates_know_the_measures() {
    let context = Folder::new().json("context --set paper=170x240mm --set margin=2cm");
    assert_eq!(context["config"]["paper"], "170mm x 240mm");
    assert_eq!(context["page"]["text_width"], 130);
    assert_eq!(context["page"]["ems"], 33);
}

#[test]
fn a_page_that_cannot_be_is_refused_at_its_line() {
    for (settings, expected) in [
        ("paper = '6x9'", ["tabiya.toml:1", "no unit", "6in x 9in"]),
        (
            "paper = 'b5'",
            ["tabiya.toml:1", "half-letter", "6in x 9in"],
        ),
        ("margin = 0.5", ["tabiya.toml:1", "no unit", "0.5in"]),
        ("bleed = '3cm'", ["tabiya.toml:1", "an inch", "3mm"]),
        (
            "margin = '6cm'\npaper = 'a5'",
            ["tabiya.toml:1", "no room", "at most 54mm"],
        ),
    ] {
        let folder = Folder::with(&[("tabiya.toml", settings)]);
        folder.tabiya("generate").fails(1, &expected);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_booklet_can_be_a_pdf_a() {
    let settings = "metadata = 'pdfstandard=A-2b'\nbleed = '1in'\npositions = [0]
        sections = ['catalogue', 'index']";
    let folder = Folder::with(&[("tabiya.toml", settings)]);
    folder.tabiya("pdf").quiet();
    assert_eq!(complaints(&folder), [""; 0]);
    assert_contains(
        &squeezed(&folder.tool("pdfinfo", &["-meta", PDF])),
        &[
            "<pdfaid:part>2<",
            "<pdfaid:conformance>B<",
            "Fischer Random",
        ],
    );
    let boxes = squeezed(&folder.tool("pdfinfo", &["-box", PDF]));
    assert_contains(&boxes, &["TrimBox: 72.00 72.00 684.00 864.00"]);
}
