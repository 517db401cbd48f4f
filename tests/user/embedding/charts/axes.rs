//! Where rows stand: at their numbers, or each at its name.

use super::*;

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn bars_are_as_long_as_their_values_on_either_side_of_zero() {
    let folder = Folder::with(&[("e.csv", "SP;Eval (pawns)\n0;0,4\n1;-0,2\n2;0,1\n")]);
    let (text, lines) = drawn(
        &folder,
        "table positions --join e.csv --where sp<3 --columns sp,eval_pawns --chart bars",
    );
    // The bars carry their values, so the axis has no ticks.
    assert_eq!(squeezed(&text).trim(), "Eval (pawns) 0 1 2 SP 0.4 −0.2 0.1");
    let [(top, zero), (below_zero, bottom), (lower_top, same_zero)] = bars(&lines)[..] else {
        panic!("{:?}", bars(&lines));
    };
    let tenth = (zero - top) as f64 / 4.0;
    assert_near((bottom - below_zero) as f64 / 2.0, tenth);
    assert_near((same_zero - lower_top) as f64, tenth);
    assert!(zero == same_zero && below_zero.abs_diff(zero) < 4);
}

/// Where the middles of the bars or tiles are read to be, to so many decimal places.
fn middles(latex: &str, command: &str, axis: &str, places: usize) -> Vec<String> {
    let middle = |[x, y, width, height]: [f64; 4]| {
        let at = if axis == "x" {
            x + width / 2.0
        } else {
            y + height / 2.0
        };
        format!("{:.places$}", reading(latex, axis, at))
    };
    areas(latex, command).into_iter().map(middle).collect()
}

