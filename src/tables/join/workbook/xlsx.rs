//! Excel's workbooks since 2007.

use std::collections::HashSet;
use std::io::Cursor;

use calamine::{DataRef, Reader, Style, Xlsx};

use super::number_format::NumberFormat;
use super::{Cells, Fault, shown, uncomputed};

pub(super) fn cells(bytes: &[u8], wanted: Option<&str>) -> Result<Cells, Fault> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let (mut cells, _) = Cells::of_sheet(workbook.sheets_metadata(), wanted)?;
    let name = cells.names.0.clone();
    let mut reader = workbook.worksheet_cells_reader(&name)?;
    let format = |style: &Style| {
        let code = style.number_format.as_ref().map(|it| &*it.format_code);
        code.map(NumberFormat::read).unwrap_or_default()
    };
    let formats = Vec::from_iter(reader.styles().iter().map(format));
    let mut empty = HashSet::new();
    while let Some((cell, style)) = reader.next_cell_with_style_id()? {
        let (position, value) = (cell.get_position(), cell.get_value());
        if *value == DataRef::Empty {
            empty.insert(position);
            continue;
        }
        let format = formats.get(style).copied().unwrap_or_default();
        let text = shown::text(&value.clone().into(), |number| format.write(number));
        cells.add(position, text)?;
    }
    drop(reader);
    if !empty.is_empty() {
        let mut reader = workbook.worksheet_cells_reader(&name)?;
        while let Some(formula) = reader.next_formula()? {
            if !formula.get_value().is_empty() && empty.contains(&formula.get_position()) {
                return Err(uncomputed(formula.get_position()));
            }
        }
    }
    Ok(cells)
}
