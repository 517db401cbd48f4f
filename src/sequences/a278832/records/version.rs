//! How a record file names its table and its format.

/// The version of the text format.
pub const FORMAT: &str = "1";

pub fn header(table: &str) -> String {
    format!("tabiya records {table} format {FORMAT}")
}
