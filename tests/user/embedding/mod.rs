//! Putting tables, diagrams and moves into a paper.

mod boards;
mod charts;
mod editorial;
mod fragments;
mod moves;
mod options;
mod package;
mod rules;
mod shorthands;
mod signs;
mod typed;
mod values;
