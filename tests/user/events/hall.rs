//! Events that draw each start in the hall, just before its round.

use crate::support::*;

fn hall() -> Folder {
    let settings = "document = 'sheets'\nevent = 'Open'\nrounds = 7\nstarts = [946, 'lex:21', 946]\n\
        dates = [2027-03-05, 2027-03-05, 2027-03-06, 2027-03-07]";
    Folder::with(&[("tabiya.toml", settings)])
}

#[test]
#[cfg_attr(windows, ignore = "needs TeX")]
fn sheets_and_cards_have_the_starts_and_dates_so_far() {
    let folder = hall();
    folder.tabiya("pdf").quiet();
    let sheets = pages(&folder, "out/sheets.pdf");
    assert_eq!(sheets.len(), 3);
    assert_says(&sheets[0], &["5 March 2027 Round 1", "SP 946"]);
    assert_says(&sheets[1], &["5 March 2027 Round 2", "SP 0 DGT clock 960"]);
    assert_says(&sheets[2], &["6 March 2027 Round 3", "SP 946"]);

    folder
        .tabiya("pdf --set document=cards --set round=3")
        .quiet();
    let cards = pages(&folder, "out/cards.pdf");
    assert_eq!(cards.len(), 1);
    assert_says(&cards[0], &["Round 3 6 March 2027 Table 1 SP 946"]);
}

#[test]
fn headers_follow_them_without_a_seed() {
    let folder = hall();
    let table = folder
        .tabiya("draw --columns round,sp,k,date --format csv")
        .quiet();
    assert_eq!(
        table,
        "round,sp,k,date\n1,946,,2027-03-05\n2,0,,2027-03-05\n3,946,,2027-03-06\n"
    );
    let headers = folder
        .tabiya("draw --set round=3 --tables 2 --format pgn")
        .quiet();
    assert_eq!(
        headers
            .matches("[Date \"2027.03.06\"]\n[Round \"3.")
            .count(),
        2
    );
    assert_eq!(headers.matches("[Event").count(), 2);
}

#[test]
fn one_round_of_a_seeded_draw_is_the_same_as_among_all() {
    let draw = |options| {
        let command = format!("draw --seed x --rounds 3 --format csv {options}");
        Folder::new().tabiya(&command).ok()
    };
    assert_eq!(
        draw("--set round=2").lines().last(),
        draw("").lines().nth(2)
    );
}

#[test]
fn settings_that_disagree_are_refused() {
    let folder = hall();
    for (setting, code, expected) in [
        ("seed=x", 1, ["both `starts` and a seed", "tabiya.toml:4"]),
        (
            "round=4",
            2,
            ["no start is drawn for round 4", "every round so far"],
        ),
        ("rounds=2", 1, ["`starts` has 3 starts", "set `round`"]),
        (
            "dates=2027-03-05",
            2,
            ["no date for round 2", "one for each round"],
        ),
        ("exclude=0", 1, ["SP 0 is in both", "`exclude`"]),
        ("starts=0-9", 2, ["`starts`", "0-9"]),
    ] {
        for command in ["generate", "draw"] {
            folder
                .tabiya(&format!("{command} --set {setting}"))
                .fails(code, &expected);
        }
    }
    folder
        .tabiya("draw --seed x")
        .fails(1, &["both `starts` and a seed"]);
}
