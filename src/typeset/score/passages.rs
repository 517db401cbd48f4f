//! A game's tree as paragraphs of LaTeX, with diagrams between them.

use std::fmt::Write as _;
use std::mem;

use cozy_chess::Color;
use serde::Serialize;
use textwrap::Options;
use textwrap::WordSplitter::NoHyphenation;

use super::comment::{self, Part};
use super::style::Style;
use crate::pgn::{Line, Note, Outcome, Ply, Position, Tree};

/// Glyphs that ask for a diagram: Scid's, and ChessPad's from either side.
const DIAGRAM_GLYPHS: [u8; 3] = [201, 220, FROM_BLACK];
const FROM_BLACK: u8 = 221;
const SUFFIXES: [&str; 7] = ["", "!", "?", "!!", "??", "!?", "?!"];
/// Notes of more characters than this get a paragraph of their own.
const SHORT_NOTES: usize = 120;
const LINE_LENGTH: usize = 97;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Passage {
    Paragraph {
        latex: String,
    },
    Diagram {
        fen: String,
        /// Such as `e2-e4`; empty if no move leads here.
        squares: String,
        /// That move with its number.
        after: String,
        in_variation: bool,
        inverse: bool,
    },
}

pub(super) fn of(game: &Tree, style: &Style) -> Vec<Passage> {
    let diagrams = style.diagrams;
    let mut writer = Writer {
        style,
        passages: Vec::new(),
        paragraph: String::new(),
        moves: String::new(),
        depth: 0,
        shown: false,
    };
    // Where there is no start to name, only a diagram can say how the game begins.
    if game.played && (diagrams.start || game.start.sides().is_none()) {
        writer.diagram(&game.position, None);
    }
    writer.line(&game.line, &game.position);
    // Without a line of its own, an empty game would tie its heading to the next.
    let placeholder = game.line.plies.is_empty().then_some("*");
    if let Some(result) = result(game.outcome).or(placeholder) {
        writer.end_moves();
        let tie = if writer.paragraph.is_empty() { "" } else { "~" };
        let _ = write!(writer.paragraph, r"{tie}\textbf{{\mbox{{{result}}}}}");
    }
    if !game.played {
        writer.add(&format!(
            "({})",
            style.escape(&style.words.get("not_played").to_lowercase())
        ));
    }
    writer.end_paragraph();
    if let (true, Some(last)) = (diagrams.end, game.line.plies.last()) {
        writer.diagram(&last.after, Some(last));
    }
    writer.passages
}

/// About how many centimetres a game takes on a sheet of its own, with its heading.
pub(super) fn height(passages: &[Passage]) -> usize {
    const CHARACTERS_PER_CENTIMETRE: usize = 140;
    let height = |passage: &Passage| match passage {
        Passage::Paragraph { latex } => latex.len().div_ceil(CHARACTERS_PER_CENTIMETRE),
        Passage::Diagram { .. } => 8,
    };
    2 + passages.iter().map(height).sum::<usize>()
}

struct Writer<'a> {
    style: &'a Style<'a>,
    passages: Vec<Passage>,
    paragraph: String,
    /// Those not yet in the paragraph.
    moves: String,
    depth: usize,
    /// Whether the present position has had its diagram.
    shown: bool,
}

