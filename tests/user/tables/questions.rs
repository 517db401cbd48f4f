//! Grouping, summaries, pivots and lent columns, against plain arithmetic on the rows.

use std::collections::BTreeMap;

use crate::support::*;

/// The header, and then the rows.
fn csv(folder: &Folder, arguments: &str) -> Vec<Vec<String>> {
    let text = folder.tabiya(&format!("{arguments} --format csv")).ok();
    let cells = |line: &str| line.split(',').map(Into::into).collect();
    text.lines().map(cells).collect()
}

/// In hundredths. Every seventh start has none.
fn evaluation(sp: i64) -> Option<i64> {
    (sp % 7 != 0).then_some(sp * 7919 % 101 - 40)
}

fn with_evaluations() -> Folder {
    let line = |sp| Some(format!("{sp},{:.2}\n", evaluation(sp)? as f64 / 100.0));
    let lines = String::from_iter((0..960).filter_map(line));
    Folder::with(&[("evals.csv", &format!("SP,Eval\n{lines}"))])
}

#[test]
fn summaries_by_the_kings_file_agree_with_whole_number_arithmetic() {
    let folder = with_evaluations();
    let mut groups: BTreeMap<usize, Vec<Option<i64>>> = BTreeMap::new();
    for row in &csv(&folder, "table positions")[1..] {
        let group = groups.entry(row[2].find('K').unwrap()).or_default();
        group.push(evaluation(row[1].parse().unwrap()));
    }
    let question = "table positions --join evals.csv --group-by king_file \
        --summary mean:eval,median:eval,min:eval,max:eval,sum:eval";
    let found = csv(&folder, question);
    assert_eq!(
        found[0].join(" "),
        "king_file count mean_eval median_eval min_eval max_eval sum_eval count_eval"
    );
    assert_eq!(found.len(), 1 + groups.len());
    for (row, (file, group)) in found[1..].iter().zip(groups) {
        let mut values = Vec::from_iter(group.iter().flatten().map(|it| 100 * it));
        values.sort();
        let (sum, count) = (values.iter().sum::<i64>(), values.len());
        let mean = (2 * sum + count as i64) / (2 * count as i64);
        let median = (values[(count - 1) / 2] + values[count / 2]) / 2;
        let ten_thousandths = |text: &String| (text.parse::<f64>().unwrap() * 1e4).round() as i64;
        assert_eq!(
            row[..2],
            [&"abcdefgh"[file..=file], &group.len().to_string()]
        );
        assert_eq!(row[7], count.to_string());
        assert_eq!(
            Vec::from_iter(row[2..7].iter().map(ten_thousandths)),
            [mean, median, values[0], values[count - 1], sum]
        );
    }
}

#[test]
fn a_cross_table_has_the_published_margins() {
    let table = csv(
        &Folder::new(),
        "table positions --group-by undefended --pivot first_moves",
    );
    assert_eq!(table[0], ["undefended", "18", "19", "20", "21"]);
    let cell = |row: usize, column: usize| table[row][column].parse::<u32>().unwrap();
    let places = [1, 2, 3, 4];
    let sums = |cell: &dyn Fn(usize, usize) -> u32| {
        places.map(|a| places.iter().map(|&b| cell(a, b)).sum::<u32>())
    };
    assert_eq!(sums(&cell), [360, 452, 144, 4]);
    assert_eq!(sums(&|column, row| cell(row, column)), [22, 336, 540, 62]);
}

#[test]
fn compositions_by_worth_are_the_b_file_of_a380577() {
    let terms = |text: String| {
        Vec::from_iter(
            text.lines()
                .filter(|it| !it.starts_with('#'))
                .map(String::from),
        )
    };
    let grouped =
        Folder::new().tabiya("table compositions --rows 0-100 --group-by n --format bfile");
    assert_eq!(
        terms(grouped.quiet()),
        terms(project_file("tests/fixtures/b380577.txt"))[..=100]
    );
}

#[test]
fn each_option_acts_at_its_stage() {
    let folder = club();
    folder.write(
        "own.csv",
        "sp,twin,x\n0,mine,0.30\n1,Jose\u{301},0.3\n2,Jos\u{e9},1\n",
    );
    for (arguments, expected) in [
        // Before grouping, and after it.
        (
            "table positions --group-by king_file --where king_file!=d --where count>150",
            "king_file,count c,168 e,204 f,168",
        ),
        (
            "table positions --group-by king_file --sort count:desc --limit 1 --columns count",
            "count 204",
        ),
        (
            "table positions --where castles_at_once=yes --summary count",
            "count 162",
        ),
        (
            "table a380577 --summary sum:value,max:value",
            "sum_value,max_value 8694,208",
        ),
        (
            "table a380577 --columns n --where value<unrestricted --limit 1",
            "n 9",
        ),
        // A count that was left out is not 0.
        (
            "table positions --group-by undefended --pivot castles_at_once --where count>90",
            "undefended,false 0,330 1,370 2,96",
        ),
        (
            "table positions --group-by castles_at_once --pivot undefended --where count>80 --columns 0,1",
            "0,1 330,370 ,82",
        ),
        (
            "table positions --join own.csv --group-by x",
            "x,count 0.30,2 1,1 ,957",
        ),
        (
            "table positions --join own.csv --group-by twin --where twin!=",
            "twin,count Jos\u{e9},2 mine,1",
        ),
        (
            "games club.pgn --group-by king_file --where sp=0 --summary max:plies --columns king_file,count",
            "king_file,count g,3",
        ),
        (
            "games club.pgn --where sp=5 --summary count,mean:plies",
            "count,mean_plies 0,",
        ),
        (
            "results club.pgn --group-by queen_file --summary sum:games",
            "queen_file,count,sum_games c,1,3 d,1,1",
        ),
        (
            "draw --rounds 960 --seed x --group-by undefended",
            "undefended,count 0,360 1,452 2,144 3,4",
        ),
        ("search --plies 9 --summary max:value", "max_value 24"),
        (
            "table a278832-960 --rows 518 --where n=3 --columns back_rank,value,rook_files",
            "back_rank,value,rook_files RNBQKBNR,3,ah",
        ),
    ] {
        let rows = Vec::from_iter(csv(&folder, arguments).iter().map(|row| row.join(",")));
        assert_eq!(rows.join(" "), expected, "{arguments}");
    }
    let counted = folder.tabiya("games club.pgn --group-by result");
    assert_contains(&counted.stderr, &["7 games read, 7 matched"]);
    let own = folder
        .tabiya("games club.pgn --limit 1 --columns fen --format csv")
        .ok();
    assert!(!own.contains("/pppppppp/8/8/8/8/PPPPPPPP/"), "{own}");
}

