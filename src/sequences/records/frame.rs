//! What every record file has around its records: a header, comments, and a count at the end.

use std::ops::Range;

use super::Fault;

/// The version of the text format.
pub const FORMAT: &str = "1";

pub fn header(table: &str) -> String {
    format!("tabiya records {table} format {FORMAT}")
}

/// A record, and where it stands in the file.
pub struct RecordLine<'a> {
    pub number: usize,
    pub bytes: Range<usize>,
    pub text: &'a str,
}

/// The text of a file.
pub fn format(table: &str, legend: &str, records: &[String]) -> String {
    let lines: String = records.iter().flat_map(|record| [record, "\n"]).collect();
    format!(
        "{}\n{legend}\n{lines}end {}\n",
        header(table),
        records.len()
    )
}

/// The records of a file of `table`, or the number of the line that is at fault.
pub fn records<'a>(
    table: &'static str,
    text: &'a str,
) -> Result<Vec<RecordLine<'a>>, (usize, Fault)> {
    let mut offset = 0;
    let lines = text.trim_end().split_inclusive('\n').zip(1..);
    let mut lines = lines.map(|(line, number)| {
        offset += line.len();
        RecordLine {
            number,
            bytes: offset - line.len()..offset,
            text: line.trim(),
        }
    });
    let first = lines.next().map_or("", |line| line.text);
    check_header(table, first).map_err(|fault| (1, fault))?;

    let mut records: Vec<RecordLine> = lines.skip_while(|l| l.text.starts_with('#')).collect();
    let end = records.pop().ok_or((1, Fault::Truncated))?;
    match end.text.strip_prefix("end ") {
        None => Err((end.number, Fault::Truncated)),
        Some(count) if count.parse() != Ok(records.len()) => {
            Err((end.number, Fault::Count(records.len())))
        }
        Some(_) => Ok(records),
    }
}

fn check_header(table: &'static str, line: &str) -> Result<(), Fault> {
    let header = header(table);
    let before_version = header.trim_end_matches(FORMAT);
    let line = line.trim_start_matches('\u{feff}');
    match line.strip_prefix(before_version) {
        Some(FORMAT) => Ok(()),
        Some(other) => Err(Fault::Version(other.to_owned())),
        None => Err(Fault::Foreign(table)),
    }
}
