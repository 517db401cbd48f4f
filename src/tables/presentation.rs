//! How a table is shown to a reader, in LaTeX or in Markdown.

use super::{ChartKind, Column, Frame, Kind, Outline, Pivot, Request, column};
use crate::base::error::{Error, Result};
use crate::base::names::named_enum;

named_enum!(Align, "alignment" { Left = "left", Center = "center", Right = "right" });

/// Words of the user's.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Wording {
    /// Prints as typed.
    Text(String),
    Latex(String),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Arrangement {
    #[default]
    Plain,
    /// This many groups side by side.
    Folded(usize),
    Transposed,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Presentation {
    pub caption: Option<Wording>,
    pub note: Option<Wording>,
    pub arrangement: Arrangement,
    pub frame: Frame,
    /// Whether the user chose the columns, and the order of the rows.
    pub names_columns: bool,
    pub is_sorted: bool,
    /// All that have a heading: those shown, then the two of a pivot, then the count of a histogram.
    pub headed: Vec<Column>,
    /// By the index among those.
    headings: Vec<(usize, Wording)>,
    alignments: Vec<(usize, Align)>,
}

impl Wording {
    pub fn as_typed(&self) -> &str {
        let (Self::Text(typed) | Self::Latex(typed)) = self;
        typed
    }
}

impl Arrangement {
    /// No page has room for more.
    const MOST_GROUPS: usize = 20;

    fn new(fold: Option<usize>, transpose: bool) -> Result<Self> {
        match (fold, transpose) {
            (Some(_), true) => {
                Err(Error::usage("a table cannot be both folded and transposed").hint("choose one"))
            }
            (Some(groups @ 1..=Self::MOST_GROUPS), _) => Ok(Self::Folded(groups)),
            (Some(groups), _) => Err(Error::usage(format!(
                "a table cannot be folded into {groups} groups"
            ))
            .hint(format!("give a number from 1 to {}", Self::MOST_GROUPS))),
            (None, true) => Ok(Self::Transposed),
            (None, false) => Ok(Self::Plain),
        }
    }
}

impl Presentation {
    /// Without the `outline` of what is shown, the options for single columns are passed over.
    pub fn new(request: &Request, outline: Option<&Outline>) -> Result<Self> {
        let styling = &request.styling;
        let wording = |name, text: &Option<String>, latex: &Option<String>| match (text, latex) {
            (Some(_), Some(_)) => Err(Error::usage(format!(
                "both `{name}` and `{name}_latex` are given"
            ))
            .hint("keep one")),
            _ => Ok((text.clone().map(Wording::Text)).or(latex.clone().map(Wording::Latex))),
        };
        let mut presentation = Self {
            caption: wording("caption", &styling.caption, &styling.caption_latex)?,
            note: wording("note", &styling.note, &styling.note_latex)?,
            arrangement: Arrangement::new(styling.fold, styling.transpose)?,
            frame: request.frame.clone(),
            names_columns: request.selection.columns.is_some(),
            is_sorted: request.selection.sort.is_some(),
            ..Self::default()
        };
        presentation.check_label()?;
        let Some(Outline { columns, pivot, .. }) = outline else {
            return Ok(presentation);
        };
        let pivoted = pivot.iter().cloned();
        let pivoted = pivoted.flat_map(|Pivot { across, measure }| [across, measure]);
        let counted = (request.frame.chart == Some(ChartKind::Histogram)).then(Column::count);
        let headed = Vec::from_iter(columns.iter().cloned().chain(pivoted).chain(counted));
        let text = |text: &str| Ok(Wording::Text(text.into()));
        let latex = |latex: &str| Ok(Wording::Latex(latex.into()));
        let headings = [
            by_column(["--heading", "sp=Number"], &styling.heading, &headed, text)?,
            by_column(
                ["--heading-latex", "'value=$a_n$'"],
                &styling.heading_latex,
                &headed,
                latex,
            )?,
        ];
        presentation.headings = headings.concat();
        presentation.alignments =
            by_column(["--align", "sp=center"], &styling.align, columns, alignment)?;
        Ok(Self {
            headed,
            ..presentation
        })
    }

    fn check_label(&self) -> Result<()> {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || ":-_./+".contains(c);
        match &self.frame.label {
            Some(label) if label.is_empty() || !label.chars().all(is_allowed) => {
                Err(Error::usage(format!("`{label}` cannot be a label"))
                    .hint("use ASCII letters, digits and : - _ . / +"))
            }
            Some(_) if self.caption.is_none() => {
                Err(Error::usage("a label needs a caption to give it a number")
                    .hint("add --caption"))
            }
            _ => Ok(()),
        }
    }

    /// The caption, the note and the headings.
    pub fn wordings(&self) -> impl Iterator<Item = &Wording> {
        let headings = self.headings.iter().map(|(_, heading)| heading);
        self.caption.iter().chain(&self.note).chain(headings)
    }

    /// The heading that the user gave the column at `index`.
    pub fn heading(&self, index: usize) -> Option<&Wording> {
        let given = self.headings.iter().rfind(|(column, _)| *column == index);
        given.map(|(_, heading)| heading)
    }

    /// The alignment that the user gave the column at `index`.
    pub fn given_alignment(&self, index: usize) -> Option<Align> {
        let given = self.alignments.iter().rfind(|(column, _)| *column == index);
        given.map(|&(_, alignment)| alignment)
    }

    pub fn alignment(&self, index: usize, column: &Column) -> Align {
        let usual = if column.kind == Kind::Number {
            Align::Right
        } else {
            Align::Left
        };
        self.given_alignment(index).unwrap_or(usual)
    }
}

/// Reads the values of an option that takes `COLUMN=VALUE`.
fn by_column<T>(
    [option, example]: [&str; 2],
    pairs: &[String],
    columns: &[Column],
    read: impl Fn(&str) -> Result<T>,
) -> Result<Vec<(usize, T)>> {
    let pair = |pair: &String| {
        let (name, value) = pair.split_once('=').ok_or_else(|| {
            Error::usage(format!("`{pair}` has no `=`"))
                .hint(format!("write it like {option} {example}"))
        })?;
        let column = column::find(columns, name)
            .map_err(|error| error.note("a column must be among those that are shown"))?;
        Ok((column, read(value)?))
    };
    let read: Result<_> = pairs.iter().map(pair).collect();
    read.map_err(|error| error.context(option))
}

fn alignment(typed: &str) -> Result<Align> {
    match typed.trim() {
        "l" => Ok(Align::Left),
        "c" | "centre" => Ok(Align::Center),
        "r" => Ok(Align::Right),
        other => other.parse(),
    }
}
