//! The value of a cell as text. Dates are written like 2027-03-05, whatever their format.

use calamine::{Data, ExcelDateTime};
use chrono::{NaiveDate, NaiveTime, TimeDelta};

use crate::base::date::SECONDS_PER_DAY;

/// `number` writes a number in the cell's format.
pub(super) fn text(value: &Data, number: impl FnOnce(f64) -> String) -> String {
    match value {
        Data::Float(value) => number(*value),
        Data::Int(value) => number(*value as f64),
        Data::Bool(flag) => flag.to_string().to_uppercase(),
        Data::DateTime(moment) => date_or_time(moment),
        Data::DateTimeIso(moment) => moment.trim_end_matches("T00:00:00").replace('T', " "),
        Data::String(text) => text.replace("\r\n", "\n"),
        other => other.to_string(),
    }
}

fn date_or_time(moment: &ExcelDateTime) -> String {
    let seconds = (moment.as_f64() * SECONDS_PER_DAY as f64).round() as i64;
    if moment.is_duration() || seconds < SECONDS_PER_DAY {
        let (sign, seconds) = (if seconds < 0 { "-" } else { "" }, seconds.unsigned_abs());
        let (hours, minutes) = (seconds / 3600, seconds / 60 % 60);
        return format!("{sign}{hours:02}:{minutes:02}:{:02}", seconds % 60);
    }
    let (year, month, day, hour, minute, second, thousandths) = moment.to_ymd_hms_milli();
    let seconds = [(hour, 3600), (minute, 60), (second, 1)].map(|(n, each)| i64::from(n) * each);
    let time = TimeDelta::seconds(seconds.iter().sum::<i64>() + i64::from(thousandths >= 500));
    match NaiveDate::from_ymd_opt(year.into(), month.into(), day.into()) {
        Some(day) => {
            let moment = (day.and_time(NaiveTime::MIN) + time).to_string();
            moment.trim_end_matches(" 00:00:00").into()
        }
        None => moment.as_f64().to_string(),
    }
}
