//! The columns of the standings beside the ranks and names, and how they share the page.

use serde::Serialize;

use crate::typeset::score::style::Style;
use crate::typeset::table::measure::{self, rounded, widest};
use crate::typeset::wrappable;

/// The space between two columns, and the width of the ranks with that space. All widths are in ems.
const GAP: f32 = 0.6;
const RANKS: f32 = 3.2;
/// A longer heading is set smaller.
const LONGEST_HEADING: f32 = 5.2;
/// A longer name or club is wrapped.
const LONGEST_TEXT: f32 = 11.0;
/// The sans-serif faces are wider than those that `measure` knows.
const SAFETY: f32 = 1.12;

#[derive(Clone, Serialize)]
pub(super) struct Column {
    /// Such as `wins`. Of an official list's columns, only `points` has a name.
    pub name: &'static str,
    heading: String,
    /// The index of its cell in the `values` of a row.
    index: usize,
    pub width: f64,
    /// Text is wrapped. Anything else is set flush right.
    is_text: bool,
    /// Whether it holds the points that decide first.
    is_points: bool,
}

impl Column {
    /// One of tabiya's own, on a page so many `ems` wide.
    pub fn counted(name: &'static str, index: usize, ems: u32, teams: bool, style: &Style) -> Self {
        // A narrow page has room only for the signs that chess books use.
        let narrow = ems < if teams { 52 } else { 40 };
        let heading = match (name, narrow) {
            ("wins", true) => "$+$".into(),
            ("draws", true) => "$=$".into(),
            ("losses", true) => "$-$".into(),
            _ => style.escape(style.words.text("headings", name)),
        };
        let width = match name.ends_with("_points") {
            true if ems < 42 => 4.6,
            true => 6.8,
            false if narrow => 2.8,
            false => 5.2,
        };
        Self {
            name,
            heading,
            index,
            width,
            is_text: false,
            is_points: matches!(name, "points" | "match_points"),
        }
    }

    /// A column of an official list, and its `cells` in LaTeX.
    pub fn listed(
        name: &'static str,
        heading: &str,
        index: usize,
        cells: Vec<String>,
        style: &Style,
    ) -> (Self, Vec<String>) {
        let cells = Vec::from_iter(cells.into_iter().map(shortened));
        let cells = with_equal_places(&cells, style).unwrap_or(cells);
        let is_text = cells.iter().any(|it| it.starts_with(char::is_alphabetic));
        let longest = widest(cells.iter().map(|it| measure::text(it)));
        let width = (longest.min(LONGEST_TEXT)).max(measure::text(heading).min(LONGEST_HEADING));
        let column = Self {
            name,
            heading: style.escape(heading),
            index,
            width: rounded(SAFETY * width + 0.2),
            is_text: is_text || longest > LONGEST_TEXT,
            is_points: name == "points",
        };
        let latex = |cell: &String| wrappable(&style.escape(cell));
        (column, cells.iter().map(latex).collect())
    }
}

/// A workbook may hold a quotient with all its digits.
fn shortened(cell: String) -> String {
    let places = cell.split_once('.').map_or(0, |it| it.1.len());
    match cell.parse::<f64>() {
        Ok(number) if places > 6 => format!("{number:.4}"),
        _ => cell,
    }
}

/// A column of numbers with the language's decimal mark and equally many places, so that they line up.
/// Three places may be a group of thousands, so such a column stays as it is.
fn with_equal_places(cells: &[String], style: &Style) -> Option<Vec<String>> {
    fn parts(cell: &str) -> Option<(&str, &str)> {
        let (whole, places) = cell.split_once(['.', ',']).unwrap_or((cell, ""));
        let digits = whole.trim_start_matches(['+', '-']).bytes();
        let is_number = digits.chain(places.bytes()).all(|it| it.is_ascii_digit());
        (is_number && places.len() != 3).then_some((whole, places))
    }
    let parts: Vec<_> = Option::from_iter(cells.iter().map(|it| parts(it)))?;
    let most = parts.iter().map(|it| it.1.len()).max()?;
    let mark = style.words.get("decimal_mark");
    let number = |(whole, places): (&str, &str)| match whole.replace('-', "−") {
        whole if most == 0 || !whole.ends_with(|c: char| c.is_ascii_digit()) => whole + places,
        whole => format!("{whole}{mark}{places:0<most$}"),
    };
    Some(parts.into_iter().map(number).collect())
}

/// How the columns are set on a page whose text is `ems` wide.
#[derive(Default, Serialize)]
pub(super) struct Layout {
    /// The LaTeX command for the size of the type, without its backslash.
    size: &'static str,
    /// Columns that do not fit into one table go into another.
    bands: Vec<Band>,
}

#[derive(Serialize)]
struct Band {
    columns: Vec<Column>,
    /// The width of all but the names.
    beside: f64,
}

impl Layout {
    /// `names` is the width of the longest name.
    pub fn of(columns: &[Column], is_ranked: bool, names: f32, ems: u32) -> Self {
        let ranks = if is_ranked { RANKS } else { 0.0 };
        let names = (SAFETY * names).min(LONGEST_TEXT);
        let width = |column: &Column| column.width as f32 + GAP;
        let needed = ranks + names + columns.iter().map(width).sum::<f32>();
        let (size, room) = match ems >= 40 && needed <= 1.08 * ems as f32 {
            true => ("small", 1.08 * ems as f32),
            false => ("footnotesize", 1.2 * ems as f32),
        };
        let mut bands = Vec::<Band>::new();
        for column in columns {
            let fits = |band: &&mut Band| band.beside as f32 + width(column) + names <= room;
            if bands.last_mut().filter(fits).is_none() {
                let (columns, beside) = (Vec::new(), ranks.into());
                bands.push(Band { columns, beside });
            }
            let band = bands.last_mut().expect("one was added");
            band.beside = rounded(band.beside as f32 + width(column));
            band.columns.push(column.clone());
        }
        Self { size, bands }
    }
}
