//! What can be wrong with a game, and where.

use std::fmt;

use super::{MAX_BYTES, MAX_DEPTH, MAX_PLIES, Outcome, Tag};

/// Each message gives the cause, then the remedy.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("a tag is malformed; write it as [Name \"value\"]")]
    MalformedTag,
    #[error("two {0} tags disagree; remove one")]
    TagsDisagree(Tag),
    #[error("the FEN tag {0}; correct it")]
    Fen(&'static str),
    #[error("the Result tag says {0} and the moves end in {1}; correct one")]
    ResultsDisagree(Outcome, Outcome),
    #[error("the game ends in {0}, but its result is {1}; correct the result")]
    ResultAgainstBoard(&'static str, Outcome),
    #[error("the Result tag `{0}` is no result; write 1-0, 0-1, 1/2-1/2, * or, for a forfeit, +/-")]
    UnknownResult(String),
    #[error(
        "the {0} tag names a start, but there is no FEN tag; add the one that `tabiya show` gives"
    )]
    NoFen(Tag),
    #[error("the moves end without a result; add it, unless the file is cut off")]
    NoResult,
    #[error("`{0}` is neither a tag nor part of the moves; remove it, or put it in braces")]
    Stray(String),
    #[error("a comment is not closed; add its }}")]
    UnclosedComment,
    #[error("a variation is not closed; add its )")]
    UnclosedVariation,
    #[error("`{0}` closes nothing; remove it")]
    Unopened(char),
    #[error("a variation has no move to replace; put it after one")]
    EarlyVariation,
    #[error("`{0}` is not a move; use the letters KQRBN, and put remarks in braces")]
    NotAMove(String),
    #[error("`{0}` is not a legal move; check it, the moves before it and the FEN tag")]
    Illegal(String),
    #[error("`{0}` is not a legal move, as the FEN tag allows no castling; check that tag")]
    NoCastling(String),
    #[error("`{0}` is ambiguous; write {1}")]
    Ambiguous(String, String),
    #[error("it is of another variant, whose moves cannot be replayed; leave it out")]
    OtherVariant,
    #[error("it is larger than the limit of {} MiB; shorten its comments", MAX_BYTES >> 20)]
    TooLarge,
    #[error("it has more than the limit of {MAX_PLIES} plies; split it")]
    TooLong,
    #[error("its variations nest deeper than the limit of {MAX_DEPTH}; split it")]
    TooDeep,
}

/// A cause, with its place in the text of a game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Fault {
    pub at: usize,
    pub cause: Cause,
    /// The move that was to be played, such as `12w` or `12b`, if the fault was found in a replay.
    pub due: Option<String>,
}

impl Cause {
    pub fn at(self, at: usize) -> Box<Fault> {
        Box::new(Fault {
            at,
            cause: self,
            due: None,
        })
    }
}

/// A fault as it is reported: one line that begins with `FILE:LINE:`, so that an editor can go there.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Problem {
    pub(super) file: String,
    pub(super) line: usize,
    pub(super) game: usize,
    pub(super) fault: Box<Fault>,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: game {}", self.file, self.line, self.game)?;
        if let Some(due) = &self.fault.due {
            write!(f, ", move {due}")?;
        }
        write!(f, ": {}", self.fault.cause)
    }
}
