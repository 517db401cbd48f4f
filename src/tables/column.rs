//! What a column holds, and what it means.

use std::borrow::Cow;

use serde::Serialize;

use super::{Cell, ValueType};
use crate::base::error::{Error, Result};
use crate::base::names::{self, named_enum};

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

/// What a column means. Formats, joins and `--rows` go by this, and never by a column's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    /// The `n` of a sequence, or a row's place.
    Index,
    /// The moves of the start's shortest mate. If this column is shown, PGN output is that game.
    Mate,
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
    /// The moves of king and rook in a castling, whose letters the languages translate.
    Castling,
    /// What a chart shows unless columns are named, in a table whose numbers cannot all share an axis.
    /// Such a column of text labels the rows, and one of numbers is a series.
    Charted,
}

/// What the numbers of a column stand for, where that matters to totals, titles or thousands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quantity {
    Plain,
    /// Numbers that name or place something, such as years and ratings. Their digits stay together.
    Label,
    Games,
    /// A share of the points, whose mean is that of all the games together.
    Score,
}

named_enum!(Statistic, "summary" {
    Mean = "mean",
    Median = "median",
    Min = "min",
    Max = "max",
    Sum = "sum",
    Count = "count",
    Deviation = "sd",
    StandardError = "se",
    LowerQuartile = "q1",
    UpperQuartile = "q3",
});

/// What grouping has made a column from.
#[derive(Debug, Clone)]
pub(crate) enum Derivation {
    Count,
    Summary(Statistic, Box<Column>),
    /// The per cent that a group has of this count or sum.
    Share(Box<Column>),
    /// One value of the column that was pivoted.
    Value(Cell),
}

#[derive(Debug, Clone)]
pub(crate) struct Column {
    pub name: Cow<'static, str>,
    pub kind: Kind,
    pub value_type: ValueType,
    pub role: Role,
    pub quantity: Quantity,
    /// Whether print has a mark between its thousands.
    pub groups_digits: bool,
    pub by_default: bool,
    /// The heading of a joined column, as its file has it.
    pub title: Option<String>,
    pub derivation: Option<Derivation>,
}

impl Column {
    /// The `n` of a sequence, or the place of a game in its file.
    pub(super) const INDEX: Self = Self::shown("n", Kind::Number).role(Role::Index);
    pub(super) const TERM: Self = Self::shown("value", Kind::Number).role(Role::Value);

    pub const fn shown(name: &'static str, kind: Kind) -> Self {
        Self {
            name: Cow::Borrowed(name),
            kind,
            value_type: ValueType::Plain,
            role: Role::Plain,
            quantity: Quantity::Plain,
            groups_digits: false,
            by_default: true,
            title: None,
            derivation: None,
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

    pub const fn quantity(mut self, quantity: Quantity) -> Self {
        self.quantity = quantity;
        self
    }

    /// Whether its numbers name or place something, and measure nothing.
    pub(super) fn is_label(&self) -> bool {
        self.quantity == Quantity::Label || matches!(self.role, Role::Index | Role::Sp | Role::Lex)
    }

    pub(super) fn derived(name: String, derivation: Derivation) -> Self {
        Self {
            name: name.into(),
            derivation: Some(derivation),
            ..Self::shown("", Kind::Number)
        }
    }

    /// The number of rows in a group.
    pub fn count() -> Self {
        Self::derived("count".into(), Derivation::Count)
    }

    /// The name of the column that this one sums up, or else its own.
    pub fn source(&self) -> &str {
        match &self.derivation {
            Some(Derivation::Summary(_, of)) => &of.name,
            _ => &self.name,
        }
    }

    pub fn is_count(&self) -> bool {
        matches!(self.derivation, Some(Derivation::Count))
    }
}

/// The index of the column that the user means, by its name or by its title. If a joined column has
/// the name of a column that is shown only on request, the joined one is meant.
pub(super) fn find(columns: &[Column], typed: &str) -> Result<usize> {
    let is_hidden = |column: &Column| {
        let hides = |other: &Column| other.by_default && other.name == column.name;
        !column.by_default && columns.iter().any(hides)
    };
    let (places, names): (Vec<usize>, Vec<&str>) = (columns.iter().enumerate())
        .filter(|(_, column)| !is_hidden(column))
        .map(|(place, column)| (place, &*column.name))
        .unzip();
    let found = names::find("column", typed, &names).map(|index| places[index]);
    found.or_else(|unknown| {
        let titled = |column: &Column| column.title.as_ref().is_some_and(|t| names::same(t, typed));
        columns.iter().position(titled).ok_or(unknown)
    })
}

/// The indices of the columns that `list` names, in its order.
pub(super) fn find_each(columns: &[Column], list: &str) -> Result<Vec<usize>> {
    let mut found = Vec::new();
    for name in names::split_list(list) {
        let column = find(columns, name)?;
        if found.contains(&column) {
            let error = Error::usage(format!("`{name}` is named twice"));
            return Err(error.hint("name each column once"));
        }
        found.push(column);
    }
    if found.is_empty() {
        let all = Vec::from_iter(columns.iter().map(|column| &*column.name)).join(", ");
        return Err(Error::usage("the list is empty").hint(format!("choose from: {all}")));
    }
    Ok(found)
}
