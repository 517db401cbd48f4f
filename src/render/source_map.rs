//! Which template line wrote each line of LaTeX.
//!
//! Only a failed build needs to know. It renders once more, from templates whose every line is
//! marked, and reads the marks off the result.

use std::fmt::Write;

use super::Renderer;
use super::syntax::{self, Part};
use super::templates::Template;
use crate::base::error::Place;

/// Private-use characters, around `template:line`.
const OPEN: char = '\u{f0000}';
const CLOSE: char = '\u{f0001}';

impl Renderer {
    /// The template lines that wrote parts of line `line`, from 1, of what `template` renders.
    pub fn origins(&self, template: &str, line: usize) -> Vec<Place> {
        let marked = self.marking_lines().render(template).unwrap_or_default();
        let lines: Vec<&str> = marked.lines().take(line).collect();
        // A template that looks at text which it has captured sees the marks, and may go another way.
        let real = self.render(template).unwrap_or_default();
        if !lines
            .iter()
            .map(|line| essence(line))
            .eq(real.lines().take(line).map(essence))
        {
            return Vec::new();
        }
        // A line without a mark continues a value that an earlier line began.
        let mut with_marks = lines.iter().rev().filter(|line| line.contains(OPEN));
        let marks = with_marks
            .next()
            .into_iter()
            .flat_map(|line| line.split(OPEN).skip(1));
        let origin = |mark: &str| {
            let (name, line) = mark.split_once(CLOSE)?.0.rsplit_once(':')?;
            let template = self.templates.resolve(name)?;
            Some(Place::line(
                &template.file,
                &template.source,
                line.parse().ok()?,
            ))
        };
        marks.filter_map(origin).collect()
    }
}

pub(super) fn is_mark(c: char) -> bool {
    [OPEN, CLOSE].contains(&c)
}

pub(super) fn unmarked(line: &str) -> String {
    line.split([OPEN, CLOSE]).step_by(2).collect()
}

/// Spaces are left out too, since marks upset the padding of a table's cells.
fn essence(line: &str) -> String {
    unmarked(line).split_whitespace().collect()
}

/// Marks sit directly before visible text or a value, where they disturb no trimming of space.
pub(super) fn marked(name: &str, template: &Template) -> Template {
    let mut marked = String::new();
    let mut line = 1;
    for (part, range) in syntax::parts(&template.source) {
        let whole = &template.source[range];
        for (nth, piece) in whole.split_inclusive('\n').enumerate() {
            let visible = piece.trim_start();
            let prints = match part {
                Part::Text => !visible.is_empty(),
                Part::Expression => {
                    nth == 0 && !piece[2..].starts_with('-') && !syntax::is_assertion(whole)
                }
                Part::Statement | Part::Comment => false,
            };
            marked += &piece[..piece.len() - visible.len()];
            if prints {
                let _ = write!(marked, "{OPEN}{name}:{line}{CLOSE}");
            }
            marked += visible;
            line += usize::from(piece.ends_with('\n'));
        }
    }
    Template {
        file: template.file.clone(),
        source: marked,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::warnings::Warnings;
    use crate::render::{Model, Templates};
    use crate::settings::Config;

    /// A built-in template that marks could lead astray would leave all after it without a place.
    #[test]
    fn the_whole_booklet_can_be_traced() {
        let model = Model::new(&Config::default(), chrono::NaiveDate::default());
        let renderer = Renderer::new(Templates::of(&[]), model, Warnings::default());
        let booklet = "fischer-random-chess.tex.tera";
        let marked = renderer.marking_lines().render(booklet).unwrap();
        let real = renderer.render(booklet).unwrap();
        for (marked, real) in marked.lines().zip(real.lines()) {
            assert_eq!(essence(marked), essence(real));
        }
        let origins = renderer.origins(booklet, real.lines().count());
        assert_eq!(origins[0].text, r"\end{document}");
    }
}
