//! The rules of Chess960: its starts and its games.

pub(crate) mod draw;
pub(crate) mod game;
pub(crate) mod san;
pub(crate) mod starts;
