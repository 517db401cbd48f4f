//! What a column holds, and what it means.

use std::borrow::Cow;

use serde::Serialize;

use crate::base::error::Result;
use crate::base::names;

/// How a column is best set in type.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Number,
    Text,
    Flag,
    Letters,
    Fen,
    /// A back rank in figurines.
    Diagram,
    /// A whole position.
    Board,
    /// A set of men in figurines.
    Army,
    Game,
}

/// What formats, joins and `--rows` need to know, so that none of them asks for a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    /// The `n` of a sequence, or a row's place.
    Index,
    /// The term of a sequence.
    Value,
    /// What the term cannot exceed.
    UpperBound,
    /// The SP number of the start that the row is about.
    Sp,
    /// Its lexicographic number.
    Lex,
    /// Numbers with words among them.
    Mixed,
    /// A few fixed phrases of tabiya's, which the languages translate.
    Phrase,
}

#[derive(Debug, Clone)]
pub(crate) struct Column {
    pub name: Cow<'static, str>,
    pub kind: Kind,
    pub role: Role,
    pub by_default: bool,
    /// The heading of a joined column, as its file has it.
    pub title: Option<String>,
}

impl Column {
    pub const fn shown(name: &'static str, kind: Kind) -> Self {
        Self {
            name: Cow::Borrowed(name),
            kind,
            role: Role::Plain,
            by_default: true,
            title: None,
        }
    }

    pub const fn on_request(name: &'static str, kind: Kind) -> Self {
        let mut column = Self::shown(name, kind);
        column.by_default = false;
        column
    }

    pub const fn role(mut self, role: Role) -> Self {
        self.role = role;
        self
    }
}

/// The index of the column that the user means, by its name or by its title.
pub(super) fn find(columns: &[Column], typed: &str) -> Result<usize> {
    let names: Vec<&str> = columns.iter().map(|column| &*column.name).collect();
    names::find("column", typed, &names).or_else(|unknown| {
        let titled = |column: &Column| column.title.as_ref().is_some_and(|t| names::same(t, typed));
        columns.iter().position(titled).ok_or(unknown)
    })
}
