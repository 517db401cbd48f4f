//! The axis of the values: its range, rules, error bars, logarithms and title.

use super::*;

/// The numbers in braces on each line that begins with this `command`.
fn arguments(latex: &str, command: &str) -> Vec<Vec<f64>> {
    let lines = latex
        .lines()
        .filter(|line| line.trim().starts_with(command));
    lines
        .map(|line| line.split(['{', '}']).flat_map(str::parse).collect())
        .collect()
}

/// Two groups, with the means 51 and 53 and the standard errors 1 and 0.5.
fn scores() -> Folder {
    joined("side,score", ["a,50", "a,52", "b,52.5", "b,53.5"])
}

const MEANS: &str = "--where side!= --group-by side --summary mean:score,se:score";

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn error_bars_and_rules_stand_at_their_values_within_the_range() {
    let options =
        format!("{MEANS} --chart scatter --error se_score --range 48..54 --rule 50 --rule 52.25");
    let latex = chart(&scores(), &options);
    let y = ticks(&latex, "y");
    assert_eq!([y[0], y[y.len() - 1]], [(0.0, "48"), (44.0, "54")]);
    let read = |at: f64| format!("{:.2}", reading(&latex, "y", at));
    let bars = arguments(&latex, r"\errorbar{");
    let ends = Vec::from_iter(
        bars.iter()
            .map(|bar| [read(bar[1]), read(bar[3])].join("-")),
    );
    assert_eq!(ends, ["50.00-52.00", "52.50-53.50"]);
    let rules = arguments(&latex, r"\dashed{\at");
    assert!(
        rules
            .iter()
            .map(|rule| read(rule[1]))
            .eq(["50.00", "52.25"])
    );
    // The legend says what the bars are, and where a rule lies that has no tick.
    let text = drawn(
        &scores(),
        &format!("table positions --join j.csv {options}"),
    )
    .0;
    assert_says(&text, &["Mean Score", "± SE Score 52.25"]);
}

