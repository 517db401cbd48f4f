//! The records that are built into the program, and the sequences that they make up.

use std::sync::{LazyLock, OnceLock};

use super::{LongGames, Series};
use crate::chess::starts::BackRank;
use crate::sequences::a278832::{Term, WholeSequence};
use crate::sequences::records::{RecordError, RecordFile, built_in};

/// What `data/` held when this program was built. Nothing is replayed until it is asked for.
pub(crate) struct Records {
    ordinary: RecordFile,
    all_starts: RecordFile,
    black: RecordFile,
    climb: OnceLock<Result<Vec<Term>, RecordError>>,
    long: OnceLock<Result<LongGames, RecordError>>,
}

impl Records {
    pub fn embedded() -> Result<&'static Self, RecordError> {
        static EMBEDDED: LazyLock<Result<Records, RecordError>> = LazyLock::new(|| {
            Ok(Records {
                ordinary: RecordFile::built_in(&Series::Ordinary)?,
                all_starts: RecordFile::built_in(&Series::AllStarts)?,
                black: RecordFile::built_in(&Series::Black)?,
                climb: OnceLock::new(),
                long: OnceLock::new(),
            })
        });
        EMBEDDED.as_ref().map_err(Clone::clone)
    }

    /// The ordinary start, from ply 1 to the first even ply that reaches the maximum.
    pub fn ordinary(&self) -> Result<Vec<Term>, RecordError> {
        let replay = || Series::Ordinary.terms(&self.ordinary, BackRank::ORDINARY);
        self.climb.get_or_init(replay).clone()
    }

    /// The first plies of any start.
    pub fn start(&self, start: BackRank) -> Result<Vec<Term>, RecordError> {
        Series::AllStarts.terms(&self.all_starts, start)
    }

    /// Black's lead, from ply 1 to the first odd ply that reaches the maximum.
    pub fn black(&self) -> Result<Vec<Term>, RecordError> {
        Series::Black.terms(&self.black, BackRank::ORDINARY)
    }

    pub fn long(&self) -> Result<&LongGames, RecordError> {
        let replay = || {
            let (name, text) = built_in(LongGames::FILE_NAME)?;
            LongGames::parse(&name, text)
        };
        self.long.get_or_init(replay).as_ref().map_err(Clone::clone)
    }

    /// The ordinary start, from ply 1 to the last that a game can have.
    pub fn whole(&self) -> Result<WholeSequence<'_>, RecordError> {
        Ok(WholeSequence::new(self.ordinary()?, self.long()?))
    }

    /// White's best at odd plies and Black's at even ones, for as long as both are settled.
    pub fn alternating(&self) -> Result<Vec<Term>, RecordError> {
        let white = self.whole()?;
        let terms = self
            .black()?
            .into_iter()
            .map(|black| match black.plies % 2 {
                0 => black,
                _ => white.term(black.plies),
            });
        Ok(terms.take_while(Term::is_exact).collect())
    }
}
