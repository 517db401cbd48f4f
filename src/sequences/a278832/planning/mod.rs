//! Finds long games by planning them: first the moves, then their order.
//!
//! Nothing here proves anything. A game that comes out is replayed like any other, and a failure
//! leaves the term as an interval.

mod assignment;
mod beam;
mod brief;
mod plan;
mod route;
pub(super) mod travel;

use self::brief::Brief;
use self::plan::Plan;
use super::bounds::Timetable;
use super::{Game, PAWNS, Race};
use crate::sequences::search::{Dice, Effort, Stopped};

/// Plans tried for one target.
const ATTEMPTS: usize = 1_000;

/// A game of exactly `plies` that reaches `target`, if one of the plans works out.
pub(super) fn find_game(
    race: Race,
    plies: usize,
    target: i32,
    effort: &Effort,
) -> Result<Option<Game>, Stopped> {
    let timetable = Timetable::new(race.own_plies(plies));
    let survivors = usize::try_from(timetable.ceiling() - target).ok();
    let Some(survivors) = survivors.filter(|&n| n <= PAWNS && timetable.promotions > 0) else {
        return Ok(None);
    };
    let brief = Brief {
        board: race.board(),
        plies,
        timetable,
        survivors,
    };
    effort.first_find(ATTEMPTS, |attempt, wanted| {
        let mut dice = Dice::new((plies * ATTEMPTS + attempt) as u64);
        let Some(plan) = Plan::draw(&brief, &mut dice) else {
            return Ok(None);
        };
        wanted()?;
        let lines = beam::play_out(&brief, &plan, &mut dice, effort);
        let mut games = (lines.iter()).filter_map(|line| race.continued(race.unplayed(), line));
        Ok(games.find(|game| race.lead(game.final_board()) >= target))
    })
}
