//! `--totals`, `--percent` and `--weight` on results. The property test holds them to random files.

use crate::support::*;

/// SP 518 has the king on e and scores 2½ of 3, SP 0 has it on g and scores 0 of 1, and SP 1 scores ½ of 1 on g.
fn games() -> Folder {
    let game = |(rank, result): (&str, &str)| {
        let black = rank.to_lowercase();
        let fen = format!("{black}/pppppppp/8/8/8/8/PPPPPPPP/{rank} w KQkq - 0 1");
        format!(
            "[White \"A\"]\n[Black \"B\"]\n[Result \"{result}\"]\n[FEN \"{fen}\"]\n\n1. e4 {result}\n\n"
        )
    };
    let games = [
        ("BBQNNRKR", "0-1"),
        ("BQNBNRKR", "1/2-1/2"),
        ("RNBQKBNR", "1-0"),
        ("RNBQKBNR", "1/2-1/2"),
        ("RNBQKBNR", "1-0"),
    ];
    Folder::with(&[("g.pgn", &String::from_iter(games.map(game)))])
}

fn csv(arguments: &str) -> String {
    let text = games()
        .tabiya(&format!("{arguments} g.pgn --format csv"))
        .ok();
    text.trim().replace('\n', " ")
}

#[test]
fn results_come_as_win_draw_and_loss_with_their_shares() {
    let pivot = "games --group-by king_file --pivot result --totals";
    for (percent, expected) in [
        ("", "e,2,1,0,3 g,0,1,1,2 All,2,2,1,5"),
        (
            "--percent rows",
            "e,67%,33%,0%,100% g,0%,50%,50%,100% All,40%,40%,20%,100%",
        ),
        (
            "--percent columns",
            "e,100%,50%,0%,60% g,0%,50%,100%,40% All,100%,100%,100%,100%",
        ),
        (
            "--percent all",
            "e,40%,20%,0%,60% g,0%,20%,20%,40% All,40%,40%,20%,100%",
        ),
    ] {
        let found = csv(&format!("{pivot} {percent} --digits 0"));
        assert_eq!(found, format!("king_file,1-0,1/2-1/2,0-1,all {expected}"));
    }
    let shares = csv("games --group-by result --percent all --sort result:desc");
    assert_eq!(
        shares,
        "result,count,percent 0-1,1,20.0% 1/2-1/2,2,40.0% 1-0,2,40.0%"
    );
}

#[test]
fn a_share_of_a_sum_says_what_it_is_a_share_of() {
    let question = "results --group-by king_file --summary mean:score,sum:games --percent all";
    assert!(csv(question).ends_with(",3,60.0% g,2,25.000,2,40.0%"));
    let latex = games()
        .tabiya(&format!("{question} g.pgn --format latex"))
        .ok();
    assert_contains(&latex, &["Share of"]);
}

#[test]
fn the_total_score_is_that_of_all_games() {
    let rows = csv("results --columns sp,back_rank,games,draws,score --totals");
    assert!(
        rows.ends_with(" 518,RNBQKBNR,3,1,83.3 All,,5,2,60.0"),
        "{rows}"
    );
    let groups = "results --group-by king_file --summary mean:score --totals --digits 1";
    assert!(csv(groups).ends_with(" e,1,83.3 g,2,25.0 All,3,60.0"));
    // By their draws, the starts weigh 0, 1 and 1.
    let weighted = csv(&format!("{groups} --weight draws"));
    assert!(
        weighted.ends_with(" e,1,83.3 g,2,50.0 All,3,66.7"),
        "{weighted}"
    );
}

#[test]
fn totals_say_so_if_they_include_what_is_not_shown() {
    let remark = "the totals are those of all selected rows";
    for (arguments, last) in [
        ("results --limit 1 --columns sp,games", "All,5"),
        ("games --group-by sp --where count>1", "All,5"),
        (
            "games --group-by sp --pivot result --columns sp,1-0",
            "All,2,5",
        ),
    ] {
        let run = games().tabiya(&format!("{arguments} g.pgn --totals --format csv"));
        assert_contains(&run.stderr, &[remark]);
        assert_eq!(run.ok().lines().last(), Some(last));
    }
    assert!(
        !games()
            .tabiya("results g.pgn --totals")
            .stderr
            .contains(remark)
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn in_print_a_rule_parts_the_totals_from_the_rows() {
    let folder = games();
    let question = "games g.pgn --group-by diagram --pivot result --totals --set language=de";
    folder.tabiya(&format!("{question} -o t.tex")).ok();
    assert_contains(
        &squeezed(&folder.read("t.tex")),
        &[r"\midrule Alle & 2 & 2 & 1 & 5"],
    );
    folder.tabiya(&format!("{question} -o t.pdf")).ok();
    assert_contains(&folder.stream("t.pdf"), &["0-1 Alle", "Alle 2 2 1 5"]);
}

#[test]
fn what_has_no_total_share_or_weight_is_refused() {
    for (arguments, expected) in [
        ("games --totals", "--group-by and --summary"),
        ("results --by player --totals", "each game twice"),
        ("results --columns games --totals", "a column for the label"),
        ("results --summary sum:games --totals", "would repeat"),
        ("results --totals --chart bars", "needs a table of rows"),
        ("results --percent all", "there are none"),
        ("games --group-by sp --percent rows", "needs a pivot"),
        (
            "games --group-by sp --pivot result --summary mean:n --percent all",
            "counts or sums",
        ),
        (
            "results --group-by sp --summary sum:games,sum:draws --percent all",
            "has several",
        ),
        ("results --weight games", "no mean to weight"),
        ("results --summary sd:score --weight games", "only a mean"),
        (
            "results --summary mean:score --weight back_rank",
            "holds no numbers",
        ),
        (
            "games --summary mean:sp --weight white_elo",
            "--where \"white_elo>=0\"",
        ),
    ] {
        games()
            .tabiya(&format!("{arguments} g.pgn"))
            .fails(2, &[expected]);
    }
}
