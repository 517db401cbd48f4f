//! How the terms differ from one start to another.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rayon::prelude::*;
use serde::Serialize;

use super::{Records, Run, Term};
use crate::base::error::Result;
use crate::chess::starts::BackRank;

/// The values of one ply over all starts.
#[derive(Debug, Serialize)]
pub(crate) struct Spread {
    pub n: usize,
    pub below_ordinary: usize,
    pub above_ordinary: usize,
    /// The starts whose value is less than a ply earlier.
    pub falls: usize,
    /// The settled values, rising.
    #[serde(rename = "spread")]
    pub groups: Vec<EqualStarts>,
    unsettled: usize,
    #[serde(skip)]
    pub ordinary: Term,
}

/// The starts that share a value.
#[derive(Debug, Serialize)]
pub(crate) struct EqualStarts {
    pub value: i32,
    pub positions: usize,
    pub sp: Vec<u16>,
}

impl Spread {
    /// One for each stored ply. This replays every start's games, so it is done only once.
    pub fn all() -> Result<&'static [Self]> {
        static ALL: LazyLock<Result<Vec<Spread>>> = LazyLock::new(|| {
            let records = Records::embedded()?;
            // Only the numbers are kept, since holding on to all the games would be slow.
            let runs = |&start| Ok(records.start(start)?.iter().map(Term::run).collect());
            let by_sp: Result<Vec<Vec<Run>>> = BackRank::by_sp().par_iter().map(runs).collect();
            let (by_sp, ordinary) = (by_sp?, records.start(BackRank::ORDINARY)?.into_iter());
            Ok(ordinary.map(|term| Spread::new(term, &by_sp)).collect())
        });
        ALL.as_deref().map_err(Clone::clone)
    }

    /// Compares the ordinary start's term with the same ply of every start.
    fn new(ordinary: Term, by_sp: &[Vec<Run>]) -> Self {
        let index = ordinary.plies - 1;
        let (mut by_value, mut unsettled) = (BTreeMap::<i32, Vec<u16>>::new(), 0);
        for (runs, sp) in by_sp.iter().zip(0..) {
            match runs[index].is_exact() {
                true => by_value.entry(runs[index].value).or_default().push(sp),
                false => unsettled += 1,
            }
        }
        let falls = |runs: &&Vec<Run>| index > 0 && runs[index].upper < runs[index - 1].value;
        let size = |(_, sp): (_, &Vec<u16>)| sp.len();
        let group = |(value, sp): (i32, Vec<u16>)| EqualStarts {
            value,
            positions: sp.len(),
            sp,
        };
        Self {
            n: ordinary.plies,
            below_ordinary: by_value.range(..ordinary.value).map(size).sum(),
            above_ordinary: by_value.range(ordinary.value + 1..).map(size).sum(),
            falls: by_sp.iter().filter(falls).count(),
            groups: by_value.into_iter().map(group).collect(),
            unsettled,
            ordinary,
        }
    }
}
