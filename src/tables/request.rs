//! What a user asks of a table, as typed: on the command line, or in a template's call.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};

use crate::base::error::{Error, Result};
use crate::base::format::Format;
use crate::base::names::{OneOf, named_enum};

named_enum!(Layout, "layout" {
    Tabular = "tabular",
    Blocks = "blocks",
    Grid = "grid",
    Longtable = "longtable",
    Rows = "rows",
    Score = "score",
});

impl Layout {
    /// All but the last, which prints games instead.
    pub const OF_TABLES: &[Self] = Self::ALL.split_last().unwrap().1;
}

#[derive(Debug, Clone, Default, Args, Serialize, Deserialize)]
pub(crate) struct Request {
    #[command(flatten)]
    #[serde(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    #[serde(flatten)]
    pub styling: Styling,
    #[command(flatten)]
    #[serde(flatten)]
    pub frame: Frame,
}

#[derive(Debug, Clone, Default, Args, Serialize, Deserialize)]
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
    /// Keep the rows that meet this, such as 'value>=9', sp=0-9,518 or 'back_rank=RN*'; may be repeated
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
    /// Add the columns of your CSV or TSV file, matched on sp, lex, back_rank, fen or n
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub join: Option<PathBuf>,
}

#[derive(Debug, Clone, Default, Args, Serialize, Deserialize)]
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
    /// Set a long, narrow table as N groups side by side
    #[arg(long, value_name = "N")]
    pub fold: Option<usize>,
    /// Turn the columns into rows
    #[arg(long)]
    pub transpose: bool,
}

#[derive(Debug, Clone, Default, Args, Serialize, Deserialize)]
#[serde(default)]
#[command(next_help_heading = "LaTeX")]
pub(crate) struct Frame {
    /// How to arrange the rows [default: one tabular if they fit, or else several]
    #[arg(long, value_parser = OneOf("layout", Layout::OF_TABLES))]
    pub layout: Option<Layout>,
    /// Shade the rows that meet this, with the package colortbl; may be repeated
    #[arg(long, value_name = "CONDITION")]
    #[serde(deserialize_with = "each")]
    pub highlight: Vec<String>,
    /// The caption for the list of tables
    #[arg(long, value_name = "TEXT")]
    pub short_caption: Option<String>,
    /// A label for \ref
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
    /// Refuses an option that would be ignored in this format or layout.
    pub fn check(&self, format: Format) -> Result<()> {
        let (styling, frame) = (given(&self.styling), given(&self.frame));
        let refuse = |options: &[String], excused: &[&str], use_: &str, hint: &str| {
            let Some(option) = options.iter().find(|&name| !excused.contains(&&**name)) else {
                return Ok(());
            };
            let message = format!("--{} is for {use_}", option.replace('_', "-"));
            Err(Error::usage(message).hint(format!("leave it out{hint}")))
        };
        let instead = ", or use --format latex";
        if !format.is_typeset() {
            refuse(&frame, &[], &format!("LaTeX, not for {format}"), instead)?;
        }
        let use_ = format!("LaTeX and Markdown, not for {format}");
        match format {
            _ if self.frame.layout == Some(Layout::Score) => {
                let columns = self.selection.columns.iter().map(|_| "columns".to_owned());
                let options = [frame, styling, columns.collect()].concat();
                refuse(
                    &options,
                    &["layout", "standalone"],
                    "tables, not for --layout score",
                    "",
                )
            }
            Format::Csv | Format::Tsv => refuse(&styling, &["heading"], &use_, instead),
            Format::Json | Format::Bfile | Format::Pgn => refuse(&styling, &[], &use_, instead),
            _ => Ok(()),
        }
    }
}

fn given(options: &impl Serialize) -> Vec<String> {
    let (options, unset) = (json!(options), [Value::Null, json!(false), json!([])]);
    let options = options.as_object().into_iter().flatten();
    let given = options.filter(|(_, value)| !unset.contains(value));
    given.map(|(name, _)| name.clone()).collect()
}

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

/// A list as it would be typed, with commas.
fn joined<'de, D: Deserializer<'de>>(argument: D) -> Result<Option<String>, D::Error> {
    Ok(Some(each(argument)?.join(",")))
}