impl Writer<'_> {
    fn line(&mut self, line: &Line, from: &Position) {
        for text in &line.comments {
            self.comment(text, from, None);
        }
        if self.depth == 0 && length(&line.comments) > SHORT_NOTES {
            self.end_paragraph();
        }
        let mut before = from;
        for ply in &line.plies {
            self.ply(ply);
            let asked = self.style.diagrams.moves.contains(&(ply.number, ply.color));
            let marked = ply
                .glyphs
                .iter()
                .any(|glyph| DIAGRAM_GLYPHS.contains(glyph));
            if marked || (asked && self.depth == 0) {
                self.diagram(&ply.after, Some(ply));
            }
            self.notes(ply, before);
            before = &ply.after;
        }
        if line.is_cut {
            self.add(r"{[}\dots{]}");
        }
    }

    fn ply(&mut self, ply: &Ply) {
        self.shown = false;
        let leading = leading_glyphs(ply);
        if !leading.is_empty() {
            self.end_moves();
        }
        if ply.color == Color::White || self.moves.is_empty() {
            self.moves += &(leading + &number(ply));
        }
        self.moves += &annotated(ply);
        self.moves.push(' ');
    }

    fn notes(&mut self, ply: &Ply, before: &Position) {
        let is_apart = self.depth == 0 && notes_length(ply) > SHORT_NOTES;
        if is_apart {
            self.end_paragraph();
        }
        for note in &ply.notes {
            match note {
                Note::Comment(text) => self.comment(text, &ply.after, Some(ply)),
                Note::Variation(line) => self.variation(line, before),
            }
        }
        if is_apart {
            self.end_paragraph();
        }
    }

    fn variation(&mut self, line: &Line, from: &Position) {
        self.add("(");
        let shown = mem::take(&mut self.shown);
        self.depth += 1;
        self.line(line, from);
        self.end_moves();
        self.depth -= 1;
        self.shown = shown;
        // A diagram that ends a variation follows the bracket.
        let last = self
            .passages
            .iter_mut()
            .rev()
            .find_map(|passage| match passage {
                Passage::Paragraph { latex } => Some(latex),
                Passage::Diagram { .. } => None,
            });
        match last {
            Some(latex) if self.paragraph.is_empty() => latex.push(')'),
            _ => self.paragraph.push(')'),
        }
    }

    fn comment(&mut self, text: &str, position: &Position, ply: Option<&Ply>) {
        for (index, part) in comment::parts(text).iter().enumerate() {
            match part {
                Part::Diagram => self.diagram(position, ply),
                Part::NewParagraph => self.end_paragraph(),
                Part::Word(word) if index == 0 && comment::clings(word) => {
                    self.end_moves();
                    self.paragraph += &comment::word_as_latex(word, self.style);
                }
                Part::Word(word) => self.add(&comment::word_as_latex(word, self.style)),
            }
        }
    }

    fn diagram(&mut self, position: &Position, ply: Option<&Ply>) {
        if mem::replace(&mut self.shown, true) {
            return;
        }
        // The bracket of a variation that opens with a diagram waits for its first move.
        self.end_moves();
        let opening = self.paragraph.trim_end_matches('(').len();
        let brackets = self.paragraph.split_off(opening);
        self.end_paragraph();
        self.paragraph = brackets;
        let squares = ply.and_then(|ply| ply.squares);
        self.passages.push(Passage::Diagram {
            fen: position.fen(),
            squares: squares.map_or(String::new(), |(from, to)| format!("{from}-{to}")),
            after: ply.map_or(String::new(), |ply| number(ply) + &annotated(ply)),
            in_variation: self.depth > 0,
            inverse: ply.is_some_and(|ply| ply.glyphs.contains(&FROM_BLACK)),
        });
    }

    fn add(&mut self, latex: &str) {
        self.end_moves();
        let opens_variation = self.depth > 0 && self.paragraph.ends_with('(');
        if !self.paragraph.is_empty() && !opens_variation {
            self.paragraph.push(' ');
        }
        self.paragraph += latex;
    }

    fn end_moves(&mut self) {
        let moves = mem::take(&mut self.moves);
        let command = if self.depth == 0 { "mainline" } else { "moves" };
        if !moves.is_empty() {
            self.add(&format!(r"\tabiya{command}{{{}}}", moves.trim_end()));
        }
    }

    fn end_paragraph(&mut self) {
        self.end_moves();
        let paragraph = mem::take(&mut self.paragraph);
        if !paragraph.is_empty() {
            // Line ends may take the place of spaces, and of nothing else.
            let lines = Options::new(LINE_LENGTH)
                .break_words(false)
                .word_splitter(NoHyphenation);
            let latex = textwrap::fill(paragraph.trim_end(), lines);
            self.passages.push(Passage::Paragraph { latex });
        }
    }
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

fn number(ply: &Ply) -> String {
    match ply.color {
        Color::White => format!("{}. ", ply.number),
        Color::Black => format!("{}... ", ply.number),
    }
}

fn leading_glyphs(ply: &Ply) -> String {
    let leading = ply
        .glyphs
        .iter()
        .filter(|glyph| Ply::LEADING_GLYPHS.contains(glyph));
    leading.map(|glyph| format!(r"\${glyph} ")).collect()
}

/// The move and the glyphs after it, as `\tabiyamoves` takes them.
fn annotated(ply: &Ply) -> String {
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

/// About how many characters these comments print.
fn length<'a>(comments: impl IntoIterator<Item = &'a String>) -> usize {
    let length = |part| match part {
        Part::Word(word) => word.chars().count() + 1,
        Part::Diagram | Part::NewParagraph => 0,
    };
    comments
        .into_iter()
        .flat_map(|text| comment::parts(text))
        .map(length)
        .sum()
}

fn notes_length(ply: &Ply) -> usize {
    let of_ply = |ply: &Ply| "12. Nf3".len() + notes_length(ply);
    let of_note = |note: &Note| match note {
        Note::Comment(text) => length([text]),
        Note::Variation(line) => {
            length(&line.comments) + line.plies.iter().map(of_ply).sum::<usize>()
        }
    };
    ply.notes.iter().map(of_note).sum()
}
