//! Dates and rounds as numbers, so that they lie at their places on a linear axis.

use chrono::{Datelike, NaiveDate, NaiveTime, TimeDelta};

use super::scale::{Extent, Scale};
use super::{Axis, Tick, WIDTH, names};
use crate::base::date::SECONDS_PER_DAY;
use crate::base::error::Result;
use crate::pgn::Stage;
use crate::tables::{Cell, Kind, Meaning, Table, ValueType};
use crate::typeset::table::Style;

/// The ems of a label such as 2027-03-05 for each of its characters, with the space after it.
const EMS_PER_CHARACTER: f32 = 0.6;

/// Turns the first column into numbers, if all its values are days or whole rounds.
pub(super) fn number_first_column(table: &mut Table) {
    let column = &mut table.outline.columns[0];
    if !matches!(column.value_type, ValueType::Date | ValueType::Round) {
        return;
    }
    let numbers = table.rows.iter().map(|row| as_number(&row.cells[0]));
    let Some(numbers) = Option::<Vec<_>>::from_iter(numbers) else {
        return;
    };
    // The times of one day would lie between two ticks.
    let extent = Extent::of(&numbers);
    if extent.are_whole || extent.span() >= 2.0 {
        (column.kind, column.groups_digits) = (Kind::Number, false);
        (table.rows.iter_mut().zip(numbers)).for_each(|(row, number)| row.cells[0] = number);
    }
}

fn as_number(cell: &Cell) -> Option<Cell> {
    match cell {
        _ if cell.is_blank() => Some(Cell::Blank),
        Cell::Typed(_, Meaning::Date(date)) if date.day.is_some() => {
            let (first, last) = date.seconds();
            let moment = NaiveDate::from_num_days_from_ce_opt((first / SECONDS_PER_DAY) as i32)?;
            let moment =
                moment.and_time(NaiveTime::MIN) + TimeDelta::seconds(first % SECONDS_PER_DAY);
            let written = match first == last {
                true => moment.to_string(),
                false => moment.date().to_string(),
            };
            let days = first as f64 / SECONDS_PER_DAY as f64;
            Some(Cell::written(days, written))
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
    let scale = Scale::linear(axis.low, axis.high, WIDTH);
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
    let places = dates
        .iter()
        .map(|it| scale.at(it.num_days_from_ce().into()));
    let ticks = places.zip(names::texts(&written, style)?);
    Ok(ticks.map(|(at, label)| Tick::new(at, label)).collect())
}
