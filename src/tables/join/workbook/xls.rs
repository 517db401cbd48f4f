//! Excel's workbooks until 2003. The records are those of Microsoft's specification [MS-XLS].

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{Reader, Xls, XlsError, XlsOptions};

use super::number_format::NumberFormat;
use super::{Cells, Fault, MOST_CELLS, Position, too_many_cells, whole};

const FORMULA: u16 = 0x0006;
const END_OF_SHEET: u16 = 0x000a;
const SHEET: u16 = 0x0085;
const SHORT_NUMBERS: u16 = 0x00bd;
const STYLE: u16 = 0x00e0;
const NUMBER: u16 = 0x0203;
const SHORT_NUMBER: u16 = 0x027e;
const FORMAT: u16 = 0x041e;

/// The formats that have a number and are not written out, as far as they differ from General.
const BUILT_IN: [(&[u16], &str); 5] = [
    (&[1, 3, 5, 6, 37, 38, 41, 42], "0"),
    (&[2, 4, 7, 8, 39, 40, 43, 44], "0.00"),
    (&[9], "0%"),
    (&[10], "0.00%"),
    (&[11], "0.00E+00"),
];

pub(super) fn cells(bytes: &[u8], wanted: Option<&str>) -> Result<Cells, Fault> {
    let mut options = XlsOptions::default();
    options.max_cells = MOST_CELLS as usize;
    let mut workbook = match Xls::new_with_options(Cursor::new(bytes), options) {
        Err(XlsError::CellLimitExceeded { .. }) => return Err(too_many_cells()),
        other => other?,
    };
    let (mut cells, place) = Cells::of_sheet(workbook.sheets_metadata(), wanted)?;
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes))?;
    let stream = file.open_stream("Workbook").map_err(|_| {
        Fault::Refused("is from Excel 95 or older".into(), "save it again as .xlsx")
    })?;
    let formats = formats(&whole(stream)?, place);
    cells.add_range(
        &workbook.worksheet_range(&cells.names.0)?,
        |position, number| {
            let format = formats.get(&position).copied();
            format.unwrap_or_default().write(number)
        },
    )?;
    Ok(cells)
}

/// The format of each number in the sheet at this `place`.
fn formats(stream: &[u8], place: usize) -> HashMap<Position, NumberFormat> {
    let built_in = BUILT_IN
        .iter()
        .flat_map(|&(ids, code)| ids.iter().map(move |&id| (id, code)));
    let mut codes =
        HashMap::<_, _>::from_iter(built_in.map(|(id, code)| (id, NumberFormat::read(code))));
    let (mut styles, mut sheets) = (Vec::new(), Vec::new());
    for (kind, data) in records(stream) {
        match kind {
            FORMAT => drop(codes.insert(word(data, 0), NumberFormat::read(&code(data)))),
            STYLE => styles.push(word(data, 2)),
            SHEET => sheets.push(usize::from(word(data, 0)) | usize::from(word(data, 2)) << 16),
            _ => {}
        }
    }
    let sheet = sheets.get(place).and_then(|&start| stream.get(start..));
    let mut formats = HashMap::new();
    for (kind, data) in records(sheet.unwrap_or_default()) {
        // A record has its row and its first column, and then six bytes a cell, which begin with its style.
        let count = match kind {
            NUMBER | SHORT_NUMBER | FORMULA => 1,
            SHORT_NUMBERS => data.len().saturating_sub(6) / 6,
            _ => 0,
        };
        for cell in 0..count {
            let position = (word(data, 0).into(), u32::from(word(data, 2)) + cell as u32);
            let style = styles.get(usize::from(word(data, 4 + 6 * cell)));
            formats.extend(style.and_then(|id| Some((position, *codes.get(id)?))));
        }
    }
    formats
}

/// The kind and the data of each record, up to the end of the sheet or of the workbook's own part.
fn records(mut rest: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, length) = (word(rest, 0), word(rest, 2).into());
        let data;
        (data, rest) = rest.get(4..)?.split_at_checked(length)?;
        (kind != END_OF_SHEET).then_some((kind, data))
    })
}

/// The text of a format. Its fifth byte says whether a letter has two bytes.
fn code(data: &[u8]) -> String {
    let width = if data.get(4).is_some_and(|flags| flags & 1 == 1) {
        2
    } else {
        1
    };
    let letters = data.get(5..).unwrap_or_default().chunks(width);
    letters
        .filter_map(|letter| char::from_u32(word(letter, 0).into()))
        .collect()
}

fn word(data: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([at, at + 1].map(|at| data.get(at).copied().unwrap_or(0)))
}
