//! Writes a game as it was, with the numbers of its start.

use std::io::Write;

use super::text::{BOM, begins_line, is_line_break, line_breaks, line_end, skip};
use super::tokens::count_moves;
use super::{Record, Start, Tag};

const NAMES: [&str; 2] = ["SP", "Lex"];

/// The line end that `text` uses first.
fn newline(text: &[u8]) -> &'static [u8] {
    match text[line_end(text, 0)..] {
        [b'\r', b'\n', ..] => b"\r\n",
        [b'\r', b'\r', b'\n', ..] => b"\r\r\n",
        [b'\r', ..] => b"\r",
        _ => b"\n",
    }
}

impl Record<'_> {
    /// The game with the tags `SP` and `Lex` added or corrected, or removed if its FEN has no such numbers.
    /// It always ends with a blank line, so that another game can follow. `None` if it is over the size
    /// limit.
    pub fn tagged(&self) -> Option<Vec<u8>> {
        let (text, tags) = (self.text(), &self.entry.shape.tags);
        if !self.entry.whole {
            return None;
        }
        let mut out = Vec::with_capacity(text.len() + 32);
        let newline = newline(text);
        let numbers = self.start().single();
        let numbers = numbers.map(|start| [start.sp().get(), start.lex().get()]);
        // Where no FEN says how the game began, the tags are the only record of that.
        let has_fen = !self.entry.shape.value(text, Tag::Fen).is_empty();
        let is_unnumbered = matches!(self.start(), Start::Elsewhere | Start::Unknown);
        let must_stay = is_unnumbered || numbers.is_none() && !has_fen;

        // A byte order mark belongs at the beginning of a file. In the middle it would confuse other programs.
        let drops_bom = self.n > 1 && text.starts_with(BOM);
        let mut copied = if drops_bom { BOM.len() } else { 0 };
        let mut present = [false; NAMES.len()];
        for pair in self.pairs().filter(|_| !must_stay) {
            let named = |name: &&str| text[pair.name.clone()] == *name.as_bytes();
            let (Some(index), Some(value)) = (NAMES.iter().position(named), pair.value) else {
                continue;
            };
            present[index] = true;
            if let Some(numbers) = numbers {
                out.extend(&text[copied..value.start]);
                out.extend(numbers[index].to_string().bytes());
                copied = value.end;
            } else {
                out.extend(&text[copied..pair.whole.start]);
                let alone = begins_line(text, pair.whole.start)
                    && text[pair.whole.end..].starts_with(newline);
                copied = pair.whole.end + if alone { newline.len() } else { 0 };
            }
        }
        if let Some(numbers) = numbers.filter(|_| present.contains(&false)) {
            let bare = tags.is_empty();
            // Spaces after the last tag stay on its line.
            let after = skip(text, tags.end, |byte| matches!(byte, b' ' | b'\t'));
            let at = match text.get(after) {
                _ if bare && text.starts_with(BOM) => tags.end.max(BOM.len()),
                Some(&byte) if !bare && is_line_break(byte) => after,
                _ => tags.end,
            };
            out.extend(&text[copied..at]);
            copied = at;
            for index in (0..NAMES.len()).filter(|&index| !present[index]) {
                out.extend(if bare { b"" } else { newline });
                write!(out, "[{} \"{}\"]", NAMES[index], numbers[index]).expect("a Vec has room");
                out.extend(if bare { newline } else { b"" });
            }
            out.extend(if bare { newline } else { b"" });
        }
        out.extend(&text[copied..]);
        let space = &text[text.trim_ascii_end().len()..];
        // After an LF, a lone CR would not count as a line.
        let (newline, breaks) = match (newline, memchr::memchr_iter(b'\n', space).count()) {
            (b"\r", 0) => (newline, line_breaks(space)),
            (b"\r", feeds) => (&b"\n"[..], feeds),
            other => other,
        };
        (breaks..2).for_each(|_| out.extend(newline));
        Some(out)
    }

    /// Whether this is a game beyond doubt, and not some text that happens to hold a move.
    pub fn is_unmistakable(&self) -> bool {
        let shape = &self.entry.shape;
        !shape.tags.is_empty() || shape.fault.is_none() && count_moves(self.text(), 1) > 0
    }
}
