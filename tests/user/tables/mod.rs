//! Asking for data.

mod data;
mod encodings;
mod join;
mod lookup;
mod numbers;
mod overwriting;
mod questions;
mod random;
mod types;
