//! The texts of a chart. A long one is broken into lines, and never shortened.

use unicode_normalization::char::is_combining_mark;

use crate::base::error::Result;
use crate::tables::{Align, Cell, Column, Derivation, Kind, Row, Wording};
use crate::typeset::Host;
use crate::typeset::table::{Headings, Label, Style};

/// In ems: a line of a name beside the plot, and of a title above or below it.
const NAME_LINE: f32 = 13.0;
pub(super) const TITLE_LINE: f32 = 19.0;
/// A word that fills more than a line is cut into pieces of so many letters.
const PIECE: usize = 4;
const COMMA: &str = ", ";

/// What labels a row or a column.
#[derive(Debug, Clone)]
pub(super) struct Name {
    pub label: Label,
    pub lines: usize,
}

impl Name {
    fn stacked(lines: Vec<Label>, style: &Style) -> Result<Self> {
        let (label, lines) = (style.stacked(&lines, Align::Right)?, lines.len());
        Ok(Self { label, lines })
    }
}

/// What the `keys` of these rows say.
pub(super) fn of_rows(rows: &[&Row], keys: &[usize], headings: &Headings) -> Result<Vec<Name>> {
    let style = headings.style;
    let mut names = vec![Vec::new(); rows.len()];
    for &key in keys {
        let mut column = headings.outline.columns[key].clone();
        // Moves are set in letters, since figurines need a package.
        let are_moves = column.kind == Kind::Game;
        let cells = Vec::from_iter(rows.iter().map(|row| match &row.cells[key] {
            Cell::Text(moves) if are_moves => Cell::Text(style.words.alphabet.spell(moves)),
            cell => cell.clone(),
        }));
        if are_moves {
            column.kind = Kind::Text;
        }
        let labels = labels(&cells, &column, style)?;
        for ((name, cell), label) in names.iter_mut().zip(&cells).zip(labels) {
            let lines = match cell.as_text() {
                Some(text) if label.width > NAME_LINE => lines(text, NAME_LINE, style)?,
                _ => vec![label],
            };
            append(name, lines);
        }
    }
    let stacked = |lines| Name::stacked(lines, style);
    names.into_iter().map(stacked).collect()
}

/// Adds the lines of a further key after a comma, on the same line if there is room.
fn append(name: &mut Vec<Label>, mut lines: Vec<Label>) {
    if let Some(last) = name.pop() {
        let both = Label::joined(&[last.clone(), lines[0].clone()], COMMA);
        match both.width <= NAME_LINE {
            true => lines[0] = both,
            false => name.push(Label::joined(&[last, Label::default()], COMMA.trim())),
        }
    }
    name.extend(lines);
}

/// The headings of these columns, to label an axis.
pub(super) fn of_columns(columns: &[usize], headings: &Headings) -> Result<Vec<Name>> {
    let name = |&index: &usize| {
        let title = headings.title(index)?;
        let lines = match typed_title(index, headings) {
            Some(text) if title.width > NAME_LINE => lines(text, NAME_LINE, headings.style)?,
            _ => vec![title],
        };
        Name::stacked(lines, headings.style)
    };
    columns.iter().map(name).collect()
}

/// The headings of these columns as titles, which TeX breaks at spaces and within very long words.
pub(super) fn titles(columns: &[usize], headings: &Headings) -> Result<Vec<Label>> {
    let style = headings.style;
    let word = |word: &str| {
        let lines = lines(word, TITLE_LINE, style)?;
        let lines = Vec::from_iter(lines.into_iter().map(|line| line.latex));
        Ok(lines.join(r"\allowbreak{}"))
    };
    let title = |&index: &usize| {
        let mut title = headings.title(index)?;
        if let Some(text) = typed_title(index, headings).filter(|_| title.width > TITLE_LINE) {
            title.latex = Result::<Vec<_>>::from_iter(text.split_whitespace().map(word))?.join(" ");
        }
        Ok(title)
    };
    columns.iter().map(title).collect()
}

/// One title for several columns.
pub(super) fn title(columns: &[usize], headings: &Headings) -> Result<Label> {
    let mut titles = titles(columns, headings)?;
    titles.retain(|title| !title.latex.is_empty());
    Ok(Label::joined(&titles, COMMA))
}

/// What the columns of a pivot are values of, and what its cells measure.
pub(super) fn of_pivot(headings: &Headings) -> Result<Option<[Label; 2]>> {
    let both = |[across, measure]: [usize; 2]| {
        Ok([title(&[across], headings)?, title(&[measure], headings)?])
    };
    headings.pivot().map(both).transpose()
}

/// The heading, if it is plain text of the user's.
fn typed_title<'a>(index: usize, headings: &'a Headings) -> Option<&'a str> {
    let column = &headings.presentation.headed[index];
    match (headings.presentation.heading(index), &column.derivation) {
        (Some(Wording::Text(text)), _) => Some(text),
        (None, Some(Derivation::Value(cell))) => cell.as_text(),
        (None, None) => (column.title.as_deref()).filter(|&title| title != column.name),
        _ => None,
    }
}

/// `text` in lines of at most `room` ems, broken after a space or a mark where that can be done.
fn lines(text: &str, room: f32, style: &Style) -> Result<Vec<Label>> {
    let words = Vec::from_iter(text.split_inclusive([' ', '-', '/', '_']));
    let mut pieces = Vec::new();
    for (word, label) in words.iter().zip(texts(&words, style)?) {
        match label.width > room {
            true => pieces.extend(cut(word)),
            false => pieces.push(word),
        }
    }
    let (mut lines, mut left) = (vec![String::new()], room);
    for (piece, label) in pieces.iter().zip(texts(&pieces, style)?) {
        if label.width > left {
            lines.push(String::new());
            left = room;
        }
        lines.last_mut().expect("there is a line").push_str(piece);
        left -= label.width;
    }
    texts(&Vec::from_iter(lines.iter().map(|it| it.trim())), style)
}

/// Cuts a word into short pieces. An accent stays with its letter.
fn cut(word: &str) -> Vec<&str> {
    let letters = word.char_indices().filter(|it| !is_combining_mark(it.1));
    let cuts = letters.map(|(at, _)| at).step_by(PIECE).skip(1);
    let ends = Vec::from_iter([0].into_iter().chain(cuts).chain([word.len()]));
    ends.windows(2).map(|it| &word[it[0]..it[1]]).collect()
}

pub(super) fn texts(texts: &[&str], style: &Style) -> Result<Vec<Label>> {
    let cells = Vec::from_iter(texts.iter().map(Cell::text));
    labels(&cells, &Column::shown("", Kind::Text), style)
}

/// A paper may print other scripts romanised, which takes more room.
fn labels(cells: &[Cell], column: &Column, style: &Style) -> Result<Vec<Label>> {
    let growth = |letter: char| match letter {
        '\u{370}'..='\u{1cff}' => 0.15,
        '\u{2e80}'.. => 1.6,
        _ => 0.0,
    };
    let mut labels = style.labels(cells, column)?;
    for (label, cell) in labels.iter_mut().zip(cells) {
        if let (Some(text), Host::Paper) = (cell.as_text(), style.host) {
            label.width += text.chars().map(growth).sum::<f32>();
        }
    }
    Ok(labels)
}
