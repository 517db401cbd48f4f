//! How the terms are stored in record files, searched for and checked.

mod embedded;
mod line;
mod long;

pub(crate) use self::embedded::Records;
pub(crate) use self::long::LongGames;
use super::climb::Climb;
use super::exhaustive::Method;
use super::{MAX_PLIES, MAXIMUM, Race, Term, verify};
use crate::chess::starts::{BackRank, Sp};
use crate::sequences::records::{
    Blame, Checked, Fault, Layout, RecordError, RecordFile, RecordKind, Rigour, fields,
};
use crate::sequences::search::{Effort, Stopped};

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
    /// The starts of a complete file, in its order.
    pub fn starts(self) -> &'static [BackRank] {
        match self {
            Self::Ordinary | Self::Black => &[BackRank::ORDINARY],
            Self::AllStarts => BackRank::by_sp(),
        }
    }

    /// All terms of `start` in a `file` of this series, each replayed.
    pub fn terms(self, file: &RecordFile, start: BackRank) -> Result<Vec<Term>, RecordError> {
        let subject = self
            .subject_of(start.sp())
            .expect("the series has this start");
        file.read(subject, |lines| self.replay(start, lines))
    }

    fn subject_of(self, sp: Sp) -> Option<usize> {
        match self {
            Self::Ordinary | Self::Black => (sp == BackRank::ORDINARY.sp()).then_some(0),
            Self::AllStarts => Some(sp.get().into()),
        }
    }

    fn replay(self, start: BackRank, lines: &str) -> Result<Vec<Term>, Blame> {
        let mut reader = line::Reader::new(self.race(start));
        let (mut terms, mut lines) = (Vec::new(), lines.lines());
        while !terms.last().is_some_and(|term| self.ends_with(term)) {
            let line = lines.next().ok_or(Fault::Missing);
            let term = line.and_then(|line| reader.read(line));
            terms.push(term.map_err(|fault| (terms.len(), fault))?);
        }
        if lines.next().is_some() {
            let why = "it lies beyond the last ply of this table";
            return Err((terms.len(), Fault::Untrue(why.into())));
        }
        Ok(terms)
    }

    fn race(self, start: BackRank) -> Race {
        match self {
            Self::Ordinary | Self::AllStarts => Race::white(start),
            Self::Black => Race::black(start),
        }
    }

    /// Whether `term` is the last that this series stores for its start.
    fn ends_with(self, term: &Term) -> bool {
        let keeps_maximum = term.race().helper_plays(term.plies) && term.value == MAXIMUM;
        match self {
            Self::Ordinary | Self::Black => keeps_maximum || term.plies == MAX_PLIES,
            Self::AllStarts => term.plies == TABLE_PLIES,
        }
    }
}

impl RecordKind for Series {
    fn layout(&self) -> Layout {
        Layout {
            name: match self {
                Self::Ordinary => "a278832",
                Self::AllStarts => "a278832-960",
                Self::Black => "a278832-black",
            },
            legend: line::LEGEND,
            subjects: self.starts().len(),
            noun: "starts",
            is_required: *self != Self::Black,
            proves_twice: *self != Self::AllStarts,
        }
    }

    fn subject(&self, line: &str) -> Result<usize, Fault> {
        self.subject_of(fields::sp(line)?).ok_or(Fault::Misplaced)
    }

    fn record_name(&self, subject: usize, index: usize) -> String {
        let start = self.starts()[subject];
        format!("SP {} ({start}), ply {}", start.sp(), index + 1)
    }

    fn search(
        &self,
        subject: usize,
        effort: &Effort,
        on_record: &dyn Fn(usize),
    ) -> Result<Vec<String>, Stopped> {
        let mut lines = Vec::new();
        for term in Climb::new(self.race(self.starts()[subject]), Method::Sieve, effort) {
            effort.check()?;
            on_record(lines.len());
            lines.push(line::format(&term));
            if self.ends_with(&term) {
                break;
            }
        }
        Ok(lines)
    }

    fn check(&self, subject: usize, lines: &str, rigour: Rigour) -> Result<Checked, Blame> {
        let terms = self.replay(self.starts()[subject], lines)?;
        verify::verify(&terms, rigour, self.layout().proves_twice)
    }
}

#[cfg(test)]
mod tests;
