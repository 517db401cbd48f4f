//! Finding, tagging, counting and checking games.

use crate::support::*;

fn numbers(folder: &Folder, options: &str) -> String {
    let listed = folder.tabiya(&format!(
        "games club.pgn --format csv --columns n {options}"
    ));
    listed.ok().lines().skip(1).collect()
}

#[test]
fn a_row_for_each_game() {
    let folder = club();
    let run = folder.tabiya("games club.pgn --format csv");
    assert_eq!(
        run.stderr,
        "7 games read, 7 matched, 3 with no start (1 Double Fischer Random; 1 of another variant)\n"
    );
    assert_eq!(
        run.ok(),
        r#"n,sp,lex,back_rank,white,black,result
1,0,21,BBQNNRKR,Engine A,Engine B,1-0
2,0,21,BBQNNRKR,"Engine ""C""",Engine D,1/2-1/2
3,518,829,RNBQKBNR,Engine B,Engine A,0-1
4,0,21,BBQNNRKR,Engine D,Engine A,*
5,,,,Engine A,Engine D,1-0
6,,,,,,*
7,,,,,,0-1
"#
    );
    let columns = "site,date,round,white_sp,black_sp,plies,fen,game";
    assert_eq!(
        folder
            .tabiya(&format!(
                "games club.pgn --rows 1,5- --format csv --columns {columns}"
            ))
            .ok(),
        format!(
            "{columns}
Tromsø,2025.03.04,1,0,0,10,bbkr3r/ppqppppp/2n2n2/2p5/2P5/4NN2/PPQPPPPP/BBKR3R w - - 8 6,\
1. c4 c5 2. Qc2 Nc6 3. Ne3 Qc7 4. Nf3 Nf6 5. O-O-O O-O-O
,,,0,518,2,rnbqkb1r/pppppppp/5n2/8/8/1P6/P1PPPPPP/BBQNNRKR w KQkq - 1 2,1. b3 Nf6
,,,,,2,8/R2k4/8/8/8/8/8/4K3 b - - 2 8,7... Kd7 8. Ra7+
,,,,,,,
"
        )
    );
    assert!(
        folder
            .tabiya("games club.pgn")
            .ok()
            .starts_with("|   n |  sp | lex | back_rank |")
    );
}

#[test]
fn games_are_selected_by_start_and_by_any_table_option() {
    let folder = club();
    for (options, expected) in [
        ("--start 0", "124"),
        ("--start lex:829", "3"),
        ("--start bbqnnrkr --start 500-600", "1234"),
        ("--start 1", ""),
        ("--rows sp:518,6-", "367"),
        ("--where 'white=Engine A' --where black_sp=518", "5"),
        ("--where date=2025.03.0?", "12"),
        ("--where plies>=4 --sort plies", "31"),
        ("--start 0 --reverse --limit 2", "42"),
    ] {
        assert_eq!(numbers(&folder, options), expected, "{options}");
    }
    folder
        .tabiya("games club.pgn --start 960")
        .fails(2, &["--start", "959"]);
    let stopped = folder.tabiya("games club.pgn --limit 2").stderr;
    assert_contains(&stopped, &["2 games read", "stopped at --limit"]);
}

#[test]
fn results_are_counted_and_can_be_joined() {
    let folder = club();
    let run = folder.tabiya("results club.pgn -o results.csv");
    assert_contains(&run.stderr, &["7 games read, 4 matched, 3 with no start"]);
    assert_eq!(
        folder.read("results.csv"),
        "sp,lex,back_rank,games,white_wins,draws,black_wins,score
0,21,BBQNNRKR,3,1,1,0,75.0
518,829,RNBQKBNR,1,0,0,1,0.0
"
    );
    let joined = "table positions --join results.csv --where games>1 --columns sp,undefended,score --format csv";
    assert_eq!(
        folder.tabiya(joined).quiet(),
        "sp,undefended,score\n0,1,75.0\n"
    );

    // Without a finished game there is no score, and 1/16 of the points is 6.25 per cent.
    let ended = |result| format!("[Result \"{result}\"]\n\n1. e4 {result}\n\n");
    folder.write("open.pgn", ended("*"));
    folder.write("lost.pgn", ended("1-0") + &ended("0-1").repeat(15));
    let score = |files| {
        folder
            .tabiya(&format!(
                "results {files} --columns games,score --format csv"
            ))
            .ok()
    };
    assert_eq!(score("open.pgn"), "games,score\n1,\n");
    assert_eq!(
        score("--set pgn=open.pgn,lost.pgn"),
        "games,score\n17,6.3\n"
    );
}

