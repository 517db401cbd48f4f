//! The starting positions: their rules, numbers and properties.

mod back_rank;
mod numbering;
mod parse;

pub use back_rank::BackRank;
pub use numbering::{Lex, Sp};
pub use parse::PositionError;
