//! Numbers in the text: the layout `value`, and the package's macros.

use crate::support::*;

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_value_has_the_pixels_of_a_typed_one_in_a_sentence_and_a_formula() {
    let folder = Folder::with(&[("e.csv", "sp;eval;who\n0;-0,05;Иванова & Co\n")]);
    for (file, arguments) in [
        ("count", "--where undefended=0 --summary count"),
        ("eval", "--join e.csv --summary min:eval"),
        ("who", "--join e.csv --rows sp:0 --columns who"),
    ] {
        folder
            .tabiya(&format!(
                "table positions {arguments} --layout value -o {file}.tex"
            ))
            .ok();
    }
    let read = r"All \input{count} of (\input{count}), at \input{eval} or $x > \input{eval}$, by (\input{who}).";
    let typed = r"All 360 of (360), at $-$0.05 or $x > -0.05$, by (Ivanova \& Co).";
    let [read, typed] = [("read", read), ("typed", typed)].map(|(name, body)| {
        folder.compile("pdflatex", name, &document("{article}", "", body));
        folder.pixels(&format!("{name}.pdf"), 100)
    });
    assert!(read == typed);
}

#[test]
fn a_value_is_one_cell_in_any_format_of_text() {
    let folder = Folder::new();
    let value = |options| folder.tabiya(&format!("table a380577 --layout value {options}"));
    for format in ["csv", "json", "markdown"] {
        assert_eq!(
            value(format!("--summary max:value --format {format}")).quiet(),
            "208\n"
        );
    }
    for (options, expected) in [
        ("--rows 45", "--columns value"),
        ("--columns value", "104 rows"),
        ("--summary count --caption C", "--caption is for tables"),
        ("--summary count -o n.png", "bare text"),
    ] {
        value(options.into()).fails(2, &[expected]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn the_numbers_of_every_start_expand_as_the_table_has_them() {
    let folder = Folder::generated();
    let table = folder.tabiya("table positions --format csv").quiet();
    let ask = |row: &str| {
        let [lex, sp, letters] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        format!(
            "\\typeout{{is \\tabiyalex{{sp:{sp}}},\\tabiyasp{{{letters}}},\\tabiyaletters{{lex:{lex}}}}}\n"
        )
    };
    let body = String::from_iter(table.lines().skip(1).map(ask))
        + r"\def\n{518}\section{\tabiyaletters{ SP: 0\n} \tabiyasp{lex:\tabiyalex{rnbqkbnr}}}
        \the\numexpr\tabiyasp{sp:\n}+1\relax, \tabiyavalue{a378248}{9}, \tabiyavalue{a278832-black}{4}.";
    let preamble = r"\usepackage[T1]{fontenc}\usepackage{lmodern}\usepackage[french]{babel}\usepackage{tabiya,hyperref}";
    folder.compile("pdflatex", "host", &document("{article}", preamble, &body));
    let log = folder.read("host.log");
    assert!(
        log.lines()
            .filter_map(|line| line.strip_prefix("is "))
            .eq(table.lines().skip(1))
    );
    assert_contains(&folder.stream("host.pdf"), &["RNBQKBNR 518 519, 14, 9."]);
    assert!(!log.contains("Token not allowed"));

    folder.write(
        "wrong.tex",
        document("{article}", r"\usepackage{tabiya}", r"\tabiyalex{sp:960}"),
    );
    assert_contains(
        &folder.tex("pdflatex", "wrong").stdout,
        &["`sp:960' is not a Chess960 start: SP numbers run"],
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn any_position_can_be_drawn() {
    let folder = Folder::generated();
    let latex = folder
        .tabiya("show '[FEN \"44/8/8/4k3/8/8/4P3/8 B - - 0 1\"]' --format latex")
        .quiet();
    assert_contains(
        &latex,
        &[r"\tabiyafen[showmover=true]{8/8/8/4k3/8/8/4P3/8 b}"],
    );
    let picture = |fen: &str| {
        folder.tabiya(&format!("show {fen} -o x.png")).quiet();
        folder.bytes("x.png")
    };
    assert_ne!(
        picture("8/8/8/4k3/8/8/4P3/4K3"),
        picture("8/8/8/4k3/8/8/3P4/4K3")
    );
    folder
        .tabiya("show 8/8/8/4k3/8/8/4P3/4K3")
        .fails(2, &["not a Chess960 start", "-o NAME.png"]);
    folder
        .tabiya("show 8/8/4k3/8/8/4P3/4K3 -o y.png")
        .fails(2, &["eight ranks of eight squares"]);
}
