//! A game's tree as paragraphs of LaTeX, with diagrams between them.

use std::fmt::Write as _;
use std::mem;

use cozy_chess::Color;
use serde::Serialize;
use textwrap::Options;
use textwrap::WordSplitter::NoHyphenation;

use super::comment::{self, Part};
use super::drawings::{self, Drawing};
use super::length::Room;
use super::notation::{FROM_BLACK, annotated, asks_for_diagram, leading_glyphs, number, result};
use super::style::Style;
use crate::pgn::{MoveLine, Note, Ply, Position, Record, Start, Tree};
use crate::typeset::Host;

/// The brackets of variations at the first, second and third level. Deeper levels repeat them.
const BRACKETS: [(&str, &str); 3] = [("[", "]"), ("(", ")"), (r"\{", r"\}")];
const LINE_LENGTH: usize = 97;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Passage {
    Paragraph {
        latex: String,
        /// The nesting depth of the long variation that it belongs to; 0 in the main line.
        depth: usize,
        /// Whether it holds moves of the main line, and not notes to them.
        is_main: bool,
    },
    Diagram {
        fen: String,
        /// Such as `e2-e4`; empty if no move leads here.
        squares: String,
        /// That move with its number.
        after: String,
        in_variation: bool,
        /// Whether it shows the end of the game, and whether the last move stands just above it.
        is_last: bool,
        is_below_move: bool,
        inverse: bool,
        drawings: Vec<Drawing>,
    },
}

/// A position, with all that its diagram would show.
struct Scene<'a> {
    position: &'a Position,
    ply: Option<&'a Ply>,
    drawings: Vec<Drawing>,
}

impl<'a> Scene<'a> {
    fn before(line: &MoveLine, position: &'a Position) -> Self {
        Self {
            position,
            ply: None,
            drawings: drawings::of(line.comments.iter().map(String::as_str)),
        }
    }

    fn after(ply: &'a Ply) -> Self {
        Self {
            position: &ply.after,
            ply: Some(ply),
            drawings: drawings::of(ply.comments()),
        }
    }
}

pub(super) fn is_seen_by_black(record: &Record) -> bool {
    let orientation = record.known("Orientation");
    orientation.is_some_and(|it| it.eq_ignore_ascii_case("black"))
}

/// The passages of `game`, which is the tree of `record` without any notes that are not wanted, and
/// the index of the one with the first move.
pub(super) fn of(record: &Record, game: &Tree, style: &Style) -> (Vec<Passage>, usize) {
    let diagrams = &style.detail.diagrams;
    let mut writer = Writer {
        style,
        inverse: is_seen_by_black(record),
        room: Room::new(diagrams.drawings),
        passages: Vec::new(),
        paragraph: String::new(),
        brackets: String::new(),
        moves: String::new(),
        depth: 0,
        indent: 0,
        shown: false,
        is_main: false,
        first_move: 0,
        last_move: None,
    };
    // A game that begins at none of the starts always gets a diagram, as no number can name its position.
    let start = record.start();
    if record.played() && start != Start::Unknown && (diagrams.start || start.sides().is_none()) {
        writer.diagram(&Scene::before(&game.line, &game.position));
    }
    writer.line(&game.line, &game.position);
    writer.end_moves();
    // An empty game prints `*`, or else TeX would keep its heading together with the next game's.
    let is_empty = writer.passages.is_empty() && writer.paragraph.is_empty();
    if let Some(result) = result(record.outcome()).or(is_empty.then_some("*")) {
        writer.is_main = true;
        let tie = if writer.paragraph.is_empty() { "" } else { "~" };
        let _ = write!(writer.paragraph, r"{tie}\textbf{{\mbox{{{result}}}}}");
    }
    if !record.played() {
        let remark = style.escape(&style.words.get("not_played").to_lowercase());
        writer.add(&format!("({remark})"));
    }
    writer.end_paragraph();
    if let Some(last) = game.line.plies.last().map(Scene::after)
        && (diagrams.end || writer.wants_drawn(&last))
    {
        writer.diagram(&last);
    }
    (writer.passages, writer.first_move)
}

