//! The ticks of a logarithmic axis.

use super::{Extent, NEARLY, Step};
use crate::base::error::Result;
use crate::typeset::chart::{Tick, WIDTH};
use crate::typeset::table::{Label, Style, measure};

/// An axis over so many powers of ten has ticks at those alone. A shorter one has them at 2 and 5 too.
const LONG: f64 = 2.5;
/// An axis shorter than this has evenly stepped numbers.
const SHORT: f64 = 0.8;
/// Beyond these, a power of ten is written as one.
const IN_FULL: std::ops::RangeInclusive<i32> = -4..=6;
/// The ems between two labels.
const BETWEEN_LABELS: f32 = 0.7;

/// Where bars begin, so that the lowest can be seen. Both are logarithms.
pub(super) fn base_below(least: f64, are_whole: bool) -> f64 {
    let power = (least - 0.05).floor();
    // A count of 0.1 would look odd on the axis.
    if are_whole { power.max(-0.3) } else { power }
}

/// `step` is in powers of ten.
pub(super) fn ticks(extent: Extent, step: Step, style: &Style) -> Result<Vec<(f64, Label)>> {
    if extent.span() < SHORT {
        let [low, high] = [extent.low, extent.high].map(|end| 10f64.powf(end));
        let linear = Extent {
            low,
            high,
            is_log: false,
            ..extent
        };
        return linear.labelled(linear.step(5), style);
    }
    let digits: &[f64] = if extent.span() < LONG {
        &[1.0, 2.0, 5.0]
    } else {
        &[1.0]
    };
    let powers = extent.low.floor() as i32..=extent.high.ceil() as i32;
    let powers = powers.filter(|power| power % step.size as i32 == 0);
    let mut ticks =
        Vec::from_iter(powers.flat_map(|power| digits.iter().map(move |&it| (it, power))));
    ticks.retain(|&(digit, power)| {
        let is_shown = extent.low - NEARLY..=extent.high + NEARLY;
        is_shown.contains(&(digit.log10() + f64::from(power))) && !(extent.are_whole && power < 0)
    });
    let number = |&(digit, power): &(f64, i32)| digit * 10f64.powi(power);
    let labels = match ticks.iter().all(|(_, power)| IN_FULL.contains(power)) {
        true => {
            let cell = |tick: &(f64, i32)| extent.cell(number(tick), (-tick.1).max(0) as usize);
            extent.labels(&Vec::from_iter(ticks.iter().map(cell)), style)?
        }
        false => Vec::from_iter(ticks.iter().map(|&it| as_power(it, extent.are_percentages))),
    };
    Ok(ticks.iter().map(number).zip(labels).collect())
}

fn as_power((digit, power): (f64, i32), is_percentage: bool) -> Label {
    let factor = if digit > 1.0 {
        format!(r"{digit}\cdot")
    } else {
        String::new()
    };
    let unit = if is_percentage { r"\%" } else { "" };
    let latex = format!(r"${factor}10\sp{{{power}}}${unit}");
    let width =
        measure::text(&format!("10{power}")) + f32::from(digit > 1.0) + f32::from(is_percentage);
    Label { latex, width }
}

/// Drops the ticks whose labels would touch the one before, on an axis of `room` ems.
pub(super) fn thin_out(ticks: &mut Vec<Tick>, room: f32) {
    ticks.dedup_by(|next, last| {
        let distance = ((next.at - last.at) / WIDTH) as f32 * room;
        distance < (next.width + last.width) / 2.0 + BETWEEN_LABELS
    });
}
