//! A day, or a month or a year of which no more is known.

use std::fmt;

use chrono::{Datelike, Months, NaiveDate, NaiveTime, Timelike};

pub(crate) const SECONDS_PER_DAY: i64 = 86_400;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Date {
    pub year: u16,
    pub month: Option<u8>,
    pub day: Option<u8>,
    /// The seconds since midnight, if a time of that day is given.
    time: Option<u32>,
}

impl Date {
    /// Reads `2027-03-05`, or `2027.03.??` as PGN has it.
    pub fn in_full(typed: &str) -> Option<Self> {
        match parts(typed)[..] {
            [year, month, day] => Self::of(year, month, day),
            _ => None,
        }
    }

    /// Also reads `2027`, `2027-03`, `5.3.2027` and a day with its time. `05/03/2027` is none, as either
    /// may be the day.
    pub fn read(typed: &str) -> Option<Self> {
        if typed.contains(':') {
            let (day, time) = typed.trim().rsplit_once([' ', 'T'])?;
            let time: NaiveTime = time.trim_end_matches('Z').parse().ok()?;
            let time = Some(time.num_seconds_from_midnight());
            let day = Self::read(day).filter(|it| it.day.is_some() && it.time.is_none())?;
            return Some(Self { time, ..day });
        }
        match parts(typed)[..] {
            [year] => Self::of(year, "?", "?"),
            [year, month] => Self::of(year, month, "?"),
            [day, month, year] if year.len() == 4 && !typed.contains(['-', '/']) => {
                Self::of(year, month, day)
            }
            _ => Self::in_full(typed),
        }
    }

    fn of(year: &str, month: &str, day: &str) -> Option<Self> {
        let known = |part: &str| match part.trim() {
            "?" | "??" | "00" => Some(None),
            digits if digits.len() <= 2 => digits.parse::<u8>().ok().map(Some),
            _ => None,
        };
        let is_year = year.len() == 4 && year.starts_with(|c| ('1'..='9').contains(&c));
        let year = year.parse::<u16>().ok().filter(|_| is_year)?;
        let month = known(month)?;
        let day = known(day)?.filter(|_| month.is_some());
        let time = None;
        let date = Self {
            year,
            month,
            day,
            time,
        };
        date.first().map(|_| date)
    }

    fn first(self) -> Option<NaiveDate> {
        let [month, day] = [self.month, self.day].map(|part| part.unwrap_or(1).into());
        NaiveDate::from_ymd_opt(self.year.into(), month, day)
    }

    /// The first and the last second that it may be, counted from the year 1.
    pub fn seconds(self) -> (i64, i64) {
        let first = self.first().expect("it was checked when it was read");
        let midnight = |day: NaiveDate| i64::from(day.num_days_from_ce()) * SECONDS_PER_DAY;
        let start = midnight(first) + i64::from(self.time.unwrap_or(0));
        let end = match (self.month, self.day, self.time) {
            (None, ..) => midnight(first + Months::new(12)),
            (_, None, _) => midnight(first + Months::new(1)),
            (.., None) => start + SECONDS_PER_DAY,
            _ => start + 1,
        };
        (start, end - 1)
    }
}

fn parts(typed: &str) -> Vec<&str> {
    typed.trim().split(['-', '.', '/']).map(str::trim).collect()
}

/// As PGN writes it, without a time.
impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |part: Option<u8>| part.map_or("??".into(), |it| format!("{it:02}"));
        write!(f, "{}.{}.{}", self.year, part(self.month), part(self.day))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_only_where_it_is_certain() {
        for (typed, expected) in [
            ("2027-03-05", "2027.03.05"),
            ("2027/3/5", "2027.03.05"),
            ("5. 3. 2027", "2027.03.05"),
            ("2027.03.??", "2027.03.??"),
            ("2027.00.00", "2027.??.??"),
            ("2027", "2027.??.??"),
            ("2027-03-05 14:30", "2027.03.05"),
            ("2027-03-05T14:30:00.5Z", "2027.03.05"),
        ] {
            assert_eq!(Date::read(typed).unwrap().to_string(), expected);
        }
        for typed in ["????.??.??", "05/03/2027", "2027-02-29", "27.03.05", "May"] {
            assert_eq!(Date::read(typed), None, "{typed}");
        }
    }

    #[test]
    fn a_month_and_a_year_have_all_their_days() {
        let length = |typed| {
            let (first, last) = Date::read(typed).unwrap().seconds();
            (last - first + 1) / SECONDS_PER_DAY
        };
        assert_eq!(["2028-02-29", "2028-02", "2027"].map(length), [1, 29, 365]);
    }
}
