//! How wide things print, in ems. The figures are Computer Modern's, which is wider than most.

use crate::base::origin::unmarked;
use crate::tables::{Cell, Kind};

pub(super) const DIGIT: f32 = 0.5;
/// Courier's, the widest of the usual typewriter fonts.
const TYPEWRITER: f32 = 0.6;
/// A square of a diagram in running text, with its share of the border.
const SQUARE: f32 = 1.14;
pub(super) const BOLD: f32 = 1.15;

/// Lines of text that a board takes up.
pub(super) const BOARD_LINES: f32 = 8.2;

pub(crate) fn text(text: &str) -> f32 {
    let width = |c: char| match c {
        'i' | 'l' | 'j' | 'f' | '.' | ',' | ':' | ';' | '!' | '\'' | '[' | ']' => 0.29,
        ' ' | '-' | 'I' => 0.35,
        'r' | 's' | 't' | '(' | ')' => 0.39,
        'c' | 'e' | 'z' => 0.45,
        '0'..='9' | 'a' | 'g' | 'o' | '/' => DIGIT,
        'm' | 'w' | '%' | '#' | '+' | '=' | '<' | '>' | '&' | '@' => 0.8,
        'M' | 'W' | '\u{2014}'.. => 1.0,
        _ if c.is_uppercase() => 0.75,
        _ => 0.56,
    };
    text.chars().map(width).sum()
}

pub(super) fn cell(cell: &Cell, kind: Kind) -> f32 {
    match (cell, kind) {
        (Cell::Blank, _) => 0.0,
        (Cell::Number(number @ 0..), _) => {
            DIGIT * (1 + number.checked_ilog10().unwrap_or(0)) as f32
        }
        (Cell::Flag(_), _) => text("nein"),
        (_, Kind::Diagram | Kind::Board) => 8.0 * SQUARE,
        (Cell::Text(letters), Kind::Letters | Kind::Fen) => TYPEWRITER * letters.len() as f32,
        (Cell::Text(men), Kind::Army) => men.len() as f32,
        // Figurines are wider than capitals.
        (Cell::Text(moves), Kind::Game) => 1.1 * text(moves),
        // A minus is as wide as a plus.
        (Cell::Number(_) | Cell::Decimal(_), _) => text(&cell.to_string().replace('-', "+")),
        _ => text(&cell.to_string()),
    }
}

/// The widest line of a heading. A command takes no room, except as a symbol in mathematics.
pub(super) fn latex(latex: &str) -> f32 {
    let latex = unmarked(latex);
    let line = |line: &str| {
        let stretches = line.split('$').zip([false, true].into_iter().cycle());
        stretches
            .map(|(latex, is_mathematics)| text(&printed(latex, is_mathematics)))
            .sum()
    };
    // A line may begin with the space above it, in brackets.
    let lines = latex.split(r"\\").enumerate().map(|(place, it)| {
        let spaced = it.strip_prefix('[').filter(|_| place > 0);
        spaced
            .and_then(|it| it.split_once(']'))
            .map_or(it, |it| it.1)
    });
    widest(lines.map(line))
}

/// Drops commands, their options and braces. In mathematics, a `+` stands for each command.
fn printed(latex: &str, is_mathematics: bool) -> String {
    let mut pieces = latex.split('\\');
    let mut printed = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        // TeX skips the spaces after the name of a command.
        let rest = if rest.len() < piece.len() {
            rest.trim_start()
        } else {
            rest
        };
        let option = rest.strip_prefix('[').and_then(|it| it.split_once(']'));
        printed.extend(is_mathematics.then_some('+'));
        printed += option.map_or(rest, |(_, after)| after);
    }
    printed.replace(['{', '}', '_', '^'], "")
}

/// Rounds up to a tenth, for LaTeX that people read.
pub(crate) fn rounded(ems: f32) -> f64 {
    (f64::from(ems) * 10.0 - 0.001).ceil() / 10.0
}

pub(crate) fn widest(widths: impl Iterator<Item = f32>) -> f32 {
    widths.fold(0.0, f32::max)
}
