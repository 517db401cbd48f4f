//! Reading and printing games.

mod annotations;
mod bulletin;
mod files;
mod listing;
mod openings;
mod outcomes;
mod scores;
mod standings;
mod studies;
mod values;
