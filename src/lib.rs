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

mod booklet;
mod chess960;
mod cli;
mod config;
mod error;
mod files;
mod interrupt;
mod latex;
mod material;
mod names;
mod record_store;
mod render;
mod tables;

pub use chess960::{BackRank, Lex, PositionError, Sp};
pub use cli::run;
