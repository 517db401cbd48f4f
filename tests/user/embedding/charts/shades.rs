//! The tints of a heat map, and the numbers on them.

use super::*;

/// As WCAG defines it.
fn luminance(pixel: &[u8]) -> f64 {
    let linear = |part: u8| match f64::from(part) / 255.0 {
        part if part <= 0.04045 => part / 12.92,
        part => ((part + 0.055) / 1.055).powf(2.4),
    };
    0.2126 * linear(pixel[0]) + 0.7152 * linear(pixel[1]) + 0.0722 * linear(pixel[2])
}

/// The luminances down the middle of a heat map of one column, from tile to tile.
/// Every number is a block of the ink that it would have had, and a gap parts the tiles.
fn tiles(latex: &str, preamble: &str) -> Vec<Vec<f64>> {
    const WIDTH: usize = 200;
    let block = |line: &str| match line.starts_with(r"  \tile{") {
        true => format!(
            "{}{{\\rule{{20pt}}{{3pt}}}}%\n",
            line.rsplit_once('{').unwrap().0
        ),
        false => format!("{line}\n"),
    };
    let folder = Folder::with(&[("map.tex", &String::from_iter(latex.lines().map(block)))]);
    let page = format!(r"\usepackage[papersize={{{WIDTH}bp,900bp}},margin=5bp]{{geometry}}");
    let preamble = format!(r"{preamble}{page}\pagestyle{{empty}}");
    folder.compile(
        "pdflatex",
        "host",
        &document("{article}", &preamble, r"\input{map}"),
    );
    let pixels = folder.pixels("host.pdf", 144).remove(0);
    let line = |line: &[u8]| [WIDTH + 16, 2 * WIDTH - 30].map(|x| luminance(&line[3 * x..]));
    let lines = Vec::from_iter(pixels.chunks(3 * 2 * WIDTH).map(line));
    let tiles = lines.chunk_by(|a, b| a[1] == b[1]);
    let tiles = tiles.filter(|tile| tile.len() > 12 && tile[0][1] < 1.0);
    Vec::from_iter(tiles.map(|tile| tile.iter().map(|line| line[0]).collect()))
}

#[test]
fn every_number_has_a_contrast_of_4_5_and_the_least_tile_is_not_white() {
    let latex = chart(
        &joined("v", 0..40),
        "--where v>=0 --columns sp,v --heading v= --chart heatmap",
    );
    let colour =
        |hex| format!(r"\usepackage{{xcolor}}\definecolor{{tabiyachart}}{{HTML}}{{{hex}}}");
    let colours = ["7B1E26", "0B5C8A", "000000", "E07000"].map(colour);
    for preamble in colours
        .iter()
        .map(String::as_str)
        .chain([r"\usepackage{xcolor}", ""])
    {
        let tiles = tiles(&latex, preamble);
        assert_eq!(tiles.len(), 40, "{preamble}");
        assert!(tiles[0][0] < 0.85, "{preamble}: {}", tiles[0][0]);
        for tile in tiles {
            let contrast = |ink: &f64| (ink.max(tile[0]) + 0.05) / (ink.min(tile[0]) + 0.05);
            let contrast = tile.iter().map(contrast).fold(1.0, f64::max);
            assert!(contrast >= 4.5, "{preamble}: {contrast} on {}", tile[0]);
        }
    }
}

#[test]
fn an_unsettled_term_does_not_look_like_an_empty_cell() {
    let command =
        "search --plies 100 --start sp:0 --time-limit 1ms --columns n,value --chart heatmap";
    let folder = Folder::new();
    assert!(!areas(&folder.tabiya(command).ok(), "unsettled").is_empty());
    assert_contains(&drawn(&folder, command).0, &["unsettled"]);
}
