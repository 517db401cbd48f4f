//! What makes no chart.

use super::*;

#[test]
fn what_makes_no_chart_names_the_remedy() {
    let folder = Folder::with(&[("mates.csv", "sp,eval\n0,1\n1,#3\n")]);
    for (arguments, expected) in [
        (
            "positions --chart bars",
            &["no column of numbers", "--group-by"][..],
        ),
        (
            "positions --join mates.csv --chart line",
            &["the text `#3`"],
        ),
        (
            "positions --columns fen,sp --chart bars",
            &["too large to label"],
        ),
        ("a380577 --chart histogram", &["flat", "--columns value"]),
        (
            "compositions --chart line",
            &["3 repeats", "--chart scatter"],
        ),
        ("compositions --chart bars", &["3 repeats", "--group-by n"]),
        (
            "positions --columns back_rank,sp --chart line",
            &["960 names are too many", "--limit 60"],
        ),
        (
            "positions --group-by undefended --pivot back_rank --chart heatmap",
            &["960 columns are too many", "swap"],
        ),
        (
            "positions --group-by king_file,queen_file --columns king_file,count --chart bars",
            &["b repeats", "every column of --group-by"],
        ),
        (
            "positions --columns lex,sp,twin,first_moves --chart bars",
            &["2880 bars"],
        ),
        ("compositions --chart heatmap", &["10000 cells"]),
        (
            "positions --group-by king_file --pivot rook_files --chart bars",
            &["21 series", "heatmap"],
        ),
        (
            "derivation --chart bars --highlight ways=4",
            &["--highlight"],
        ),
        (
            "derivation --chart bars --fold 2",
            &["--fold is for tables"],
        ),
        (
            "derivation --chart bars --format csv",
            &["--chart is for LaTeX"],
        ),
        ("derivation --chart bars --height 5", &["has no unit"]),
        ("derivation --chart bars --height 5mm", &["25mm"]),
        ("derivation --height 5cm", &["add --chart"]),
    ] {
        folder
            .tabiya(&format!("table {arguments}"))
            .fails(2, expected);
    }
}

#[test]
fn a_repeated_name_is_refused_with_the_options_that_sum_it_up() {
    let folder = joined("eval", 0..960);
    let remedy = "--group-by king_file --summary mean:eval";
    for kind in ["bars", "line", "heatmap"] {
        let command =
            format!("table positions --join j.csv --columns king_file,eval --chart {kind}");
        folder
            .tabiya(&command)
            .fails(2, &["for each `king_file`", remedy]);
    }
    let latex = chart(&folder, &format!("{remedy} --chart bars"));
    assert_eq!(labels(&latex, "x"), ["b", "c", "d", "e", "f", "g"]);
}

#[test]
fn one_condition_leaves_out_every_text_among_numbers() {
    let folder = joined("eval", ["-1.5", "don't know", "2", "#3", "1"]);
    let (arguments, remedy) = ("--columns sp,eval --chart bars", "--where \"eval>-inf\"");
    let command = format!("table positions --join j.csv {arguments}");
    folder.tabiya(&command).fails(2, &["has the text", remedy]);
    let latex = chart(&folder, &format!("{arguments} {}", remedy.replace('"', "")));
    assert_eq!(labels(&latex, "x"), ["0", "2", "4"]);
}
