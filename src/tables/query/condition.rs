//! A condition on a column or between two, read once and then asked of many rows.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use crate::base::error::{Error, Result};
use crate::base::names;
use crate::base::pattern::Pattern;
use crate::chess::starts::BackRank;
use crate::tables::cell::LARGEST_EXACT;
use crate::tables::{Cell, Column, Kind, Role, SourceRow, column, number};

#[derive(Debug, Clone)]
pub(super) struct Condition {
    pub column: usize,
    test: Test,
    /// For messages: `undefended = 4`.
    pub text: String,
}

#[derive(Debug, Clone)]
enum Test {
    AnyOf(Vec<Choice>),
    NoneOf(Vec<Choice>),
    /// The cell compares with this one in one of these ways.
    Compares(&'static [Ordering], Cell),
    /// The same with the row's cell in this column.
    Between(&'static [Ordering], usize),
}

#[derive(Debug, Clone)]
pub(super) enum Choice {
    Numbers(RangeInclusive<f64>),
    Text(Pattern),
    Flag(bool),
}

/// Longer signs come before those that they begin with.
const OPERATORS: [(&str, &[Ordering]); 11] = {
    use Ordering::{Equal, Greater, Less};
    [
        ("!=", &[Less, Greater]),
        ("<>", &[Less, Greater]),
        ("≠", &[Less, Greater]),
        ("<=", &[Less, Equal]),
        ("≤", &[Less, Equal]),
        (">=", &[Greater, Equal]),
        ("≥", &[Greater, Equal]),
        ("<", &[Less]),
        (">", &[Greater]),
        ("==", &[Equal]),
        ("=", &[Equal]),
    ]
};

impl Condition {
    pub fn parse(typed: &str, columns: &[Column]) -> Result<Self> {
        let operator_at = |(at, _)| {
            let (sign, orders) = OPERATORS
                .iter()
                .find(|(sign, _)| typed[at..].starts_with(sign))?;
            Some((
                &typed[..at],
                *sign,
                *orders,
                typed[at + sign.len()..].trim(),
            ))
        };
        let Some((name, sign, orders, value)) = typed.char_indices().find_map(operator_at) else {
            return Err(Error::usage(format!("`{typed}` has no `=`, `<` or `>`")).hint(
                "write COLUMN=VALUE, such as undefended=3; quote 'sp<10', or the shell takes the `<`",
            ));
        };
        let index = column::find(columns, name)?;
        let column = &columns[index];
        let test = match (other_column(value, column, columns)?, orders) {
            (Some(other), _) => Test::Between(orders, other),
            (_, [Ordering::Equal]) => Test::AnyOf(choices(value, column)?),
            (_, [Ordering::Less, Ordering::Greater]) => Test::NoneOf(choices(value, column)?),
            _ => Test::Compares(orders, limit(value, column)?),
        };
        Ok(Self {
            column: index,
            test,
            text: format!("{} {sign} {value}", column.name),
        })
    }

    /// Reads each of an option's conditions.
    pub fn parse_all(option: &str, typed: &[String], columns: &[Column]) -> Result<Vec<Self>> {
        let parsed = typed.iter().map(|typed| Self::parse(typed, columns));
        Result::from_iter(parsed).map_err(|error| error.context(option))
    }

    pub fn any_of(column: usize, choices: Vec<Choice>, text: String) -> Self {
        Self {
            column,
            test: Test::AnyOf(choices),
            text,
        }
    }

    /// The columns that it looks at.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        let other = match self.test {
            Test::Between(_, other) => Some(other),
            _ => None,
        };
        std::iter::once(self.column).chain(other)
    }

    fn holds(&self, row: &dyn SourceRow) -> Result<bool> {
        let cell = row.cell(self.column)?;
        Ok(match self.test {
            Test::Between(orders, other) => numbers_compare(&cell, orders, &row.cell(other)?),
            _ => self.admits(&cell),
        })
    }

    pub fn any_holds(conditions: &[Self], row: &dyn SourceRow) -> Result<bool> {
        let mut answers = conditions.iter().map(|condition| condition.holds(row));
        answers
            .find(|answer| !matches!(answer, Ok(false)))
            .unwrap_or(Ok(false))
    }

    pub fn all_hold(conditions: &[Self], row: &dyn SourceRow) -> Result<bool> {
        let mut answers = conditions.iter().map(|condition| condition.holds(row));
        answers
            .find(|answer| !matches!(answer, Ok(true)))
            .unwrap_or(Ok(true))
    }

