//! From the user's settings and templates to the files in the output folder.

mod blame;
mod build;
mod clock;
mod columns;
mod engine;
mod ignored;
mod manifest;
mod output;
mod page_settings;
mod picture;
mod preamble;
mod project;
mod reuse;
mod sources;

use std::path::PathBuf;

pub(crate) use output::OutputFolder;
pub(crate) use project::{Inputs, Project};

use crate::tex::{Compiled, Phase};

/// What the user may want to know while the output folder is being written.
pub(crate) enum Event {
    /// Another build has to finish first.
    Waiting,
    Phase(Phase),
    /// A file that tabiya was about to replace is not as tabiya left it.
    KeptAside {
        file: PathBuf,
        copy: PathBuf,
    },
    /// `clean` has left such a file.
    Left(PathBuf),
}

pub(crate) type Listener<'a> = &'a dyn Fn(Event);

pub(crate) struct Built {
    pub pdf: PathBuf,
    pub log: PathBuf,
    pub compiled: Compiled,
}