#[test]
fn the_new_columns_follow_from_the_letters() {
    let columns = "back_rank,king_file,queen_file,rook_files,bishop_files,knight_files,\
        castling_short,castling_long,undefended,undefended_pawns";
    for row in &csv(
        &Folder::new(),
        &format!("table positions --columns {columns}"),
    )[1..]
    {
        let files = |man| {
            String::from_iter(
                row[0]
                    .chars()
                    .zip('a'..)
                    .filter(|it| it.0 == man)
                    .map(|it| it.1),
            )
        };
        assert_eq!(row[1..6], ['K', 'Q', 'R', 'B', 'N'].map(files));
        let step = |man, from: &str, to| {
            if from == to {
                String::new()
            } else {
                format!("{man}{from}1-{to}1 ")
            }
        };
        let castling = |rook, king_to, rook_to| {
            (step('K', &row[1], king_to) + &step('R', rook, rook_to))
                .trim()
                .to_owned()
        };
        assert_eq!(
            row[6..8],
            [
                castling(&row[3][1..], "g", "f"),
                castling(&row[3][..1], "c", "d")
            ]
        );
        assert_eq!(row[9].split_whitespace().count().to_string(), row[8]);
    }
}

#[test]
fn templates_ask_the_same_and_the_booklet_ignores_a_namesake_column() {
    let own = r#"<% for row in rows(name="positions", group_by="undefended", summary="max:sp") %>[<@ row.undefended @> <@ row.max_sp @>]<% endfor %>
        (<@ table(name="positions", join="", where="undefended=3", summary="count", layout="value") @>)
        <@ table(name="positions", group_by="king_file", pivot="first_moves") @>
        <@ table(name="positions", group_by="king_file", chart="bars", caption="Kings") @>
        <@ table(name="derivation", chart="line") @> goes on."#;
    let folder = Folder::with(&[
        ("templates/sections/own.tex.tera", own),
        ("own.csv", "sp,Undefended,Diagram\n5,3,mine\n"),
    ]);
    folder
        .tabiya(
            "generate --set join=own.csv --set sections=own,statistics,catalogue --set positions=5",
        )
        .quiet();
    let expected = [
        "[3 5]",
        "(4)",
        "{First moves}",
        r"\caption{Kings}",
        "{mine}",
        r"}\relax goes on.",
        "SP~881",
        r"\,452\,",
    ];
    assert_contains(&folder.read(TEX), &expected);
}

#[test]
fn a_question_without_an_answer_names_the_remedy() {
    let folder = club();
    folder.write("mates.csv", "sp,eval\n0,1\n1,#3\n");
    for (arguments, expected) in [
        (
            "--summary mean:back_rank",
            &["holds no numbers", "--group-by back_rank"][..],
        ),
        (
            "--join mates.csv --summary mean:eval",
            &["the text `#3`", "--where \"eval>-inf\""],
        ),
        ("--summary mean", &["mean:eval"]),
        (
            "--summary sum:sp,sum:sp",
            &["two columns would be called `sum_sp`"],
        ),
        (
            "--group-by king_file --pivot sp",
            &["961 columns", "--format csv"],
        ),
        (
            "--group-by king_file --pivot sp --format markdown",
            &["961 columns"],
        ),
        (
            "--group-by king_file --pivot sp --rows sp:100-134",
            &["36 columns", "--chart heatmap"],
        ),
        ("--pivot king_file", &["--group-by"]),
        (
            "--group-by lex --pivot twin --summary min:sp,max:sp",
            &["only one summary"],
        ),
        (
            "--group-by king_file --sort sp",
            &["after grouping", "king_file, count"],
        ),
        ("--group-by king_file --where count>999", &["no group"]),
        (
            "--where sp=1 --where sp=2 --summary mean:sp",
            &["no selected row"],
        ),
        ("--group-by king_file --format pgn", &["no game"]),
        ("--group-by king_file --format bfile", &["whole numbers"]),
        ("--where sp<back_rank", &["`back_rank` holds no numbers"]),
        (
            "--where undefended<first_move",
            &["did you mean `first_moves`?"],
        ),
    ] {
        folder
            .tabiya(&format!("table positions {arguments}"))
            .fails(2, expected);
    }
    let stopped =
        "search --plies 100 --start sp:0 --time-limit 1ms --summary mean:value --format csv";
    folder
        .tabiya(stopped)
        .fails(2, &["unsettled term", "--where value=upper"]);
    folder
        .tabiya(&format!("{stopped} --where value=upper"))
        .ok();
    folder
        .tabiya("games club.pgn --group-by sp --layout score")
        .fails(2, &["--group-by is for tables"]);
}
