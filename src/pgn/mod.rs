//! Reads Portable Game Notation as it is found, in bounded memory, and writes it.
//!
//! `input` and `archive` unpack files, `split` cuts their bytes into games without looking at the moves, and
//! `reader` hands each game on as a [`Record`]. Moves are read only on request, by `replay`.

mod archive;
mod batch;
mod copies;
mod entry;
mod fault;
mod input;
mod main_line;
mod marks;
mod matches;
mod occasion;
pub(crate) mod oddities;
mod openings;
mod outcome;
mod pairings;
mod players;
mod position;
mod reader;
mod record;
mod refusal;
mod replay;
mod results;
mod round;
mod san;
mod spelling;
mod split;
mod standings;
mod start;
mod tagging;
mod tags;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod tree;
pub(crate) mod write;

pub(crate) use fault::Problem;
pub(crate) use matches::{Match, MatchScore, Sides};
pub(crate) use occasion::Occasion;
pub(crate) use openings::{Opening, Popular};
pub(crate) use outcome::{Outcome, Verdict};
pub(crate) use pairings::{EventRound, Pairing};
pub(crate) use players::{Mention, Player, PlayerPattern, Roster};
pub(crate) use position::{Position, diagram_fen};
pub(crate) use reader::{Reader, Replay, Summary, Watcher};
pub(crate) use record::{Kept, Record};
pub(crate) use results::{Played, Tally};
pub(crate) use round::{Round, Stage};
pub(crate) use spelling::Spelling;
pub(crate) use standings::{Standing, Standings};
pub(crate) use start::Start;
pub(crate) use tags::{Tag, says_something};
pub(crate) use tree::{MoveLine, Note, Ply, Tree};

/// The longest legal game has under 18,000 plies, which leaves 450 bytes of comment for each.
const MAX_BYTES: usize = 8 << 20;
/// The plies of one game, those of its variations included.
const MAX_PLIES: usize = 100_000;
/// Variations within variations.
const MAX_DEPTH: usize = 100;
