//! Reading and printing games.

mod annotations;
mod bulletin;
mod files;
#[cfg(unix)]
mod handouts;
mod listing;
mod matches;
mod official;
mod openings;
mod outcomes;
mod scores;
mod standings;
mod studies;
mod values;
