//! A transposed table, which is cut into bands if it is wider than the line. Widths are in ems.

use serde::Serialize;

use super::entry::Entry;
use super::fit::Room;
use super::measure::{rounded, widest};
use super::sheet::Sheet;

/// What lies between two columns.
const GAP: f32 = 0.6;
/// A table that fits in `\footnotesize` stays whole.
const SHRUNK: f32 = 1.17;
/// A spanner cannot run on, so a pivot stays whole up to the width of a page.
const WIDEST_SPANNED: f32 = 45.0;

/// The variable `fragment.flow`: only TeX knows the line, so it makes the bands.
#[derive(Debug, Clone, Copy, Serialize)]
pub(super) struct Flow {
    headings: f64,
    column: f64,
}

/// Transposes `sheet` into a sheet for each band. If there is a flow, TeX makes the bands instead,
/// and there is a sheet for each float, which may have the `tallest` number of lines.
pub(super) fn bands(sheet: Sheet, room: Room, tallest: Option<f32>) -> (Vec<Sheet>, Option<Flow>) {
    let width = |line: &Vec<Entry>| widest(line.iter().map(Entry::least_width));
    let (headings, column) = (width(&sheet.head), widest(sheet.lines.iter().map(width)));
    let line = match (room.cropped, &sheet.spanner) {
        (true, _) => room.line(),
        (false, Some(_)) => WIDEST_SPANNED,
        (false, None) => SHRUNK * room.line(),
    };
    let whole: f32 = sheet.lines.iter().map(|line| width(line) + GAP).sum();
    if headings + GAP + whole <= line {
        return (vec![sheet.transposed()], None);
    }
    let in_band = ((line - headings - GAP) / (column + GAP)).max(1.0) as usize;
    let bands = sheet.lines.len().div_ceil(in_band);

    // Columns that are set one by one keep their lines level only if no cell is taller than text.
    let is_tall = |entry: &Entry| entry.is_diagram() || entry.wrapped_width.is_some();
    if room.cropped || sheet.spanner.is_some() || sheet.lines.iter().flatten().any(is_tall) {
        let bands = sheet.divided(bands).into_iter().map(Sheet::transposed);
        return (bands.collect(), None);
    }
    // Without smaller type, and with a line between them, there are more bands.
    let lines = 1.25 * bands as f32 * (sheet.slots.len() as f32 + 2.0);
    let floats = sheet.divided(tallest.map_or(1, |most| (lines / most).ceil() as usize));
    let flow = Flow {
        headings: rounded(1.05 * headings),
        column: rounded(1.05 * column + 0.2),
    };
    let floats = floats.into_iter().map(Sheet::transposed);
    (floats.collect(), Some(flow))
}
