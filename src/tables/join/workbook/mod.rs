//! A sheet of a workbook, as the text that it would have if it were saved as CSV.
//!
//! calamine reads the values. It tells their number formats only for .xlsx, so `xls` and `ods` look those up.

mod number_format;
mod ods;
mod shown;
mod xls;
mod xlsx;

use std::io::{self, Cursor, Read};
use std::path::Path;

use calamine::{SheetType, SheetVisible};

use super::grid::Grid;
use crate::base::error::{Error, Result};
use crate::base::files::MEGABYTE;
use crate::base::names;
use crate::base::paths::Shown;

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
const EXTENSIONS: [&str; 4] = [".xlsx#", ".xlsm#", ".xls#", ".ods#"];

/// What a workbook's XML may take, and the text of a sheet's cells.
const LARGEST_UNPACKED: u64 = 128 * MEGABYTE;
/// The most cells from A1 to the last row and column that are used.
const MOST_CELLS: u64 = 4_000_000;

/// A row and a column, counted from 0.
type Position = (u32, u32);

/// Why a workbook cannot be read, in words that follow its name.
enum Fault {
    Damaged(String),
    Refused(String, &'static str),
    Other(Box<Error>),
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(cause: E) -> Self {
        Self::Damaged(cause.to_string())
    }
}

/// The cells of one sheet that are not empty.
#[derive(Default)]
struct Cells {
    /// The sheet's name, and those of the others that can be seen.
    names: (String, Vec<String>),
    filled: Vec<(Position, String)>,
    size: Size,
}

#[derive(Default)]
struct Size {
    rows: u64,
    columns: u64,
    bytes: u64,
}

pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

/// The file and the sheet of `evals.xlsx#Depth 20`.
pub(super) fn split(named: &Path) -> (&Path, Option<&str>) {
    let text = named.to_str().unwrap_or_default();
    let lower = text.to_ascii_lowercase();
    let ends = EXTENSIONS.map(|extension| Some(lower.find(extension)? + extension.len()));
    match ends.into_iter().flatten().min() {
        Some(end) => (Path::new(&text[..end - 1]), Some(&text[end..])),
        None => (named, None),
    }
}

/// Reads the `wanted` sheet, or else the first. If there was a choice, a note says which was read.
pub(super) fn read(
    path: &Path,
    bytes: &[u8],
    wanted: Option<&str>,
) -> Result<(Grid, Option<String>)> {
    let file = path.shown();
    let mut cells = cells(bytes, wanted).map_err(|fault| match fault {
        Fault::Damaged(cause) => Error::new(format!("{file} is damaged, or no workbook ({cause})"))
            .hint("save it again as .xlsx or as CSV, without a password"),
        Fault::Refused(why, remedy) => Error::new(format!("{file} {why}")).hint(remedy),
        Fault::Other(error) => error.context(&file),
    })?;
    let (name, others) = &cells.names;
    let choice = others.first().map(|other| {
        let others = others.join(", ");
        format!("the sheet `{name}` was read; there are also {others}, as in `{file}#{other}`")
    });
    cells.filled.sort_by_key(|&(position, _)| position);
    let (mut grid, mut row) = (Grid::default(), vec![""; cells.size.columns as usize]);
    for line in cells.filled.chunk_by(|a, b| a.0.0 == b.0.0) {
        row.fill("");
        for ((_, column), text) in line {
            row[*column as usize] = text;
        }
        grid.push(line[0].0.0 as usize + 1, row.iter().copied());
    }
    Ok((grid, choice))
}

fn cells(bytes: &[u8], wanted: Option<&str>) -> Result<Cells, Fault> {
    if bytes.starts_with(COMPOUND_FILE) {
        return xls::cells(bytes, wanted);
    }
    // The library unpacks no more of a member than its listed size.
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut unpacked = 0;
    for index in 0..archive.len() {
        unpacked = archive
            .by_index_data(index)?
            .size()
            .saturating_add(unpacked);
    }
    if unpacked > LARGEST_UNPACKED {
        return Err(too_much_text());
    }
    match archive.by_name("content.xml").ok() {
        Some(content) => ods::cells(bytes, &whole(content)?, wanted),
        None => xlsx::cells(bytes, wanted),
    }
}

fn whole(mut stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).map(|_| bytes)
}

fn too_much_text() -> Fault {
    let limit = LARGEST_UNPACKED / MEGABYTE;
    Fault::Refused(
        format!("unpacks to more than the limit of {limit} MB"),
        "save the one sheet that you need as CSV",
    )
}

fn too_many_cells() -> Fault {
    Fault::Refused(
        format!("reaches over more than the limit of {MOST_CELLS} cells"),
        "delete any stray cell far from the rest, or save the one sheet that you need as CSV",
    )
}

impl Size {
    /// Takes in the cells up to this row and this column, counted from 1, and so many `bytes` of text.
    fn reach(&mut self, rows: u64, columns: u64, bytes: u64) -> Result<(), Fault> {
        (self.rows, self.columns) = (self.rows.max(rows), self.columns.max(columns));
        self.bytes = self.bytes.saturating_add(bytes);
        match self.rows.saturating_mul(self.columns) {
            cells if cells > MOST_CELLS => Err(too_many_cells()),
            _ if self.bytes > LARGEST_UNPACKED => Err(too_much_text()),
            _ => Ok(()),
        }
    }
}

impl Cells {
    /// No cells yet of the `wanted` sheet, or else of the first that can be seen; and its place among the `sheets`.
    fn of_sheet(sheets: &[calamine::Sheet], wanted: Option<&str>) -> Result<(Self, usize), Fault> {
        let is_seen = |it: &calamine::Sheet| {
            it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible
        };
        let all = Vec::from_iter(sheets.iter().map(|sheet| &*sheet.name));
        let place = match wanted {
            Some(name) => match all.iter().position(|&it| it == name) {
                Some(place) => place,
                None => names::find("sheet", name, &all).map_err(|it| Fault::Other(it.into()))?,
            },
            None => (sheets.iter().position(is_seen))
                .ok_or_else(|| Fault::Damaged("it has no sheet of cells".into()))?,
        };
        let others = sheets
            .iter()
            .filter(|it| is_seen(it) && it.name != all[place]);
        let names = (
            all[place].into(),
            others.map(|it| it.name.clone()).collect(),
        );
        Ok((
            Self {
                names,
                ..Self::default()
            },
            place,
        ))
    }

    fn add(&mut self, (row, column): Position, text: String) -> Result<(), Fault> {
        if !text.trim().is_empty() {
            let [rows, columns] = [row, column].map(|place| u64::from(place) + 1);
            self.size.reach(rows, columns, text.len() as u64)?;
            self.filled.push(((row, column), text));
        }
        Ok(())
    }

    /// Adds the cells of `range`. `number` writes the number at a position.
    fn add_range(
        &mut self,
        range: &calamine::Range<calamine::Data>,
        number: impl Fn(Position, f64) -> String,
    ) -> Result<(), Fault> {
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            let position = (top + row as u32, left + column as u32);
            self.add(
                position,
                shown::text(value, |value| number(position, value)),
            )?;
        }
        Ok(())
    }
}

/// A program that wrote a formula without computing it has left the cell with nothing to read.
fn uncomputed((row, column): Position) -> Fault {
    let (row, column) = (row + 1, column + 1);
    Fault::Refused(
        format!("has a formula without its value, in row {row} and column {column}"),
        "open it in a spreadsheet and save it, which computes the formulas",
    )
}
