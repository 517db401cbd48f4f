//! Any page: the settings `paper`, `margin`, `bleed` and `metadata`, read back from the PDF.

use crate::support::*;

const INCH: f64 = 72.0;

/// The left, top, right and bottom edge of all the words on a page, in points.
fn inked_area(folder: &Folder, page: &str) -> [f64; 4] {
    let boxes = folder.tool("pdftotext", &["-bbox", "-f", page, "-l", page, PDF, "-"]);
    let edge = |name: &str, outer: fn(f64, f64) -> f64| {
        let values = boxes.split(name).skip(1);
        let values = values.map(|rest| rest.split('"').nth(1).unwrap().parse().unwrap());
        values.reduce(outer).unwrap()
    };
    [
        edge("xMin", f64::min),
        edge("yMin", f64::min),
        edge("xMax", f64::max),
        edge("yMax", f64::max),
    ]
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 2.0, "{found} for {expected}");
}

#[test]
fn a_bleed_surrounds_a_free_size_on_every_engine() {
    let settings = "paper = '6 x 9 in'\nmargin = '1in'\nbleed = '1/8in'\n";
    let folder = Folder::with(&[("tabiya.toml", &format!("{SMALL}{settings}"))]);
    for engine in ENGINES {
        folder.tabiya(&format!("pdf --set engine={engine}")).quiet();
        assert_contains(
            &squeezed(&folder.tool("pdfinfo", &["-box", PDF])),
            &[
                "MediaBox: 0.00 0.00 450.00 666.00",
                "BleedBox: 0.00 0.00 450.00 666.00",
                "TrimBox: 9.00 9.00 441.00 657.00",
            ],
        );
        let [left, _, right, _] = inked_area(&folder, "1");
        assert_near(left, 1.125 * INCH);
        assert_near(right, 5.125 * INCH);
    }
}

#[test]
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
