//! `--digits`, `--thousands`, and the noise of floats.

use crate::support::*;

const FILE: &str = "SP,Eval,Diff,Nodes,First played,FIDE ID\n\
    0,0.125,0.010000000000000009,4568750,1996,1503014\n\
    1,-0.004,0.01,1234.5,2019,2020009\n\
    2,2,5.551115123125783e-17,999,2027,5202213\n";

/// The rows as one line, with `|` between their cells and between them.
fn printed(arguments: &str) -> String {
    let folder = Folder::with(&[("j.csv", FILE)]);
    let command = format!("table positions --join j.csv --rows sp:0-2 {arguments}");
    let text = folder.tabiya(&command).ok();
    let lines = text
        .lines()
        .filter(|line| !line.starts_with('%') && !line.contains("--"));
    let cells = lines.flat_map(|line| line.split('|')).map(str::trim);
    Vec::from_iter(cells.filter(|cell| !cell.is_empty())).join("|")
}

#[test]
fn digits_round_the_columns_that_have_places_or_the_one_named() {
    for (digits, expected) in [
        ("2", "0,0.13,4568750.00|1,0.00,1234.50|2,2.00,999.00"),
        ("0,eval=1", "0,0.1,4568750|1,0.0,1235|2,2.0,999"),
        (
            "sp=1 --digits Nodes=0",
            "0.0,0.125,4568750|1.0,-0.004,1235|2.0,2,999",
        ),
    ] {
        let table = printed(&format!(
            "--columns sp,eval,nodes --format csv --digits {digits}"
        ));
        assert_eq!(table, format!("sp,eval,nodes|{expected}"));
    }
    let json = printed("--columns eval --limit 1 --digits 2 --format json");
    assert_eq!(json, r#"[|{"eval":0.13}|]"#);
    let summaries = "--summary mean:eval,max:eval,count:eval --digits max_eval=0,eval=1";
    assert!(printed(&format!("{summaries} --format csv")).ends_with("|0.7,2,3"));
}

#[test]
fn conditions_and_summaries_see_the_unrounded_numbers() {
    let found =
        printed("--where eval>0.12 --where eval<0.13 --columns eval --digits 0 --format csv");
    assert_eq!(found, "eval|0");
    // The mean is 0.4495, which prints as 0.45 and must not be rounded again from that.
    let rows = (0..960).map(|sp| format!("{sp},{}\n", u8::from(sp < 400)));
    let folder = Folder::with(&[("j.csv", &format!("sp,x\n{}", String::from_iter(rows)))]);
    let mean = |more: &str| {
        let question = "table positions --join j.csv --rows sp:0-889 --summary mean:x";
        folder.tabiya(&format!("{question} --layout value --format csv {more}"))
    };
    assert_eq!(mean("").ok(), "0.45\n");
    assert_eq!(mean("--digits 1").ok(), "0.4\n");
    assert_eq!(mean("--digits 5").ok(), "0.44944\n");
    mean("--where mean_x>=0.45").fails(2, &["no group"]);
}

#[test]
fn thousands_follow_the_language_and_spare_what_is_no_quantity() {
    let columns = "--columns nodes,first_played,fide_id --limit 2 --thousands --format markdown";
    assert!(printed(columns).ends_with("|4,568,750|1996|1503014|1,234.5|2019|2020009"));
    let german = printed(&format!("{columns} --set language=de"));
    assert_contains(&german, &["4\u{202f}568\u{202f}750", "1\u{202f}234,5"]);
    let latex = printed("--group-by king_file --summary max:first_played,sum:nodes --thousands");
    assert_contains(&squeezed(&latex), &["& 2027 & 4,570,983.5"]);
    let ply = Folder::new()
        .tabiya("table a278832 --rows 17697 --thousands")
        .ok();
    assert!(ply.contains(" 17697 &") && !ply.contains("17,697"));
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn a_grouped_value_is_one_number_in_a_sentence_and_in_a_formula() {
    let folder = Folder::new();
    let question = "table statistics --rows 'move sequences' --where value=3 --columns positions";
    folder
        .tabiya(&format!("{question} --thousands --layout value -o v.tex"))
        .ok();
    let body = r"In \input{v} games, $N=\input{v}$.";
    folder.compile("pdflatex", "host", &document("{article}", "", body));
    assert_contains(
        &folder.stream("host.pdf"),
        &["In 8,224,968 games, N = 8,224,968."],
    );
}

#[test]
fn the_noise_of_a_float_is_kept_in_data_and_never_printed() {
    assert_eq!(
        printed("--columns diff --format markdown"),
        "Diff|0.01|0.01|0"
    );
    for format in ["csv", "json"] {
        let data = printed(&format!("--columns diff --format {format}"));
        assert_contains(&data, &["0.010000000000000009", "5.551115123125783e-17"]);
    }
    for arguments in [
        "--columns sp,diff",
        "--columns sp,diff --chart bars",
        "--summary max:diff --layout value",
        "--summary sum:diff,mean:diff,q1:diff,sd:diff",
        "--group-by king_file --pivot diff",
    ] {
        let latex = printed(arguments);
        assert!(
            !latex.contains("00000") && !latex.contains("e-17"),
            "{latex}"
        );
    }
    assert_eq!(
        printed("--group-by diff --format csv"),
        "diff,count|0,1|0.01,2"
    );
    let found = "--where diff=0.01 --sort diff:desc,sp:desc --columns sp --format csv";
    assert_eq!(printed(found), "sp|1|0");
    let folder = Folder::with(&[("j.csv", FILE)]);
    folder
        .tabiya("generate --set join=j.csv --set sections=catalogue --set positions=0")
        .ok();
    assert!(
        !folder
            .read("out/fischer-random-chess.tex")
            .contains("0.0100")
    );
}

#[test]
fn digits_that_cannot_apply_are_refused() {
    for (arguments, expected) in [
        ("--digits -1", "from 0 to 15"),
        ("--digits two", "--digits eval=2"),
        ("--digits back_rank=1", "holds no numbers"),
        ("--digits twin=1", "among those that are shown"),
        ("--thousands --format csv", "for LaTeX and Markdown"),
        (
            "--summary count --layout value --thousands --format json",
            "for LaTeX and Markdown",
        ),
    ] {
        let run = Folder::new().tabiya(&format!("table positions {arguments}"));
        run.fails(2, &[expected]);
    }
}

#[test]
fn a_tiny_number_among_clean_ones_is_no_noise() {
    let folder = Folder::with(&[("p.csv", "sp,p\n0,1.7763568394002505e-15\n1,0.05\n")]);
    let least = folder
        .tabiya("table positions --join p.csv --summary min:p --layout value --format markdown");
    assert_eq!(least.ok(), "1.7763568e-15\n");
}

#[test]
fn groups_are_not_rounded_into_one_label_and_markdown_has_one_decimal_mark() {
    let file = "sp,Eval,Elo,Games per year\n0,0.18,2700,25000\n1,0.24,2701,15001\n";
    let folder = Folder::with(&[("j.csv", file)]);
    let table = |more: &str| {
        let command =
            format!("table positions --join j.csv --rows sp:0-1 --format markdown {more}");
        squeezed(&folder.tabiya(&command).ok())
    };
    assert_contains(
        &table("--group-by eval --digits 1"),
        &["| 0.18 | 1 | | 0.24 | 1 |"],
    );
    let means = table("--summary mean:elo,mean:games_per_year --thousands --set language=de");
    assert_contains(&means, &["| 2700,50 | 20 000,50 |"]);
}
