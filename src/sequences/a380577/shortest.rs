//! Finds the shortest game for a composition, and proves that it is.

use cozy_chess::Move;

use super::{Composition, beam};
use crate::chess::game::Game;
use crate::chess::starts::BackRank;
use crate::sequences::search::walk::Walk;
use crate::sequences::search::{Effort, Stopped, stays_alive};

/// The beam begins this narrow and widens by this factor, as far as its memory is modest.
const NARROWEST: usize = 16;
const GROWTH: usize = 4;
const WIDEST: usize = 1 << 16;

/// The positions that the exhaustive search may visit for each place in the beam, so that the two
/// take about as long.
const POSITIONS_PER_PLACE: usize = 32;

/// A game that reaches `army`, and a lower bound on the plies of any such game.
pub(super) fn search(army: Composition, effort: &Effort) -> Result<(Game, usize), Stopped> {
    let mut fewest = army.counting_bound();
    let mut plies = fewest;
    loop {
        match settle(army, plies, effort)? {
            Some(line) => {
                // A line that the rules end early gives no game, and refutes nothing.
                if let Some(game) = legal_game(&line) {
                    return Ok((game, fewest));
                }
            }
            None => fewest += usize::from(fewest == plies),
        }
        plies += 1;
    }
}

/// A line of exactly `plies`, or the proof that there is none. Only the beam finds long games and
/// only the exhaustive search refutes, so they take turns, each longer than the last.
fn settle(army: Composition, plies: usize, effort: &Effort) -> Result<Option<Vec<Move>>, Stopped> {
    let (walk, start) = (Walk::new(&army), BackRank::ORDINARY.board());
    let mut width = NARROWEST;
    loop {
        if width <= WIDEST {
            let mut lines = beam::lines(army, plies, width, effort)?.into_iter();
            if let Some(line) = lines.find(|line| legal_game(line).is_some()) {
                return Ok(Some(line));
            }
        }
        let mut turn = 0..width * POSITIONS_PER_PLACE;
        let mut go_on = || turn.next().map_or(Err(Stopped), |_| effort.check());
        match walk.reach(&start, plies, &mut go_on) {
            Err(Stopped) => effort.check()?,
            answer => return answer,
        }
        width *= GROWTH;
    }
}

fn legal_game(line: &[Move]) -> Option<Game> {
    Game::new(BackRank::ORDINARY)
        .followed_by(line.iter().copied())
        .filter(stays_alive)
}

/// A line that reaches `army` in fewer than `plies`, by the exhaustive search alone.
pub(super) fn shorter_than(army: Composition, plies: usize) -> Option<Vec<Move>> {
    let (start, lengths) = (BackRank::ORDINARY.board(), army.counting_bound()..plies);
    let line = Walk::new(&army).shortest(&start, lengths, &Effort::new(1, None));
    line.expect("nothing stops this effort")
}
