//! The shortest mate from each start, when both sides cooperate and either may be mated.

use std::sync::LazyLock;

use cozy_chess::{Board, Move};

use super::records::fields::{self, field, number, only_line};
use super::records::{Blame, Checked, Fault, Layout, RecordError, RecordFile, RecordKind, Rigour};
use super::search::walk::{Goal, Walk};
use super::search::{Effort, Stopped};
use crate::chess::game::{Game, is_mate, successors};
use crate::chess::starts::BackRank;

/// The stored game, replayed.
pub(crate) fn shortest(start: BackRank) -> Result<Game, RecordError> {
    static FILE: LazyLock<Result<RecordFile, RecordError>> =
        LazyLock::new(|| RecordFile::built_in(&Mates));
    let file = FILE.as_ref().map_err(Clone::clone)?;
    let read = |lines: &str| only_line(lines, |line| replay(start, line));
    file.read(start.sp().get().into(), read)
}

struct Mate;

impl Goal for Mate {
    fn steps(&self, board: &Board, plies: usize) -> Vec<(Move, Board)> {
        let steps = successors(board).filter(|(_, next)| plies > 1 || is_mate(next));
        steps.collect()
    }
}

/// The shortest mate in fewer than `limit` plies, found by trying every game of each length.
fn search(start: BackRank, limit: usize, effort: &Effort) -> Result<Option<Vec<Move>>, Stopped> {
    Walk::new(&Mate).shortest(&start.board(), 1..limit, effort)
}

fn replay(start: BackRank, line: &str) -> Result<Game, Fault> {
    let mut words = line.split_ascii_whitespace().skip(1);
    let plies = field(words.next(), "a number of plies", number)?;
    let game = fields::replay(start, plies, words)?;
    match is_mate(game.final_board()) {
        true => Ok(game),
        false => Err(Fault::Untrue("its game does not end in mate".into())),
    }
}

/// The file of the mates: a line for each start.
pub(super) struct Mates;

impl RecordKind for Mates {
    fn layout(&self) -> Layout {
        Layout {
            name: "mates",
            legend: "# sp plies moves",
            subjects: BackRank::by_sp().len(),
            noun: "starts",
            is_required: false,
            proves_twice: false,
        }
    }

    fn subject(&self, line: &str) -> Result<usize, Fault> {
        Ok(fields::sp(line)?.get().into())
    }

    fn record_name(&self, sp: usize, _: usize) -> String {
        format!("SP {sp} ({})", BackRank::by_sp()[sp])
    }

    fn search(
        &self,
        sp: usize,
        effort: &Effort,
        on_record: &dyn Fn(usize),
    ) -> Result<Vec<String>, Stopped> {
        let start = BackRank::by_sp()[sp];
        let line = search(start, usize::MAX, effort)?;
        let game = line.and_then(|line| Game::new(start).followed_by(line));
        let game = game.expect("every start has a mate too short for an automatic draw");
        on_record(0);
        let moves = game.san().join(" ");
        Ok(vec![format!("{sp} {} {moves}", game.plies())])
    }

    fn check(&self, sp: usize, lines: &str, rigour: Rigour) -> Result<Checked, Blame> {
        let start = BackRank::by_sp()[sp];
        let plies = only_line(lines, |line| replay(start, line))?.plies();
        if rigour != Rigour::Quick {
            let shorter = search(start, plies, &Effort::new(1, None));
            if let Some(line) = shorter.expect("nothing stops this effort") {
                let claim = format!("mate in {plies} plies");
                return Err((0, Fault::beaten(claim, start, &line)));
            }
        }
        Ok(Checked::one(true, true))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::starts::Frequency;

    const FULL: Rigour = Rigour::Full { threads: 1 };

    fn plies(start: BackRank) -> usize {
        shortest(start).unwrap().plies()
    }

    fn mates_within(board: &Board, plies: usize) -> bool {
        let goes_on = |(_, next)| mates_within(&next, plies - 1);
        is_mate(board) || plies > 0 && successors(board).any(goes_on)
    }

    #[test]
    fn the_counts_are_those_of_an_independent_search() {
        let counts = Frequency::of(BackRank::all().iter().map(|&start| plies(start)));
        let counts = Vec::from_iter(counts.iter().map(|it| (it.value, it.positions)));
        assert_eq!(counts, [(3, 8), (4, 84), (5, 807), (6, 61)]);
        assert_eq!(plies(BackRank::ORDINARY), 4);
    }

    #[test]
    fn plain_play_finds_the_same_starts_with_a_mate_in_three_plies() {
        let sps = |is_meant: &dyn Fn(BackRank) -> bool| {
            Vec::from_iter((0..960).filter(|&sp| is_meant(BackRank::by_sp()[sp])))
        };
        let known = [24, 28, 41, 45, 920, 921, 940, 941];
        assert_eq!(sps(&|start| mates_within(&start.board(), 3)), known);
        assert_eq!(sps(&|start| plies(start) == 3), known);
    }

    /// From the solution to IBM's Ponder This of September 2017.
    #[test]
    fn black_mates_with_its_second_move_as_tom_harley_found() {
        let quick = BackRank::all().iter().filter(|&&start| plies(start) <= 4);
        let needs_castling = quick.clone().filter(|start| plies(start.twin()) > 4);
        assert_eq!(quick.count(), 92);
        assert_eq!(
            Vec::from_iter(needs_castling.map(ToString::to_string)),
            ["NBRKBQNR", "NBRKBQRN", "NBRKNQBR", "NBRKRQBN"]
        );
    }

    #[test]
    fn only_the_full_check_catches_a_mate_that_is_not_the_shortest() {
        let slow = "518 5 e4 f6 d4 g5 Qh5#";
        assert!(Mates.check(518, slow, Rigour::Quick).is_ok());
        let fault = Mates.check(518, slow, FULL).unwrap_err().1.to_string();
        assert!(fault.starts_with("its mate in 5 plies is beaten by "));
        assert!(Mates.check(518, "518 4 f3 e5 g4 Qh4#", FULL).is_ok());
    }

    #[test]
    fn a_false_record_is_refused() {
        let mate = "518 4 f3 e5 g4 Qh4#";
        for (lines, blame) in [
            ("", (0, Fault::Missing)),
            ("518 3 f3 e5 g4 Qh4#", (0, Fault::Length(4))),
            (
                "518 2 f3 e5",
                (0, Fault::Untrue("its game does not end in mate".into())),
            ),
            (&format!("{mate}\n{mate}"), (1, Fault::Misplaced)),
        ] {
            assert_eq!(Mates.check(518, lines, Rigour::Quick), Err(blame));
        }
    }
}
