//! Tries the bound on small games, which are played out in full, a ply at a time.
//!
//! Pawns move as in chess, with double steps, en passant and promotion. Kings and pieces have no
//! squares: a side may always pass, its king can take any man, and its pieces can be taken on any
//! square. So, like the proof, the model knows nothing of checks or of the way to a square.

use std::collections::HashMap;

use super::*;

/// Sides are indices: White 0, Black 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    /// A bit for each square, eight to a rank. Rank 0 is White's first.
    pawns: [u64; 2],
    pieces: [usize; 2],
    /// The square that a pawn has just skipped, or 0.
    skipped: u64,
    side: usize,
    clock: usize,
}

/// The most plies that can follow, by the number of men that White has at the end.
type Lengths = [Option<u16>; 8];

struct Model {
    rules: Rules,
    known: HashMap<Position, Lengths>,
}

impl Model {
    /// The longest game for each number of men that White loses.
    fn longest_games(rules: Rules) -> Vec<usize> {
        let row = (1 << rules.files) - 1;
        let start = Position {
            pawns: [row << 8, row << (8 * rules.steps)],
            pieces: [rules.pieces(); 2],
            skipped: 0,
            side: 0,
            clock: 0,
        };
        let known = HashMap::new();
        let lengths = Self { rules, known }.lengths(start);
        let by_loss = lengths[..=rules.men()].iter().rev();
        by_loss.map(|plies| plies.unwrap().into()).collect()
    }

    fn lengths(&mut self, at: Position) -> Lengths {
        if let Some(&known) = self.known.get(&at) {
            return known;
        }
        let men = |side: usize| at.pawns[side].count_ones() as usize + at.pieces[side];
        let mut most: Lengths = [None; 8];
        most[men(0)] = Some(0);
        if at.clock < self.rules.period && men(0) + men(1) > 0 {
            for next in self.moves(at) {
                for (most, rest) in most.iter_mut().zip(self.lengths(next)) {
                    *most = (*most).max(rest.map(|plies| plies + 1));
                }
            }
        }
        self.known.insert(at, most);
        most
    }

    fn moves(&self, at: Position) -> Vec<Position> {
        let (us, them) = (at.side, 1 - at.side);
        let reset = Position {
            skipped: 0,
            side: them,
            clock: 0,
            ..at
        };
        let without_pawn = |mut position: Position, square: u64| {
            position.pawns[them] &= !square;
            position
        };
        let without_piece = |mut position: Position| {
            position.pieces[them] = position.pieces[them].checked_sub(1)?;
            Some(position)
        };
        let clock = at.clock + 1;
        let mut moves = vec![Position { clock, ..reset }];
        moves.extend(without_piece(reset));
        moves.extend(squares(at.pawns[them]).map(|pawn| without_pawn(reset, pawn)));

        let (forward, home, goal) = match us {
            0 => (8, 1, self.rules.steps + 1),
            _ => (56, self.rules.steps, 0),
        };
        let rank = |square: u64| square.trailing_zeros() as usize / 8;
        let is_free = |square| (at.pawns[0] | at.pawns[1]) & square == 0;
        let on_board = ((1 << self.rules.files) - 1) * 0x0101_0101_0101_0101_u64;
        for from in squares(at.pawns[us]) {
            let moved = |to: u64| {
                let mut next = reset;
                next.pawns[us] ^= from;
                match rank(to) == goal {
                    true => next.pieces[us] += 1,
                    false => next.pawns[us] |= to,
                }
                next
            };
            let ahead = from.rotate_left(forward);
            if is_free(ahead) {
                moves.push(moved(ahead));
                let (skipped, beyond) = (ahead, ahead.rotate_left(forward));
                if rank(from) == home && is_free(beyond) {
                    let next = moved(beyond);
                    moves.push(Position { skipped, ..next });
                }
            }
            for to in squares((ahead << 1 | ahead >> 1) & on_board) {
                if is_free(to) {
                    moves.extend(without_piece(moved(to)));
                }
                if to & at.pawns[them] != 0 {
                    moves.push(without_pawn(moved(to), to));
                } else if to == at.skipped {
                    moves.push(without_pawn(moved(to), to.rotate_right(forward)));
                }
            }
        }
        moves
    }
}

fn squares(mut set: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

fn assert_is_exact(files: usize, steps: usize, period: usize) {
    let rules = Rules {
        files,
        steps,
        period,
    };
    let bounds: Vec<usize> = (0..=rules.men()).map(|k| rules.last_ply(k)).collect();
    assert_eq!(Model::longest_games(rules), bounds, "{rules:?}");
}

#[test]
fn the_bound_is_the_length_of_the_longest_game_on_two_files() {
    for (steps, period) in [(4, 6), (4, 10), (5, 8), (CHESS.steps, 6)] {
        assert_is_exact(2, steps, period);
    }
}

#[test]
#[ignore = "has millions of positions"]
fn the_bound_is_the_length_of_the_longest_game_on_three_files() {
    assert_is_exact(3, 4, 6);
}

#[test]
fn white_gives_up_its_cheapest_men_first() {
    let leads: Vec<i32> = stages().iter().map(|stage| stage.lead).collect();
    let expected = [103, 100, 97, 94, 91, 86, 81, 72, 63, 54, 45, 36, 27, 18, 9];
    assert_eq!(leads, expected);
}
