//! The results of the long searches as text, which is never believed without a replay.

mod embedded;
mod error;
mod frame;
mod line;
mod long;
mod version;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

pub(crate) use self::embedded::Records;
pub(super) use self::error::Fault;
pub(crate) use self::error::RecordError;
pub(crate) use self::long::LongGames;
use super::climb::{is_summit, search_to_maximum};
use super::{MAX_PLIES, Race, SearchOptions, SearchOutcome, Term};
use crate::base::error::Place;
use crate::chess::starts::{BackRank, Sp};

/// How far the table of all starts goes.
const TABLE_PLIES: usize = 22;

/// The tables that hold a game a line, each with a file of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Series {
    /// The ordinary start, up to the first even ply that reaches the maximum.
    Ordinary,
    /// The first plies of every start.
    AllStarts,
    /// Black's lead from the ordinary start, up to the first odd ply that reaches the maximum.
    Black,
}

impl Series {
    pub const ALL: [Self; 3] = [Self::Ordinary, Self::AllStarts, Self::Black];

    fn name(self) -> &'static str {
        match self {
            Self::Ordinary => "a278832",
            Self::AllStarts => "a278832-960",
            Self::Black => "a278832-black",
        }
    }

    pub fn file_name(self) -> String {
        format!("{}.txt", self.name())
    }

    /// The starts of a complete file, in its order.
    pub fn starts(self) -> Vec<BackRank> {
        match self {
            Self::Ordinary | Self::Black => vec![BackRank::ORDINARY],
            Self::AllStarts => (0..).map_while(Sp::new).map(BackRank::from).collect(),
        }
    }

    /// Computes the terms that this table holds for `start`.
    pub fn search(
        self,
        start: BackRank,
        options: &SearchOptions,
        on_term: &(dyn Fn(&Term) + Sync),
    ) -> SearchOutcome {
        match self {
            Self::Ordinary | Self::Black => search_to_maximum(self.race(start), options, on_term),
            Self::AllStarts => super::search(start, TABLE_PLIES, options, on_term),
        }
    }

    fn race(self, start: BackRank) -> Race {
        match self {
            Self::Ordinary | Self::AllStarts => Race::white(start),
            Self::Black => Race::black(start),
        }
    }

    fn ends_with(self, term: &Term) -> bool {
        match self {
            Self::Ordinary | Self::Black => is_summit(term) || term.plies == MAX_PLIES,
            Self::AllStarts => term.plies == TABLE_PLIES,
        }
    }
}

/// The lines of one start.
#[derive(Debug, Clone)]
struct Block {
    first_line: usize,
    bytes: Range<usize>,
}

/// One table, perhaps with starts still to come. Games are replayed when they are asked for.
#[derive(Debug, Clone)]
pub(crate) struct RecordFile {
    series: Series,
    /// What errors call the file.
    name: String,
    text: Cow<'static, str>,
    blocks: BTreeMap<Sp, Block>,
}

impl RecordFile {
    /// Checks the frame of `text`: its version, its order and that nothing is cut off.
    pub fn parse(
        series: Series,
        name: String,
        text: Cow<'static, str>,
    ) -> Result<Self, RecordError> {
        let blocks = index(series, &text).map_err(|(line, fault)| RecordError {
            place: Box::new(Place::line(&name, &text, line)),
            record: None,
            fault,
        })?;
        Ok(Self {
            series,
            name,
            text,
            blocks,
        })
    }

    /// The text of a file with these terms, each start's from ply 1.
    pub fn format(series: Series, starts: &BTreeMap<Sp, Vec<Term>>) -> String {
        let records: Vec<String> = starts.values().flatten().map(line::format).collect();
        frame::format(series.name(), line::LEGEND, &records)
    }

    pub fn series(&self) -> Series {
        self.series
    }

    /// The starts that it holds, by SP number.
    pub fn starts(&self) -> Vec<BackRank> {
        self.blocks.keys().map(|&sp| sp.into()).collect()
    }

    /// All terms of `start`, each replayed.
    pub fn terms(&self, start: BackRank) -> Result<Vec<Term>, RecordError> {
        let block = self.blocks.get(&start.sp());
        let lines = block.map_or("", |block| &self.text[block.bytes.clone()]);
        let mut before = "";
        let mut terms: Vec<Term> = Vec::new();
        let is_complete = |terms: &[Term]| terms.last().is_some_and(|t| self.series.ends_with(t));
        for (text, plies) in lines.lines().zip(1..) {
            let term = match is_complete(&terms) {
                true => Err(Fault::Surplus),
                false => line::parse(
                    text,
                    self.series.race(start),
                    terms.last().map(|t| (before, t)),
                ),
            };
            terms.push(term.map_err(|fault| self.error(start, plies, fault))?);
            before = text;
        }
        match is_complete(&terms) {
            true => Ok(terms),
            false => Err(self.error(start, terms.len() + 1, Fault::Missing)),
        }
    }

    /// Points at the line of a record, or for an absent start at the end of the file.
    pub(super) fn error(&self, start: BackRank, plies: usize, fault: Fault) -> RecordError {
        let line = match self.blocks.get(&start.sp()) {
            Some(block) => block.first_line + plies - 1,
            None => self.text.lines().count(),
        };
        RecordError {
            place: Box::new(Place::line(&self.name, &self.text, line)),
            record: Some((start, plies)),
            fault,
        }
    }
}

/// Finds each start's lines, or the number of the line that is at fault.
fn index(series: Series, text: &str) -> Result<BTreeMap<Sp, Block>, (usize, Fault)> {
    let mut blocks: BTreeMap<Sp, Block> = BTreeMap::new();
    for line in frame::records(series.name(), text)? {
        let sp = line::start(line.text).map_err(|fault| (line.number, fault))?;
        let is_in_order = blocks.last_key_value().is_none_or(|(&last, _)| last <= sp);
        if !is_in_order || (series != Series::AllStarts && sp != BackRank::ORDINARY.sp()) {
            return Err((line.number, Fault::Misplaced(sp.get())));
        }
        let block = blocks.entry(sp).or_insert(Block {
            first_line: line.number,
            bytes: line.bytes.clone(),
        });
        block.bytes.end = line.bytes.end;
    }
    Ok(blocks)
}

#[cfg(test)]
mod tests;
