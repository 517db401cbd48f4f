//! What every layer uses.

pub(crate) mod cancel;
pub(crate) mod date;
pub(crate) mod engine;
pub(crate) mod error;
pub(crate) mod files;
pub(crate) mod filing;
pub(crate) mod format;
pub(crate) mod length;
pub(crate) mod names;
pub(crate) mod origin;
pub(crate) mod paths;
pub(crate) mod pattern;
mod place;
pub(crate) mod replacement;
pub(crate) mod script;
pub(crate) mod shell;
pub(crate) mod sorting;
pub(crate) mod text;
pub(crate) mod warnings;
