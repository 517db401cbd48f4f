//! A file that is written bit by bit, and takes its place in one step.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::cancel::drafts;

/// Names for a device, or for what the shell has opened, and has emptied already if that was wanted.
const DESCRIPTORS: &[&str] = match cfg!(windows) {
    true => &["NUL", "nul"],
    false => &["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"],
};

/// Dropped before [`finish`](Self::finish), it leaves the old file as it was.
pub(crate) enum Replacement {
    Draft(NamedTempFile, PathBuf),
    /// A device or a pipe cannot be renamed over.
    Direct(File),
}

impl Replacement {
    /// Whether `path` is replaced, and not added to.
    pub fn is_for(path: &Path) -> bool {
        let names_descriptor = DESCRIPTORS.iter().any(|folder| path.starts_with(folder));
        !names_descriptor && (path.is_file() || !path.exists())
    }

    /// Makes the folder of `path` if need be.
    pub fn of(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if !Self::is_for(path) {
            // A folder reports its own error.
            return File::options().append(true).open(path).map(Self::Direct);
        }
        // Write through a symbolic link, not over it.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;

        let mut builder = tempfile::Builder::new();
        // Temporary files start private; this leaves the mode to the umask.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut drafts = drafts();
        let draft = builder.prefix(".tabiya-").tempfile_in(folder)?;
        drafts.insert(draft.path().to_owned());
        let draft = Self::Draft(draft, path);
        existing.map_or(Ok(()), |old| draft.permit(old.permissions()))?;
        Ok(draft)
    }

    pub fn permit(&self, permissions: fs::Permissions) -> io::Result<()> {
        match self {
            Self::Draft(draft, _) => draft.as_file().set_permissions(permissions),
            Self::Direct(_) => Ok(()),
        }
    }

    /// Where the new contents wait, unless they have gone straight to their place.
    pub fn draft(&self) -> Option<&Path> {
        match self {
            Self::Draft(draft, _) => Some(draft.path()),
            Self::Direct(_) => None,
        }
    }

    pub fn finish(self) -> io::Result<()> {
        if let Self::Draft(draft, path) = self {
            let mut drafts = drafts();
            drafts.remove(draft.path());
            draft.persist(path)?;
        }
        Ok(())
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Draft(draft, _) => draft.as_file().write(bytes),
            Self::Direct(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
