//! Opens files of games, whether plain, compressed or in an archive.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::Path;

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::archive::{self, Consumer, unzstd};
use super::refusal::{foreign, unreadable};
use crate::base::error::{Error, Result};
use crate::base::paths::{self, Shown};
use crate::base::shell::quoted;
use crate::base::text::Encoding;

/// So many bytes from the beginning of a file are enough to tell its format.
const HEAD: u64 = 512;
/// A ZIP archive may hold a compressed file, and a download is sometimes compressed twice.
const MAX_LAYERS: usize = 3;

const GZIP: &[u8] = b"\x1f\x8b";
const ZIP: &[u8] = b"PK\x03\x04";
const EMPTY_ZIP: &[u8] = b"PK\x05\x06";

/// Counts the bytes that are read, for the progress bar.
struct Counted<'a, R>(R, &'a Cell<u64>);

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.set(self.1.get() + count as u64);
        Ok(count)
    }
}

impl<R: Seek> Seek for Counted<'_, R> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

/// Checks that there is something to [`open`].
pub(super) fn find(path: &Path) -> Result<()> {
    match path.metadata() {
        _ if path == Path::new("-") => Ok(()),
        Ok(found) if found.is_dir() => {
            let folder = quoted(&path.join("").shown());
            let hint = format!("name its files, as in {folder}*.pgn");
            Err(Error::new(format!("{} is a folder", path.shown())).hint(hint))
        }
        Ok(_) => Ok(()),
        Err(_) if paths::is_pattern(path) => {
            Err(Error::new(format!("no file matches {}", path.shown())).hint("check the path"))
        }
        Err(cause) => Err(Error::io("read", path, &cause)),
    }
}

/// A copy of what `path` holds, if that is a pipe and so can be read only once.
pub(super) fn spool(path: &Path) -> Result<Option<File>> {
    let mut pipe: Box<dyn Read> = match path {
        _ if path == Path::new("-") => Box::new(io::stdin().lock()),
        _ if path.is_file() => return Ok(None),
        _ => Box::new(File::open(path).map_err(|cause| Error::io("read", path, &cause))?),
    };
    copy_of(&name_of(path), &mut pipe).map(Some)
}

fn copy_of(name: &str, stream: &mut dyn Read) -> Result<File> {
    let copy = tempfile::tempfile();
    let mut copy = copy.map_err(|cause| Error::io("write in", &std::env::temp_dir(), &cause))?;
    io::copy(stream, &mut copy).map_err(|cause| unreadable(name, &cause))?;
    Ok(copy)
}

fn name_of(path: &Path) -> String {
    match path.to_str() {
        Some("-") => "standard input".into(),
        _ => path.shown(),
    }
}

/// Passes the PGN in `path`, or on standard input for `-`, to `consume`. The format of a file is told from
/// its first bytes, not from its name.
pub(super) fn open(
    path: &Path,
    spooled: Option<&File>,
    bytes_read: &Cell<u64>,
    consume: &mut Consumer,
) -> Result<bool> {
    let name = name_of(path);
    let failed = |cause| Error::io("read", path, &cause);
    let file = match spooled {
        Some(mut copy) => copy.rewind().and_then(|()| copy.try_clone()),
        None if path == Path::new("-") => {
            let mut stdin = Counted(io::stdin().lock(), bytes_read);
            return unpack(&name, &mut stdin, 0, consume);
        }
        None => File::open(path),
    };
    let file = file.map_err(failed)?;
    let kind = file.metadata().map_err(failed)?.file_type();
    let mut file = Counted(file, bytes_read);
    if kind.is_file() {
        let archive = head(&name, &mut file.0)?.starts_with(ZIP);
        file.rewind().map_err(failed)?;
        if archive {
            return unzip(&name, file, 1, consume);
        }
    }
    unpack(&name, &mut file, 0, consume)
}

fn head(name: &str, stream: &mut dyn Read) -> Result<Vec<u8>> {
    let mut head = Vec::new();
    let read = stream.take(HEAD).read_to_end(&mut head);
    read.map_err(|cause| unreadable(name, &cause))?;
    Ok(head)
}

fn unpack(
    name: &str,
    stream: &mut dyn Read,
    layers: usize,
    consume: &mut Consumer,
) -> Result<bool> {
    let head = head(name, stream)?;
    let mut stream = Cursor::new(&head).chain(stream);
    // The second pattern is a skippable frame, which parallel compressors write first.
    let zstd = matches!(
        head[..],
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..]
    );
    let gzip = head.starts_with(GZIP);
    if !(zstd || gzip || head.starts_with(ZIP) || head.starts_with(EMPTY_ZIP)) {
        return consume(name, &mut stream);
    }
    let layers = layers + 1;
    if layers > MAX_LAYERS {
        let message = format!("{name} is packed more than {MAX_LAYERS} times over");
        Err(Error::new(message).hint("unpack it first"))
    } else if zstd {
        unpack(name, &mut unzstd(name, stream)?, layers, consume)
    } else if gzip {
        let mut decoder = flate2::read::MultiGzDecoder::new(stream);
        unpack(name, &mut decoder, layers, consume)
    } else {
        // A ZIP archive has its index at the end, so a stream is copied to a file first.
        unzip(name, copy_of(name, &mut stream)?, layers, consume)
    }
}

fn unzip(
    name: &str,
    file: impl Read + Seek,
    layers: usize,
    consume: &mut Consumer,
) -> Result<bool> {
    archive::each_member(name, file, &mut |name, member| {
        unpack(name, member, layers, consume)
    })
}

/// Converts UTF-16 to UTF-8, and passes any other text to `read` unchanged, with the `named` encoding.
pub(super) fn as_text(
    name: &str,
    stream: &mut dyn Read,
    named: Option<Encoding>,
    read: impl FnOnce(&mut dyn Read, Option<Encoding>) -> Result<bool>,
) -> Result<bool> {
    let head = head(name, stream)?;
    let mut stream = Cursor::new(&head).chain(stream);
    let marked = encoding_rs::Encoding::for_bom(&head).map(|(encoding, _)| encoding);
    let encoding = marked.or(named.map(|named| named.0));
    if encoding.is_some_and(|encoding| [UTF_16LE, UTF_16BE].contains(&encoding)) {
        let mut builder = DecodeReaderBytesBuilder::new();
        let mut decoded = builder.encoding(encoding).strip_bom(true).build(stream);
        return read(&mut decoded, None);
    }
    let named = named.filter(|named| ![UTF_16LE, UTF_16BE].contains(&named.0));
    foreign(name, &head).map_or_else(|| read(&mut stream, named), Err)
}
