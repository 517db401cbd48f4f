//! A move, its glyphs and a result, as `\tabiyamoves` takes them.

use std::fmt::Write as _;

use cozy_chess::Color;

use crate::pgn::{Outcome, Ply};

/// Glyphs that ask for a diagram: Scid's, and ChessPad's from either side.
const DIAGRAM_GLYPHS: [u8; 3] = [201, 220, FROM_BLACK];
pub(super) const FROM_BLACK: u8 = 221;
const SUFFIXES: [&str; 7] = ["", "!", "?", "!!", "??", "!?", "?!"];

pub(super) fn asks_for_diagram(ply: &Ply) -> bool {
    ply.glyphs
        .iter()
        .any(|glyph| DIAGRAM_GLYPHS.contains(glyph))
}

/// As LaTeX; an unfinished game has none.
pub(super) fn result(outcome: Outcome) -> Option<&'static str> {
    match outcome {
        Outcome::WhiteWins => Some("1--0"),
        Outcome::Draw => Some("½--½"),
        Outcome::BlackWins => Some("0--1"),
        Outcome::HalfForWhite => Some("½--0"),
        Outcome::HalfForBlack => Some("0--½"),
        Outcome::BothLose => Some("0--0"),
        Outcome::Open => None,
    }
}

pub(super) fn number(ply: &Ply) -> String {
    match ply.color {
        Color::White => format!("{}. ", ply.number),
        Color::Black => format!("{}... ", ply.number),
    }
}

pub(super) fn leading_glyphs(ply: &Ply) -> String {
    let leading = ply
        .glyphs
        .iter()
        .filter(|glyph| Ply::LEADING_GLYPHS.contains(glyph));
    leading.map(|glyph| format!(r"\${glyph} ")).collect()
}

/// The move and the glyphs after it, as `\tabiyamoves` takes them.
pub(super) fn annotated(ply: &Ply) -> String {
    let mut latex = ply.san.replace('#', r"\#");
    let suffix = |glyph: &u8| SUFFIXES.get(usize::from(*glyph)).copied();
    latex.extend(ply.glyphs.iter().filter_map(suffix));
    for glyph in &ply.glyphs {
        if suffix(glyph).is_none()
            && !DIAGRAM_GLYPHS.contains(glyph)
            && !Ply::LEADING_GLYPHS.contains(glyph)
        {
            let _ = write!(latex, r" \${glyph}");
        }
    }
    latex
}
