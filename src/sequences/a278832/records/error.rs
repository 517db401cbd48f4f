//! What can be wrong with a record, and where.

use super::version::{FORMAT, header};
use crate::base::error::{Error, Place};
use crate::chess::game::Refusal;
use crate::chess::starts::BackRank;
use crate::sequences::a278832::LAST_PLY;
use crate::sequences::a278832::term::Proof;

/// A record file that is damaged, incomplete or untrue.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{}{fault}", record.map(name).unwrap_or_default())]
pub(crate) struct RecordError {
    pub(super) place: Box<Place>,
    /// The start and the ply, where the fault concerns one record.
    pub(super) record: Option<(BackRank, usize)>,
    pub(super) fault: Fault,
}

fn name((start, plies): (BackRank, usize)) -> String {
    format!("the record of SP {} ({start}), ply {plies}: ", start.sp())
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(in crate::sequences::a278832) enum Fault {
    #[error("this is not a record file, whose first line reads `{}`", header(.0))]
    Foreign(&'static str),
    #[error("this file has format {0}, and this tabiya reads format {FORMAT}")]
    Version(String),
    #[error("the file is cut short: its last line should read `end` and the number of records")]
    Truncated,
    #[error("the last line should read `end {0}`: records have been lost or added")]
    Count(usize),
    #[error("expected {expected}, but found `{found}`")]
    Field {
        expected: &'static str,
        found: String,
    },
    #[error("SP {0} does not belong here: a file lists each of its starts once, in order")]
    Misplaced(u16),
    #[error("this line should hold it, but holds ply {0}")]
    WrongPly(usize),
    #[error("it is missing")]
    Missing,
    #[error("it lies beyond the last ply of this table")]
    Surplus,
    #[error("`{san}` at ply {ply} {refusal}")]
    Move {
        san: String,
        ply: usize,
        refusal: Refusal,
    },
    #[error("its game has {0} plies")]
    Length(usize),
    #[error("its game reaches {reached}, not {claimed}")]
    Value { reached: i32, claimed: i32 },
    #[error("its upper bound {upper} is under the {value} that its game reaches")]
    Inverted { value: i32, upper: i32 },
    #[error("no mate was found to follow its game, which may have ended early in a dead position")]
    Dead,
    #[error("it claims the bound {claimed} by {by}, but {proof} gives {upper}")]
    Bound {
        claimed: i32,
        by: Proof,
        upper: i32,
        proof: Proof,
    },
    #[error("its upper bound {upper} is beaten by {game}")]
    Beaten { upper: i32, game: String },
    #[error("no part continues this one, so it should end in mate, to show that it is not dead")]
    NoMate,
    #[error("the longest game has {0} plies, and the sequence has {LAST_PLY}")]
    Short(usize),
    #[error("at ply {0} this game beats the bound by the clock, so one of them is wrong")]
    PastTheClock(usize),
}

impl From<RecordError> for Error {
    fn from(error: RecordError) -> Self {
        let hint = match error.fault {
            Fault::Missing => "`tabiya records DIR` adds missing starts; for data/, `make records`",
            Fault::Foreign(_) => "move the file away, or choose another folder",
            _ => {
                "restore the file, or delete it and search again with `tabiya records DIR` \
                 (for data/, `make records`)"
            }
        };
        Self::new(&error).at(*error.place).hint(hint)
    }
}