#[test]
fn a_point_without_its_error_bar_is_mentioned() {
    let folder = joined("side,score", ["a,50", "a,52", "b,53"]);
    let latex = chart(&folder, &format!("{MEANS} --chart bars --error se_score"));
    assert_eq!(arguments(&latex, r"\errorbar{").len(), 1);
    assert_contains(&latex, &[r"Without an error \tabiyatyped{bar:} 1"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_logarithmic_axis_gives_each_power_the_same_room() {
    let folder = joined("x", [3, 30, 3000]);
    let latex = chart(&folder, "--rows sp:0-2 --columns sp,x --chart bars --log");
    let y = ticks(&latex, "y");
    assert_eq!(labels(&latex, "y")[..4], ["1", "10", "100", "1000"]);
    let read = |bar: &[f64; 4]| format!("{:.0}", 10f64.powf(bar[3] / (y[3].0 / 3.0)) / 3.0);
    assert!(
        areas(&latex, "bar")
            .iter()
            .map(read)
            .take(2)
            .eq(["1", "10"])
    );
    let folder = joined("x", ["1e-9", "1e9"]);
    let command = "table positions --join j.csv --rows sp:0-1 --columns sp,x --chart line --log";
    assert_says(&drawn(&folder, command).0, &["10−5 100 105"]);
}

#[test]
fn bins_have_the_width_that_is_asked_for() {
    let folder = joined("x", ["0.04", "0.05", "0.10", "0.14", "0.15", "0.30"]);
    let options =
        "--where x!= --columns x --chart histogram --bins 0.05 --range -0.1..0.4 --rule 0.2";
    let latex = chart(&folder, options);
    let bin = |[x, _, width, height]: [f64; 4]| {
        let (middle, count) = (
            reading(&latex, "x", x + width / 2.0),
            reading(&latex, "y", height),
        );
        format!("{middle:.3}:{count:.0}")
    };
    let bins = Vec::from_iter(areas(&latex, "bar").into_iter().map(bin));
    assert_eq!(
        bins,
        ["0.025:1", "0.075:1", "0.125:2", "0.175:1", "0.275:1"]
    );
    assert_eq!(arguments(&latex, r"\dashed{\at"), [[60.0, 0.0, 60.0, 44.0]]);
}

#[test]
fn labels_take_digits_and_thousands_but_places_stay_exact() {
    let folder = joined("x", ["1234.56", "2469.12"]);
    let bars = "--rows sp:0-1 --columns sp,x --chart bars";
    let latex = chart(
        &folder,
        &format!("{bars} --digits 0 --thousands --range 0.."),
    );
    assert_contains(&latex, &[r"\,1,235\,", r"\,2,469\,"]);
    assert!(labels(&latex, "y").contains(&"2,000"));
    let exact = chart(&folder, &format!("{bars} --range 0.."));
    assert_eq!(areas(&latex, "bar"), areas(&exact, "bar"));
}

#[test]
fn several_series_have_a_title_for_their_axis() {
    let folder = joined("a,b", ["1,2", "3,4"]);
    for (options, title) in [
        ("--group-by king_file --summary min:a,max:a", "A"),
        ("--group-by king_file --summary mean:a,mean:b", "Mean"),
        ("--columns sp,a,b", "Value"),
        ("--columns sp,a,b --heading axis=Pawns", "Pawns"),
    ] {
        let latex = chart(&folder, &format!("--rows sp:0-1 {options} --chart line"));
        let expected = format!(r"\def\ylabel{{{title}}}").to_lowercase();
        assert_contains(&latex.to_lowercase(), &[&expected]);
    }
    let results = club().tabiya("results club.pgn --chart bars").ok();
    assert_contains(&results, &[r"\def\ylabel{Games}"]);
}

#[test]
fn what_an_axis_cannot_show_is_refused_and_never_dropped() {
    for (options, expected) in [
        (
            "scatter --error se_score --range 50.5..54",
            &["51.000 ± 1.000 for side a", "hold 50..53.5"][..],
        ),
        (
            "line --columns side,mean_score --range ..52",
            &["53.000 for side b", "outside --range"],
        ),
        (
            "scatter --error se_score --range 48..54 --rule 60",
            &["rule at 60 lies outside"],
        ),
        (
            "bars --range 48..54",
            &["has to hold it", "--chart scatter"],
        ),
        ("scatter --log --range 0..54", &["no place for 0"]),
        ("scatter --range 54..48", &["from a lower number"]),
        ("scatter --range 48-54", &["48..54"]),
        ("scatter --error sd_score", &["--summary mean:eval,se:eval"]),
        ("scatter --error se_score,count", &["one for each series"]),
        ("scatter --bins 1", &["--bins is for a histogram"]),
        ("heatmap --rule 1", &["--rule is for"]),
    ] {
        let command = format!("table positions --join j.csv {MEANS} --chart {options}");
        scores().tabiya(&command).fails(2, expected);
    }
    for (options, expected) in [
        ("--columns sp,x --chart scatter --log", "--where \"x>0\""),
        (
            "--columns sp,x --chart scatter --error e",
            "cannot be negative",
        ),
        ("--columns x --chart histogram --bins 0.0001", "too many"),
        ("--rule 1", "--rule is for charts"),
    ] {
        let run = joined("x,e", ["0,1", "5,-1"])
            .tabiya(&format!("table positions --join j.csv {options}"));
        run.fails(2, &[expected]);
    }
}

#[test]
fn a_spread_goes_with_its_own_mean() {
    let folder = joined("a,b", ["1,10", "2,30"]);
    let both =
        "--rows sp:0-1 --group-by king_file --summary mean:a,mean:b,sd:a,sd:b --chart scatter";
    let [in_order, swapped] = ["sd_a,sd_b", "sd_b,sd_a"].map(|errors| {
        arguments(
            &chart(&folder, &format!("{both} --error {errors}")),
            r"\errorbar{",
        )
    });
    assert!(in_order.len() == 2 && in_order == swapped);
    let command =
        format!("table positions --join j.csv {both} --columns king_file,mean_a --error sd_b");
    folder
        .tabiya(&command)
        .fails(2, &["`sd_b` is not the spread of `mean_a`"]);
}

#[test]
fn bars_give_up_their_values_for_an_axis_if_a_rule_would_cross_them() {
    let folder = joined("x", [49, 80]);
    let has_axis = |rule| {
        let latex = chart(
            &folder,
            &format!("--rows sp:0-1 --columns sp,x --chart bars --rule {rule}"),
        );
        !ticks(&latex, "y").is_empty()
    };
    assert!(has_axis(50) && !has_axis(20));
}
