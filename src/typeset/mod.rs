//! Pure functions from data to what a template is told.

pub(crate) mod chart;
mod escape;
mod position;
mod references;
pub(crate) mod score;
pub(crate) mod table;
mod typesetting;
pub(crate) mod variables;
mod words;
mod wrapping;

pub(crate) use escape::{Host, IF_HAS, Repertoire};
pub(crate) use position::PositionFacts;
pub(crate) use references::references;
pub(crate) use typesetting::{Fallback, Typesetting};
pub(crate) use words::Words;
pub(crate) use wrapping::wrappable;
