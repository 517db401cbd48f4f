use std::sync::Mutex;
use std::time::Duration;

use super::*;
use crate::sequences::a278832::Records;
use crate::sequences::a278832::testing::{BLACK, WHITE, unpruned_for};

fn terms(race: Race, plies: usize, threads: usize) -> Vec<Term> {
    let effort = Effort::new(threads, None);
    Vec::from_iter(Climb::new(race, Method::Sieve, &effort).take(plies))
}

fn options(threads: usize) -> SearchOptions {
    SearchOptions {
        threads,
        deadline: None,
        cancel: Cancel::default(),
        counting_only: false,
    }
}

#[test]
fn the_published_terms_are_found() {
    let published = include_str!("../../../../tests/fixtures/a278832.txt").lines();
    let published: Vec<&str> = published.filter(|line| !line.starts_with('#')).collect();
    let found = terms(WHITE, published.len(), 2);
    assert!(found.iter().all(Term::is_exact));
    let lines = found.iter().map(|t| format!("{} {}", t.plies, t.value));
    assert_eq!(lines.collect::<Vec<_>>(), published);
}

#[test]
fn the_first_plies_of_either_side_agree_with_an_unpruned_search() {
    let mut all = Records::embedded().unwrap().black().unwrap()[..5].to_vec();
    let castles_at_once = "BBQNRKRN".parse().unwrap();
    all.extend(terms(Race::black(castles_at_once), 4, 1));
    for &start in BackRank::all().iter().step_by(240) {
        all.extend(terms(Race::white(start), 5, 1));
    }
    for term in all {
        let best = unpruned_for(term.leader, &term.game.start().board(), term.plies).unwrap();
        assert_eq!((term.value, term.upper), (best, best), "{term:?}");
    }
}

#[test]
fn blacks_stored_terms_are_exact_and_begin_as_the_search_finds_them() {
    let stored = Records::embedded().unwrap().black().unwrap();
    assert!(stored.iter().all(Term::is_exact));
    let last: Vec<i32> = stored[79..].iter().map(|term| term.value).collect();
    assert_eq!(last, [102, 100, 103, 102, 103, 103]);
    assert_eq!(terms(BLACK, 15, 2), stored[..15]);
}

#[test]
fn the_stored_records_are_what_the_search_finds_on_any_number_of_threads() {
    let records = Records::embedded().unwrap();
    assert_eq!(terms(WHITE, 84, 3), records.ordinary().unwrap());
    for (start, threads) in [("sp:100", 1), ("sp:333", 4)] {
        let start = start.parse().unwrap();
        let found = terms(Race::white(start), 22, threads);
        assert_eq!(found, records.start(start).unwrap());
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
    assert!((sieved.terms.iter().map(Term::run)).eq(counted.terms.iter().map(Term::run)));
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
