//! Laying out a table. Widths, folding and floats are decided here; templates write them down.

mod checks;
mod entry;
mod fit;
mod fragment;
mod grid;
mod latex_check;
mod measure;
mod plan;
mod sheet;
mod style;
mod tabular;
#[cfg(test)]
mod tests;

pub(crate) use checks::{check, need, needs};
pub(crate) use entry::{Content, Look};
pub(crate) use fragment::{Fragment, cells, lay_out};
pub(crate) use style::{Components, Purpose, Style};
