//! A number means what its file meant, and data has all that there is.

use crate::support::*;

fn joined(file: &str, arguments: &str) -> Run {
    Folder::with(&[("own.csv", file)]).tabiya(&format!("table {arguments} --join own.csv"))
}

const X_OF_518: &str = "positions --rows sp:518 --columns x --format csv";

#[test]
fn all_columns_decide_the_decimal_mark() {
    for (file, expected) in [
        ("SP;Eval;X\n518;0,22;15.320\n534;0,30;987\n", "15320"),
        ("SP;Eval;X\n518;0.22;15.320\n", "15.320"),
        ("sp\teval\tx\n518\t0,22\t52,125\n", "52.125"),
        ("sp\teval\tx\n518\t0.22\t52,125\n", "52125"),
        ("sp\tx\n518\t15.320\n534\t1.234.567\n", "15320"),
        ("sp,eval,x\n518,\"0,22\",15.320\n", "15320"),
        ("sp;note;x\n518;a;1.234\n534;b;\n0;1,5;0.215\n", "1.234"),
        // Where no number does, the usual delimiters have their usual marks.
        ("sp,x\n518,15.320\n", "15.320"),
        ("sp;x\n518;52,125\n", "52.125"),
        // Where no reading would differ, nothing has to.
        ("sp;x\n518;0,30\n534;0.22\n", "0.30"),
    ] {
        assert_eq!(
            joined(file, X_OF_518).quiet(),
            format!("x\n{expected}\n"),
            "{file}"
        );
    }
}

#[test]
fn a_number_that_nothing_decides_is_refused_with_a_remedy_that_works() {
    for delimiter in [';', '\t'] {
        let file =
            |number| format!("SP;X\n534;987\n518;{number}\n").replace(';', &delimiter.to_string());
        joined(&file("15.320"), X_OF_518)
            .fails(1, &["own.csv:3", "15320 or the decimal 15.320", "15.3200"]);
        assert_eq!(joined(&file("15.3200"), X_OF_518).quiet(), "x\n15.3200\n");
    }
    joined("sp;a;b;x\n518;0,5;0.5;1.234\n", X_OF_518)
        .fails(1, &["`0.5` in line 2", "one decimal mark"]);
}

#[test]
fn a_row_of_a_start_and_a_ply_is_matched_on_both() {
    let query = "a278832-960 --rows 0 --where n=2-4 --columns n,note --format csv";
    let both = "sp,n,note\n0,3,three\n0,4,four\n1,2,other\n";
    assert_eq!(joined(both, query).quiet(), "n,note\n2,\n3,three\n4,four\n");
    assert_eq!(
        joined("sp,note\n0,a\n", query).quiet(),
        "n,note\n2,a\n3,a\n4,a\n"
    );
    joined("sp,n,note\n0,3,a\n0,3,b\n", query).fails(1, &["sp 0 with n 3 is a duplicate"]);
}

#[test]
fn long_identifiers_keep_their_digits() {
    let [low, high] = ["12345678901234567890", "12345678901234567891"];
    let file = format!("sp,id\n0,{high}\n1,{low}\n");
    let json = joined(
        &file,
        "positions --where id!= --sort id --columns id --format json",
    )
    .quiet();
    assert_eq!(
        squeezed(&json),
        format!(r#"[ {{"id":"{low}"}}, {{"id":"{high}"}} ]"#)
    );
    let one = joined(
        &file,
        &format!("positions --where id={low} --columns sp --format csv"),
    );
    assert_eq!(one.quiet(), "sp\n1\n");
}

#[test]
fn data_names_every_start_that_print_abridges() {
    let folder = Folder::new();
    let spread = folder.json("table a278832-spread --format json");
    for row in folder
        .json("table a278832-extremes --format json")
        .as_array()
        .unwrap()
    {
        let mut of_ply = spread
            .as_array()
            .unwrap()
            .iter()
            .filter(|share| share["n"] == row["n"]);
        let lowest = of_ply.next().unwrap();
        for (column, share) in [
            ("lowest_sp", lowest),
            ("highest_sp", of_ply.next_back().unwrap_or(lowest)),
        ] {
            let named = row[column]
                .as_str()
                .unwrap()
                .split(", ")
                .flat_map(str::parse::<u16>);
            assert_eq!(share["starts"], named.count(), "{row}");
        }
    }
    let tenth = |format| {
        folder
            .tabiya(&format!(
                "table a278832-extremes --rows 10 --columns n,highest_sp,lowest_sp --format {format}"
            ))
            .quiet()
    };
    assert_eq!(
        ["csv", "markdown", "latex"].map(|format| tenth(format).contains("698 starts")),
        [false, false, true]
    );
}

#[test]
fn a_bare_row_number_beside_sp_numbers_is_refused() {
    let pick = |rows| {
        Folder::new().tabiya(&format!(
            "table positions --columns sp,back_rank --format csv --rows {rows}"
        ))
    };
    pick("518").fails(2, &["sp:518", "lex:518"]);
    pick("sp:0,1-3").fails(2, &["sp:1-3", "lex:1-3"]);
    assert_eq!(pick("sp:518").quiet(), "sp,back_rank\n518,RNBQKBNR\n");
    assert_eq!(pick("lex:518").quiet(), "sp,back_rank\n294,QNBRKBRN\n");
}

#[test]
fn empty_cells_sort_last_and_rounds_by_their_numbers() {
    let sorted = joined(
        "n,note\n1,a\n2,b\n",
        "a380577 --rows 0-2 --sort note --reverse --columns n --format csv",
    );
    assert_eq!(sorted.quiet(), "n\n2\n1\n0\n");
    let games = ["1.10", "10", "1.2", "2", "1.1"].map(|round| format!("[Round \"{round}\"]\n*\n"));
    let folder = Folder::with(&[("g.pgn", &games.concat())]);
    let rounds = folder.tabiya("games g.pgn --sort round --columns round --format csv");
    assert_eq!(squeezed(&rounds.ok()), "round 1.1 1.2 1.10 2 10");
}

#[test]
fn wide_characters_line_up_in_markdown() {
    let table = joined(
        "n,name\n0,丁立人\n1,Ding\n",
        "a380577 --rows 0-1 --columns name --format markdown",
    );
    assert_eq!(
        table.quiet(),
        "| name   |\n| ------ |\n| 丁立人 |\n| Ding   |\n"
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn text_after_a_rule_or_a_line_break_stays_text() {
    let folder = Folder::with(&[
        (
            "own.tsv",
            "n\tx\n0\t[1ex] a\n1\t*b\n2\t\u{2003}*c\n3\t(d)\n4\t*\n",
        ),
        (
            "templates/documents/note.tex.tera",
            &document("{article}", "", r"Line\\ <@ config.title @>"),
        ),
    ]);
    let mut body = String::new();
    for layout in ["tabular", "blocks", "longtable"] {
        let table = "table a380577 --rows 0-4 --join own.tsv --columns x --heading-latex x=[h]";
        body += &folder.tabiya(&format!("{table} --layout {layout}")).quiet();
    }
    folder.compile(
        "pdflatex",
        "host",
        &document("{article}", r"\usepackage{booktabs,longtable}", &body),
    );
    assert_eq!(
        folder
            .stream("host.pdf")
            .matches("[h] [1ex] a *b *c (d) *")
            .count(),
        3
    );
    folder
        .tabiya("pdf --set document=note --set title=*Gambit*")
        .quiet();
    assert_eq!(folder.stream("out/note.pdf"), "Line *Gambit* 1");
}
