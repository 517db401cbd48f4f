//! Making text print as typed.

mod characters;
mod host;
mod repertoire;

pub(crate) use host::{Host, IF_HAS};
pub(crate) use repertoire::Repertoire;
