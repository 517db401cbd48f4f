//! The renderer with tabiya's variables, functions and filters, and the LaTeX that it makes.

mod cells;
mod facts;
mod finishing;
pub(crate) mod fragments;
mod functions;
mod settings;
mod vocabulary;

pub(crate) use facts::Renderer;
pub(super) use finishing::{fitted, opening, retypeset, warn_of_symbol};
pub(crate) use finishing::{for_paper, fragment};
pub(crate) use vocabulary::{all_variables, for_document, new};
