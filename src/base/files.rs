//! Reading text as people save it, and writing it without loss.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use sha2::{Digest, Sha256};

use super::error::{Error, Kind, Result};
use super::paths::Shown;
use super::replacement::Replacement;
use super::text::{self, Encoding};

pub(crate) const MEGABYTE: u64 = 1 << 20;
/// The limit for a text file that is read whole. A real one is far smaller.
const LARGEST_TEXT: u64 = 64 * MEGABYTE;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(|cause| Error::io("read", path, &cause))
}

/// Reads UTF-8 text without its byte order mark, with LF line ends and a final newline.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    read_text_within(path, LARGEST_TEXT)
}

/// Like [`read_text`], but fails as soon as it has read more than `limit` bytes.
pub(crate) fn read_text_within(path: &Path, limit: u64) -> Result<String> {
    let bytes = read_within(path, limit)?;
    let (text, reading) = text::decode(&bytes, Some(Encoding::UTF_8));
    // UTF-16 without a byte order mark can be valid UTF-8. Its zero bytes give it away.
    let Some(at) = text.find(|c| c == '\0' || c == '\u{fffd}' && reading.is_malformed) else {
        return Ok(normalize_text(&text));
    };
    let line = text[..at].matches('\n').count() + 1;
    let message = format!("{} is not UTF-8 text (line {line})", path.shown());
    Err(Error::new(message).hint("save it again with the encoding UTF-8"))
}

pub(crate) fn read_within(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let bytes = read_head(path, limit + 1)?;
    if bytes.len() as u64 <= limit {
        return Ok(bytes);
    }
    let (path, limit) = (path.shown(), limit / MEGABYTE);
    let error = Error::new(format!("{path} is larger than the limit of {limit} MB"));
    Err(error.hint("check that it is the right file, and leave out what you do not need"))
}

/// The first `length` bytes as text, with bad bytes replaced. An unreadable file gives no text.
pub(crate) fn read_loosely(path: &Path, length: u64) -> String {
    let bytes = read_head(path, length).unwrap_or_default();
    text::decode(&bytes, Some(Encoding::UTF_8)).0.into_owned()
}

/// The first `length` bytes of a file, or all of a shorter one.
pub(crate) fn read_head(path: &Path, length: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)
        .and_then(|file| file.take(length).read_to_end(&mut bytes))
        .map_err(|cause| Error::io("read", path, &cause))?;
    Ok(bytes)
}

pub(crate) fn normalize_text(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}');
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

/// Replaces `path` in one step, making its folder if need be. A file that already holds `contents`
/// is left untouched, so that make and latexmk see no change.
pub(crate) fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, contents.as_ref()).map_err(|cause| Error::io("write", path, &cause))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    if holds(path, contents) {
        return Ok(());
    }
    let mut file = Replacement::of(path)?;
    file.write_all(contents)?;
    file.finish()
}

/// Writes a result to standard output as it is; the caller supplies the final newline.
pub(crate) fn print(result: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(result.as_ref());
    written.and_then(|()| stdout.flush()).map_err(|cause| {
        let error = Error::new(format!("cannot write to standard output: {cause}"));
        match cause.kind() {
            io::ErrorKind::BrokenPipe => error.kind(Kind::ClosedPipe),
            _ => error,
        }
    })
}

/// Copies a file that is about to be replaced to NAME.bak, or to NAME.2.bak and so on if that holds
/// something else, and returns the path of the copy.
pub(crate) fn keep_aside(path: &Path) -> Result<PathBuf> {
    let numbered = |number: usize| {
        let mut name = path.as_os_str().to_owned();
        if number > 1 {
            name.push(format!(".{number}"));
        }
        name.push(".bak");
        PathBuf::from(name)
    };
    let length = |file: &Path| file.metadata().map(|file| file.len()).ok();
    let is_same = |copy: &Path| {
        length(copy) == length(path) && fs::read(path).is_ok_and(|old| holds(copy, &old))
    };
    let is_free = |copy: &Path| match copy.symlink_metadata() {
        Ok(metadata) => metadata.is_file() && is_same(copy),
        Err(_) => true,
    };
    let copy = (1..).map(numbered).find(|copy| is_free(copy));
    let copy = copy.expect("a folder holds only so many files");
    let write = || {
        let (mut old, mut new) = (fs::File::open(path)?, Replacement::of(&copy)?);
        new.permit(old.metadata()?.permissions())?;
        io::copy(&mut old, &mut new)?;
        new.finish()
    };
    if !copy.exists() {
        write().map_err(|cause| Error::io("keep a copy of", path, &cause))?;
    }
    Ok(copy)
}

/// Whether both paths lead to one ordinary file.
pub(crate) fn are_same(one: &Path, other: &Path) -> bool {
    // Check the type first, since opening a pipe would wait for its other end.
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

/// Whether `path` is the ordinary file behind a `stream`, such as standard input.
pub(crate) fn is_behind(path: &Path, stream: fn() -> io::Result<Handle>) -> bool {
    path.is_file()
        && Handle::from_path(path).is_ok_and(|file| stream().is_ok_and(|stream| stream == file))
}

/// Whether `path` is a file with exactly these contents.
pub(crate) fn holds(path: &Path, contents: &[u8]) -> bool {
    let fits = |file: fs::Metadata| file.is_file() && file.len() == contents.len() as u64;
    fs::metadata(path).is_ok_and(fits) && fs::read(path).is_ok_and(|old| old == contents)
}

/// The SHA-256, in hexadecimal.
pub(crate) fn digest(contents: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(contents))
}

/// Removes a file if it is there.
pub(crate) fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
            Err(Error::io("remove", path, &cause))
        }
        _ => Ok(()),
    }
}
