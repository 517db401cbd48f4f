//! The files of games in a ZIP archive.

use std::io::{self, Read, Seek, SeekFrom};

use flate2::CrcReader;
use zip::read::{Config, ZipFileEntry};
use zip::unstable::read::ZipIterable;
use zip::{CompressionMethod, ZipReadOptions};

use super::refusal::{damaged, unreadable};
use crate::base::error::{Error, Result};
use crate::base::text::decode;

/// Takes the name and the bytes of one PGN file, and says whether to go on to the next.
pub(super) type Consumer<'a> = dyn FnMut(&str, &mut dyn Read) -> Result<bool> + 'a;

const ENDINGS: [&str; 4] = [".pgn", ".pgn.gz", ".pgn.zst", ".zip"];

/// The largest window that Zstandard allows, as a power of two. `zstd --long=31` uses it.
const LARGEST_WINDOW: u32 = if usize::BITS > 32 { 31 } else { 30 };

pub(super) fn unzstd<R: Read>(name: &str, packed: R) -> Result<impl Read + use<R>> {
    let failed = |cause| unreadable(name, &cause);
    let mut decoder = zstd::Decoder::new(packed).map_err(failed)?;
    decoder.window_log_max(LARGEST_WINDOW).map_err(failed)?;
    Ok(decoder)
}

/// Passes each file of games to `consume`, in the order of the archive, even if two have the same name.
pub(super) fn each_member(
    name: &str,
    mut file: impl Read + Seek,
    consume: &mut Consumer,
) -> Result<bool> {
    let broken = |cause| damaged(name, cause);
    let mut archive = ZipIterable::try_new(&mut file, Config::default()).map_err(broken)?;
    let listing = archive.files().and_then(Result::<Vec<_>, _>::from_iter);
    let mut found = false;
    for listed in listing.map_err(broken)? {
        let member = decode(listed.name_raw(), None).0;
        let member = member.replace(char::is_control, " ");
        if !holds_games(&member) {
            continue;
        }
        found = true;
        let name = format!("{name}/{member}");
        let refusal = |why: &str| {
            Error::new(format!("cannot unpack {name}: {why}"))
                .hint("unpack it with another program")
        };
        let wants_more = match listed.compression() {
            _ if listed.encrypted() => Err(refusal("it has a password")),
            CompressionMethod::ZSTD => consume_zstd(&name, &listed, &mut file, consume),
            CompressionMethod::STORE
            | CompressionMethod::DEFLATE
            | CompressionMethod::DEFLATE64 => {
                let unpacked = listed.with_reader(&mut file, ZipReadOptions::new());
                consume(&name, &mut unpacked.map_err(broken)?)
            }
            _ => Err(refusal("tabiya lacks its method of compression")),
        };
        if !wants_more? {
            return Ok(false);
        }
    }
    let none = || Error::new(format!("{name} holds no file whose name ends in .pgn"));
    found
        .then_some(true)
        .ok_or_else(|| none().hint("unpack it, and export its games as PGN"))
}

/// The library's own decoder refuses long windows.
fn consume_zstd(
    name: &str,
    member: &ZipFileEntry,
    file: &mut (impl Read + Seek),
    consume: &mut Consumer,
) -> Result<bool> {
    skip_header(member, file).map_err(|cause| unreadable(name, &cause))?;
    let mut unpacked = CrcReader::new(unzstd(name, file.take(member.compressed_size()))?);
    let wants_more = consume(name, &mut unpacked)?;
    match wants_more && unpacked.crc().sum() != member.crc32() {
        true => Err(damaged(name, "its checksum is wrong")),
        false => Ok(wants_more),
    }
}

/// A member's header ends with the lengths of the two fields that stand between it and the data.
fn skip_header(member: &ZipFileEntry, file: &mut (impl Read + Seek)) -> io::Result<()> {
    let mut header = [0; 30];
    file.seek(SeekFrom::Start(member.header_start()))?;
    file.read_exact(&mut header)?;
    let [.., a, b, c, d] = header;
    let lengths = [[a, b], [c, d]].map(|bytes| i64::from(u16::from_le_bytes(bytes)));
    file.seek_relative(lengths.iter().sum())
}

fn holds_games(member: &str) -> bool {
    let member = member.to_lowercase();
    // macOS keeps the attributes of NAME in a file ._NAME.
    let file = member.rsplit(['/', '\\']).next().unwrap_or_default();
    !file.starts_with("._") && ENDINGS.iter().any(|ending| file.ends_with(ending))
}