fn strings(numbers: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    numbers.into_iter().map(|it| it.to_string()).collect()
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn an_empty_group_has_no_place_among_numbers_and_the_chart_says_so() {
    let games = || (1..=40).chain([60]);
    let folder = joined("games", games());
    let latex = chart(&folder, "--group-by games --chart bars");
    assert_eq!(middles(&latex, "bar", "x", 0), strings(games()));

    let counted = "Without a value, and not shown: 919";
    for (arguments, remark) in [
        ("--group-by games --chart bars", counted),
        ("--group-by games --chart bars --sort count:desc", counted),
        ("--group-by games --chart line", counted),
        ("--group-by games --chart scatter", counted),
        (
            "--group-by games --pivot king_file --chart heatmap",
            counted,
        ),
        (
            "--group-by king_file --pivot games --chart heatmap",
            counted,
        ),
        ("--columns games --chart histogram", counted),
        ("--columns sp,games --chart line", counted),
        (
            "--group-by games --summary max:sp --chart bars",
            "Rows without a value are not shown",
        ),
    ] {
        let latex = chart(&folder, arguments);
        let latex = latex.replace(r"\tabiyatyped{shown:}", "shown:");
        assert_contains(&latex, &[remark]);
        assert!(!latex.contains("{none}"), "{arguments}");
    }
    let whole = chart(&folder, "--where games>0 --group-by games --chart bars");
    assert!(!whole.contains("not shown"));
    let command = "table positions --join j.csv --group-by games --chart bars";
    assert_contains(&drawn(&folder, command).0, &[counted]);
}

#[test]
fn an_empty_name_is_a_group_like_any_other() {
    let latex = chart(&joined("club", ["A", "B"]), "--group-by club --chart bars");
    assert_eq!(labels(&latex, "x"), ["A", "B", "none"]);
}

#[test]
fn uneven_numbers_stand_at_their_places() {
    let bars = |keys: &[String], arguments: &str, places| {
        let folder = joined("k,v", keys.iter().map(|key| format!("{key},1")));
        let latex = chart(&folder, &format!("--columns k,v --chart bars {arguments}"));
        middles(&latex, "bar", "x", places)
    };
    for (keys, places) in [
        (strings(["0.1", "0.2", "5.0"]), 1),
        (strings([-30, -2, -1, 4]), 0),
        (strings(["0.000001", "0.000002", "0.000009"]), 6),
    ] {
        assert_eq!(bars(&keys, "", places), keys);
    }
    let descending = strings([9, 4, 2, 1]);
    assert_eq!(bars(&descending, "--sort k:desc", 0), descending);

    // The first two are closer than a printer's dot.
    let many = strings([1.0001].into_iter().chain((1..=70).map(f64::from)));
    assert_eq!(bars(&many, "", 0), strings([1].into_iter().chain(1..=70)));
}

#[test]
fn numbers_that_are_not_at_their_places_are_all_labelled() {
    let folder = joined("k,v", ["1,3", "2,1", "1000,2"]);
    for (arguments, axis, expected) in [
        ("--chart bars", "x", &["1", "2", "1000"][..]),
        ("--chart bars --limit 1", "x", &["1"]),
        ("--chart bars --sort v", "x", &["2", "1000", "1"]),
        ("--chart line --sort v", "x", &["2", "1000", "1"]),
        ("--chart heatmap", "y", &["1", "2", "1000"]),
    ] {
        let latex = chart(&folder, &format!("--where k>0 --columns k,v {arguments}"));
        assert_eq!(labels(&latex, axis), expected, "{arguments}");
    }
}

#[test]
fn a_large_heat_map_has_linear_axes() {
    let keys = || (1..=44).chain([70]);
    let folder = joined("k,v", keys().map(|key| format!("{key},1")));
    let rows = chart(&folder, "--columns k,v --chart heatmap");
    assert_eq!(middles(&rows, "tile", "y", 0), strings(keys()));
    let columns = chart(&folder, "--group-by v --pivot k --chart heatmap");
    assert_eq!(middles(&columns, "tile", "x", 0), strings(keys()));
}

#[test]
fn every_name_is_on_its_axis_once() {
    let folder = joined("eval", (0..960).map(|sp| sp % 7));
    let files = ["b", "c", "d", "e", "f", "g"];
    for order in ["", "--sort eval", "--reverse"] {
        let arguments = format!("--columns king_file,eval --chart scatter {order}");
        assert_eq!(labels(&chart(&folder, &arguments), "x"), files);
    }
    let names = Vec::from_iter((1..=60).map(|n| format!("Player {n}")));
    let folder = joined("who,v", names.iter().map(|name| format!("{name},1")));
    for kind in ["bars", "line", "scatter", "heatmap"] {
        let latex = chart(
            &folder,
            &format!("--columns who,v --sort sp --chart {kind}"),
        );
        assert_eq!(labels(&latex, "y"), names, "{kind}");
    }
}

#[test]
fn too_many_names_in_the_order_of_their_values_give_way_to_ranks() {
    let folder = joined("eval", (0..100).map(|sp| sp * 37 % 100 + 1));
    let latex = chart(&folder, "--columns sp,eval --sort eval --chart bars");
    assert_contains(&latex, &[r"\xlabel{Rank}"]);
    assert_eq!(middles(&latex, "bar", "x", 0), strings(1..=100));
}

#[test]
fn all_keys_of_a_group_label_it_even_if_they_are_named() {
    let arguments = "--where undefended=3 --group-by undefended,first_moves --columns undefended,first_moves,count --chart bars";
    let latex = Folder::new()
        .tabiya(&format!("table positions {arguments}"))
        .quiet();
    assert_eq!(labels(&latex, "x"), ["3, 19", "3, 20"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn results_go_by_player_and_by_opening() {
    let game = |(white, black, first, result)| {
        format!(
            "[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n\n1. {first} {result}\n\n"
        )
    };
    let games = [
        ("Ann", "Bob", "e4", "1-0"),
        ("Cid", "Dan", "e4", "1-0"),
        ("Ann", "Cid", "Nf3", "1/2-1/2"),
    ];
    let folder = Folder::with(&[("g.pgn", &games.map(game).concat())]);
    let text =
        |arguments: &str| drawn(&folder, &format!("results g.pgn --chart bars {arguments}")).0;
    assert_contains(
        &text("--by player"),
        &["Points", "Ann Cid Bob Dan Player 1.5 1.5 0.0 0.0"],
    );
    assert_contains(
        &text("--by opening"),
        &["White wins Draws Black wins 0 1 2 518, 1. e4 518, 1. Nf3 SP, Opening"],
    );
    assert_contains(&text("--by opening --set language=de"), &["518, 1. Sf3"]);
    assert_contains(
        &text("--by start"),
        &["White wins Draws Black wins 0 1 2 518 SP"],
    );
}

#[test]
fn a_percentage_shares_no_axis_with_counts_unless_it_is_named() {
    let folder = joined("games,score,wins", ["4,50%,1", "2,75%,1"]);
    let latex = chart(&folder, "--chart bars");
    assert_contains(&latex, &["Games}", "Wins}"]);
    assert!(!latex.contains("Score"));
    assert_contains(
        &chart(&folder, "--columns sp,games,score --chart bars"),
        &["Score}"],
    );
}

#[test]
fn days_and_rounds_stand_at_their_places() {
    let centres = |latex: &str| {
        let centres = areas(latex, "bar")
            .into_iter()
            .map(|it| it[0] + it[2] / 2.0);
        Vec::from_iter(centres)
    };
    let game = |(date, round)| format!("[Date \"{date}\"]\n[Round \"{round}\"]\n\n1. e4 *\n\n");
    let games = [
        ("2027.02.27", "1.1"),
        ("28.2.2027", "2.7"),
        ("2027-03-03", "5"),
    ];
    let folder = Folder::with(&[("g.pgn", &games.map(game).concat())]);
    for key in ["date", "round"] {
        let latex = folder.tabiya(&format!("games g.pgn --group-by {key} --chart bars"));
        let [first, second, third] = centres(&latex.ok())[..] else {
            panic!("there are three groups")
        };
        assert_near((third - second) / 3.0, second - first);
    }
    let days = (1..=6).flat_map(|month| (1..=28).map(move |day| format!("2027-{month}-{day},1")));
    let latex = chart(&joined("day,v", days), "--columns day,v --chart line");
    assert_eq!(
        labels(&latex, "x"),
        ["2027-01", "2027-03", "2027-05", "2027-07"]
    );
}
