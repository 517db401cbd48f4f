//! Finds the games for the plies from the summit, where White first keeps the greatest lead after
//! a move of Black's, to the end of the sequence.
//!
//! A reset is a capture or a pawn move. A game ends in mate 150 plies after its last reset, and has
//! the same lead at all those plies, so one game is needed for every 150 plies.
//!
//! For each stage of the clock bound a [`script`] orders the resets, [`bridge`] joins them into a
//! short game, and [`detour`] stretches that to any length.
//!
//! Nothing here proves anything: the games are replayed like any others.

mod bridge;
mod detour;
mod script;
mod task;

use cozy_chess::Color;

use self::detour::Elastic;
use self::task::{Aim, Task};
use super::Game;
use super::bounds::clock;
use crate::chess::game::QUIET_PLIES;
use crate::sequences::search::{Dice, Effort, Stopped};

const SEED: u64 = 278_832;

/// How often a script may get stuck. Each time, its last few tasks are taken back and tried again.
const SETBACKS: usize = 200;

const MATE: Task = Task {
    side: Color::White,
    aim: Aim::Mate,
};

/// Games that between them meet the clock bound at every ply after `summit`, which must end with
/// the greatest lead. Where the search fails, they fall short. `on_game` is called with each game.
pub(super) fn search(
    summit: &Game,
    effort: &Effort,
    on_game: &dyn Fn(&Game),
) -> Result<Vec<Game>, Stopped> {
    let dice = &mut Dice::new(SEED);
    let mut games: Vec<Game> = Vec::new();
    // No script gives a game short enough for the first plies, so `summit` itself is stretched.
    let mut elastic = bridge::cross(summit, MATE, dice).map(Elastic::new);
    let mut extend = |elastic: &Elastic| loop {
        effort.check()?;
        let covered = games.last().unwrap_or(summit).plies();
        let next = elastic.stretched(covered + 1 + QUIET_PLIES);
        let Some(game) = next.filter(|game| game.plies() > covered) else {
            return Ok(());
        };
        on_game(&game);
        games.push(game);
    };
    elastic.iter().try_for_each(&mut extend)?;
    let mut player = ScriptPlayer {
        tasks: Vec::new(),
        games: vec![Game::new(summit.start())],
    };
    for stage in clock::stages() {
        let tasks = [script::slowest(stage.lost), vec![MATE]].concat();
        elastic = player.play(tasks, effort, dice)?.map(Elastic::new);
        elastic.iter().try_for_each(&mut extend)?;
    }
    Ok(games)
}

/// Keeps the last script and its games, so that the next script can reuse the tasks with which
/// both begin.
struct ScriptPlayer {
    tasks: Vec<Task>,
    /// The game after no task, after one, and so on.
    games: Vec<Game>,
}

impl ScriptPlayer {
    /// A game that does all of `tasks`, or `None` if the search gets stuck too often.
    fn play(
        &mut self,
        tasks: Vec<Task>,
        effort: &Effort,
        dice: &mut Dice,
    ) -> Result<Option<Game>, Stopped> {
        let shared = (tasks.iter().zip(&self.tasks)).take_while(|(new, old)| new == old);
        self.games.truncate(shared.count() + 1);
        self.tasks = tasks;
        let mut setbacks = 0;
        while setbacks < SETBACKS {
            effort.check()?;
            let done = self.games.len() - 1;
            let Some(&task) = self.tasks.get(done) else {
                return Ok(self.games.last().cloned());
            };
            match bridge::cross(&self.games[done], task, dice) {
                Some(game) => self.games.push(game),
                None => {
                    setbacks += 1;
                    let undone = 1 + dice.roll(setbacks);
                    self.games.truncate(1 + done.saturating_sub(undone));
                }
            }
        }
        Ok(None)
    }
}
