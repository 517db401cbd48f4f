//! Why a whole file cannot be read.

use std::io;
use std::path::Path;

use super::text::BOM;
use crate::base::error::Error;

pub(super) fn damaged(name: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("{name} is cut off or damaged ({cause})"))
        .hint("fetch it again, or unpack what is left of it and read that")
}

pub(super) fn unreadable(name: &str, cause: &io::Error) -> Error {
    match cause.raw_os_error() {
        Some(_) => Error::io("read", Path::new(name), cause),
        None => damaged(name, cause),
    }
}

pub(super) fn not_pgn(name: &str, what: &str, hint: &str) -> Error {
    Error::new(format!("{name} is not PGN: it {what}")).hint(hint)
}

/// Names a file that begins as something else does.
pub(super) fn foreign(name: &str, head: &[u8]) -> Option<Error> {
    const EXPORT: &str = "export the games as PGN from the program that made it";
    let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
    let text = head.strip_prefix(BOM).unwrap_or(head).trim_ascii_start();
    let binary = head.contains(&0);
    let archives: [&[u8]; 4] = [b"BZh", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!"];
    let (what, hint) = match (extension.as_str(), text) {
        (_, [b'[', 0, ..] | [0, b'[', 0, ..]) => {
            let message = format!("{name} seems to be in UTF-16, but has no byte order mark");
            return Some(Error::new(message).hint("say so with --encoding utf-16le, or utf-16be"));
        }
        _ if archives.iter().any(|magic| head.starts_with(magic)) => (
            "is an archive of another kind than gzip, Zstandard and ZIP",
            "unpack it first, or pipe it in and give - as the file",
        ),
        ("cbh" | "cbv" | "cbg" | "cbf" | "cbz" | "cbone" | "2cbh" | "2cbg", _) if binary => {
            ("is a ChessBase file", EXPORT)
        }
        ("si4" | "sg4" | "sn4" | "si5" | "sg5", _) if binary => ("is a Scid database", EXPORT),
        (_, [b'<', ..]) => ("is a web page or XML", "download the PGN file itself"),
        _ if text.starts_with(b"%PDF") => ("is a PDF", EXPORT),
        _ if text.starts_with(b"{\\rtf") => ("is rich text", "save it again as plain text"),
        _ if binary => ("is a binary file", EXPORT),
        _ => return None,
    };
    Some(not_pgn(name, what, hint))
}
