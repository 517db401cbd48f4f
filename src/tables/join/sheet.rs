//! Reading a CSV or TSV file as spreadsheets save it.

use std::path::Path;

use crate::base::error::{Error, Place, Result};
use crate::base::files::{MEGABYTE, normalize_text, read_within};
use crate::base::text::{self, Encoding, Reading};
use crate::tables::number::{Mark, Notation};

/// Some hundred times a table of all starts with a dozen columns.
const LARGEST_FILE: u64 = 16 * MEGABYTE;

pub(super) struct Sheet {
    pub file: String,
    text: String,
    pub reading: Reading,
    pub delimiter: u8,
    pub mark: Mark,
    pub notation: Notation,
    pub header: SheetRow,
    /// The lines below the header that are not empty.
    pub lines: Vec<SheetRow>,
}

pub(super) struct SheetRow {
    pub number: usize,
    pub cells: Vec<String>,
}

impl SheetRow {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

impl Sheet {
    /// The header is the first line of several cells of which one `is_key`; titles may precede it.
    pub fn read(
        path: &Path,
        encoding: Option<Encoding>,
        is_key: impl Fn(&str) -> bool,
    ) -> Result<Option<Self>> {
        let (text, reading) = read_text(path, encoding)?;
        let split_by = |&delimiter: &u8| {
            let mut lines = lines(&text, delimiter);
            let is_header = |line: &SheetRow| {
                line.cells.len() > 1 && line.cells.iter().any(|cell| is_key(cell))
            };
            let header = lines.by_ref().find(is_header)?;
            Some((header, delimiter, Vec::from_iter(lines)))
        };
        // A title such as "Scores, SP, lex" must not outweigh the real header below it.
        let splits = delimiters(&text).iter().filter_map(split_by);
        let best = splits.min_by_key(|(header, _, lines)| {
            let fits = |line: &SheetRow| (2..=header.cells.len()).contains(&line.cells.len());
            lines.iter().filter(|line| !fits(line)).count()
        });
        let Some((header, delimiter, lines)) = best else {
            return Ok(None);
        };
        let sheet = Self {
            file: path.display().to_string(),
            text,
            reading,
            delimiter,
            mark: Mark::Point,
            notation: Notation::default(),
            header,
            lines,
        };
        sheet.check_shape().map(|()| Some(sheet))
    }

    pub fn place(&self, line: &SheetRow) -> Place {
        Place::line(&self.file, &self.text, line.number)
    }

    fn check_shape(&self) -> Result<()> {
        let source: Vec<&str> = self.text.lines().collect();
        let ends = self.lines.iter().map(|next| next.number - 1);
        let lines = std::iter::once(&self.header).chain(&self.lines);
        for (line, end) in lines.zip(ends.chain([source.len()])) {
            let rest = &source[line.number - 1..end];
            let quotes: usize = rest.iter().map(|text| text.matches('"').count()).sum();
            if quotes % 2 == 1 && line.cells.iter().any(|cell| cell.contains('\n')) {
                let message = "a quotation mark is never closed, and swallows the lines below";
                let error = Error::new(message).at(self.place(line));
                return Err(error.hint("close it, or save the file again from the spreadsheet"));
            }
            let (cells, headings) = (line.cells.len(), self.header.cells.len());
            if (headings..cells).any(|extra| !line.cell(extra).is_empty()) {
                let message = format!("this line has {cells} cells, but the header has {headings}");
                let hint = match self.delimiter {
                    b',' => "put quotation marks round a cell with a comma in it, such as \"0,25\"",
                    _ => "give every column a heading; in R, write the file with row.names=FALSE",
                };
                return Err(Error::new(message).at(self.place(line)).hint(hint));
            }
        }
        Ok(())
    }
}

/// The delimiters to try: the one that a first line such as Excel's `sep=~` names, or else the usual ones.
fn delimiters(text: &str) -> &[u8] {
    let text = text.trim_start().trim_start_matches('"');
    match text.as_bytes().split_at_checked(4) {
        Some((start, [named, ..]))
            if start.eq_ignore_ascii_case(b"sep=") && named.is_ascii() && *named != b'\n' =>
        {
            std::slice::from_ref(named)
        }
        _ => b"\t;,",
    }
}

fn lines(text: &str, delimiter: u8) -> impl Iterator<Item = SheetRow> {
    let mut reader = csv::ReaderBuilder::new();
    reader
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .trim(csv::Trim::All);
    let line = move |record: csv::StringRecord| {
        // A record's position lies before any empty lines that precede it.
        let position = record.position()?;
        let rest = text.bytes().skip(position.byte() as usize);
        let number = position.line() as usize + rest.take_while(|&byte| byte == b'\n').count();
        let cells = record.iter().map(Into::into).collect();
        (!record.as_slice().is_empty()).then_some(SheetRow { number, cells })
    };
    // Text that is UTF-8 and read from memory, with lines of any length, cannot fail to parse.
    let records = reader.from_reader(text.as_bytes()).into_records();
    records.flatten().filter_map(line)
}

fn read_text(path: &Path, encoding: Option<Encoding>) -> Result<(String, Reading)> {
    let (bytes, name) = (read_within(path, LARGEST_FILE)?, path.display());
    let (text, reading) = text::decode(&bytes, encoding);
    if text.contains('\0') {
        let message = format!("{name} is not text; it may be a spreadsheet's own file");
        return Err(Error::new(message).hint("save it as CSV in UTF-8, and join that"));
    }
    Ok((normalize_text(&text), reading))
}
