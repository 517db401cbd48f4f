//! What a user asks of a table, as typed: on the command line, or in a template's call.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::base::format::Format;
use crate::base::names::{OneOf, named_enum};

named_enum!(Layout, "layout" {
    Tabular = "tabular",
    Blocks = "blocks",
    Grid = "grid",
    Longtable = "longtable",
    Rows = "rows",
    Value = "value",
    Score = "score",
});

named_enum!(ChartKind, "chart" {
    Bars = "bars",
    Line = "line",
    Scatter = "scatter",
    Histogram = "histogram",
    Heatmap = "heatmap",
});

named_enum!(Percent, "whole" { Rows = "rows", Columns = "columns", All = "all" });

impl Layout {
    /// All but the last, which prints games instead.
    pub const OF_TABLES: &[Self] = Self::ALL.split_last().unwrap().1;
}

#[derive(Debug, Clone, Default, Args, Deserialize)]
pub(crate) struct Request {
    #[command(flatten)]
    #[serde(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    #[serde(flatten)]
    pub styling: Styling,
    #[command(flatten)]
    #[serde(flatten)]
    pub latex: LatexOptions,
    /// The format, if it is one for the OEIS, which has no room for another column. A b-file holds every term.
    #[arg(skip)]
    #[serde(skip)]
    pub sequence: Option<Format>,
}

#[derive(Debug, Clone, Default, Args, Deserialize)]
#[serde(default)]
#[command(next_help_heading = "Selection")]
pub(crate) struct Selection {
    /// The columns to print, in order, such as n,value
    #[arg(long, value_name = "LIST")]
    #[serde(deserialize_with = "joined")]
    pub columns: Option<String>,
    /// The rows to print, by the table's first column or by start: 0-20,39 or 11- or sp:518
    #[arg(long, value_name = "LIST", allow_negative_numbers = true)]
    #[serde(deserialize_with = "joined")]
    pub rows: Option<String>,
    /// Keep the rows that meet this, such as "value>=9", sp=0-9,518, "back_rank=RN*" or "value<upper"; may be repeated
    #[arg(long = "where", value_name = "CONDITION")]
    #[serde(rename = "where", deserialize_with = "each")]
    pub filters: Vec<String>,
    /// Order the rows by these columns, such as undefended:desc,sp
    #[arg(long, value_name = "LIST")]
    #[serde(deserialize_with = "joined")]
    pub sort: Option<String>,
    /// Turn the order of the rows round
    #[arg(long)]
    pub reverse: bool,
    /// Print only the first N rows
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), allow_negative_numbers = true)]
    pub limit: Option<u32>,
    /// Add the columns of your CSV, TSV, XLSX, XLS or ODS file, matched on sp, lex, back_rank, fen, n or player; FILE#SHEET picks a sheet; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[serde(deserialize_with = "files")]
    pub join: Option<Vec<PathBuf>>,
    /// Print a row for each combination of these columns, with its count
    #[arg(long, value_name = "LIST")]
    #[serde(deserialize_with = "joined")]
    pub group_by: Option<String>,
    /// Sum up each group, or all rows, such as mean:eval,sd:eval; also se, median, q1, q3, min, max, sum, count and a bare count
    #[arg(long, value_name = "LIST")]
    #[serde(deserialize_with = "joined")]
    pub summary: Option<String>,
    /// With --group-by: a column for each value of this one, holding the count or the summary
    #[arg(long, value_name = "COLUMN")]
    pub pivot: Option<String>,
    /// Weight the means by this column
    #[arg(long, value_name = "COLUMN")]
    pub weight: Option<String>,
    /// Add a last row for all rows together, and to a pivot a last column
    #[arg(long)]
    pub totals: bool,
    /// Give the counts as shares of their row, of their column or of all
    #[arg(long, value_name = "WHOLE", value_parser = OneOf("whole", Percent::ALL))]
    pub percent: Option<Percent>,
    /// Round to so many decimal places: 1 for all columns that have any, or eval=2 for one; may be repeated
    #[arg(long, value_name = "[COLUMN=]N", allow_negative_numbers = true)]
    #[serde(deserialize_with = "each")]
    pub digits: Vec<String>,
}

impl Selection {
    pub fn joined_files(&self) -> &[PathBuf] {
        self.join.as_deref().unwrap_or_default()
    }
}

#[derive(Debug, Clone, Default, Args, Deserialize)]
#[serde(default)]
#[command(next_help_heading = "LaTeX and Markdown")]
pub(crate) struct Styling {
    /// A caption that prints as typed
    #[arg(long, value_name = "TEXT", conflicts_with = "caption_latex")]
    pub caption: Option<String>,
    /// A caption in LaTeX, for mathematics
    #[arg(long, value_name = "LATEX")]
    pub caption_latex: Option<String>,
    /// A note under the table that prints as typed
    #[arg(long, value_name = "TEXT", conflicts_with = "note_latex")]
    pub note: Option<String>,
    /// A note in LaTeX
    #[arg(long, value_name = "LATEX")]
    pub note_latex: Option<String>,
    /// Rename one heading; may be repeated
    #[arg(long, value_name = "COLUMN=TEXT")]
    #[serde(deserialize_with = "each")]
    pub heading: Vec<String>,
    /// The same in LaTeX
    #[arg(long, value_name = "COLUMN=LATEX")]
    #[serde(deserialize_with = "each")]
    pub heading_latex: Vec<String>,
    /// Align one column left, center or right; may be repeated
    #[arg(long, value_name = "COLUMN=SIDE")]
    #[serde(deserialize_with = "each")]
    pub align: Vec<String>,
    /// Set the rows that meet this in bold; may be repeated
    #[arg(long, value_name = "CONDITION")]
    #[serde(deserialize_with = "each")]
    pub bold: Vec<String>,
    /// Group the digits of large numbers, as in 4,568,750
    #[arg(long)]
    pub thousands: bool,
    /// Set a long, narrow table as N groups side by side
    #[arg(long, value_name = "N")]
    pub fold: Option<usize>,
    /// Turn the columns into rows
    #[arg(long)]
    pub transpose: bool,
}

