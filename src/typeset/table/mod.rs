//! Laying out a table. Widths, folding and floats are decided here; templates write them down.

mod checks;
mod entry;
mod fit;
mod fragment;
mod grid;
mod heading;
mod latex_check;
mod lookahead;
pub(super) mod measure;
mod plan;
mod sheet;
mod style;
mod surroundings;
mod tabular;
#[cfg(test)]
mod tests;
mod transposed;
mod value;

pub(crate) use checks::{check, need, needs, packages};
pub(crate) use entry::{Content, Look};
pub(crate) use fragment::{Fragment, cells, lay_out};
pub(crate) use heading::Headings;
pub(crate) use style::{Components, HeadingCall, Label, Purpose, Style};
pub(crate) use surroundings::Surroundings;
pub(crate) use value::value;