    /// Whether it may hold for a row with this cell. An unsettled term passes only if each value
    /// that it may have would.
    pub fn admits(&self, cell: &Cell) -> bool {
        match &self.test {
            Test::AnyOf(choices) => choices.iter().any(|choice| choice.covers(cell)),
            Test::NoneOf(choices) => !choices.iter().any(|choice| choice.touches(cell)),
            Test::Compares(orders, limit @ Cell::Text(_)) => {
                cell.bounds().is_none() && !cell.is_blank() && orders.contains(&cell.compare(limit))
            }
            Test::Compares(orders, limit) => numbers_compare(cell, orders, limit),
            Test::Between(..) => true,
        }
    }
}

/// Whether both are numbers that compare in one of these ways, whatever values they may have.
fn numbers_compare(own: &Cell, orders: &[Ordering], other: &Cell) -> bool {
    let Some(((low, high), (other_low, other_high))) = own.bounds().zip(other.bounds()) else {
        return false;
    };
    let possible = [
        (Ordering::Less, low < other_high),
        (Ordering::Equal, low <= other_high && other_low <= high),
        (Ordering::Greater, high > other_low),
    ];
    let mut possible = possible.iter().filter(|(_, is_possible)| *is_possible);
    possible.all(|(order, _)| orders.contains(order))
}

/// The column that `typed` names, where a column of numbers is compared with it.
fn other_column(typed: &str, own: &Column, columns: &[Column]) -> Result<Option<usize>> {
    if own.kind != Kind::Number || !typed.starts_with(char::is_alphabetic) {
        return Ok(None);
    }
    let found = column::find(columns, typed).ok();
    match found.map(|index| &columns[index]) {
        // Among numbers with words, a word may well be meant as itself.
        Some(other) if own.role == Role::Mixed && !other.by_default => Ok(None),
        Some(other) if other.kind == Kind::Number => Ok(found),
        _ if own.role == Role::Mixed => Ok(None),
        Some(other) => Err(
            Error::usage(format!("`{}` holds no numbers", other.name)).hint(format!(
                "compare `{}` with a number, or with a column of numbers",
                own.name
            )),
        ),
        None => match names::slip_for(typed, columns.iter().map(|column| &*column.name)) {
            Some(meant) => Err(
                Error::usage(format!("`{typed}` is neither a number nor a column"))
                    .hint(format!("did you mean `{meant}`?")),
            ),
            None => Ok(None),
        },
    }
}

impl Choice {
    fn covers(&self, cell: &Cell) -> bool {
        match self {
            Self::Numbers(range) => (cell.bounds())
                .is_some_and(|(low, high)| range.contains(&low) && range.contains(&high)),
            Self::Text(pattern) => pattern.matches(&cell.letters()),
            Self::Flag(wanted) => matches!(cell, Cell::Flag(flag) if flag == wanted),
        }
    }

    fn touches(&self, cell: &Cell) -> bool {
        match (self, cell.bounds()) {
            (Self::Numbers(range), Some((low, high))) => {
                low <= *range.end() && *range.start() <= high
            }
            _ => self.covers(cell),
        }
    }
}

fn choices(list: &str, column: &Column) -> Result<Vec<Choice>> {
    let whole = choice(list, column);
    let items = names::split_list(list).map(|item| choice(item, column));
    match (column.kind, whole) {
        (Kind::Number, _) if list.contains(',') => items.collect(),
        // The comma may belong to the text, as in a player's name.
        (_, Ok(whole)) => std::iter::once(Ok(whole))
            .chain(items.flatten().map(Ok))
            .collect(),
        (_, Err(_)) => items.collect(),
    }
}

fn choice(item: &str, column: &Column) -> Result<Choice> {
    let text = |text: &str| Ok(Choice::Text(Pattern::new(text)));
    match column.kind {
        _ if item.is_empty() => text(item),
        Kind::Number => match range(item)? {
            Some(id) if *id.start() > LARGEST_EXACT && item.bytes().all(|b| b.is_ascii_digit()) => {
                text(item)
            }
            Some(numbers) => Ok(Choice::Numbers(numbers)),
            None if column.role == Role::Mixed => text(item),
            None => Err(neither_number_nor_range(item)
                .hint(format!("write it like {}=0-9,20", column.name))),
        },
        Kind::Flag => {
            let answers = ["yes", "no", "true", "false", "1", "0"];
            Ok(Choice::Flag(
                names::find("answer", item, &answers)? % 2 == 0,
            ))
        }
        Kind::Letters | Kind::Diagram if !item.contains(['?', '*']) => {
            text(&item.parse::<BackRank>().map_err(Error::usage)?.to_string())
        }
        _ => text(item),
    }
}