/// The paragraphs among these `passages`, as one text.
pub(super) fn text(passages: &[Passage]) -> String {
    let paragraphs = passages.iter().filter_map(|passage| match passage {
        Passage::Paragraph { latex, .. } => Some(&**latex),
        Passage::Diagram { .. } => None,
    });
    Vec::from_iter(paragraphs).join("\n\n")
}

/// About how many centimetres a game takes on a sheet of its own, with its heading.
pub(super) fn height(passages: &[Passage]) -> usize {
    const CHARACTERS_PER_CENTIMETRE: usize = 140;
    let height = |passage: &Passage| match passage {
        Passage::Paragraph { latex, .. } => latex.len().div_ceil(CHARACTERS_PER_CENTIMETRE),
        Passage::Diagram { .. } => 8,
    };
    2 + passages.iter().map(height).sum::<usize>()
}

struct Writer<'a> {
    style: &'a Style<'a>,
    inverse: bool,
    room: Room,
    passages: Vec<Passage>,
    paragraph: String,
    /// Opening brackets that will be written before the next word.
    brackets: String,
    /// Moves that have not yet been added to the paragraph.
    moves: String,
    depth: usize,
    /// The depth of the innermost variation that has paragraphs of its own.
    indent: usize,
    /// Whether the present position has had its diagram.
    shown: bool,
    /// Whether the paragraph has moves of the main line, or the result.
    is_main: bool,
    /// The indices of the passages with the first move of the game and, once it is written, the last.
    first_move: usize,
    last_move: Option<usize>,
}

