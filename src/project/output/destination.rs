//! Standard output, or a file that replaces the old one only once it is whole.

use std::io::Write;
use std::path::{Path, PathBuf};

use encoding_rs::UTF_16BE;

use super::keeping::Stakes;
use super::overwriting::{check_latex, check_writable};
use crate::base::error::{Error, Result};
use crate::base::files::{self, MEGABYTE};
use crate::base::format::Format;
use crate::base::replacement::Replacement;
use crate::base::text::Encoding;
use crate::project::Project;

/// Output is gathered up to this size before it is passed on.
const BUFFER_BYTES: usize = 1 << 16;

pub(crate) struct Destination<'a> {
    pub path: Option<&'a Path>,
    pub stakes: Stakes,
    utf16: Option<Encoding>,
    file: Option<Replacement>,
    waiting: Vec<u8>,
}

impl<'a> Destination<'a> {
    /// Refuses, before any work is done, what must not be written. No `path` is standard output.
    pub fn open(
        path: Option<&'a Path>,
        force: bool,
        format: Format,
        project: &Project,
    ) -> Result<Self> {
        path.map_or(Ok(()), check_writable)?;
        if let Some(path) = path.filter(|path| !force && path.is_file()) {
            check_latex(path, format)?;
        }
        Ok(Self {
            path,
            stakes: path
                .map(|path| Stakes::of(path, project))
                .unwrap_or_default(),
            utf16: None,
            file: None,
            waiting: Vec::new(),
        })
    }

    /// A single file of games in UTF-16 stays in it. From then on, this takes whole characters of UTF-8.
    pub fn follow_encoding(&mut self, inputs: &[PathBuf]) -> Result<()> {
        if let [only] = inputs
            && only.is_file()
            && let Some((encoding, _)) = encoding_rs::Encoding::for_bom(&files::read_head(only, 2)?)
        {
            self.utf16 = Some(Encoding(encoding));
            self.write("\u{feff}".as_bytes())?;
        }
        Ok(())
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        match self.utf16 {
            Some(Encoding(encoding)) => {
                let unit = if encoding == UTF_16BE {
                    u16::to_be_bytes
                } else {
                    u16::to_le_bytes
                };
                self.waiting
                    .extend(String::from_utf8_lossy(bytes).encode_utf16().flat_map(unit));
            }
            None => self.waiting.extend_from_slice(bytes),
        }
        if self.waiting.len() < BUFFER_BYTES {
            Ok(())
        } else {
            self.pass_on()
        }
    }

    fn pass_on(&mut self) -> Result<()> {
        match self.path {
            Some(path) => {
                let file = self.file.take().map_or_else(|| Replacement::of(path), Ok);
                let written = file.and_then(|file| self.file.insert(file).write_all(&self.waiting));
                written.map_err(|cause| Error::io("write", path, &cause))?;
            }
            None => files::print(&self.waiting)?,
        }
        self.waiting.clear();
        Ok(())
    }

    /// Writes the `last` bytes. A file that would not change is left untouched, so that make sees no change.
    pub fn finish(mut self, last: impl AsRef<[u8]>) -> Result<()> {
        self.write(last.as_ref())?;
        self.pass_on()?;
        let Some((path, file)) = self.path.zip(self.file) else {
            return Ok(());
        };
        match file.draft() {
            Some(draft) if are_small_and_equal(draft, path) => return Ok(()),
            Some(draft) => self.stakes.keep(path, draft)?,
            None => {}
        }
        file.finish()
            .map_err(|cause| Error::io("write", path, &cause))
    }
}

fn are_small_and_equal(new: &Path, old: &Path) -> bool {
    let is_small = new.metadata().is_ok_and(|new| new.len() <= 16 * MEGABYTE);
    is_small && std::fs::read(new).is_ok_and(|new| files::holds(old, &new))
}
