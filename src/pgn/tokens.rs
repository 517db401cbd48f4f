//! Splits the moves of a game into tokens.

use std::ops::Range;

use super::Outcome;
use super::outcome::Verdict;
use super::san::{Packed, PieceMove, Written, table};
use super::tags::LOOKAHEAD;
use super::text::{BOM, begins_line, is_space, line_end, plain, skip};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A move of the usual form, with its text.
    PieceMove(PieceMove, &'a [u8]),
    /// Any other move, or something that [`glyph`] or [`is_ornament`] may know.
    Word(&'a [u8]),
    Comment(&'a [u8]),
    UnclosedComment,
    Open,
    Close,
    CloseBrace,
}

/// The tokens of a text with their places. Move numbers are passed over.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    pub text: &'a [u8],
    pub at: usize,
}

/// No-break spaces and ellipses, in UTF-8 and Windows-1252. They occur in moves copied from a web page.
const WIDE_SPACES: [&[u8]; 5] = [b"\xc2\xa0", b"\xa0", "…".as_bytes(), b"\x85", BOM];

static ENDS_WORD: [bool; 256] = table!(256, false, |byte| {
    let sign = matches!(
        byte as u8,
        b'{' | b'}' | b'(' | b')' | b'[' | b';' | b'$' | b'!' | b'?' | b'*' | b'.'
    );
    // The last two begin a no-break space.
    sign || is_space(byte as u8) || matches!(byte, 0 | 0xa0 | 0xc2)
});

fn in_word(byte: u8) -> bool {
    !ENDS_WORD[usize::from(byte)]
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (usize, Token<'a>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let text = self.text;
        loop {
            let start = self.at;
            let byte = *text.get(start)?;
            if let Some(token) = self.usual_move(start, byte) {
                return Some((start, token));
            }
            self.at += 1;
            let token = match byte {
                b' ' | b'.' => continue,
                b'0'..=b'9' => {
                    self.at = skip(text, self.at, |byte| byte.is_ascii_digit());
                    let number = match text[self.at..] {
                        // An ellipsis or a figurine follows.
                        [] | [0x85, ..] | [0xe2, 0x80, 0xa6, ..] | [0xe2, 0x99, ..] => true,
                        [next, ..] => !in_word(next),
                    };
                    if number && &text[start..self.at] != b"0000" {
                        self.at = skip(text, self.at, |byte| byte == b'.' || byte == b' ');
                        continue;
                    }
                    self.word(start, in_word)
                }
                b'{' => match memchr::memchr(b'}', &text[start..]) {
                    Some(length) => {
                        self.at += length;
                        Token::Comment(&text[start + 1..start + length])
                    }
                    None => {
                        self.at = text.len();
                        Token::UnclosedComment
                    }
                },
                b';' => {
                    self.at = line_end(text, start);
                    Token::Comment(&text[start + 1..self.at])
                }
                b'%' if begins_line(text, start) => {
                    self.at = line_end(text, start);
                    continue;
                }
                b'(' => Token::Open,
                b')' => Token::Close,
                b'}' => Token::CloseBrace,
                b'$' => self.word(start, |byte| byte.is_ascii_digit()),
                b'!' | b'?' => self.word(start, |byte| matches!(byte, b'!' | b'?')),
                _ if is_space(byte) => continue,
                _ if byte.is_ascii() => self.word(start, in_word),
                _ => match WIDE_SPACES.iter().find(|s| text[start..].starts_with(s)) {
                    Some(space) => {
                        self.at = start + space.len();
                        continue;
                    }
                    None => self.word(start, |byte| in_word(byte) || byte == 0xc2),
                },
            };
            return Some((start, token));
        }
    }
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0 }
    }

    /// The fast path, which fits nearly every move and finds its end without a loop.
    #[inline(always)]
    fn usual_move(&mut self, start: usize, first: u8) -> Option<Token<'a>> {
        let bytes = self.text[start..]
            .first_chunk::<8>()
            .filter(|_| (b'A'..=b'z').contains(&first))?;
        let mut ends = *bytes;
        for byte in &mut ends {
            *byte = u8::from(!in_word(*byte));
        }
        let length = u64::from_le_bytes(ends).trailing_zeros() as usize / 8;
        let next = *bytes
            .get(length)
            .filter(|&&next| next != b'.' && length > 0)?;
        let mv = PieceMove::parse(Packed(u64::from_be_bytes(*bytes) >> (64 - 8 * length)))?;
        self.at = start + length + usize::from((next == b' ') | (next == b'\n'));
        Some(Token::PieceMove(mv, &bytes[..length]))
    }

    fn word(&mut self, start: usize, continues: impl Fn(u8) -> bool) -> Token<'a> {
        self.at = skip(self.text, self.at, continues);
        // The dots of "e.p." do not end a word, and it may follow its move without a space.
        if self.text[self.at - 1] == b'e' && self.text[self.at..].starts_with(b".p") {
            self.at += 2;
        }
        Token::Word(&self.text[start..self.at])
    }
}

