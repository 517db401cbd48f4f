//! Histograms.

use super::*;

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_histogram_counts_rows_and_groups_alike() {
    let folder = Folder::new();
    let (text, lines) = drawn(
        &folder,
        "table positions --columns undefended --chart histogram",
    );
    assert_contains(&text, &["Count 0 100 200 300 400 500 0 1 2 3 Undefended"]);
    let heights = Vec::from_iter(
        bars(&lines)
            .iter()
            .map(|(top, bottom)| (bottom - top) as f64),
    );
    // The four starts of the last bin are too low a bar to be found.
    assert_eq!(heights.len(), 3);
    assert_near(heights[0], heights[1] * 360.0 / 452.0);
    assert_near(heights[2], heights[1] * 144.0 / 452.0);
    assert!(
        drawn(
            &folder,
            "table positions --group-by undefended --chart histogram"
        )
        .1 == lines
    );
}

#[test]
fn a_number_on_an_edge_falls_into_the_bin_above_unless_there_is_none() {
    for (numbers, expected) in [
        (
            "0 25 50 50 75 100",
            "0..20: 1, 20..40: 1, 40..60: 2, 60..80: 1, 80..100: 1",
        ),
        ("0 100 101", "0..20: 1, 100..120: 2"),
        ("-100 -80 -10 0", "-100..-80: 1, -80..-60: 1, -20..0: 2"),
        (
            "0.00 0.29 0.30 0.30 0.70",
            "0..0.1: 1, 0.2..0.3: 1, 0.3..0.4: 2, 0.6..0.7: 1",
        ),
        // A bin for one number is centred on it.
        ("1 2 3 3", "0.5..1.5: 1, 1.5..2.5: 1, 2.5..3.5: 2"),
    ] {
        let latex = chart(
            &joined("x", numbers.split(' ')),
            "--columns x --chart histogram",
        );
        let bin = |[x, _, width, height]: [f64; 4]| {
            let hair = width * 3.0 / 94.0;
            let edge = |at| (reading(&latex, "x", at) * 10.0).round() / 10.0 + 0.0;
            let count = reading(&latex, "y", height).round();
            format!("{}..{}: {count}", edge(x - hair), edge(x + width + hair))
        };
        let bins = Vec::from_iter(areas(&latex, "bar").into_iter().map(bin));
        assert_eq!(bins.join(", "), expected);
    }
}
