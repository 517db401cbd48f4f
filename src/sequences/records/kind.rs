//! The interface through which every kind of record is searched for, stored and checked.

use std::ops::AddAssign;

use super::{Blame, Fault};
use crate::sequences::search::{Effort, Stopped};

/// A file is about subjects, such as starts or armies. They are numbered from 0 in the order of the
/// file, and each is searched on its own and has one line or more.
pub(crate) trait RecordKind: Sync {
    fn layout(&self) -> Layout;

    /// The subject to which a line belongs.
    fn subject(&self, line: &str) -> Result<usize, Fault>;

    /// What messages call the record at `index` among the lines of `subject`.
    fn record_name(&self, subject: usize, index: usize) -> String;

    /// Searches for the lines of `subject`, and calls `on_record` with the index of each one found.
    fn search(
        &self,
        subject: usize,
        effort: &Effort,
        on_record: &dyn Fn(usize),
    ) -> Result<Vec<String>, Stopped>;

    fn check(&self, subject: usize, lines: &str, rigour: Rigour) -> Result<Checked, Blame>;
}

pub(crate) struct Layout {
    /// The name of the file without `.txt`, which its first line repeats.
    pub name: &'static str,
    /// The comment that names the fields.
    pub legend: &'static str,
    /// How many subjects a complete file has, and the word for them, such as "starts".
    pub subjects: usize,
    pub noun: &'static str,
    /// Whether every folder of records has this file.
    pub is_required: bool,
    /// Whether the full check proves each bound by two methods.
    pub proves_twice: bool,
}

impl Layout {
    pub fn file_name(&self) -> String {
        format!("{}.txt", self.name)
    }
}

/// How much of the evidence to check.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rigour {
    /// Replays the games and rederives the bounds that need no search.
    Quick,
    /// Also reruns every exhaustive search, each on at most this many threads.
    Full { threads: usize },
}

/// What has been checked.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Checked {
    pub games: usize,
    /// Records whose game reaches their bound.
    pub exact: usize,
    /// Records whose bound rests on an exhaustive search.
    pub by_search: usize,
}

impl Checked {
    pub fn one(is_exact: bool, is_by_search: bool) -> Self {
        Self {
            games: 1,
            exact: is_exact.into(),
            by_search: is_by_search.into(),
        }
    }
}

impl AddAssign for Checked {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.exact += other.exact;
        self.by_search += other.by_search;
    }
}
