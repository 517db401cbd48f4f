use super::*;
use crate::sequences::records::built_in;

const FULL: Rigour = Rigour::Full { threads: 1 };
const NO_QUEEN: Composition = Composition([8, 2, 2, 2, 0]);

fn checked(army: Composition, record: &str, rigour: Rigour) -> Result<Checked, String> {
    check(army, &format!("0 0 0 0 0 {record}"), rigour).map_err(|fault| fault.to_string())
}

#[test]
fn every_game_is_the_shortest_and_the_known_lengths_agree() {
    let plies = |army: Composition| {
        let Length { plies, fewest } = army.length().unwrap();
        assert_eq!(plies, fewest, "{army}");
        plies
    };
    assert_eq!(compositions().iter().copied().map(plies).max(), Some(79));
    // The start, the bare king, king and pawns, all but the queen, and one more queen.
    let armies = [
        [8, 2, 2, 2, 1],
        [0; 5],
        [8, 0, 0, 0, 0],
        NO_QUEEN.0,
        [7, 2, 2, 2, 2],
    ];
    assert_eq!(armies.map(Composition).map(plies), [0, 32, 16, 4, 9]);
}

#[test]
fn a_search_gives_the_stored_record() {
    let (_, stored) = built_in("a380577.txt").unwrap();
    let effort = Effort::new(1, None);
    // No move, a bound by search, the most captures, and the most promotions.
    for army in [[8, 2, 2, 2, 1], [8, 2, 2, 0, 1], [0; 5], [0, 2, 2, 2, 9]] {
        let subject = Composition(army).index().unwrap();
        let lines = Armies.search(subject, &effort, &|_| {}).unwrap();
        assert_eq!(lines, [stored.lines().nth(subject + 2).unwrap()]);
        assert!(Armies.check(subject, &lines[0], FULL).is_ok());
    }
}

#[test]
fn a_false_record_is_refused() {
    for (record, fault) in [
        ("4 4 e4 d5 Qg4 Bxg5", "`Bxg5` at ply 4 is not a legal move"),
        ("5 4 e4 d5 Qg4 Bxg4", "its game has 4 plies"),
        (
            "4 4 e4 d5 Qg4 dxe4",
            "its game leaves White with KQRRBBNNPPPPPPP",
        ),
        (
            "4 3 e4 d5 Qg4 Bxg4",
            "it claims the bound 3, but counting gives 4",
        ),
        (
            "4 5 e4 d5 Qg4 Bxg4",
            "expected a lower bound that is at most the plies, but found `5`",
        ),
    ] {
        assert_eq!(checked(NO_QUEEN, record, Rigour::Quick), Err(fault.into()));
    }
    assert_eq!(Armies.subject("8 2 2 2 2 9 9"), Err(Fault::Misplaced));
}

#[test]
fn a_longer_game_is_not_exact_and_only_the_full_check_catches_the_claim_that_it_is() {
    let moves = "a3 a6 e4 d5 Qg4 Bxg4";
    let honest = checked(NO_QUEEN, &format!("6 4 {moves}"), FULL);
    assert_eq!(honest, Ok(Checked::one(false, false)));
    let boast = format!("6 6 {moves}");
    assert_eq!(
        checked(NO_QUEEN, &boast, Rigour::Quick),
        Ok(Checked::one(true, true))
    );
    let fault = checked(NO_QUEEN, &boast, FULL).unwrap_err();
    assert!(
        fault.starts_with("its lower bound 6 is beaten by "),
        "{fault}"
    );
}
