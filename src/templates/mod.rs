//! Finding templates and rendering them with Tera. Nothing here knows chess.

pub(crate) mod built_in;
mod copies;
mod folder;
mod standing;

pub(crate) use copies::{Handout, differences, meant};
pub(crate) use folder::{FOLDER_NAME, Folder, file_name, without_endings};
pub(crate) use standing::{Standing, is_checkout};
