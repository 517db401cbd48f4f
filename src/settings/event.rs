//! The settings of an event.

use toml::Value;

use super::{Available, Config, Key, Settings, values};
use crate::base::error::{Error, Kind, Result};
use crate::chess::draw::{Round, Seed};
use crate::chess::starts::{Alphabet, BackRank};

/// More than the largest opens have; a slip of the hand would otherwise print for hours.
pub(crate) const MOST_TABLES: usize = 2000;

pub(super) fn count(value: &Value) -> Result<usize> {
    let typed = values::text(value).unwrap_or_else(|_| value.to_string());
    typed.trim().parse().map_err(|_| {
        Error::new(format!("`{typed}` is not a count")).hint("give a whole number, such as 5")
    })
}

pub(super) fn tables(value: &Value) -> Result<usize> {
    let tables = count(value)?;
    if !(1..=MOST_TABLES).contains(&tables) {
        return Err(Error::new(format!("there cannot be {tables} tables"))
            .hint(format!("give a number from 1 to {MOST_TABLES}")));
    }
    Ok(tables)
}

/// The empty text is no seed.
pub(super) fn seed(value: &Value) -> Result<Option<Seed>> {
    let text = values::text(value)?;
    (!text.is_empty()).then(|| Seed::new(&text)).transpose()
}

pub(super) fn flag(value: &Value) -> Result<bool> {
    let typed = values::text(value).unwrap_or_else(|_| value.to_string());
    match typed.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => {
            Err(Error::new(format!("`{typed}` is neither true nor false"))
                .hint("write true or false"))
        }
    }
}

impl Available {
    /// A list of positions, with back ranks in the letters of the user's languages made English.
    pub fn in_english(&self, list: &str) -> String {
        let items = list.split(',');
        let english = items.map(|item| Alphabet::to_english(item, &self.alphabets));
        english.collect::<Vec<_>>().join(",")
    }
}

impl Config {
    /// The rounds of the event; none without `rounds` and `seed`.
    pub fn draw(&self) -> Result<Vec<Round>> {
        let draw = |seed: &Seed| seed.draw(self.rounds, &self.exclude);
        self.seed.as_ref().map_or(Ok(Vec::new()), draw)
    }
}

impl Settings {
    /// Refuses a document whose draw is only half given, or cannot be made.
    pub fn check_event(&self) -> Result<()> {
        let config = &self.config;
        let at = |key, error: Error| match self.place(key) {
            Some(place) => error.at(place.clone()).kind(Kind::Failure),
            None => error,
        };
        if config.rounds > 0 && config.seed.is_none() {
            let error = Error::new("`rounds` is set, but `seed` is not")
                .note("without a seed, every build would give another draw")
                .hint("run `tabiya draw`, and put the seed that it prints into tabiya.toml");
            return Err(at(Key::Rounds, error));
        }
        let rounds = config.draw().map_err(|error| at(Key::Rounds, error))?;
        let names_no_start = rounds.is_empty() && config.positions.len() == BackRank::all().len();
        let hint = "set `rounds` and `seed` for a draw, or name the starts in `positions`";
        match config.document.as_str() {
            "sheets" | "cards" if names_no_start && config.seed.is_some() => {
                let error = Error::new("`seed` is set, but `rounds` is not").hint(hint);
                Err(at(Key::Seed, error))
            }
            "cards" if names_no_start => Err(Error::new("cards need starts to show").hint(hint)),
            _ => Ok(()),
        }
    }
}