/// The number that the standard gives an annotation, written as `$14` or as a sign.
pub(super) fn glyph(word: &[u8]) -> Option<u8> {
    Some(match str::from_utf8(word).ok()? {
        "!" => 1,
        "?" => 2,
        "!!" => 3,
        "??" => 4,
        "!?" => 5,
        "?!" => 6,
        "□" => 7,
        "=" => 10,
        "∞" | "~" => 13,
        "+=" | "+/=" | "⩲" => 14,
        "=+" | "=/+" | "⩱" => 15,
        "+/-" | "±" => 16,
        "-/+" | "∓" => 17,
        "+-" | "+--" => 18,
        "-+" | "--+" => 19,
        "|^" => 36,
        "->" => 40,
        "~=" | "=/~" => 44,
        "<=>" => 132,
        "∆" | "Δ" => 140,
        "⌓" => 142,
        "RR" => 145,
        "N" | "TN" => 146,
        "D" => 201,
        other => other.strip_prefix('$')?.parse().ok()?,
    })
}

/// Whether a comment has more than the clocks and evaluations that programs add.
pub(super) fn is_note(comment: &[u8]) -> bool {
    const LOGGED: [&[u8]; 3] = [b"[%clk", b"[%emt", b"[%ev"];
    let is_logged = |part: &[u8]| LOGGED.iter().any(|command| part.starts_with(command));
    let mut parts = comment
        .split_inclusive(|&byte| byte == b']')
        .map(<[u8]>::trim_ascii);
    parts.any(|part| !part.is_empty() && !is_logged(part))
}

/// Whether `word` can be ignored: an en passant or check sign, or a result at the end of a variation.
pub(super) fn is_ornament(word: &[u8]) -> bool {
    matches!(word, b"e.p" | b"ep" | b"+" | b"#") || Outcome::parse(word).is_some()
}

/// The result of which the `*` or `-` at `at` is part, and its place.
pub(super) fn outcome_around(text: &[u8], at: usize) -> Option<(Outcome, Range<usize>)> {
    // `side` is the number of bytes on each side of `at`: 0 in `*`, 1 in `1-0`, 2 in `½-½`, 3 in `1/2-1/2`.
    (0..=3).find_map(|side| {
        let word = at.checked_sub(side)?..at + side + 1;
        let outcome = Outcome::parse(text.get(word.clone())?)?;
        let before = text[..word.start].last();
        let follows_letter = side > 0 && before.is_some_and(u8::is_ascii_alphanumeric);
        // Do not take the beginning of `0-1/2` for `0-1`.
        let goes_on = text.get(word.end) == Some(&b'/');
        (!follows_letter && !goes_on).then_some((outcome, word))
    })
}

impl Token<'_> {
    pub fn is_move(self) -> bool {
        match self {
            Self::PieceMove(..) => true,
            Self::Word(word) => {
                Written::parse(plain(word).trim_end_matches(['!', '?', ',']).as_bytes()).is_some()
            }
            _ => false,
        }
    }
}

/// Counts the moves in the main line of `text`, and stops at `enough`.
pub(super) fn count_moves(text: &[u8], enough: usize) -> usize {
    let mut depth = 0;
    let is_main_move = |&(_, token): &(usize, Token)| {
        depth += i32::from(token == Token::Open) - i32::from(token == Token::Close);
        depth == 0 && token.is_move()
    };
    Tokens::new(text).filter(is_main_move).take(enough).count()
}

/// Whether a game without tags begins at `at`: a move, after `1.` if it must be `numbered`.
pub(super) fn begins_moves(text: &[u8], at: usize, numbered: bool) -> bool {
    let text = &text[at..text.len().min(at + LOOKAHEAD)];
    let begins =
        text.first().is_some_and(|&byte| byte != b'[') && (!numbered || text.starts_with(b"1."));
    begins && Tokens::new(text).next().is_some_and(|(_, it)| it.is_move())
}

/// Whether what stands at `at` can follow a game's tags: anything but an unknown word.
pub(super) fn begins_movetext(text: &[u8], at: usize) -> bool {
    let text = &text[at..text.len().min(at + LOOKAHEAD)];
    let known = |(_, token): (_, Token)| match token {
        Token::Word(word) => {
            token.is_move()
                || is_ornament(word)
                || glyph(plain(word).as_bytes()).is_some()
                || Verdict::read(word).is_some()
        }
        _ => true,
    };
    text.first().is_some_and(u8::is_ascii_digit) || Tokens::new(text).next().is_none_or(known)
}
