//! From templates to a PDF, and from a TeX error back to its template.

mod blame;
mod characters;
mod engine;
mod overrides;
mod picture;
mod preamble;
mod reuse;
mod run;
mod sources;

pub(crate) use picture::typeset;
pub(crate) use run::{Build, Built};
pub(crate) use sources::variables;