impl Writer<'_> {
    fn line(&mut self, line: &MoveLine, from: &Position) {
        let scene = Scene::before(line, from);
        if self.wants_drawn(&scene) && !comment::place_diagram(&line.comments) {
            self.diagram(&scene);
        }
        for text in &line.comments {
            self.comment(text, &scene);
        }
        if self.depth == 0 {
            self.end_paragraph();
            self.first_move = self.passages.len();
        }
        let mut before = from;
        for (index, ply) in line.plies.iter().enumerate() {
            self.ply(ply);
            let (scene, in_main_line) = (Scene::after(ply), self.depth == 0);
            let asked = &self.style.detail.diagrams.moves;
            let is_last = in_main_line && index + 1 == line.plies.len();
            self.last_move = is_last.then_some(self.passages.len()).or(self.last_move);
            // The diagram of the last position comes after the result.
            let waits = is_last && self.room.holds_notes(ply);
            if asks_for_diagram(ply)
                || in_main_line && asked.contains(&(ply.number, ply.color))
                || self.wants_drawn(&scene) && !waits && !comment::place_diagram(ply.comments())
            {
                self.diagram(&scene);
            }
            self.notes(ply, &scene, before);
            before = &ply.after;
        }
        if line.is_cut {
            self.add(r"\dots{}");
        }
    }

    fn wants_drawn(&self, scene: &Scene) -> bool {
        self.style.detail.diagrams.drawings && !scene.drawings.is_empty()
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

    fn notes(&mut self, ply: &Ply, scene: &Scene, before: &Position) {
        let is_apart = self.depth == 0 && !self.room.leaves_in_main_line(ply);
        // If one variation of a move is long, all of them get paragraphs of their own.
        let are_long = !ply.variations().all(|line| self.room.holds_variation(line));
        if is_apart {
            self.end_paragraph();
        }
        for note in &ply.notes {
            match note {
                Note::Comment(text) => self.comment(text, scene),
                Note::Variation(line) if are_long => {
                    self.end_paragraph();
                    self.indent += 1;
                    self.variation(line, before);
                    self.end_paragraph();
                    self.indent -= 1;
                }
                Note::Variation(line) => self.variation(line, before),
            }
        }
        if is_apart {
            self.end_paragraph();
        }
    }

    fn variation(&mut self, line: &MoveLine, from: &Position) {
        let (opening, closing) = BRACKETS[self.depth % BRACKETS.len()];
        self.end_moves();
        self.brackets += opening;
        let shown = mem::take(&mut self.shown);
        self.depth += 1;
        self.line(line, from);
        self.end_moves();
        self.depth -= 1;
        self.shown = shown;
        // The bracket joins the last word, even if a diagram or the end of a paragraph follows that.
        let mut earlier = self.passages.iter_mut().rev();
        let last = earlier.find_map(|passage| match passage {
            Passage::Paragraph { latex, .. } => Some(latex),
            Passage::Diagram { .. } => None,
        });
        match last {
            Some(latex) if self.paragraph.is_empty() => *latex += closing,
            _ => self.paragraph += closing,
        }
    }

    fn comment(&mut self, text: &str, scene: &Scene) {
        for (index, part) in comment::parts(text).iter().enumerate() {
            match part {
                Part::Diagram => self.diagram(scene),
                Part::NewParagraph => self.end_paragraph(),
                Part::Word(word)
                    if index == 0 && comment::clings(word) && self.brackets.is_empty() =>
                {
                    self.end_moves();
                    self.paragraph += &comment::word_as_latex(word, self.style);
                }
                Part::Word(word)
                    if index > 0 && comment::is_set_off(word) && !self.paragraph.is_empty() =>
                {
                    self.paragraph.extend(["~", word]);
                }
                Part::Word(word) => self.add(&comment::word_as_latex(word, self.style)),
            }
        }
    }

    fn diagram(&mut self, scene: &Scene) {
        if mem::replace(&mut self.shown, true) {
            return;
        }
        self.end_paragraph();
        let (ply, squares) = (scene.ply, scene.ply.and_then(|ply| ply.squares));
        let after = ply.map(|ply| self.marked_as_san(number(ply) + &annotated(ply)));
        let last_move = self.last_move.filter(|_| self.depth == 0);
        self.passages.push(Passage::Diagram {
            is_last: last_move.is_some(),
            is_below_move: last_move.is_some_and(|it| it + 1 == self.passages.len()),
            fen: scene.position.fen(),
            squares: squares.map_or(String::new(), |(from, to)| format!("{from}-{to}")),
            after: after.unwrap_or_default(),
            in_variation: self.depth > 0,
            inverse: self.inverse || ply.is_some_and(|ply| ply.glyphs.contains(&FROM_BLACK)),
            drawings: scene.drawings.clone(),
        });
    }

    fn add(&mut self, latex: &str) {
        self.end_moves();
        if !self.paragraph.is_empty() {
            self.paragraph.push(' ');
        }
        self.paragraph
            .extend([&mem::take(&mut self.brackets), latex]);
    }

    fn end_moves(&mut self) {
        let moves = mem::take(&mut self.moves);
        let command = if self.depth == 0 { "mainline" } else { "moves" };
        if !moves.is_empty() {
            self.is_main |= self.depth == 0;
            let moves = self.marked_as_san(moves.trim_end().into());
            self.add(&format!(r"\tabiya{command}{{{moves}}}"));
        }
    }

    /// In a book, marks moves that have no glyphs as plain SAN, which TeX can set without parsing it.
    fn marked_as_san(&self, moves: String) -> String {
        match self.style.host == Host::Document && !moves.contains('$') {
            true => format!(r"\tabiyasan{{{moves}}}"),
            false => moves,
        }
    }

    fn end_paragraph(&mut self) {
        self.end_moves();
        let paragraph = mem::take(&mut self.paragraph);
        if !paragraph.is_empty() {
            // Break lines only at spaces, since TeX reads a line end as a space.
            let lines = Options::new(LINE_LENGTH)
                .break_words(false)
                .word_splitter(NoHyphenation);
            self.passages.push(Passage::Paragraph {
                latex: textwrap::fill(paragraph.trim_end(), lines),
                depth: self.indent,
                is_main: mem::take(&mut self.is_main),
            });
        }
    }
}
