//! What holds a chart: its float, its caption and its height.

use serde::Serialize;

use crate::base::error::{Error, Kind, Result};
use crate::settings::Length;
use crate::tables::Presentation;
use crate::typeset::Host;
use crate::typeset::table::{self, Purpose, Surroundings};

/// In millimetres. Less would leave nothing between the labels.
const HEIGHTS: std::ops::RangeInclusive<f64> = 25.0..=500.0;

/// The variable `mount`.
#[derive(Serialize)]
pub(crate) struct Mount {
    #[serde(flatten)]
    pub surroundings: Surroundings,
    pub needs: Vec<String>,
    height: Option<String>,
}

impl Mount {
    pub fn new(presentation: &Presentation, purpose: &Purpose, host: Host) -> Result<Self> {
        table::check(presentation)?;
        let height = presentation.frame.height.as_deref().map(height).transpose();
        Ok(Self {
            surroundings: Surroundings::new(presentation, purpose, host),
            needs: Vec::new(),
            height: height.map_err(|error| error.context("--height").kind(Kind::Usage))?,
        })
    }
}

fn height(typed: &str) -> Result<String> {
    match typed.parse::<Length>()? {
        length if HEIGHTS.contains(&length.mm()) => Ok(length.to_string()),
        _ => Err(
            Error::new(format!("`{typed}` is out of range")).hint(format!(
                "give from {}mm to {}mm",
                HEIGHTS.start(),
                HEIGHTS.end()
            )),
        ),
    }
}
