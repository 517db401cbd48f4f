//! The rounds of an event, drawn from a seed or in the hall.

use super::{Config, Key, Settings, Subject};
use crate::base::error::{Error, Kind, Result};
use crate::chess::draw::Round;
use crate::chess::starts::BackRank;
use crate::pgn::Stage;

/// With the key that is at fault.
type Refusal = (Key, Error);

impl Config {
    /// The start of each round, with the number of the hash that gave it; none without a draw.
    fn drawn(&self) -> Result<Vec<(BackRank, Option<usize>)>, Refusal> {
        Ok(match &self.seed {
            Some(_) if !self.starts.is_empty() => {
                let error = Error::new("there are both `starts` and a seed")
                    .hint("keep `starts` if they are drawn in the hall, or the seed for tabiya to draw them");
                return Err((Key::Starts, error));
            }
            Some(seed) => {
                let drawn = seed.draw(self.rounds, &self.exclude);
                let drawn = drawn.map_err(|error| (Key::Rounds, error))?.into_iter();
                drawn.map(|it| (it.start, Some(it.k))).collect()
            }
            None => self.drawn_in_hall().map_err(|error| (Key::Starts, error))?,
        })
    }

    /// The start that was drawn for each round, whatever `round` says.
    pub fn drawn_starts(&self) -> Vec<BackRank> {
        let drawn = self.drawn().unwrap_or_default();
        drawn.into_iter().map(|(start, _)| start).collect()
    }

    /// The rounds to print; none without a draw.
    pub fn draw(&self) -> Result<Vec<Round>, Refusal> {
        let drawn = self.drawn()?;
        let is_wanted = |number: usize| {
            (self.round.as_ref()).is_none_or(|round| *round == Stage::Number(number as u32))
        };
        if let Some(round) = self.round.as_ref()
            && !(1..=drawn.len()).any(is_wanted)
        {
            let hint = match self.seed {
                Some(_) => "check `round`, or raise `rounds`",
                None => {
                    "list the start of every round so far in `starts`, like starts = [946, 97, 574]"
                }
            };
            let error = Error::new(format!("no start is drawn for round {round}"));
            return Err((Key::Round, error.hint(hint)));
        }
        let wanted = (1..).zip(drawn).filter(|&(number, _)| is_wanted(number));
        let round = |(number, (start, k))| {
            let date = self.date_of(number).map_err(|error| (Key::Dates, error))?;
            Ok(Round {
                number,
                start,
                k,
                date,
            })
        };
        wanted.map(round).collect()
    }

    /// There may be fewer than `rounds`, while the event goes on.
    fn drawn_in_hall(&self) -> Result<Vec<(BackRank, Option<usize>)>> {
        let (starts, rounds) = (self.starts.len(), self.rounds);
        if (1..starts).contains(&rounds) {
            return Err(Error::new(format!(
                "`starts` has {starts} starts, but `rounds` is {rounds}"
            ))
            .hint("raise `rounds` or remove it; to print one round, set `round`"));
        }
        if let Some(start) = self.starts.iter().find(|it| self.exclude.contains(it)) {
            let message = format!("SP {} is in both `starts` and `exclude`", start.sp());
            return Err(
                Error::new(message).hint("draw that round again, or take it out of `exclude`")
            );
        }
        Ok(self.starts.iter().map(|&start| (start, None)).collect())
    }

    fn date_of(&self, round: usize) -> Result<String> {
        match self.dates.get(round - 1) {
            Some(date) => Ok(date.clone()),
            None if self.dates.is_empty() => Ok(self.date.clone()),
            None => Err(Error::new(format!("`dates` has no date for round {round}"))
                .hint("give one for each round, and repeat it for rounds on one day")),
        }
    }
}

impl Settings {
    pub fn draw(&self) -> Result<Vec<Round>> {
        // A round of games needs no draw.
        let may_be_of_games = match self.document().subject {
            Subject::Games => true,
            Subject::Anything => !self.config.pgn.is_empty(),
            Subject::Starts | Subject::ChosenStarts => false,
        };
        match self.config.draw() {
            Err((Key::Round, _)) if may_be_of_games => Ok(Vec::new()),
            drawn => drawn.map_err(|(key, error)| self.blame(key, error)),
        }
    }

    /// Refuses a document whose draw is only half given, or cannot be made.
    pub fn check_draw(&self) -> Result<()> {
        let config = &self.config;
        let at = |key, error: Error| error.at(self.place(key)).kind(Kind::Failure);
        if config.rounds > 0 && config.seed.is_none() && config.starts.is_empty() {
            let error = Error::new("`rounds` is set, but `seed` is not")
                .note("without a seed, every build would give another draw")
                .hint("run `tabiya draw`, and put the seed that it prints into tabiya.toml; or list the starts that were drawn in `starts`");
            return Err(at(Key::Rounds, error));
        }
        let has_starts = !self.draw()?.is_empty() || config.positions.len() < BackRank::all().len();
        let error = match self.document().subject {
            _ if has_starts => return Ok(()),
            Subject::Starts | Subject::ChosenStarts if config.seed.is_some() => {
                at(Key::Seed, Error::new("`seed` is set, but `rounds` is not"))
            }
            Subject::Starts if !config.dates.is_empty() => at(
                Key::Dates,
                Error::new("`dates` is set, but no round has a start"),
            ),
            Subject::ChosenStarts => Error::new(format!("{} need starts to show", config.document)),
            _ => return Ok(()),
        };
        Err(error.hint(
            "set `rounds` and `seed`, or `starts`, for a draw; or name the starts in `positions`",
        ))
    }
}
