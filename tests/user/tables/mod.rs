//! Asking for data.

mod data;
mod digits;
mod encodings;
mod join;
mod lookup;
mod numbers;
mod overwriting;
mod questions;
mod random;
mod sequences;
mod totals;
mod types;
mod workbooks;
