//! Cutting a CSV or TSV file into cells, as spreadsheets save it.

use super::grid::{Grid, Line};
use crate::base::error::{Error, Place, Result};

/// The lines from the first that `is_header`, and the delimiter that parts their cells.
pub(super) fn split(text: &str, is_header: &dyn Fn(Line) -> bool) -> Option<(Grid, u8)> {
    let occurs = |delimiter: &&u8| text.as_bytes().contains(delimiter);
    let splits = delimiters(text).iter().filter(occurs).filter_map(|&it| {
        let mut grid = cells(text, it);
        grid.begin_at(is_header).then_some((grid, it))
    });
    // A title such as "Scores, SP, lex" must not outweigh the real header below it.
    splits.min_by_key(|(grid, _)| {
        let fits = |line: &Line| (2..=grid.line(0).width()).contains(&line.width());
        grid.lines().filter(|line| !fits(line)).count()
    })
}

pub(super) fn check_shape(file: &str, text: &str, grid: &Grid, delimiter: u8) -> Result<()> {
    let place = |line: Line| Place::line(file, text, line.number);
    let mut source = text.lines().skip(grid.line(0).number - 1);
    let ends = grid.lines().skip(1).map(|line| line.number);
    for (line, end) in grid.lines().zip(ends.chain([usize::MAX])) {
        let own = source.by_ref().take(end - line.number);
        let quotes: usize = own
            .map(|it| it.bytes().filter(|&b| b == b'"').count())
            .sum();
        if quotes % 2 == 1 && line.cells().any(|cell| cell.contains('\n')) {
            let message = "a quotation mark is never closed, and swallows the lines below";
            let error = Error::new(message).at(place(line));
            return Err(error.hint("close it, or save the file again from the spreadsheet"));
        }
        let (cells, headings) = (line.width(), grid.line(0).width());
        if (headings..cells).any(|extra| !line.cell(extra).is_empty()) {
            let message = format!("this line has {cells} cells, but the header has {headings}");
            let hint = match delimiter {
                b',' => "put quotation marks round a cell with a comma in it, such as \"0,25\"",
                _ => "give every column a heading; in R, write the file with row.names=FALSE",
            };
            return Err(Error::new(message).at(place(line)).hint(hint));
        }
    }
    Ok(())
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

fn cells(text: &str, delimiter: u8) -> Grid {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).flexible(true);
    let mut reader = reader.delimiter(delimiter).from_reader(text.as_bytes());
    let (mut grid, mut record) = (Grid::default(), csv::StringRecord::new());
    // Text that is UTF-8 and read from memory, with lines of any length, cannot fail to parse.
    while let Ok(true) = reader.read_record(&mut record) {
        // A record's position lies before any empty lines that precede it.
        let position = record.position().expect("it was read");
        let rest = text.as_bytes()[position.byte() as usize..].iter();
        let number = position.line() as usize + rest.take_while(|&&byte| byte == b'\n').count();
        grid.push(number, record.iter());
    }
    grid
}