/// What `<` and its like compare with.
fn limit(typed: &str, column: &Column) -> Result<Cell> {
    let name = &column.name;
    match (column.kind, number::parse(typed)) {
        (Kind::Flag, _) => Err(
            Error::usage(format!("`{name}` is yes or no, so it has no order"))
                .hint(format!("write {name}=yes or {name}=no")),
        ),
        (Kind::Number, Some(number)) => Ok(number),
        (Kind::Number, None) => Err(Error::usage(format!("`{typed}` is not a number"))
            .hint(format!("compare with one number, as in '{name}>=2'"))),
        (Kind::Letters | Kind::Diagram, _) => Ok(Cell::Text(typed.to_uppercase())),
        _ => Ok(Cell::text(typed)),
    }
}

pub(super) fn neither_number_nor_range(item: &str) -> Error {
    Error::usage(format!("`{item}` is neither a number nor a range"))
}

/// Reads `7`, `0-20`, `11-` or `-0.5--0.1`.
pub(super) fn range(item: &str) -> Result<Option<RangeInclusive<f64>>> {
    let value = |text: &str| {
        let padded = text.trim().parse::<i64>().ok().map(Cell::Number);
        Some(padded.or_else(|| number::parse(text))?.bounds()?.0)
    };
    let ends = |(at, dash): (usize, &str)| match item[at + dash.len()..].trim() {
        "" => Some((value(&item[..at])?, f64::INFINITY)),
        last => Some((value(&item[..at])?, value(last)?)),
    };
    let single = value(item).map(|number| (number, number));
    match single.or_else(|| item.match_indices(['-', '–']).find_map(ends)) {
        Some((first, last)) if first > last => Err(Error::usage(format!(
            "the range `{item}` is reversed"
        ))
        .hint(format!(
            "write {last}-{first}; --reverse turns the order round"
        ))),
        ends => Ok(ends.map(|(first, last)| first..=last)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds(condition: &str, cell: &Cell) -> bool {
        let columns = [Column::shown("x", Kind::Number)];
        Condition::parse(condition, &columns).unwrap().admits(cell)
    }

    #[test]
    fn an_interval_passes_only_what_is_certain() {
        let unsettled = Cell::Interval(3, 5);
        for certain in ["x>=3", "x<6", "x=3-5", "x=2-", "x!=6"] {
            assert!(holds(certain, &unsettled), "{certain}");
        }
        for doubtful in ["x=3", "x>3", "x<=4", "x=4-9", "x!=4"] {
            assert!(!holds(doubtful, &unsettled), "{doubtful}");
        }
    }

    #[test]
    fn two_columns_compare_only_where_that_is_certain() {
        let columns = ["x", "y"].map(|name| Column::shown(name, Kind::Number));
        let holding = |row: Vec<Cell>| {
            let mut signs = vec!["<", "<=", "=", "!=", ">=", ">"];
            let parse = |sign| Condition::parse(&format!("x{sign}y"), &columns).unwrap();
            signs.retain(|&sign| parse(sign).holds(&row).unwrap());
            signs.join(" ")
        };
        let (three, unsettled) = (Cell::Number(3), Cell::Interval(3, 5));
        assert_eq!(
            holding(vec![three.clone(), Cell::decimal(3.0, 1)]),
            "<= = >="
        );
        assert_eq!(holding(vec![three.clone(), unsettled.clone()]), "<=");
        assert_eq!(holding(vec![unsettled.clone(), Cell::Number(2)]), "!= >= >");
        assert_eq!(holding(vec![unsettled.clone(), unsettled]), "");
        assert_eq!(holding(vec![three, Cell::Blank]), "");
    }

    #[test]
    fn a_minus_is_told_from_a_dash() {
        let cell = Cell::decimal(-0.25, 2);
        for condition in ["x=-0.25", "x=-0.5--0.1", "x=-1-", "x<-0,2", "x = 7, −0.25"] {
            assert!(holds(condition, &cell), "{condition}");
        }
        assert!(!holds("x=0.25", &cell));
    }

    #[test]
    fn an_empty_cell_equals_only_nothing() {
        assert!(holds("x=", &Cell::Blank) && holds("x!=1", &Cell::Blank));
        assert!(!holds("x<1", &Cell::Blank) && !holds("x=", &Cell::Number(0)));
    }
}
