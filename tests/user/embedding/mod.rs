//! Putting tables, diagrams and moves into a paper.

mod boards;
mod fragments;
mod moves;
mod options;
mod package;
mod typed;
