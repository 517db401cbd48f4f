//! A condition on a column or between two, read once and then asked of many rows.

use std::cmp::Ordering;

use super::choice::Choice;
use super::limit::Span;
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::tables::{Cell, Column, Kind, Role, SourceRow, ValueType, column, number};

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
    /// The cell compares with this limit in one of these ways.
    Compares(&'static [Ordering], Span),
    /// The cell compares in one of these ways with the cell at this index. The column gives their type.
    Between(&'static [Ordering], usize, Box<Column>),
}

type Operator = (&'static str, &'static [Ordering]);

/// Longer signs come before those that they begin with.
const OPERATORS: [Operator; 11] = {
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

/// What stands before the sign of a condition, that sign, and what stands after it.
pub(super) fn split(typed: &str) -> Result<(&str, Operator, &str)> {
    let operator_at = |(at, _)| {
        let (name, rest) = typed.split_at(at);
        let operator = OPERATORS.iter().find(|(sign, _)| rest.starts_with(sign))?;
        Some((name, *operator, rest[operator.0.len()..].trim()))
    };
    typed.char_indices().find_map(operator_at).ok_or_else(|| {
        Error::usage(format!("`{typed}` has no `=`, `<` or `>`")).hint(
            "write COLUMN=VALUE, such as undefended=3; quote 'sp<10', or the shell takes the `<`",
        )
    })
}

impl Condition {
    pub fn parse(typed: &str, columns: &[Column]) -> Result<Self> {
        let (name, (sign, orders), value) = split(typed)?;
        let index = column::find(columns, name)?;
        let column = &columns[index];
        if sign == "="
            && column.kind == Kind::Number
            && value.starts_with(['<', '>'])
            && !number::is_missing(value)
        {
            let error = Error::usage(format!("`{typed}` has its signs the wrong way round"));
            return Err(error.hint("write <= or >="));
        }
        let other = other_column(value, column, columns)?;
        if !matches!(value, "" | "-inf") {
            column.check_unit()?;
        }
        other.map_or(Ok(()), |other| check_units(column, &columns[other]))?;
        let test = match (other, orders) {
            (Some(other), _) => Test::Between(orders, other, column.clone().into()),
            (_, [Ordering::Equal]) => Test::AnyOf(Choice::list(value, column)?),
            (_, [Ordering::Less, Ordering::Greater]) => Test::NoneOf(Choice::list(value, column)?),
            _ => Test::Compares(orders, Span::limit(value, column)?),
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

    /// Whether it looks for some text, which the user may have misspelt.
    pub fn seeks_text(&self) -> bool {
        let is_text = |choice: &Choice| matches!(choice, Choice::Text(_));
        matches!(&self.test, Test::AnyOf(choices) if choices.iter().any(is_text))
    }

    /// Whether it looks at the cells of `column`.
    pub fn uses(&self, column: usize) -> bool {
        self.column == column || matches!(self.test, Test::Between(_, other, _) if other == column)
    }

    fn holds(&self, row: &dyn SourceRow) -> Result<bool> {
        let cell = row.cell(self.column)?;
        Ok(match &self.test {
            Test::Between(orders, other, column) => {
                let both = Span::of(&cell, column).zip(Span::of(&row.cell(*other)?, column));
                both.is_some_and(|(own, other)| own.compares(orders, &other))
            }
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
            Test::Compares(orders, limit) => limit.places(cell, orders),
            Test::Between(..) => true,
        }
    }
}

fn check_units(own: &Column, other: &Column) -> Result<()> {
    other.check_unit()?;
    for (shares, bare) in [(own, other), (other, own)] {
        if shares.notation().has_percentages && bare.notation().has_bare_numbers {
            let message = format!("`{}` has %, but `{}` has not", shares.name, bare.name);
            return Err(Error::usage(message).hint("write both columns in one way"));
        }
    }
    Ok(())
}

/// The column that `typed` names, if `own` can be compared with it.
fn other_column(typed: &str, own: &Column, columns: &[Column]) -> Result<Option<usize>> {
    if !typed.starts_with(char::is_alphabetic) {
        return Ok(None);
    }
    let found = column::find(columns, typed).ok();
    if own.kind != Kind::Number {
        let is_alike = |other: &Column| match (own.value_type, other.value_type) {
            (ValueType::Date, ValueType::Date) => true,
            // The user's text may well be the name of one of tabiya's columns.
            (ValueType::Plain, ValueType::Plain) => {
                [own.kind, other.kind] == [Kind::Text; 2]
                    && own.title.is_some() == other.title.is_some()
                    && own.name != other.name
            }
            _ => false,
        };
        return Ok(found.filter(|&index| is_alike(&columns[index])));
    }
    match found.map(|index| &columns[index]) {
        // In a column that mixes numbers and words, a word is more likely a value than a column's name.
        Some(other) if own.role == Role::Mixed && !other.by_default => Ok(None),
        Some(other) if other.kind == Kind::Number => Ok(found),
        _ if own.role == Role::Mixed || number::is_missing(typed) => Ok(None),
        Some(other) => {
            let name = &own.name;
            let hint = format!("compare `{name}` with a number, or with a column of numbers");
            Err(Error::usage(format!("`{}` holds no numbers", other.name)).hint(hint))
        }
        None => {
            let error = Error::usage(format!("`{typed}` is neither a number nor a column"));
            match names::slip_for(typed, columns.iter().map(|column| &*column.name)) {
                Some(meant) => Err(error.hint(format!("did you mean `{meant}`?"))),
                None => Ok(None),
            }
        }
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
        for (x, y, signs) in [
            (&three, &Cell::decimal(3.0, 1), "<= = >="),
            (&three, &unsettled, "<="),
            (&unsettled, &Cell::Number(2), "!= >= >"),
            (&unsettled, &unsettled, ""),
            (&three, &Cell::Blank, ""),
        ] {
            assert_eq!(holding(vec![x.clone(), y.clone()]), signs);
        }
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
