use std::sync::Mutex;
use std::time::Duration;

use cozy_chess::Board;

use super::*;
use crate::chess::game::{after, legal_moves};
use crate::sequences::a278832::testing::{BLACK, WHITE, options, unpruned};
use crate::sequences::a278832::{Records, lead};

fn terms(start: BackRank, plies: usize, options: &SearchOptions) -> Vec<Term> {
    search(start, plies, options, &|_| {}).terms
}

fn intervals(terms: &[Term]) -> Vec<(i32, i32)> {
    terms.iter().map(|term| (term.value, term.upper)).collect()
}

#[test]
fn the_published_terms_are_found() {
    let published = include_str!("../../../../tests/fixtures/a278832.txt").lines();
    let published: Vec<&str> = published.filter(|line| !line.starts_with('#')).collect();
    let found = terms(BackRank::ORDINARY, published.len(), &options(2));
    assert!(found.iter().all(Term::is_exact));
    let lines = found.iter().map(|t| format!("{} {}", t.plies, t.value));
    assert_eq!(lines.collect::<Vec<_>>(), published);
}

#[test]
fn the_first_plies_agree_with_an_unpruned_search() {
    for &start in BackRank::all().iter().step_by(240) {
        for term in terms(start, 5, &options(1)) {
            let best = unpruned(&start.board(), term.plies).unwrap();
            assert_eq!((term.value, term.upper), (best, best), "{start}");
        }
    }
}

/// Plays on the real board, so that it shares nothing with the turning of it.
fn least_white_lead(board: &Board, plies: usize) -> Option<i32> {
    if plies == 0 {
        return Some(lead(board));
    }
    let least = |mv| least_white_lead(&after(board, mv), plies - 1);
    legal_moves(board).into_iter().filter_map(least).min()
}

#[test]
fn blacks_first_plies_agree_with_an_unpruned_search() {
    let stored = Records::embedded().unwrap().black().unwrap();
    let castles_at_once = Race::black("BBQNRKRN".parse().unwrap());
    let found = climb(castles_at_once, &options(1), &|_| {}, |t| t.len() == 4).terms;
    for term in stored[..5].iter().chain(&found) {
        let best = -least_white_lead(&term.game.start().board(), term.plies).unwrap();
        assert_eq!((term.value, term.upper), (best, best), "{term:?}");
    }
}

#[test]
fn blacks_stored_terms_are_exact_and_begin_as_the_search_finds_them() {
    let stored = Records::embedded().unwrap().black().unwrap();
    assert!(stored.iter().all(Term::is_exact));
    let last: Vec<i32> = stored[79..].iter().map(|term| term.value).collect();
    assert_eq!(last, [102, 100, 103, 102, 103, 103]);
    let found = climb(BLACK, &options(2), &|_| {}, |terms| terms.len() == 15).terms;
    assert_eq!(found, stored[..15]);
}

#[test]
fn the_stored_records_are_what_the_search_finds_on_any_number_of_threads() {
    let records = Records::embedded().unwrap();
    let ordinary = search_to_maximum(WHITE, &options(3), &|_| {});
    assert_eq!(ordinary.terms, records.ordinary().unwrap());
    for (start, threads) in [("sp:100", 1), ("sp:333", 4)] {
        let start = start.parse().unwrap();
        let found = search(start, 22, &options(threads), &|_| {});
        assert_eq!(found.terms, records.start(start).unwrap());
    }
}

#[test]
fn the_counting_bound_alone_gives_the_same_values_for_more_moves() {
    let run = |counting_only| {
        let options = SearchOptions {
            counting_only,
            ..options(1)
        };
        search(BackRank::ORDINARY, 16, &options, &|_| {})
    };
    let (sieved, counted) = (run(false), run(true));
    assert_eq!(intervals(&sieved.terms), intervals(&counted.terms));
    assert!(sieved.moves_made < counted.moves_made);
}

#[test]
fn a_stopped_search_leaves_a_true_interval_for_every_ply() {
    let truth = Records::embedded().unwrap().ordinary().unwrap();
    for milliseconds in [0, 20, 200] {
        let options = SearchOptions {
            deadline: Some(Instant::now() + Duration::from_millis(milliseconds)),
            ..options(2)
        };
        let told = Mutex::new(Vec::new());
        let tell = |term: &Term| told.lock().unwrap().push(term.plies);
        let outcome = search(BackRank::ORDINARY, MAX_PLIES, &options, &tell);
        assert!(outcome.stopped || milliseconds > 0);
        assert_eq!(*told.lock().unwrap(), Vec::from_iter(1..=MAX_PLIES));
        for (term, truth) in outcome.terms.iter().zip(&truth) {
            assert!((term.value..=term.upper).contains(&truth.value), "{term:?}");
        }
    }
}

#[test]
fn a_long_game_is_planned_from_another_start() {
    let start = "BBQNNRKR".parse().unwrap();
    for (race, plies) in [(Race::white(start), 49), (Race::black(start), 50)] {
        let game = planning::find_game(race, plies, 79, &Effort::new(2, None));
        let game = game.unwrap().unwrap();
        let lead = race.lead(game.final_board());
        assert_eq!((game.start(), game.plies(), lead), (start, plies, 79));
    }
}
