//! Finding templates and rendering them with Tera. Nothing here knows chess.

pub(crate) mod built_in;
mod copies;
mod errors;
mod folder;
mod limits;
mod misspellings;
mod overrides;
mod renderer;
mod source_map;
mod standing;
mod store;
mod tags;
mod uses;
mod words;

pub(crate) use built_in::translation;
pub(crate) use copies::{Copier, description, differences, meant};
pub(crate) use folder::{FOLDER_NAME, Folder, file_name, without_endings};
pub(crate) use limits::Limits;
pub(crate) use overrides::{CATCHING_UP, suspecting};
pub(crate) use renderer::{Filter, Function, Renderer, Vocabulary, names_of};
pub(crate) use standing::{is_checkout, is_retired};
pub(crate) use store::{SUFFIX, Store, Template, is_part, nearest};
