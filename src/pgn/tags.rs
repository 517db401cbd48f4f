//! Tag pairs, such as `[White "Engine A"]`.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use wide::u8x16;

use super::text::{is_line_break, line_end, skip};

/// The tags whose places are noted while a file is split into games, so that looking them up is free.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tag {
    Event,
    Site,
    Date,
    Round,
    White,
    Black,
    Result,
    Fen,
    Variant,
    Termination,
    Board,
    UtcDate,
    WhiteFideId,
    BlackFideId,
    Sp,
    Lex,
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fen => f.write_str("FEN"),
            Self::Sp => f.write_str("SP"),
            Self::UtcDate => f.write_str("UTCDate"),
            _ => write!(f, "{self:?}"),
        }
    }
}

impl Tag {
    pub(super) const COUNT: usize = Self::Lex as usize + 1;

    #[inline]
    pub(super) fn named(name: &[u8]) -> Option<Self> {
        // A lower-case letter differs from its capital only in the bit 0x20.
        let is = |known: &[u8]| {
            let differences = (0..known.len()).fold(0, |all, at| all | (name[at] ^ known[at]));
            differences & !0x20 == 0
        };
        match name.len() {
            2 if is(b"SP") => Some(Self::Sp),
            3 if is(b"Lex") => Some(Self::Lex),
            3 if is(b"FEN") => Some(Self::Fen),
            4 if is(b"Site") => Some(Self::Site),
            4 if is(b"Date") => Some(Self::Date),
            5 if is(b"Event") => Some(Self::Event),
            5 if is(b"Round") => Some(Self::Round),
            5 if is(b"White") => Some(Self::White),
            5 if is(b"Black") => Some(Self::Black),
            5 if is(b"Board") => Some(Self::Board),
            6 if is(b"Result") => Some(Self::Result),
            7 if is(b"Variant") => Some(Self::Variant),
            7 if is(b"UTCDate") => Some(Self::UtcDate),
            11 if is(b"WhiteFideId") => Some(Self::WhiteFideId),
            11 if is(b"BlackFideId") => Some(Self::BlackFideId),
            11 if is(b"Termination") => Some(Self::Termination),
            _ => None,
        }
    }
}

/// Where the parts of one tag lie in a text.
#[derive(Debug, Clone)]
pub(super) struct Pair {
    pub whole: Range<usize>,
    pub name: Range<usize>,
    /// Between the quotes. A malformed tag has none.
    pub value: Option<Range<usize>>,
}

fn is_blank(byte: u8) -> bool {
    // The last two make up a no-break space.
    matches!(byte, b' ' | b'\t' | 0xc2 | 0xa0)
}

/// The name after the `[` at `at`.
fn name(text: &[u8], at: usize) -> Option<Range<usize>> {
    if text.get(at) != Some(&b'[') {
        return None;
    }
    let start = skip(text, at + 1, is_blank);
    let in_name = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-';
    let end = skip(text, start, in_name);
    (start < end).then_some(start..end)
}

/// The straight quote, and then a word processor's curly quotes in UTF-8 and in Windows-1252.
const QUOTES: [&[u8]; 7] = [
    b"\"",
    "“".as_bytes(),
    "”".as_bytes(),
    "„".as_bytes(),
    b"\x93",
    b"\x94",
    b"\x84",
];
/// The most lines that one tag may take, since mail programs wrap long lines.
const MOST_LINES: usize = 4;

/// The place of the quote that follows a name.
fn opening_quote(text: &[u8], name: &Range<usize>) -> Option<Range<usize>> {
    let at = skip(text, name.end, |byte| is_blank(byte) || is_line_break(byte));
    let quote = QUOTES.iter().find(|quote| text[at..].starts_with(quote))?;
    Some(at..at + quote.len())
}

/// Whether `[Name "` stands at `at`. It looks no further than [`LOOKAHEAD`].
pub(super) fn begins_tag(text: &[u8], at: usize) -> bool {
    let text = &text[..text.len().min(at + LOOKAHEAD)];
    name(text, at).is_some_and(|name| opening_quote(text, &name).is_some())
}

/// The most bytes that are looked at to tell whether a game begins at some place.
pub(super) const LOOKAHEAD: usize = 256;

impl Pair {
    /// The tag at `at`, if `[Name` stands there. A malformed one takes the rest of its line.
    #[inline]
    pub fn at(text: &[u8], at: usize) -> Option<Self> {
        Self::tidy(text, at).or_else(|| Self::loose(text, at))
    }

