use proptest::prelude::*;

use super::*;
use crate::chess::game::{Game, legal_moves};
use crate::sequences::a278832::testing::{WHITE, config};
use crate::sequences::records::{built_in, frame};

const FULL: Rigour = Rigour::Full { threads: 2 };

fn stored() -> String {
    built_in("a278832.txt").unwrap().1.to_owned()
}

fn written(series: Series, terms: &[Term]) -> String {
    let records = Vec::from_iter(terms.iter().map(line::format));
    frame::format(series.layout().name, line::LEGEND, &records)
}

/// The stored text with the record of `plies` replaced.
fn with_record(plies: usize, record: &str) -> String {
    let (text, prefix) = (stored(), format!("518 {plies} "));
    let old = text.lines().find(|line| line.starts_with(&prefix)).unwrap();
    text.replace(old, &format!("{prefix}{record}"))
}

fn parse(text: &str) -> Result<RecordFile, RecordError> {
    RecordFile::parse(&Series::Ordinary, "f.txt".into(), text.to_owned().into())
}

fn load(text: &str) -> Result<Vec<Term>, RecordError> {
    Series::Ordinary.terms(&parse(text)?, BackRank::ORDINARY)
}

/// The line at which loading `text` fails, and the fault.
fn refusal(text: &str) -> (usize, Fault) {
    let error = load(text).unwrap_err();
    (error.place.line, error.fault)
}

fn check(text: &str, rigour: Rigour) -> Result<(), Fault> {
    let checked = parse(text).unwrap().check(0, rigour);
    checked.map(drop).map_err(|error| error.fault)
}

#[test]
fn the_ordinary_start_is_exact_up_to_the_maximum() {
    let terms = load(&stored()).unwrap();
    assert!(terms.iter().all(Term::is_exact));
    // Each value with the number of plies for which it lasts.
    let runs: Vec<(i32, usize)> = (terms.chunk_by(|a, b| a.value == b.value))
        .map(|run| (run[0].value, run.len()))
        .collect();
    let pairs = [0, 3, 10, 15, 24, 29, 33, 37, 40, 46, 49, 51, 52, 53, 60, 62].map(|a| (a, 2));
    let plateaus = [
        (63, 6),
        (71, 10),
        (79, 10),
        (87, 10),
        (95, 1),
        (94, 1),
        (95, 8),
    ];
    let summit = [(102, 1), (100, 1), (103, 1), (102, 1), (103, 2)];
    assert_eq!(runs, [&pairs[..], &plateaus, &summit].concat());
    // Michael S. Branicky's lower bounds, and orlp's game.
    for (plies, least) in [(11, 29), (13, 32), (15, 37), (17, 40), (81, 103)] {
        assert!(terms[plies - 1].value >= least);
    }
}

#[test]
fn the_two_tables_agree_on_the_ordinary_start() {
    let records = Records::embedded().unwrap();
    let ordinary = records.start(BackRank::ORDINARY).unwrap();
    assert_eq!(ordinary, records.ordinary().unwrap()[..22]);
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let windows = format!("\u{feff}{}\r\n", stored().replace('\n', "\r\n"));
    assert_eq!(load(&windows).unwrap(), load(&stored()).unwrap());
}

#[test]
fn a_damaged_frame_is_refused_at_its_line() {
    let text = stored();
    let cut = &text[..text.find("518 9 ").unwrap() + 20];
    let other_table = frame::header("a278832-960");
    let wrong_ply = Fault::Untrue("this line should hold it, but holds ply 5".into());
    assert_eq!(refusal(""), (1, Fault::Foreign("a278832")));
    assert_eq!(refusal(&other_table), (1, Fault::Foreign("a278832")));
    assert_eq!(refusal(cut), (11, Fault::Truncated));
    for (old, new, line, fault) in [
        ("format 1", "format 12", 1, Fault::Version("12".into())),
        ("518 1 0 0 counting a3\n", "", 86, Fault::Count(83)),
        ("518 4 ", "519 4 ", 6, Fault::Misplaced),
        ("518 4 ", "518 5 ", 6, wrong_ply),
    ] {
        assert_eq!(refusal(&text.replace(old, new)), (line, fault));
    }
}

#[test]
fn a_file_that_was_not_built_in_names_the_remedy() {
    let error = crate::base::error::Error::from(built_in("other.txt").unwrap_err());
    assert_eq!(error.message, "this file was missing when tabiya was built");
    assert!(error.hint.unwrap().contains("make records"));
}