#[derive(Debug, Clone, Default, Args, Deserialize)]
#[serde(default)]
#[command(next_help_heading = "LaTeX")]
pub(crate) struct LatexOptions {
    /// How to arrange the rows [default: one tabular if they fit, or else several]
    #[arg(long, value_parser = OneOf("layout", Layout::OF_TABLES))]
    pub layout: Option<Layout>,
    /// Print a chart instead: the first column across, and the others up
    #[arg(long, value_name = "KIND", value_parser = OneOf("chart", ChartKind::ALL))]
    pub chart: Option<ChartKind>,
    /// The height of a chart with its labels, such as 5cm
    #[arg(long, value_name = "LENGTH")]
    pub height: Option<String>,
    /// The ends of a chart's value axis, such as 48..54; either may be left open
    #[arg(long, value_name = "LOW..HIGH", allow_hyphen_values = true)]
    pub range: Option<String>,
    /// Draw a line across the chart at this value; may be repeated
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    #[serde(deserialize_with = "each")]
    pub rule: Vec<String>,
    /// Draw error bars of this column's length on either side; name one column for each series
    #[arg(long, value_name = "LIST")]
    #[serde(deserialize_with = "joined")]
    pub error: Option<String>,
    /// The width of a histogram's bins
    #[arg(long, value_name = "WIDTH", allow_hyphen_values = true)]
    #[serde(deserialize_with = "joined")]
    pub bins: Option<String>,
    /// Make the value axis logarithmic, or for a histogram that of the counts
    #[arg(long)]
    pub log: bool,
    /// Multiply the size of the diagrams in a table, such as by 1.5
    #[arg(long, value_name = "FACTOR")]
    pub diagram_scale: Option<f32>,
    /// Shade the rows that meet this, with the package colortbl; may be repeated
    #[arg(long, value_name = "CONDITION")]
    #[serde(deserialize_with = "each")]
    pub highlight: Vec<String>,
    /// The caption for the list of tables
    #[arg(long, value_name = "TEXT")]
    pub short_caption: Option<String>,
    /// A label for \ref, or in Markdown for Quarto
    #[arg(long, value_name = "KEY")]
    pub label: Option<String>,
    /// Where the float may go, such as tb
    #[arg(long, value_name = "LETTERS")]
    pub placement: Option<String>,
    /// Span both columns of the page
    #[arg(long)]
    pub wide: bool,
    /// Make a cropped document of its own
    #[arg(long)]
    pub standalone: bool,
}

impl Request {
    pub(super) fn is_bfile(&self) -> bool {
        self.sequence == Some(Format::Bfile)
    }

    /// Whether it asks for something other than rows, which is of most use in LaTeX.
    pub fn prefers_latex(&self) -> bool {
        self.latex.chart.is_some()
            || matches!(self.latex.layout, Some(Layout::Score | Layout::Value))
    }
}

/// Defines `first_given`, the flag of the first option that is set. It has to list every field, or
/// it does not compile; so an option that no [`Output`](super::Output) takes is refused.
macro_rules! first_given {
    ($type:ident: $($field:ident)+) => {
        impl $type {
            pub(super) fn first_given(&self) -> Option<String> {
                let (Self { $($field),+ }, unset) = (self, Self::default());
                let options = [$((stringify!($field), *$field != unset.$field)),+];
                let (name, _) = options.into_iter().find(|&(_, is_given)| is_given)?;
                Some(name.replace('_', "-"))
            }
        }
    };
}
first_given!(Styling: caption caption_latex note note_latex heading heading_latex align bold thousands fold transpose);
first_given!(LatexOptions: layout chart height range rule error bins log diagram_scale highlight short_caption label placement wide standalone);

/// What a repeated option would give, from one value, a list, or a map of COLUMN to TEXT.
fn each<'de, D: Deserializer<'de>>(argument: D) -> Result<Vec<String>, D::Error> {
    let typed = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
    Ok(match Value::deserialize(argument)? {
        Value::Array(items) => items.iter().map(typed).collect(),
        Value::Object(map) => map
            .iter()
            .map(|(column, text)| format!("{column}={}", typed(text)))
            .collect(),
        one => vec![typed(&one)],
    })
}

/// An empty name stands for no file.
fn files<'de, D: Deserializer<'de>>(argument: D) -> Result<Option<Vec<PathBuf>>, D::Error> {
    let names = each(argument)?.into_iter().filter(|name| !name.is_empty());
    Ok(Some(names.map(Into::into).collect()))
}

/// A list as it would be typed, with commas.
fn joined<'de, D: Deserializer<'de>>(argument: D) -> Result<Option<String>, D::Error> {
    Ok(Some(each(argument)?.join(",")))
}
