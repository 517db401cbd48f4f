//! The starting positions: their rules, numbers and properties.

mod alphabet;
mod back_rank;
mod castling;
mod derivation;
mod facts;
mod list;
mod numbering;
mod parse;
mod pasted;
mod statistics;

pub(crate) use alphabet::Alphabet;
pub use back_rank::BackRank;
pub(crate) use back_rank::{EMPTY, fen_rank, file_letter};
pub(crate) use castling::Castling;
pub(crate) use derivation::{Choice, Derivation, Factor};
pub(crate) use facts::{attacked_by, attacks};
pub(crate) use list::parse_list;
pub use numbering::{Lex, Sp};
pub use parse::PositionError;
pub(crate) use pasted::tidy;
pub(crate) use statistics::{Frequency, Statistics};
