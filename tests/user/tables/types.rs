//! A value has a type, and a figure says what it rests on.

use crate::support::*;

/// `file` has ` / ` between its lines.
fn with(file: &str) -> Folder {
    Folder::with(&[("own.csv", &(file.replace(" / ", "\n") + "\n"))])
}

fn ask(folder: &Folder, question: &str) -> Run {
    folder.tabiya(&format!("table positions --join own.csv {question}"))
}

/// The lines of the answer as CSV, with spaces between them.
fn answer(file: &str, question: &str) -> String {
    squeezed(&ask(&with(file), &format!("{question} --format csv")).ok())
}

#[test]
fn a_question_about_a278832_sees_every_ply() {
    let folder = Folder::new();
    let value = |question| {
        folder
            .tabiya(&format!(
                "table a278832 {question} --layout value --format csv"
            ))
            .quiet()
    };
    assert_eq!(value("--where value=103 --summary count"), "15514\n");
    assert_eq!(value("--where value<50 --summary max:n"), "17697\n");
    let bfile = folder.tabiya("table a278832 --format bfile").quiet();
    assert_eq!(
        bfile.lines().filter(|it| !it.starts_with('#')).count(),
        17_697
    );

    let note = "these are the first 84 of 17697 plies; --rows 1- gives them all";
    for form in ["", "--chart line", "--sort value:desc --limit 1"] {
        let latex = folder
            .tabiya(&format!("table a278832 {form}"))
            .says(&format!("note: {note}\n"));
        assert_contains(&latex, &[&format!("\n% Note: {note}.\n")]);
    }
    let csv = folder
        .tabiya("table a278832 --format csv")
        .says(&format!("note: {note}\n"));
    assert_eq!(csv.lines().count(), 85);
    folder.tabiya("table a278832 --limit 5").quiet();
    let black = folder.tabiya("table a278832-black --summary max:n");
    assert_contains(&black.stderr, &["later terms are not known"]);

    let own =
        r#"[<@ table(name="a278832", where="value=103", summary="count", layout="value") @>]"#;
    let folder = article("", own);
    folder.tabiya("generate").quiet();
    assert_contains(&folder.read("out/note.tex"), &["[15{,}514]"]);
}

#[test]
fn a_limit_is_read_as_its_column_is() {
    let gaps = "sp,e / 0,10.2 / 1,NA / 2,NA / 3,NA / 4,9.1";
    let times = "sp,e / 0,2027-03-05 14:30:00 / 1,2027-03-05 09:00:00 / 2,6.3.2027 / 3,NaT";
    let powers = "sp,e / 0,9.2e14 / 1,3.1e15 / 2,1.4e16";
    for (file, question, expected) in [
        (gaps, "--where e>5", "0 4"),
        (gaps, "--where e=NA", "1 2 3"),
        (gaps, "--rows sp:0-4 --where e=", "1 2 3"),
        (
            "sp,e / 0,1 / 1,? / 2,10",
            "--rows sp:0-2 --where e!=?",
            "0 2",
        ),
        (powers, "--where e>2e15", "1 2"),
        (powers, "--where e=14000000000000000", "2"),
        ("SP;E / 0;0,22 / 1;0", "--where e=0,22", "0"),
        ("SP;E / 0;0,22 / 1;0 / 2;1", "--where 'e=0,22, 1'", "0 2"),
        ("sp,e / 0,\"15,320\" / 1,987", "--where e>2,000", "0"),
        ("sp,e / 0,100 / 1,200 / 2,3", "--where e=100,200", "0 1"),
        ("sp;e / 0;0,5 / 518;1", "--where sp=0,518", "0 518"),
        ("sp,e / 0,02 / 1,03 / 2,10 / 3,11", "--where e>2", "1 2 3"),
        ("sp,a,b / 0,e4,e4 / 1,d4,c4", "--where a=b", "0"),
        (times, "--where e<=2027-03-05", "0 1"),
        (times, "--where 'e>2027-03-05 12:00'", "0 2"),
        (
            "sp,e / 0,5.3.2027 / 1,2027-06-01 / 2,?",
            "--where e>2027-03",
            "1",
        ),
    ] {
        let found = answer(file, &format!("{question} --sort sp --columns sp"));
        assert_eq!(found, format!("sp {expected}"), "{file}: {question}");
    }
    assert_eq!(
        answer(powers, "--sort e:desc --limit 3 --columns sp"),
        "sp 2 1 0"
    );
    assert_eq!(answer(gaps, "--summary mean:e"), "mean_e 9.650");
    assert_eq!(answer(gaps, "--rows sp:1 --columns e"), "e NA");
    assert_eq!(answer(times, "--summary max:e"), "max_e 6.3.2027");
    assert_eq!(
        answer(gaps, "--where king_file<queen_file --summary count"),
        "count 480"
    );
    let plies = Folder::new()
        .tabiya("table a278832-extremes --rows 7-9 --where highest_sp=48 --columns n --format csv");
    assert!(plies.quiet().starts_with("n\n7\n8\n"));
    let names = "sp,who / 0,Zeller / 1,Ávila / 2,de Wit / 3,Bauer";
    for question in ["--sort who", "--group-by who"] {
        let found = answer(names, &format!("--where who!= {question} --columns who"));
        assert_eq!(found, "who Ávila Bauer de Wit Zeller");
    }
}

