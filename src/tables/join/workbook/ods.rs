//! OpenDocument spreadsheets, which store the text that each cell shows beside its value.

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{Data, Ods, Reader};
use quick_xml::events::{BytesStart, Event};

use super::number_format::NumberFormat;
use super::{Cells, Fault, MOST_CELLS, Position, Size, too_many_cells, uncomputed};
use crate::tables::Cell;
use crate::tables::number::{Mark, parse_with};

/// What the numbers and times of one sheet show.
type Shown = HashMap<Position, String>;

/// `content` is the XML of all sheets.
pub(super) fn cells(bytes: &[u8], content: &[u8], wanted: Option<&str>) -> Result<Cells, Fault> {
    // This comes first, since calamine takes memory for every cell up to the last.
    let sheets = shown(content)?;
    let mut workbook = Ods::new(Cursor::new(bytes))?;
    let (mut cells, place) = Cells::of_sheet(workbook.sheets_metadata(), wanted)?;
    let (name, nothing) = (cells.names.0.clone(), Shown::new());
    let shown = sheets.get(place).unwrap_or(&nothing);
    let mut range = workbook.worksheet_range(&name)?;
    for (&position, text) in shown {
        if let Some(Data::DurationIso(_)) = range.get_value(position) {
            range.set_value(position, Data::String(text.clone()));
        }
    }
    let formulas = workbook.worksheet_formula(&name)?;
    let (top, left) = formulas.start().unwrap_or_default();
    for (row, column, _) in formulas.used_cells() {
        let position = (top + row as u32, left + column as u32);
        // LibreOffice stores no value for a formula that gives empty text, but it does store that text.
        let is_empty = range
            .get_value(position)
            .is_none_or(|it| *it == Data::Empty);
        if is_empty && !shown.contains_key(&position) {
            return Err(uncomputed(position));
        }
    }
    cells.add_range(&range, |position, value| {
        let text = shown.get(&position).and_then(|text| as_shown(text, value));
        text.unwrap_or_else(|| NumberFormat::default().write(value))
    })?;
    Ok(cells)
}

/// `text` with a decimal point and without its unit, if it is `value` rounded.
fn as_shown(text: &str, value: f64) -> Option<String> {
    // TRUE and FALSE may be stored as 1 and 0.
    if [0.0, 1.0].contains(&value) && text.len() > 1 && text.chars().all(char::is_uppercase) {
        return Some(text.into());
    }
    let is_unit = |c: char| !c.is_ascii_digit() && !"+-−.,%".contains(c);
    let text = text.trim_matches(is_unit);
    let is_value = |cell: &Cell| {
        let is_near = |value: f64| {
            let slack = match text.contains(['e', 'E']) {
                true => value.abs() / 2.0,
                false => 0.51 * 10f64.powi(-cell.places()) + value.abs() * 1e-14,
            };
            cell.exact().is_some_and(|it| (it - value).abs() <= slack)
        };
        is_near(value) || cell.is_percentage() && is_near(100.0 * value)
    };
    let readings = [Mark::Point, Mark::Comma].into_iter();
    let mut readings = readings.filter_map(|mark| parse_with(text, mark));
    readings.find(is_value).map(|cell| cell.to_string())
}

/// What each sheet shows. Fails if they are too large together.
fn shown(content: &[u8]) -> Result<Vec<Shown>, Fault> {
    let mut xml = quick_xml::Reader::from_reader(content);
    xml.config_mut().expand_empty_elements = true;
    let (mut sheets, mut size, mut cells_before) = (Vec::<Shown>::new(), Size::default(), 0);
    let (mut rows, mut next_column) = (0..0, 0);
    loop {
        let element = match xml.read_event()? {
            Event::Start(element) => element,
            Event::Eof => return Ok(sheets),
            _ => continue,
        };
        match element.name().as_ref() {
            "table:table" => {
                sheets.push(Shown::new());
                cells_before += size.rows * size.columns;
                (size.rows, size.columns, rows) = (0, 0, 0..0);
            }
            "table:table-row" => {
                let count = repeats(&element, "table:number-rows-repeated")?;
                (rows, next_column) = (rows.end..count.saturating_add(rows.end), 0);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let count = repeats(&element, "table:number-columns-repeated")?;
                let columns = next_column..count.saturating_add(next_column);
                next_column = columns.end;
                let kind = element.try_get_attribute("office:value-type")?;
                if kind.is_none() && element.try_get_attribute("table:formula")?.is_none() {
                    continue;
                }
                let start = xml.buffer_position();
                let text = paragraph(&mut xml)?;
                let bytes = xml.buffer_position() - start + element.len() as u64;
                let copies = rows.len() as u64 * u64::from(count);
                size.reach(
                    rows.end.into(),
                    columns.end.into(),
                    bytes.saturating_mul(copies),
                )?;
                if cells_before + size.rows * size.columns > MOST_CELLS {
                    return Err(too_many_cells());
                }
                let text = text.filter(|_| kind.is_none_or(|it| &*it.value != "string"));
                if let Some((text, sheet)) = text.zip(sheets.last_mut()) {
                    for row in rows.clone() {
                        sheet.extend(columns.clone().map(|column| ((row, column), text.clone())));
                    }
                }
            }
            _ => {}
        }
    }
}

fn repeats(element: &BytesStart, attribute: &str) -> Result<u32, Fault> {
    let count = element.try_get_attribute(attribute)?;
    Ok(count.map_or(Ok(1), |count| count.value.parse())?)
}

/// Reads to the end of a cell, and gives its last paragraph. Those of a comment come before that.
fn paragraph(xml: &mut quick_xml::Reader<&[u8]>) -> Result<Option<String>, Fault> {
    let (mut text, mut depth) = (None, 0);
    loop {
        match xml.read_event()? {
            Event::Start(element) => {
                depth += 1;
                if element.name().as_ref() == "text:p" {
                    text = Some(String::new());
                }
            }
            Event::Text(more) if depth > 0 => text.iter_mut().for_each(|it| *it += &more),
            Event::End(_) if depth > 0 => depth -= 1,
            Event::End(_) | Event::Eof => return Ok(text),
            _ => {}
        }
    }
}