#[test]
fn the_manual_runs() {
    let folder = Folder::new();
    let page = project_file("docs/games.md");
    follow(&folder, &page);
    assert_contains(
        &folder.read("results.csv"),
        &["\n0,21,BBQNNRKR,1,0,1,0,50.0\n"],
    );
    assert_contains(&folder.read("club.pgn"), &["[SP \"0\"]", "[Lex \"829\"]"]);
    let refusal = folder.tabiya("games club.pgn --columns nothing").stderr;
    let (_, columns) = refusal.split_once("choose from: ").unwrap();
    let positions = folder.tabiya("table positions --columns nothing").stderr;
    let columns = columns.trim().split(", ");
    for column in columns.filter(|column| !positions.contains(&format!(" {column}"))) {
        assert_contains(&page, &[&format!("`{column}`")]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn both_tables_are_typeset_even_with_no_rows() {
    let folder = club();
    for (name, arguments) in [
        ("a", "games club.pgn --columns n,white,result,diagram"),
        ("b", "games club.pgn --columns site,game"),
        ("c", "results club.pgn"),
        ("d", "games club.pgn --start 1"),
    ] {
        folder.tabiya(&format!("{arguments} -o {name}.tex")).ok();
    }
    folder.tabiya("generate").ok();
    let body = r"\input{a}\par\input{b}\par\input{c}\par\input{d}";
    let source = document(
        "{article}",
        r"\usepackage[T1]{fontenc}\usepackage{lmodern,tabiya}",
        body,
    );
    folder.compile("pdflatex", "paper", &source);
    assert_contains(
        &folder.stream("paper.pdf"),
        &["Engine D", "Tromsø", "BBQNNRKR 3 1 1 0 75.0"],
    );
}

#[test]
fn tagging_in_place_changes_two_tags_and_only_once() {
    let folder = Folder::with(&[("club.pgn", &format!("{CLUB}{BROKEN}").replace('\n', "\r\n"))]);
    let without_numbers = |text: &str| {
        let lines = text.split_inclusive('\n');
        lines
            .filter(|line| !line.starts_with("[SP ") && !line.starts_with("[Lex "))
            .collect::<String>()
    };
    let before = folder.read("club.pgn");
    assert_eq!(
        folder.tabiya("games club.pgn --check -o club.pgn").code,
        Some(1)
    );
    let after = folder.read("club.pgn");
    assert_eq!(without_numbers(&after), without_numbers(&before));
    let count = |tags| after.matches(tags).count();
    assert_eq!(count("[SP \"0\"]\r\n[Lex \"21\"]\r\n"), 3);
    assert_eq!(
        (count("[SP \"518\"]\r\n[Lex \"829\"]\r\n"), count("[SP ")),
        (2, 5)
    );
    assert_eq!(folder.tabiya("games club.pgn --format pgn").ok(), after);
}

#[test]
fn the_input_is_not_replaced_by_less_than_itself() {
    let folder = club();
    for (arguments, expected) in [
        (
            "games club.pgn --start 0 -o ./club.pgn",
            "only some of its games",
        ),
        (
            "games club.pgn --limit 1 -o club.pgn",
            "only some of its games",
        ),
        ("games club.pgn --format csv -o club.pgn", "a table"),
        ("results club.pgn --format csv -o club.pgn", "a table"),
    ] {
        folder.tabiya(arguments).fails(2, &[expected, "--force"]);
    }
    let appending = std::fs::File::options()
        .append(true)
        .open(folder.path("club.pgn"))
        .unwrap();
    Run::of(
        folder
            .tabiya_command("games club.pgn --format pgn")
            .stdout(appending),
    )
    .fails(2, &["is being read"]);
    folder.write("page.pgn", "<html>");
    folder
        .tabiya("games club.pgn page.pgn -o club.pgn")
        .fails(1, &["page.pgn is not PGN"]);
    assert_eq!(folder.read("club.pgn"), CLUB);

    folder
        .tabiya("games club.pgn --start 518 -o club.pgn --force")
        .ok();
    assert_eq!(numbers(&folder, ""), "1");
}

#[test]
fn a_broken_game_is_named_and_reading_goes_on() {
    let folder = Folder::with(&[("club.pgn", CLUB), ("slip.pgn", &format!("{BROKEN}{CLUB}"))]);
    let problem = "slip.pgn:5: game 8, move 2w: `Ke3` is not a legal move";
    let run = |options| folder.tabiya(&format!("games club.pgn slip.pgn --format csv {options}"));

    let listed = run("--columns n,result,plies");
    assert_contains(
        &listed.stderr,
        &[&format!("warning: {problem}"), "15 games read", "1 broken"],
    );
    assert_contains(&listed.ok(), &["\n8,1-0,\n9,1-0,10\n"]);
    // A check covers the games that are not selected too.
    for options in ["--check", "--check --start 0", "--check --limit 1"] {
        let checked = run(options);
        assert_contains(
            &checked.stderr,
            &[&format!("error: {problem}"), "15 games read"],
        );
        assert_eq!(checked.code, Some(1));
    }
    let sound = folder.tabiya("games club.pgn --check");
    assert_contains(&sound.stderr, &["another variant, not replayed), 0 broken"]);
    sound.ok();
}

#[test]
fn the_output_does_not_depend_on_the_threads() {
    let games = seeded_games(200);
    let folder = Folder::with(&[("many.pgn", &[&games, BROKEN].concat().repeat(3))]);
    let [one, five] = [1, 5].map(|threads| {
        let run = folder.tabiya(&format!(
            "games many.pgn --check --format pgn --threads {threads}"
        ));
        (run.stdout, run.stderr)
    });
    assert!(one == five);
    let line = 3 * games.lines().count() + 2 * BROKEN.lines().count() + 5;
    assert_contains(
        &one.1,
        &[
            &format!("many.pgn:{line}: game 603,"),
            "603 games read",
            "3 broken",
        ],
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs pgn-extract")]
fn pgn_extract_agrees_on_every_game() {
    let folder = Folder::with(&[("many.pgn", &seeded_games(300))]);
    let extract = |arguments: &[&str]| folder.pgn_extract(arguments).ok();
    let ours = |file| {
        folder
            .tabiya(&format!(
                "games {file} --check --format csv --columns result,plies,fen,game"
            ))
            .ok()
    };
    // It reads what tabiya writes, and ends each game with its last position.
    folder.tabiya("games many.pgn -o tagged.pgn").ok();
    let theirs = extract(&["-C", "-F", "-w9999", "--plycount", "tagged.pgn"]);
    let rows = ours("many.pgn");
    let games: Vec<_> = theirs.split("[Event ").skip(1).collect();
    assert_eq!((games.len(), rows.lines().count()), (300, 301));
    for (game, row) in games.iter().zip(rows.lines().skip(1)) {
        let [result, plies, fen, moves] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let fields: Vec<_> = fen.split(' ').collect();
        // The two spell the rights to castle and to take en passant differently.
        let position = format!("\n{moves} {{ \"{} {} ", fields[0], fields[1]);
        let end = format!(" {} {}\" }} {result}\n", fields[4], fields[5]);
        assert_contains(game, &[&format!("[PlyCount \"{plies}\"]"), &position, &end]);
    }
    // And tabiya reads its other notations.
    for notation in ["-Wlalg", "-Wxlalg"] {
        folder.write("other.pgn", extract(&["-C", notation, "many.pgn"]));
        assert!(ours("other.pgn") == rows, "{notation}");
    }
}
