//! The one definition of each table: its columns and its rows.

pub(crate) mod a278832;
mod a380577;
mod credits;
pub(crate) mod draw;
pub(crate) mod games;
pub(crate) mod results;
pub(crate) mod starts;

use super::Source;
use crate::base::error::Result;
use crate::base::names::named_enum;
use crate::pgn::write::Occasion;

named_enum!(TableName, "table" {
    Positions = "positions",
    Derivation = "derivation",
    Statistics = "statistics",
    A380577 = "a380577",
    Compositions = "compositions",
    A278832 = "a278832",
    A278832Runs = "a278832-runs",
    A278832Black = "a278832-black",
    A278832Alternating = "a278832-alternating",
    A278832AllStarts = "a278832-960",
    A278832Spread = "a278832-spread",
    A278832Extremes = "a278832-extremes",
});

impl TableName {
    /// The tables that have a command of their own.
    pub const OF_COMMANDS: [&str; 3] = ["draw", "games", "results"];

    pub fn source(self) -> Result<Box<dyn Source>> {
        Ok(match self {
            Self::Positions => Box::new(starts::positions(Occasion::new("", ""))),
            Self::Derivation => Box::new(starts::derivation()),
            Self::Statistics => Box::new(starts::statistics()),
            Self::A380577 => Box::new(a380577::terms()),
            Self::Compositions => Box::new(a380577::compositions()),
            Self::A278832 => Box::new(a278832::whole::stored()),
            Self::A278832Runs => Box::new(a278832::whole::runs()?),
            Self::A278832Black => Box::new(a278832::variants::black()?),
            Self::A278832Alternating => Box::new(a278832::variants::alternating()?),
            Self::A278832AllStarts => Box::new(a278832::all_starts()),
            Self::A278832Spread => Box::new(a278832::spread::shares()?),
            Self::A278832Extremes => Box::new(a278832::spread::extremes()?),
        })
    }
}
