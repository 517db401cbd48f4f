//! The one place where time enters.

use chrono::{DateTime, Local, NaiveDate};

use crate::base::error::{Error, Result};

/// The date to print, and `SOURCE_DATE_EPOCH` if that is what gave it.
pub(super) fn today() -> Result<(NaiveDate, Option<i64>)> {
    let value = std::env::var_os("SOURCE_DATE_EPOCH").unwrap_or_default();
    let value = value.to_string_lossy();
    if value.trim().is_empty() {
        return Ok((Local::now().date_naive(), None));
    }
    let seconds = value.trim().parse::<u32>().ok().map(i64::from);
    match seconds.and_then(|seconds| DateTime::from_timestamp(seconds, 0)) {
        Some(time) => Ok((time.date_naive(), seconds)),
        None => Err(Error::new(format!(
            "SOURCE_DATE_EPOCH is `{value}`, which is not a time"
        ))
        .hint("set it to the seconds since 1970, such as 1700000000, or unset it")),
    }
}
