//! The formats in which a result can be written.

use std::path::Path;

use super::error::{Error, Result};
use super::names::named_enum;

named_enum!(Format, "format" {
    Text = "text",
    Latex = "latex",
    Csv = "csv",
    Tsv = "tsv",
    Json = "json",
    Markdown = "markdown",
    Bfile = "bfile",
    Terms = "terms",
    Pgn = "pgn",
    Pdf = "pdf",
    Svg = "svg",
    Png = "png",
});

/// Extensions that promise what tabiya does not write, and the way to each.
const FOREIGN: [(&[&str], &str); 5] = [
    (
        &[
            "docx", "doc", "odt", "rtf", "html", "htm", "xhtml", "epub", "pptx", "odp", "typ",
            "rst", "org", "adoc",
        ],
        "write a table to a .md file and convert that with pandoc, or insert a .png",
    ),
    (
        &["xlsx", "xls", "xlsm", "ods", "numbers"],
        "write a .csv file, which every spreadsheet opens",
    ),
    (
        &[
            "jpg", "jpeg", "gif", "webp", "tif", "tiff", "bmp", "eps", "ps", "dvi", "emf", "wmf",
        ],
        "write a .pdf, .svg or .png file",
    ),
    (
        &[
            "xml", "yaml", "yml", "toml", "sql", "db", "sqlite", "parquet",
        ],
        "write a .csv or .json file, and convert that",
    ),
    (&["zip", "gz", "zst"], "write the plain file, and pack that"),
];

impl Format {
    /// Whether it is compiled from LaTeX.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Pdf | Self::Svg | Self::Png)
    }

    pub fn is_typeset(self) -> bool {
        self == Self::Latex || self.is_picture()
    }

    /// Whether it is for people to read, and not for programs.
    pub fn is_print(self) -> bool {
        self == Self::Markdown || self.is_typeset()
    }

    /// Whether it holds one column of whole numbers, for the OEIS.
    pub fn is_sequence(self) -> bool {
        matches!(self, Self::Bfile | Self::Terms)
    }

    /// Whether a row can be written before the next is known.
    pub fn streams(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv | Self::Json | Self::Pgn)
    }

    /// The one of those `offered` that the extension of `file` stands for, or else the `usual` one.
    pub fn of_file(file: &Path, offered: &[Self], usual: Self) -> Result<Self> {
        let extension = file
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let format = match extension.as_str() {
            "md" => Self::Markdown,
            "tex" | "ltx" => Self::Latex,
            "text" => usual,
            other => other.parse().unwrap_or(usual),
        };
        let remedy = match FOREIGN.iter().find(|(all, _)| all.contains(&&*extension)) {
            Some((_, way)) => way,
            None if offered.contains(&format) => return Ok(format),
            None => "see its --help for the formats",
        };
        Err(
            Error::usage(format!("this command does not write .{extension} files"))
                .note(format!("--format {usual} writes {usual} under any name"))
                .hint(remedy),
        )
    }
}
