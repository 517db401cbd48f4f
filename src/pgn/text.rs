//! The bytes of a PGN file as lines and as text.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::base::pattern::keyed;
use crate::base::text::{Encoding, decode};

pub(super) const BOM: &[u8] = "\u{feff}".as_bytes();

/// Notation as a keyboard has it, whatever a word processor made of its dashes and signs. A sign or
/// two is too little to guess an encoding from, and Windows has them in the same places in all.
pub(super) fn plain(notation: &[u8]) -> Cow<'_, str> {
    let (text, _) = decode(notation, Some(Encoding(encoding_rs::WINDOWS_1252)));
    if text.is_ascii() {
        return text;
    }
    let typed = |sign| match sign {
        '⁄' => '/',
        '×' => 'x',
        _ => keyed(sign),
    };
    text.nfkc().map(typed).collect()
}

/// The beginning of the first line of `bytes`, fit to be quoted on a terminal.
pub(super) fn excerpt(bytes: &[u8]) -> String {
    const LENGTH: usize = 30;
    let (line, _) = decode(&bytes[..line_end(bytes, 0)], None);
    let shown = line.trim().chars().take(LENGTH);
    let shown = shown.map(|c| if c.is_control() { '\u{fffd}' } else { c });
    shown.chain(line.chars().nth(LENGTH).map(|_| '…')).collect()
}

pub(super) fn is_line_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// White space, and the Ctrl-Z with which DOS ended a file.
pub(super) const fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | 0x1a)
}

pub(super) fn begins_line(text: &[u8], at: usize) -> bool {
    at == 0 || is_line_break(text[at - 1]) || text[..at].ends_with(BOM)
}

/// The first line break from `from` on, or the end of `text`.
pub(super) fn line_end(text: &[u8], from: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text[from..]).map_or(text.len(), |length| from + length)
}

/// Counts LF, or CR in a text that has nothing else.
pub(super) fn line_breaks(text: &[u8]) -> usize {
    match memchr::memchr_iter(b'\n', text).count() {
        0 => memchr::memchr_iter(b'\r', text).count(),
        count => count,
    }
}

/// The first place from `from` on whose byte is not `wanted`, or the end of `text`.
#[inline]
pub(super) fn skip(text: &[u8], from: usize, wanted: impl Fn(u8) -> bool) -> usize {
    let length = text[from..].iter().position(|&byte| !wanted(byte));
    length.map_or(text.len(), |length| from + length)
}