#[test]
fn a_table_must_end_where_it_should() {
    let mut terms = load(&stored()).unwrap();
    let fault = |series: &'static Series, terms: &[Term]| {
        let file = RecordFile::parse(series, String::new(), written(*series, terms).into());
        series
            .terms(&file.unwrap(), BackRank::ORDINARY)
            .unwrap_err()
            .to_string()
    };
    terms.pop();
    assert!(fault(&Series::Ordinary, &terms).ends_with("ply 84: it is missing"));
    assert!(
        fault(&Series::AllStarts, &terms)
            .ends_with("ply 23: it lies beyond the last ply of this table")
    );
}

#[test]
fn loading_catches_a_false_game() {
    for (record, fault) in [
        ("3 3 search d3 Nh6", "its game has 2 plies"),
        (
            "3 2 search d3 Nh6 Bxh6",
            "its upper bound 2 is under the 3 that its game reaches",
        ),
    ] {
        let error = load(&with_record(3, record)).unwrap_err();
        let message = format!("the record of SP 518 (RNBQKBNR), ply 3: {fault}");
        assert_eq!((error.place.line, error.to_string()), (5, message));
    }
}

#[test]
fn the_quick_check_catches_a_lowered_or_miscredited_bound() {
    let terms = load(&stored()).unwrap();
    let opening = terms[16].game.opening(16);
    let endings = legal_moves(opening.final_board()).into_iter();
    let games = endings.filter_map(|mv| WHITE.continued(opening.clone(), &[mv]));
    let lead = |game: &Game| WHITE.lead(game.final_board());
    let game = games.min_by_key(lead).unwrap();
    let lowered = format!("{0} {0} counting {1}", lead(&game), game.san().join(" "));
    let miscredited = format!("40 40 search {}", terms[16].game.san().join(" "));
    for record in [lowered, miscredited] {
        let fault = check(&with_record(17, &record), Rigour::Quick).unwrap_err();
        assert!(fault.to_string().ends_with("but counting gives 40"));
    }
}

#[test]
fn only_the_full_check_catches_a_lowered_bound_by_search() {
    for (plies, record) in [
        (3, "1 1 search d3 g5 Bxg5"),
        (4, "1 1 search d3 g5 Bxg5 a6"),
    ] {
        let text = with_record(plies, record);
        assert_eq!(check(&text, Rigour::Quick), Ok(()));
        let fault = check(&text, FULL);
        assert!(matches!(fault, Err(Fault::Beaten { bound, .. }) if bound == "upper bound 1"));
    }
}

#[test]
fn the_full_check_accepts_a_true_start() {
    let file = RecordFile::built_in(&Series::AllStarts).unwrap();
    let tally = file.check(333, FULL).unwrap();
    assert_eq!((tally.games, tally.exact), (22, 22));
    assert!(tally.by_search > 0);
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn damage_is_refused_or_leaves_every_value_true(
        at in any::<prop::sample::Index>(),
        removed in 0..4_usize,
        inserted in "[ \n#=xO0-9a-hKQé-]{0,3}",
    ) {
        let mut text = stored();
        let at = at.index(text.len() - removed);
        text.replace_range(at..at + removed, &inserted);
        if let Ok(terms) = load(&text) {
            let values = |terms: &[Term]| terms.iter().map(|t| t.value).collect::<Vec<_>>();
            prop_assert_eq!(values(&terms), values(&load(&stored()).unwrap()));
        }
    }
}

#[test]
fn the_files_of_every_release_are_read_and_written_alike() {
    let ordinary = include_str!("../../../../tests/fixtures/released/0.1.0/records/a278832.txt");
    let all = include_str!("../../../../tests/fixtures/released/0.1.0/records/a278832-960.txt");
    let black = include_str!("../../../../tests/fixtures/released/0.2.0/records/a278832-black.txt");
    for (series, text) in [
        (&Series::Ordinary, ordinary),
        (&Series::AllStarts, all),
        (&Series::Black, black),
    ] {
        let file = RecordFile::parse(series, "f.txt".into(), text.into()).unwrap();
        let starts = series.starts().iter().enumerate();
        let sound = starts.filter(|&(subject, _)| file.check(subject, Rigour::Quick).is_ok());
        let terms = sound.flat_map(|(_, &start)| series.terms(&file, start).unwrap());
        assert_eq!(written(*series, &Vec::from_iter(terms)), text);
    }
}
