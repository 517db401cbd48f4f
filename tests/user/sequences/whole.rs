//! A278832 beyond its first 84 terms, and its variants.

use crate::support::*;

/// The pairs of a b-file.
fn terms(bfile: &str) -> Vec<(usize, i32)> {
    let lines = bfile.lines().filter(|line| !line.starts_with('#'));
    let pairs = lines.map(|line| line.split_once(' ').unwrap());
    pairs
        .map(|(n, term)| (n.parse().unwrap(), term.parse().unwrap()))
        .collect()
}

#[test]
fn the_b_file_has_every_ply_and_the_runs_say_the_same() {
    let folder = Folder::new();
    let all = terms(&folder.tabiya("table a278832 --format bfile").ok());
    assert_eq!(all.len(), 17_697);

    let runs = folder.tabiya("table a278832-runs --format csv").ok();
    let spelt_out = runs.lines().skip(1).flat_map(|run| {
        let fields: Vec<&str> = run.split(',').collect();
        let [first, last] = [fields[0], fields[1]].map(|ply| ply.parse::<usize>().unwrap());
        let value: i32 = fields[2].parse().unwrap();
        (first..=last).map(move |n| (n, value))
    });
    assert!(spelt_out.eq(all));

    let past = folder.tabiya("table a278832 --rows 17698");
    past.fails(2, &["out of range", "from 1 to 17697"]);
}

#[test]
fn the_longest_game_comes_as_pgn_and_its_fen_counts_150_quiet_plies() {
    let folder = Folder::new();
    let pgn = folder
        .tabiya("table a278832 --rows 17697 --format pgn")
        .ok();
    assert_contains(&pgn, &["[PlyCount \"17697\"]", "[Material \"9\"]", "8849."]);
    assert!(pgn.trim_end().ends_with("1-0"));
    let fen = folder.tabiya("table a278832 --rows 17697 --columns fen --format csv");
    assert!(fen.ok().trim_end().ends_with(" b - - 150 8849"));
}

#[test]
fn the_alternating_terms_are_whites_and_blacks_in_turn() {
    let folder = Folder::new();
    let bfile = |table| terms(&folder.tabiya(&format!("table {table} --format bfile")).ok());
    let (white, black) = (bfile("a278832 --rows 1-85"), bfile("a278832-black"));
    assert_eq!(black[82..], [(83, 102), (84, 103), (85, 103)]);
    let in_turn = white
        .iter()
        .zip(&black)
        .map(|(&(n, a), &(_, b))| match n % 2 {
            1 => (n, a),
            _ => (n, -b),
        });
    assert_eq!(bfile("a278832-alternating"), in_turn.collect::<Vec<_>>());
}

#[test]
fn blacks_terms_have_their_own_counting_bound_and_none_is_published() {
    let command = "table a278832-black --rows 3-4 --columns counting_bound,published --format csv";
    let csv = Folder::new().tabiya(command).ok();
    assert_eq!(Vec::from_iter(csv.lines().skip(1)), ["0,false", "9,false"]);
}
