//! Computes the combinatorics of Chess960 and typesets it with LaTeX.
//!
//! Most people want the `tabiya` command. The library offers the starting positions and their two
//! numberings:
//!
//! ```
//! use tabiya::{BackRank, Sp};
//!
//! let ordinary: BackRank = "RNBQKBNR".parse()?;
//! assert_eq!(ordinary.lex().get(), 829);
//! assert_eq!(Sp::new(518).map(BackRank::from), Some(ordinary));
//! # Ok::<(), tabiya::PositionError>(())
//! ```

#![warn(missing_docs)]

mod base;
mod chess;
mod cli;
mod pgn;
mod project;
mod sequences;
mod settings;
mod tables;
mod templates;
mod tex;
mod typeset;

pub use chess::starts::{BackRank, Lex, PositionError, Sp};
pub use cli::run;
