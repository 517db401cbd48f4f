//! The values that `=` and `!=` list, each read as its column's type.

use std::cmp::Ordering;

use super::limit::Span;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::base::pattern::Pattern;
use crate::base::shell::quoted;
use crate::chess::starts::BackRank;
use crate::pgn::{PlayerPattern, Round, Verdict};
use crate::tables::{Cell, Column, Kind, Meaning, Role, ValueType, number};

#[derive(Debug, Clone)]
pub(super) enum Choice {
    Empty,
    Within(Span),
    Text(Pattern),
    /// A round with a name, such as `Final`, with any board.
    Stage(Pattern),
    /// One of the values that a cell lists.
    Member(Pattern),
    Player(PlayerPattern),
    Flag(bool),
}

impl Choice {
    /// Whether it holds for every value that `cell` may have.
    pub fn covers(&self, cell: &Cell) -> bool {
        match (self, cell) {
            (Self::Empty, _) => cell.is_blank(),
            (Self::Within(span), _) => span.places(cell, &[Ordering::Equal]),
            (Self::Stage(name), Cell::Typed(written, Meaning::Round(round))) => {
                name.matches(written) || name.matches(&round.stage.to_string())
            }
            (Self::Text(pattern) | Self::Stage(pattern), _) => pattern.matches(&cell.letters()),
            (Self::Player(player), Cell::Typed(name, Meaning::Player(id))) => {
                player.matches(name, *id)
            }
            (Self::Player(player), _) => player.matches(&cell.letters(), None),
            (Self::Member(pattern), _) => cell.letters().split(", ").any(|it| pattern.matches(it)),
            (Self::Flag(wanted), _) => matches!(cell, Cell::Flag(flag) if flag == wanted),
        }
    }

    /// Whether it holds for at least one value that `cell` may have.
    pub fn touches(&self, cell: &Cell) -> bool {
        match self {
            Self::Within(span) => span.touches(cell),
            _ => self.covers(cell),
        }
    }

    pub fn list(list: &str, column: &Column) -> Result<Vec<Self>> {
        let items = || names::split_list(list).map(|item| Self::read(item, column));
        if list.is_empty() {
            return Ok(vec![Self::Empty]);
        }
        if column.kind == Kind::Number {
            let items = numbers(list, column)?.into_iter();
            return items.map(|item| Self::read(item, column)).collect();
        }
        match Self::read(list, column) {
            _ if column.value_type == ValueType::Round => items().collect(),
            Ok(whole) if column.value_type == ValueType::Result => Ok(vec![whole]),
            // The comma may belong to the text, as in a player's name.
            Ok(whole) => Ok([whole].into_iter().chain(items().flatten()).collect()),
            Err(_) => items().collect(),
        }
    }

    fn read(item: &str, column: &Column) -> Result<Self> {
        let text = |text: &str| Ok(Self::Text(Pattern::new(text)));
        let has_wildcard = item.contains(['?', '*']);
        let like = |example| format!("write it like {}={example}", column.name);
        match (column.value_type, column.kind) {
            (ValueType::Player, _) => Ok(Self::Player(PlayerPattern::new(item))),
            (ValueType::List, _) => Ok(Self::Member(Pattern::new(item))),
            (ValueType::Result, _) if has_wildcard && !item.contains(',') => text(item),
            (ValueType::Result, _) => {
                let unknown = || Error::usage(format!("`{item}` is not a result"));
                let verdict = Verdict::read(item.as_bytes())
                    .ok_or_else(|| unknown().hint(like("1-0,1/2-1/2,0-1")))?;
                if verdict.is_forfeit {
                    let points = quoted(&format!("{}={}", column.name, verdict.outcome));
                    return Err(Error::usage(format!("`{item}` is a forfeit"))
                        .hint(format!("write --where {points} --where played=no")));
                }
                text(&verdict.outcome.token().replace('*', r"\*"))
            }
            (ValueType::Date | ValueType::Round, _) if has_wildcard => text(item),
            (ValueType::Date, _) => match Span::read_range(item, column)? {
                Some(days) => Ok(Self::Within(days)),
                None => Err(Error::usage(format!("`{item}` is not a date"))
                    .hint(like("2027-03-05,2027-04,2028"))),
            },
            (ValueType::Round, _) => Ok(match Span::read_range(item, column)? {
                Some(boards) => Self::Within(boards),
                None => Self::Stage(Pattern::new(&Round::read(item).to_string())),
            }),
            (_, Kind::Number) => match Span::read_range(item, column)? {
                Some(numbers) => Ok(Self::Within(numbers)),
                // As a wildcard, the mark ? would match every digit.
                None if number::is_missing(item) => text(&item.replace('?', r"\?")),
                None if column.role == Role::Mixed => text(item),
                None => Err(neither_number_nor_range(item).hint(like("0-9,20"))),
            },
            (_, Kind::Flag) => {
                let answers = ["yes", "no", "true", "false", "1", "0"];
                Ok(Self::Flag(names::find("answer", item, &answers)? % 2 == 0))
            }
            (_, Kind::Letters | Kind::Diagram) if !has_wildcard => {
                text(&item.parse::<BackRank>().map_err(Error::usage)?.to_string())
            }
            _ => text(item),
        }
    }
}

/// The items of a list of numbers. Where the column's file has commas within its numbers, it takes
/// a space after the comma, or a semicolon, to part them.
fn numbers<'a>(list: &'a str, column: &Column) -> Result<Vec<&'a str>> {
    let notation = column.notation();
    let mut items = Vec::new();
    for item in list.split(';').flat_map(|part| part.split(", ")) {
        let item = item.trim().trim_matches(',');
        let may_be_one = item.contains(',') && (notation.has_comma || notation.groups_digits);
        let one = may_be_one.then(|| Span::read_range(item, column).transpose());
        let one = one.flatten().transpose()?.and_then(|span| span.numbers());
        // 1,5 is a number in a column that has fractions, and could only be a list in another.
        let is_in_doubt = match one {
            Some(_) if notation.has_fractions => false,
            Some((first, last)) => {
                notation.has_comma && (first.fract() != 0.0 || last.fract() > 0.0)
            }
            None => {
                may_be_one && notation.has_comma && notation.has_fractions && !item.contains('.')
            }
        };
        if is_in_doubt {
            let message = format!("a comma in `{item}` may be a decimal mark, or part two numbers");
            return Err(Error::usage(message)
                .hint("put a space after each comma of a list, and the condition in quotes"));
        }
        match one {
            Some(_) => items.push(item),
            None => items.extend(names::split_list(item)),
        }
    }
    Ok(items)
}

pub(super) fn neither_number_nor_range(item: &str) -> Error {
    Error::usage(format!("`{item}` is neither a number nor a range"))
}