#[test]
fn what_could_mean_two_things_is_refused() {
    let units = "sp,e / 0,50% / 1,0.5";
    for (file, question, expected) in [
        (units, "--summary mean:e", "with and without %"),
        (units, "--sort e", "with and without %"),
        (units, "--where e>1", "with and without %"),
        (units, "--chart bars --columns sp,e", "with and without %"),
        ("sp,e / 0,0.5", "--where e>40%", "the column has no %"),
        ("sp,e / 0,a / 1,b / 2,7", "--where e>5", "holds text"),
        ("sp,e / 0,25/12/2026", "--where e>05/01/2027", "holds text"),
        ("sp,e / 0,1 / 1,#3", "--where e=>2", "wrong way round"),
        ("sp,e / 0,1", "--rows sp:0-2,518", "sp:518 or lex:518"),
        (
            "sp;e / 0;0,22",
            "--where e>1.125",
            "1125 or the decimal 1.125",
        ),
        (
            "sp;e / 0;0,22",
            "--where e=0,22,0,3",
            "a space after each comma",
        ),
        (
            "sp,e / 0,1",
            "--where twin>2,000",
            "2000 or the decimal 2.000",
        ),
        (
            "sp,count / 0,10 / 1,20",
            "--where count>15 --summary sum:count",
            "both a column of the file and one of the groups",
        ),
    ] {
        ask(&with(file), question).fails(2, &[expected]);
    }
}

#[test]
fn what_looks_like_a_value_and_is_none_is_named() {
    for (file, question, expected) in [
        (
            "sp,d / 0,25/12/2026",
            "--sort d",
            "`25/12/2026` is not read as a date",
        ),
        (
            "sp,d / 0,2027-03-05 / 1,offen",
            "--sort d",
            "`offen` is not read as a date",
        ),
        (
            "sp,e / 0,1 / 1,Inf",
            "--where e>0",
            "`Inf` is not read as a number",
        ),
        (
            "sp,e / 0,1",
            "--where king_file=b-d --summary count",
            "its values are: b, c",
        ),
    ] {
        let run = ask(&with(file), question);
        assert_contains(&run.stderr, &[expected]);
        run.ok();
    }
    let gap = "--rows sp:0-2 --columns e,first_moves --chart histogram";
    assert_contains(
        &ask(&with("sp,e / 0,1 / 1,NA / 2,3"), gap).ok(),
        &["Without a value"],
    );
}

#[test]
fn the_hint_for_text_among_numbers_works_when_pasted() {
    let folder = with("SP,Eval / 0,1 / 1,2 / 2,don't know / 3,10 / 4,1-2 / 5,*");
    for question in [
        "--summary mean:eval --format csv",
        "--columns sp,eval --chart bars",
    ] {
        let refusal = ask(&folder, question).stderr;
        let hint = &refusal[refusal.rfind("--where").unwrap()..];
        let line = format!("tabiya table positions --join own.csv {question} {hint}");
        let printed = folder.shell(line.trim_end()).ok();
        assert_eq!(printed == "mean_eval\n4.33\n", question.contains("mean"));
    }
}

#[test]
fn a_summary_says_how_many_cells_it_used() {
    let folder = with("sp,eval / 0,0.1 / 1,0.3");
    let question = "--where king_file=g --group-by king_file --summary mean:eval";
    let table = ask(&folder, &format!("{question} --format csv")).quiet();
    assert_eq!(
        table,
        "king_file,count,mean_eval,count_eval\ng,108,0.200,2\n"
    );
    let note = "only 2 of the 108 rows have a value of `eval`, and only they are summed up";
    for shape in [
        "--columns mean_eval",
        "--pivot queen_file",
        "--chart bars",
        "--layout rows",
    ] {
        let latex = ask(&folder, &format!("{question} {shape}")).says(&format!("note: {note}\n"));
        assert_contains(&latex, &[&format!("% Note: {note}.")]);
    }
    ask(
        &folder,
        &format!("{question} --columns mean_eval,count_eval"),
    )
    .quiet();
    let full = ask(&folder, &format!("{question} --where eval!= --format csv")).quiet();
    assert_eq!(full, "king_file,count,mean_eval\ng,2,0.200\n");
    let none = "--where eval<0 --summary count --layout value --format csv";
    assert_eq!(ask(&folder, none).quiet(), "0\n");
}

#[test]
fn the_mean_of_scores_is_the_score_of_all_their_games() {
    let game = |rank: &str, result| {
        let fen = format!("{}/pppppppp/8/8/8/8/PPPPPPPP/{rank}", rank.to_lowercase());
        format!("[FEN \"{fen}\"]\n\n1. a3 {result}\n\n")
    };
    let losses = ["0-1", "0-1", "1/2-1/2", "*"].map(|result| game("BQNBNRKR", result));
    let folder = Folder::with(&[("g.pgn", &(game("BBQNNRKR", "1-0") + &losses.concat()))]);
    let table =
        folder.tabiya("results g.pgn --group-by king_file --summary mean:score --format csv");
    assert_eq!(table.ok(), "king_file,count,mean_score\ng,2,37.500\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs pgn-extract")]
fn data_is_fit_for_the_program_that_reads_it() {
    let folder = with("sp,größe / 0,+A1 / 1,-B1*2 / 2,-2+3 / 3,+= / 4,-5");
    let csv = ask(
        &folder,
        "--rows sp:0-4 --sort sp --columns größe --format csv",
    )
    .ok();
    assert_eq!(squeezed(&csv), "größe '+A1 '-B1*2 '-2+3 += -5");
    let folder = with("sp,größe / 0,1 / 1,2");
    let bfile = ask(&folder, "--where größe!= --group-by größe --format bfile").quiet();
    assert!(
        bfile.is_ascii() && bfile.ends_with("\n1 1\n2 1\n"),
        "{bfile}"
    );

    folder
        .tabiya("table positions --where mate=3 --columns sp,mate_game -o mates.pgn")
        .quiet();
    let mates = folder.pgn_extract(&["--checkmate", "mates.pgn"]).stdout;
    assert_eq!(mates.matches("[PlyCount \"3\"]").count(), 8);
}
