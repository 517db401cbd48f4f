//! What a build says while it works.

use std::path::PathBuf;

use crate::tex::Phase;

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
