//! The user's file as a header and the lines below it, whether it is text or a workbook.

use std::path::Path;

use super::grid::{Grid, Line};
use super::{delimited, workbook};
use crate::base::error::{Error, Place, Result};
use crate::base::files::{MEGABYTE, normalize_text, read_within};
use crate::base::paths::Shown;
use crate::base::text::{self, Encoding, Reading};

/// Some hundred times a table of all starts with a dozen columns.
const LARGEST_FILE: u64 = 16 * MEGABYTE;

#[derive(Debug)]
pub(super) struct Sheet {
    pub file: String,
    pub form: Form,
    /// Its first line is the header.
    grid: Grid,
}

#[derive(Debug)]
pub(super) enum Form {
    Text {
        text: String,
        reading: Reading,
        delimiter: u8,
    },
    Workbook,
}

impl Sheet {
    /// The header is the first line of several cells of which one `is_key`; titles may precede it.
    /// Without a header, the error is `no_key`.
    pub fn read(
        named: &Path,
        encoding: Option<Encoding>,
        is_key: impl Fn(&str) -> bool,
        no_key: Error,
    ) -> Result<Self> {
        let ((path, sheet), file) = (workbook::split(named), named.shown());
        let is_header = |line: Line| line.width() > 1 && line.cells().any(&is_key);
        let bytes = read_within(path, LARGEST_FILE)?;
        if workbook::is_workbook(&bytes) {
            let (mut grid, choice) = workbook::read(path, &bytes, sheet)?;
            let form = Form::Workbook;
            return match grid.begin_at(is_header) {
                true => Ok(Self { file, form, grid }),
                false => Err(choice.into_iter().fold(no_key, Error::note)),
            };
        }
        let (text, reading) = text::decode(&bytes, encoding);
        if text.contains('\0') || sheet.is_some() {
            let what = sheet.map_or("neither text nor a workbook", |_| "no workbook");
            let error = Error::new(format!("{} is {what}", path.shown()));
            return Err(error.hint("save it as .xlsx, or as CSV in UTF-8, and name that"));
        }
        let text = normalize_text(&text);
        drop(bytes);
        let (grid, delimiter) = delimited::split(&text, &is_header).ok_or(no_key)?;
        delimited::check_shape(&file, &text, &grid, delimiter)?;
        let form = Form::Text {
            text,
            reading,
            delimiter,
        };
        Ok(Self { file, form, grid })
    }

    pub fn header(&self) -> Line<'_> {
        self.grid.line(0)
    }

    /// The lines below the header that are not empty.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        self.grid.lines().skip(1)
    }

    /// One of those, by its index.
    pub fn line(&self, index: usize) -> Line<'_> {
        self.grid.line(index + 1)
    }

    pub fn place(&self, line: Line) -> Place {
        match &self.form {
            Form::Text { text, .. } => Place::line(&self.file, text, line.number),
            Form::Workbook => {
                let cells = Vec::from_iter(line.cells()).join(" | ");
                let mut place = Place::line(&self.file, &cells.replace('\n', " "), 1);
                place.line = line.number;
                place
            }
        }
    }
}
