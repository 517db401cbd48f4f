//! Reading and printing games.

mod annotations;
mod files;
mod listing;
mod outcomes;
mod scores;
