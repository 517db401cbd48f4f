//! Standard output, or a file that replaces the old one only once it is whole.

use std::io::Write;
use std::path::Path;

use encoding_rs::UTF_16BE;

use super::keeping::Stakes;
use crate::base::error::{Error, Result};
use crate::base::files::{self, MEGABYTE};
use crate::base::replacement::Replacement;
use crate::base::text::Encoding;
use crate::cli::terminal;

/// Output is gathered up to this size before it is passed on.
const BUFFER_BYTES: usize = 1 << 16;

pub(in crate::cli) struct Destination<'a> {
    pub path: Option<&'a Path>,
    pub stakes: Stakes,
    utf16: Option<Encoding>,
    file: Option<Replacement>,
    waiting: Vec<u8>,
}

impl<'a> Destination<'a> {
    pub(super) fn new(path: Option<&'a Path>, stakes: Stakes) -> Self {
        Self {
            path,
            stakes,
            utf16: None,
            file: None,
            waiting: Vec::new(),
        }
    }

    /// Begins with a byte order mark, and from then on takes whole characters of UTF-8.
    pub fn switch_to_utf16(&mut self, encoding: Encoding) -> Result<()> {
        self.utf16 = Some(encoding);
        self.write("\u{feff}".as_bytes())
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
            None => terminal::print(&self.waiting)?,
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
