//! The files of games in a ZIP archive.

use std::io::{Read, Seek};

use rawzip::{CompressionMethod, RECOMMENDED_BUFFER_SIZE, ZipArchive};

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
    file: impl Read + Seek,
    consume: &mut Consumer,
) -> Result<bool> {
    let mut buffer = vec![0; RECOMMENDED_BUFFER_SIZE];
    let broken = |cause| damaged(name, cause);
    let archive = ZipArchive::from_seekable(file, &mut buffer).map_err(broken)?;
    let mut listing = archive.entries(&mut buffer);
    let mut found = false;
    while let Some(listed) = listing.next_entry().map_err(broken)? {
        let path = listed.file_path();
        let member = decode(path.as_ref(), None).0.replace(char::is_control, " ");
        if !holds_games(&member) {
            continue;
        }
        found = true;
        let name = format!("{name}/{member}");
        let refusal = |why: &str| {
            Error::new(format!("cannot unpack {name}: {why}"))
                .hint("unpack it with another program")
        };
        let entry = archive.get_entry(listed.wayfinder()).map_err(broken)?;
        let packed = entry.reader();
        let unpacked: Box<dyn Read> = match listed.compression_method() {
            _ if listed.flags().is_encrypted() => return Err(refusal("it has a password")),
            CompressionMethod::STORE => Box::new(packed),
            CompressionMethod::DEFLATE => Box::new(flate2::read::DeflateDecoder::new(packed)),
            CompressionMethod::DEFLATE64 => Box::new(deflate64::Deflate64Decoder::new(packed)),
            CompressionMethod::ZSTD => Box::new(unzstd(&name, packed)?),
            other => {
                let why = format!("tabiya lacks its method of compression, {other}");
                return Err(refusal(&why));
            }
        };
        if !consume(&name, &mut entry.verifying_reader(unpacked))? {
            return Ok(false);
        }
    }
    let none = || Error::new(format!("{name} holds no file whose name ends in .pgn"));
    found
        .then_some(true)
        .ok_or_else(|| none().hint("unpack it, and export its games as PGN"))
}

fn holds_games(member: &str) -> bool {
    let member = member.to_lowercase();
    // macOS keeps the attributes of NAME in a file ._NAME.
    let file = member.rsplit(['/', '\\']).next().unwrap_or_default();
    !file.starts_with("._") && ENDINGS.iter().any(|ending| file.ends_with(ending))
}
