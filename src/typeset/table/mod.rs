//! Laying out a table. Widths, folding and floats are decided here; templates write them down.

mod entry;
mod fit;
mod fragment;
mod grid;
mod heading;
mod lookahead;
pub(super) mod measure;
mod needs;
mod plan;
mod sheet;
mod style;
mod surroundings;
mod tabular;
#[cfg(test)]
mod tests;
mod transposed;

pub(crate) use entry::{Content, Look};
pub(crate) use fragment::{cells, lay_out};
pub(crate) use heading::Headings;
pub(crate) use needs::{need, packages};
pub(crate) use style::{Components, HeadingCall, Label, Purpose, Style};
pub(crate) use surroundings::Surroundings;