    /// How far `text` had to be read to tell where this tag ends.
    pub fn horizon(&self, text: &[u8]) -> usize {
        let end = self.whole.end;
        match &self.value {
            Some(value) if text[..value.end].ends_with(b"\\") => line_end(text, end),
            Some(_) => end,
            None => {
                (0..=MOST_LINES).fold(end, |end, _| line_end(text, skip(text, end, is_line_break)))
            }
        }
    }

    /// The fast path, which fits nearly every tag: a short name of letters, one space and no escapes.
    #[inline]
    fn tidy(text: &[u8], at: usize) -> Option<Self> {
        let lanes = |at: usize| Some(u8x16::new(*text.get(at..)?.first_chunk()?));
        let letters = (lanes(at + 1)? | u8x16::splat(0x20)) - u8x16::splat(b'a');
        let letters = letters.min(u8x16::splat(b'z' - b'a')).cmp_eq(letters);
        let name = at + 1..at + 1 + letters.move_mask().trailing_ones() as usize;
        if text[at] != b'[' || name.is_empty() || !matches!(text[name.end..], [b' ', b'"', ..]) {
            return None;
        }
        let mut end = name.end + 2;
        loop {
            let lanes = lanes(end)?;
            let is = |byte| lanes.cmp_eq(u8x16::splat(byte));
            match (is(b'"') | is(b'\\') | is(b'\n') | is(b'\r')).move_mask() {
                0 => end += 16,
                found => break end += found.trailing_zeros() as usize,
            }
        }
        matches!(text[end..], [b'"', b']', ..]).then_some(Self {
            whole: at..end + 2,
            value: Some(name.end + 2..end),
            name,
        })
    }

    fn loose(text: &[u8], at: usize) -> Option<Self> {
        let name = name(text, at)?;
        let closed = opening_quote(text, &name).and_then(|quote| value(text, quote));
        let (value, end) = match closed {
            Some((value, end)) => (Some(value), end),
            None => (None, line_end(text, at)),
        };
        let whole = at..end;
        Some(Self { whole, name, value })
    }
}

/// The value after the `opening` quote, and the end of its tag. It runs to `"]`, because many
/// programs escape neither the quotes in a value nor a backslash at its end.
fn value(text: &[u8], opening: Range<usize>) -> Option<(Range<usize>, usize)> {
    let start = opening.end;
    // A Windows-1252 quote is also the last byte of some UTF-8 letters, so it closes only such a quote.
    let is_from_windows = opening.len() == 1 && !text[opening.start].is_ascii();
    let may_close = |quote: &&&[u8]| is_from_windows || str::from_utf8(quote).is_ok();
    let quotes = || QUOTES.iter().filter(may_close);
    let mut line = start;
    for _ in 0..MOST_LINES {
        let (end, mut escaped) = (line_end(text, line), None);
        for bracket in memchr::memchr_iter(b']', &text[line..end]).map(|length| line + length) {
            let quoted = text[start..bracket].trim_ascii_end();
            if let Some(value) = quotes().find_map(|quote| quoted.strip_suffix(*quote)) {
                let closed = Some((start..start + value.len(), bracket + 1));
                if value.iter().rev().take_while(|&&b| b == b'\\').count() % 2 == 0 {
                    return closed;
                }
                escaped = closed;
            }
        }
        line = skip(text, end, is_line_break);
        let next_line = &text[line..line_end(text, line)];
        if escaped.is_some() || next_line.trim_ascii_start().starts_with(b"[") {
            return escaped;
        }
    }
    None
}

/// False for the values that stand for "unknown", such as `?`, `-` and `????.??.??`.
pub(crate) fn says_something(value: &str) -> bool {
    !value.chars().all(is_unknown)
}

pub(super) fn is_unknown(sign: char) -> bool {
    matches!(sign, '?' | '.' | '-')
}

/// A value on one line, without its escapes.
pub(super) fn unescape(value: Cow<'_, str>) -> Cow<'_, str> {
    if !value.contains(['\\', '\n', '\r']) {
        return value;
    }
    let lines = value
        .split(['\n', '\r'])
        .map(str::trim)
        .filter(|line| !line.is_empty());
    let line = Vec::from_iter(lines).join(" ");
    let parts = line.split(r"\\").map(|part| part.replace("\\\"", "\""));
    parts.collect::<Vec<_>>().join("\\").into()
}
