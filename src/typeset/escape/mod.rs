//! Making text print as typed.

mod characters;
mod chess;
mod host;
mod repertoire;
mod shorthands;

pub(super) use chess::has_chess_signs;
pub(crate) use host::{Host, IF_HAS};
pub(crate) use repertoire::Repertoire;
