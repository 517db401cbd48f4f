//! How a table is shown to a reader, in LaTeX or in Markdown.

use super::{Column, Kind, column};
use crate::base::error::{Error, Result};
use crate::base::names::named_enum;

named_enum!(#[derive(Hash)] Align, "alignment" { Left = "left", Center = "center", Right = "right" });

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
    /// By the index of the column.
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

    pub fn new(fold: Option<usize>, transpose: bool) -> Result<Self> {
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
    pub fn rename(&mut self, columns: &[Column], name: &str, heading: Wording) -> Result<()> {
        self.headings.push((shown(columns, name)?, heading));
        Ok(())
    }

    pub fn align(&mut self, columns: &[Column], name: &str, alignment: &str) -> Result<()> {
        let alignment = match alignment.trim() {
            "l" => Align::Left,
            "c" | "centre" => Align::Center,
            "r" => Align::Right,
            other => other.parse()?,
        };
        self.alignments.push((shown(columns, name)?, alignment));
        Ok(())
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

fn shown(columns: &[Column], name: &str) -> Result<usize> {
    column::find(columns, name)
        .map_err(|error| error.note("a column must be among those that are shown"))
}
