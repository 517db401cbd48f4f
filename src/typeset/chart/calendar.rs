//! Dates and rounds as numbers, so that they lie at their places on a linear axis.

use chrono::{Datelike, NaiveDate};

use super::scale::Scale;
use super::{Axis, Tick, WIDTH, names};
use crate::base::error::Result;
use crate::pgn::Stage;
use crate::tables::{Cell, Kind, Meaning, Table, ValueType};
use crate::typeset::table::Style;

/// The ems of a label such as 2027-03-05 for each of its characters, with the space after it.
const EMS_PER_CHARACTER: f32 = 0.6;

/// Turns the first column into numbers, if all its values are whole days or whole rounds.
pub(super) fn number_first_column(table: &mut Table) {
    let column = &mut table.outline.columns[0];
    if !matches!(column.value_type, ValueType::Date | ValueType::Round) {
        return;
    }
    let numbers = table.rows.iter().map(|row| as_number(&row.cells[0]));
    if let Some(numbers) = Option::<Vec<_>>::from_iter(numbers) {
        column.kind = Kind::Number;
        (table.rows.iter_mut().zip(numbers)).for_each(|(row, number)| row.cells[0] = number);
    }
}

fn as_number(cell: &Cell) -> Option<Cell> {
    match cell {
        _ if cell.is_blank() => Some(Cell::Blank),
        Cell::Typed(_, Meaning::Date(date)) if date.day.is_some() => {
            let (day, _) = date.days();
            let written = NaiveDate::from_num_days_from_ce_opt(day)?.to_string();
            Some(Cell::written(day.into(), written))
        }
        Cell::Typed(_, Meaning::Round(round)) if round.within.is_empty() => match round.stage {
            Stage::Number(number) => Some(Cell::Number(number.into())),
            Stage::Name(_) => None,
        },
        _ => None,
    }
}

/// Ticks at days, months or years for an `axis` of days, as many as `room` ems hold.
pub(super) fn ticks(axis: &Axis, room: f32, style: &Style) -> Result<Vec<Tick>> {
    let scale = Scale {
        low: axis.low,
        high: axis.high,
        length: WIDTH,
    };
    let days = (axis.low.ceil() as i32..=axis.high.floor() as i32)
        .filter_map(NaiveDate::from_num_days_from_ce_opt);
    let days = Vec::from_iter(days);
    let those =
        |begins: fn(&NaiveDate) -> bool| Vec::from_iter(days.iter().copied().filter(begins));
    let (years, months) = (those(|it| it.ordinal() == 1), those(|it| it.day() == 1));
    let (dates, form) = match (years.len(), months.len()) {
        (3.., _) => (years, "2027"),
        (_, 3..) => (months, "2027-03"),
        _ => (days, "2027-03-05"),
    };
    let most = (room / (EMS_PER_CHARACTER * form.len() as f32)).max(2.0) as usize;
    let dates = Vec::from_iter(dates.iter().step_by(dates.len().div_ceil(most).max(1)));
    let written = Vec::from_iter(dates.iter().map(ToString::to_string));
    let written = Vec::from_iter(written.iter().map(|date| &date[..form.len()]));
    let tick = |(date, label): (&&NaiveDate, _)| {
        Tick::new(scale.at(date.num_days_from_ce().into()), label)
    };
    Ok(dates
        .iter()
        .zip(names::texts(&written, style)?)
        .map(tick)
        .collect())
}
