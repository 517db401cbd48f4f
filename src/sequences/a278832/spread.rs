//! How the terms differ from one start to another.

use std::cmp::Ordering;
use std::sync::OnceLock;

use rayon::prelude::*;
use serde::Serialize;

use super::{Records, Term};
use crate::base::error::Result;
use crate::chess::starts::{BackRank, Frequency};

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
        static ALL: OnceLock<Result<Vec<Spread>>> = OnceLock::new();
        let compute = || {
            let records = Records::embedded()?;
            let starts = BackRank::all()
                .par_iter()
                .map(|&start| records.start(start));
            let starts = starts.collect::<Result<Vec<_>, _>>()?;
            let ordinary = records.start(BackRank::ORDINARY)?;
            let plies = starts.iter().map(Vec::len).min().unwrap_or(0);
            Ok(ordinary
                .into_iter()
                .take(plies)
                .map(|term| Self::beside(term, &starts))
                .collect())
        };
        ALL.get_or_init(compute).as_deref().map_err(Clone::clone)
    }

    fn beside(ordinary: Term, starts: &[Vec<Term>]) -> Self {
        let index = ordinary.plies - 1;
        let exact = || {
            starts
                .iter()
                .map(|terms| &terms[index])
                .filter(|term| term.is_exact())
        };
        let falls = |terms: &&Vec<Term>| index > 0 && terms[index].upper < terms[index - 1].value;
        let group = |Frequency { value, positions }| {
            let members = exact().filter(|term| term.value == value);
            let mut sp: Vec<u16> = members.map(|term| term.game.start().sp().get()).collect();
            sp.sort_unstable();
            EqualStarts {
                value,
                positions,
                sp,
            }
        };
        let compared = |order| {
            exact()
                .filter(|term| term.value.cmp(&ordinary.value) == order)
                .count()
        };
        Self {
            n: ordinary.plies,
            below_ordinary: compared(Ordering::Less),
            above_ordinary: compared(Ordering::Greater),
            falls: starts.iter().filter(falls).count(),
            groups: Frequency::of(exact().map(|term| term.value))
                .into_iter()
                .map(group)
                .collect(),
            unsettled: starts.len() - exact().count(),
            ordinary,
        }
    }
}
