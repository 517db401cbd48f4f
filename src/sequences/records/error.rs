//! What can be wrong with a record, and where.

use cozy_chess::Move;

use super::frame::{FORMAT, header};
use crate::base::error::{Error, Place};
use crate::chess::game::{Refusal, san};
use crate::chess::starts::BackRank;

/// A record file that is damaged, incomplete or untrue.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{}{fault}", record.as_ref().map_or(String::new(), |it| format!("the record of {it}: ")))]
pub(crate) struct RecordError {
    pub place: Box<Place>,
    /// The name of the record, if the fault concerns just one.
    pub record: Option<String>,
    pub fault: Fault,
}

impl RecordError {
    pub fn new(file: &str, text: &str, line: usize, fault: Fault) -> Self {
        let place = Box::new(Place::line(file, text, line));
        Self {
            place,
            record: None,
            fault,
        }
    }
}

/// A fault, with the index of its record among the lines of one subject.
pub(crate) type Blame = (usize, Fault);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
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
    #[error("this line does not belong here: a file has each of its own records once, in order")]
    Misplaced,
    #[error("this file was missing when tabiya was built")]
    NotBuiltIn,
    #[error("it is missing")]
    Missing,
    #[error("`{san}` at ply {ply} {refusal}")]
    Move {
        san: String,
        ply: usize,
        refusal: Refusal,
    },
    #[error("its game has {0} plies")]
    Length(usize),
    #[error("no mate was found to follow its game, which may have ended early in a dead position")]
    Dead,
    #[error("its {bound} is beaten by {game}")]
    Beaten { bound: String, game: String },
    /// Any other claim that does not hold, in the words of its kind of record.
    #[error("{0}")]
    Untrue(String),
}

impl Fault {
    /// A search found `line`, which beats `bound`. The searches ignore automatic draws, so the
    /// moves may not form a legal game.
    pub fn beaten(bound: String, start: BackRank, line: &[Move]) -> Self {
        let game = san(&start.board(), line).join(" ");
        Self::Beaten { bound, game }
    }
}

impl From<RecordError> for Error {
    fn from(error: RecordError) -> Self {
        let hint = match error.fault {
            Fault::Missing | Fault::NotBuiltIn => {
                "`tabiya records DIR` adds what is missing; for data/, `make records`"
            }
            Fault::Foreign(_) => "move the file away, or choose another folder",
            _ => {
                "restore the file, or delete it and search again with `tabiya records DIR` \
                 (for data/, `make records`)"
            }
        };
        Self::new(&error).at(*error.place).hint(hint)
    }
}
