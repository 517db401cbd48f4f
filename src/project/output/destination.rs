//! Standard output, or a file that replaces the old one only once it is whole.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use encoding_rs::UTF_16BE;

use super::keeping::Replaced;
use super::overwriting::{check_latex, check_writable};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::format::Format;
use crate::base::replacement::Replacement;
use crate::base::text::Encoding;
use crate::project::Project;

/// Output is gathered up to this size before it is passed on.
const BUFFER_BYTES: usize = 1 << 16;

pub(crate) struct Destination<'a> {
    pub path: Option<&'a Path>,
    pub replaced: Replaced,
    utf16: Option<Encoding>,
    old: Option<Old>,
    /// Opened only once the output differs from the old file.
    file: Option<Replacement>,
    waiting: Vec<u8>,
}

/// The file that is to be replaced, read in step with the output.
struct Old {
    file: File,
    /// How many bytes at its start equal the output.
    shared: u64,
    /// Whether the output begins with the whole old file.
    is_continued: bool,
}

impl Old {
    fn open(path: &Path) -> Option<Self> {
        let file = Replacement::is_for(path).then(|| File::open(path))?.ok()?;
        Some(Self {
            file,
            shared: 0,
            is_continued: false,
        })
    }

    /// Whether these are the old file's next bytes. If they `are_last`, it must also end there.
    fn goes_on_with(&mut self, bytes: &[u8], are_last: bool) -> io::Result<bool> {
        let wanted = bytes.len() + usize::from(are_last);
        let mut next = Vec::with_capacity(wanted);
        (&self.file).take(wanted as u64).read_to_end(&mut next)?;
        let is_same = next == bytes;
        self.is_continued = !is_same && bytes.starts_with(&next);
        self.shared += if is_same { next.len() as u64 } else { 0 };
        Ok(is_same)
    }

    fn copy_shared(&mut self, new: &mut Replacement) -> io::Result<()> {
        self.file.rewind()?;
        io::copy(&mut (&self.file).take(self.shared), new).map(drop)
    }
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
            replaced: path
                .map(|path| Replaced::of(path, project))
                .unwrap_or_default(),
            utf16: None,
            old: path.and_then(Old::open),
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
                let unit = match encoding == UTF_16BE {
                    true => u16::to_be_bytes,
                    false => u16::to_le_bytes,
                };
                let text = String::from_utf8_lossy(bytes);
                self.waiting.extend(text.encode_utf16().flat_map(unit));
            }
            None => self.waiting.extend_from_slice(bytes),
        }
        if self.waiting.len() < BUFFER_BYTES {
            Ok(())
        } else {
            self.pass_on(false)
        }
    }

    fn pass_on(&mut self, is_last: bool) -> Result<()> {
        match self.path {
            Some(path) => {
                (self.store(path, is_last)).map_err(|it| Error::io("write", path, &it))?
            }
            None => files::print(&self.waiting)?,
        }
        self.waiting.clear();
        Ok(())
    }

    fn store(&mut self, path: &Path, is_last: bool) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                if let Some(old) = &mut self.old
                    && old.goes_on_with(&self.waiting, is_last)?
                {
                    return Ok(());
                }
                let file = self.file.insert(Replacement::of(path)?);
                (self.old.as_mut()).map_or(Ok(()), |old| old.copy_shared(file))?;
                file
            }
        };
        file.write_all(&self.waiting)
    }

    /// Writes the `last` bytes. A file that would not change is left untouched, so that make sees no change.
    pub fn finish(mut self, last: impl AsRef<[u8]>) -> Result<()> {
        self.write(last.as_ref())?;
        self.pass_on(true)?;
        let Some((path, file)) = self.path.zip(self.file) else {
            return Ok(());
        };
        let is_continued = self.old.is_some_and(|old| old.is_continued);
        if let Some(draft) = file.draft().filter(|_| !is_continued && path.is_file()) {
            self.replaced.keep(path, draft)?;
        }
        file.finish()
            .map_err(|cause| Error::io("write", path, &cause))
    }
}
