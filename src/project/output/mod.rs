//! Writing the output folder and single files, without harm to anything of the user's.

mod destination;
mod folder;
mod keeping;
mod manifest;
mod overwriting;
mod source;

pub(crate) use destination::Destination;
pub(crate) use folder::OutputFolder;
pub(super) use manifest::Manifest;
pub(crate) use overwriting::check_games;
pub(super) use source::{STAMP, Source, rendering_file};
