//! The games for the plies after White has reached the greatest lead. They are stored as a tree, so
//! that an opening that they share is written once.

use cozy_chess::Move;

use super::line::check_lead;
use crate::base::cancel::Cancel;
use crate::chess::game::{Game, is_mate, san};
use crate::chess::starts::BackRank;
use crate::sequences::a278832::bounds::clock::{self, LAST_PLY};
use crate::sequences::a278832::term::Bound;
use crate::sequences::a278832::{Race, Run, Term, marathon};
use crate::sequences::records::fields::{field, number, play};
use crate::sequences::records::frame::{self, RecordLine};
use crate::sequences::records::{Fault, RecordError};
use crate::sequences::search::{Effort, Stopped};

const RACE: Race = Race::white(BackRank::ORDINARY);

const LEGEND: &str = "# part after plies lead moves";

/// The long games, replayed, and what they show for each ply.
#[derive(Debug, Clone)]
pub(crate) struct LongGames {
    /// The start is part 0.
    parts: Vec<Part>,
    /// For each ply from 1, the greatest lead and the first part that has it.
    best: Vec<(i32, usize)>,
    bounds: Vec<Bound>,
}

/// A stretch of moves from one fork of the tree to the next, or to a mate.
#[derive(Debug, Clone)]
struct Part {
    after: usize,
    /// The whole game up to the end of this part.
    game: Game,
    is_continued: bool,
}

impl LongGames {
    pub const NAME: &str = "a278832-long";
    pub const FILE_NAME: &str = "a278832-long.txt";

    /// Replays every move of `text`, which errors call `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self, RecordError> {
        let error = |(line, fault)| RecordError::new(name, text, line, fault);
        let tree = Self::replay(text).map_err(error)?;
        let longest = tree.best.len();
        if longest != LAST_PLY {
            let why =
                format!("the longest game has {longest} plies, and the sequence has {LAST_PLY}");
            return Err(error((text.lines().count(), Fault::Untrue(why))));
        }
        Ok(tree)
    }

    /// The text of a file with the games that go on from `summit`, found afresh.
    pub fn search(
        summit: &Game,
        cancel: &Cancel,
        on_game: &dyn Fn(&Game),
    ) -> Result<String, Stopped> {
        let effort = Effort::new(1, None).until(cancel);
        Ok(Self::format(&marathon::search(summit, &effort, on_game)?))
    }

    /// The games of `text`, however short they are, or the number of the line that is at fault.
    fn replay(text: &str) -> Result<Self, (usize, Fault)> {
        let start = Part {
            after: 0,
            game: RACE.unplayed(),
            is_continued: false,
        };
        let mut tree = Self {
            parts: vec![start],
            best: Vec::with_capacity(LAST_PLY),
            bounds: clock::bounds(),
        };
        let lines = frame::records(Self::NAME, text)?;
        for RecordLine { number, text, .. } in &lines {
            tree.add(text).map_err(|fault| (*number, fault))?;
        }
        // A mate at the end shows that no position before it is dead.
        for (part, line) in tree.parts[1..].iter().zip(&lines) {
            if !part.is_continued && !is_mate(part.game.final_board()) {
                let why = "no part continues this one, so it should end in mate, to show that it is not dead";
                return Err((line.number, Fault::Untrue(why.into())));
            }
        }
        Ok(tree)
    }

    fn add(&mut self, line: &str) -> Result<(), Fault> {
        let index = self.parts.len();
        let mut words = line.split_ascii_whitespace();
        field(words.next(), "the number of the next part", |word| {
            (number(word) == Some(index)).then_some(())
        })?;
        let after: usize = field(words.next(), "the number of an earlier part", |word| {
            number(word).filter(|&after| after < index)
        })?;
        let plies: usize = field(words.next(), "a number of plies", number)?;
        let claimed = field(words.next(), "a lead", number)?;

        let mut game = self.parts[after].game.clone();
        let mut reached = RACE.lead(game.final_board());
        for word in words {
            play(&mut game, word)?;
            if game.clock() == 0 {
                reached = RACE.lead(game.final_board());
            }
            self.note_lead(game.plies(), reached, index)?;
        }
        if game.plies() != plies {
            return Err(Fault::Length(game.plies()));
        }
        check_lead(reached, claimed)?;
        self.parts[after].is_continued = true;
        self.parts.push(Part {
            after,
            game,
            is_continued: false,
        });
        Ok(())
    }

    /// Checks `lead` against the bound for its ply, and keeps it if it is the best so far.
    fn note_lead(&mut self, plies: usize, lead: i32, part: usize) -> Result<(), Fault> {
        if self.bounds.get(plies - 1).is_none_or(|b| lead > b.upper) {
            return Err(Fault::Untrue(format!(
                "at ply {plies} this game beats the bound by the clock, so one of them is wrong"
            )));
        }
        match self.best.get_mut(plies - 1) {
            Some(best) if best.0 >= lead => {}
            Some(best) => *best = (lead, part),
            None => self.best.push((lead, part)),
        }
        Ok(())
    }

    /// The text of a file with these games, none of which may be the opening of another.
    fn format(games: &[Game]) -> String {
        let mut records = Vec::new();
        write_parts(games.iter().collect(), &RACE.unplayed(), 0, &mut records);
        frame::format(Self::NAME, LEGEND, &records)
    }

    /// The games that end in mate, of which all others are openings.
    pub fn games(&self) -> impl Iterator<Item = &Game> {
        let ends = self.parts.iter().filter(|part| !part.is_continued);
        ends.map(|part| &part.game)
    }

    /// What these games and the clock show of a ply from 1 to [`LAST_PLY`], without the game.
    pub fn run(&self, plies: usize) -> Run {
        Run::of_one(plies, self.best[plies - 1].0, self.bounds[plies - 1])
    }

    /// The same with the game.
    pub fn term(&self, plies: usize) -> Term {
        let part = &self.parts[self.best[plies - 1].1];
        let opening = &self.parts[part.after].game;
        let game = extended(opening, &part.game.moves()[opening.plies()..plies]);
        Term::new(RACE, game, self.bounds[plies - 1])
    }
}

/// `opening` followed by `moves`, which come from a game that begins with it.
fn extended(opening: &Game, moves: &[Move]) -> Game {
    let game = opening.clone().followed_by(moves.iter().copied());
    game.expect("a game holds legal moves")
}

/// Appends the parts of `games`, which all begin with `opening`, the game of part `after`.
fn write_parts(mut games: Vec<&Game>, opening: &Game, after: usize, records: &mut Vec<String>) {
    let from = opening.plies();
    games.retain(|game| game.plies() > from);
    while let Some(&first) = games.first() {
        let alike: Vec<&Game>;
        (alike, games) = (games.iter()).partition(|game| game.moves()[from] == first.moves()[from]);
        let is_shared = |&ply: &usize| {
            let mv = first.moves().get(ply);
            alike.iter().all(|other| other.moves().get(ply) == mv)
        };
        let length = (from..first.plies()).take_while(is_shared).count();
        let shared = &first.moves()[from..from + length];
        let game = extended(opening, shared);
        let moves = san(opening.final_board(), shared).join(" ");
        let (part, plies) = (records.len() + 1, game.plies());
        let lead = RACE.lead(game.final_board());
        records.push(format!("{part} {after} {plies} {lead} {moves}"));
        write_parts(alike, &game, part, records);
    }
}

#[cfg(test)]
mod tests;
