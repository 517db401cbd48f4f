//! Taking a position out of what it was copied with: quotes, a PGN tag, an EPD line, a web address.

use percent_encoding::percent_decode_str;

const QUOTES: [char; 12] = ['"', '\'', '`', '“', '”', '„', '‘', '’', '«', '»', '‹', '›'];
const FEN_RANKS: usize = 8;
/// An EPD line has this many fields of a FEN, and then its operations.
const EPD_FIELDS: usize = 4;

pub(crate) fn tidy(input: &str) -> String {
    let decoded = percent_decode_str(input).decode_utf8_lossy();
    let plain: String = decoded.chars().filter_map(plain_character).collect();
    let text = unquoted(&plain);
    match text.contains('/') {
        true => fen_within(text),
        false => text.to_owned(),
    }
}

/// `text` without quotes around it, or the full stop of the sentence that it ended.
pub(super) fn unquoted(text: &str) -> &str {
    let is_wrapping = |c: char| c.is_whitespace() || QUOTES.contains(&c);
    let text = text.trim_matches(is_wrapping);
    match text.strip_suffix('.') {
        Some(rest) if !rest.ends_with('.') => rest.trim_end_matches(is_wrapping),
        _ => text,
    }
}

/// Word processors and web pages bring spaces and dashes of their own, some of them invisible.
fn plain_character(character: char) -> Option<char> {
    match character {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        _ if character.is_whitespace() => Some(' '),
        _ => Some(character),
    }
}

fn fen_within(text: &str) -> String {
    let text = text.trim_start_matches('[').trim_end_matches(']');
    let has_operations = text.contains(';');
    let text = text.split(';').next().unwrap_or(text);
    let text = unquoted(after_label(text).unwrap_or_else(|| in_path(text)));
    let fields = text
        .split([' ', '_', '+'])
        .filter(|field| !field.is_empty());
    let is_operation = |index, field: &str| {
        has_operations
            && index >= EPD_FIELDS
            && field.starts_with(|c: char| c.is_ascii_alphabetic())
    };
    let fields: Vec<&str> = fields
        .enumerate()
        .map_while(|(index, field)| (!is_operation(index, field)).then_some(field))
        .collect();
    fields.join(" ")
}

/// What follows `FEN`, as in a PGN tag, a sentence or the query of a web address.
fn after_label(text: &str) -> Option<&str> {
    let at = text.to_ascii_lowercase().rfind("fen")?;
    let rest = text[at + "fen".len()..].strip_prefix([' ', ':', '=', '"'])?;
    rest.split(['&', '#'])
        .next()
        .filter(|fen| fen.contains('/'))
}

/// The FEN that ends the path of a web address. Other text is returned whole.
fn in_path(text: &str) -> &str {
    let path = text.split(['?', '#']).next().unwrap_or(text);
    let host = text.split('/').next().unwrap_or(text);
    if !host.contains(['.', ':']) {
        return text;
    }
    let path = path.trim_end_matches('/');
    let before = path.rmatch_indices('/').nth(FEN_RANKS - 1);
    before.map_or(text, |(at, _)| &path[at + 1..])
}
