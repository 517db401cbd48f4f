//! A table as pandoc's Markdown, padded so that it reads well in a terminal too.

use unicode_width::UnicodeWidthStr;

use super::Numeral;
use crate::base::error::Result;
use crate::tables::{
    Align, Arrangement, Cell, Column, DataOptions, Derivation, Row, Table, Wording,
};

mod shares;

impl Table {
    pub fn to_markdown(&self, options: &DataOptions, numeral: &Numeral) -> Result<String> {
        self.check_printable()?;
        let (presentation, captions) = (options.titles.of(&self.outline)?, &options.captions);
        let heading = |(index, column)| match presentation.heading(index) {
            Some(given) => worded(given),
            None => usual_heading(column),
        };
        let mut head = Vec::from_iter(self.columns().iter().enumerate().map(heading));
        let mut aligns = Vec::from_iter((0..head.len()).map(|index| presentation.alignment(index)));
        let mut body: Vec<Vec<String>> = self
            .rows
            .iter()
            .map(|row| cells(row, self.columns(), numeral))
            .collect();
        match options.arrangement {
            Arrangement::Plain => {}
            Arrangement::Folded(groups) => {
                let height = body.len().div_ceil(groups).max(1);
                let groups = body.len().div_ceil(height).max(1);
                body.resize(height * groups, vec![String::new(); head.len()]);
                let mut lines = vec![Vec::new(); height];
                for (index, row) in body.into_iter().enumerate() {
                    lines[index % height].extend(row);
                }
                body = lines;
                (head, aligns) = (vec![head; groups].concat(), aligns.repeat(groups));
            }
            Arrangement::Transposed => {
                let rows = || std::iter::once(&head).chain(&body);
                let line = |index: usize| rows().map(|row| row[index].clone()).collect();
                let mut lines: Vec<Vec<String>> = (0..head.len()).map(line).collect();
                aligns = [vec![Align::Left], vec![Align::Right; body.len()]].concat();
                (head, body) = (lines.remove(0), lines);
            }
        }
        let mut text = padded(head, &aligns, body);
        match (&captions.caption, &captions.label) {
            (Some(caption), None) => text += &format!("\nTable: {}\n", worded(caption)),
            (Some(caption), Some(label)) => {
                text += &format!("\n: {} {{#{}}}\n", worded(caption), quarto_label(label));
            }
            (None, _) => {}
        }
        if let Some(note) = &captions.note {
            text += &format!("\n{}\n", paragraph(&worded(note)));
        }
        Ok(text)
    }
}

fn usual_heading(column: &Column) -> String {
    match (&column.title, &column.derivation) {
        (Some(title), _) if *title != column.name => escaped(title),
        (_, Some(Derivation::Value(_))) => escaped(&column.name),
        _ => column.name.to_string(),
    }
}

/// Quarto numbers a table only if its label begins with `tbl-`, so `tab:armies` is `tbl-armies`.
fn quarto_label(label: &str) -> String {
    let label = label.replace([':', '.', '/', '+'], "-");
    let prefixes = ["tbl-", "tab-", "table-"];
    let name = prefixes.iter().find_map(|it| label.strip_prefix(it));
    format!("tbl-{}", name.unwrap_or(&label))
}

pub(super) fn cell(cell: &Cell, column: &Column, numeral: &Numeral) -> String {
    let meant = column.without_noise(cell);
    match (meant.as_ref().unwrap_or(cell), cell.as_text()) {
        (_, Some(text)) => escaped(text),
        (number @ (Cell::Number(_) | Cell::Decimal(_)), _) => {
            numeral(&number.to_string(), column.groups_digits)
        }
        (other, _) => other.to_string(),
    }
}

fn cells(row: &Row, columns: &[Column], numeral: &Numeral) -> Vec<String> {
    let cell = |(own, column)| {
        let text = cell(own, column, numeral);
        if row.marks.bold && !text.is_empty() {
            format!("**{text}**")
        } else {
            text
        }
    };
    row.cells.iter().zip(columns).map(cell).collect()
}

/// Nearly every cell is ASCII, which needs no table of widths.
fn width_of(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        text.width()
    }
}

fn padded(head: Vec<String>, aligns: &[Align], body: Vec<Vec<String>>) -> String {
    let mut widths = vec!["---".len(); aligns.len()];
    for line in body.iter().chain([&head]) {
        (widths.iter_mut().zip(line)).for_each(|(width, cell)| *width = width_of(cell).max(*width));
    }
    let dashes = shares::dashes(&widths, body.iter().chain([&head]));
    (widths.iter_mut().zip(&dashes)).for_each(|(width, &dashes)| *width = dashes.max(*width));
    let rule = |(align, &width): (&Align, &usize)| match align {
        Align::Left => "-".repeat(width),
        Align::Center => format!(":{}:", "-".repeat(width - 2)),
        Align::Right => format!("{}:", "-".repeat(width - 1)),
    };
    let rules = aligns.iter().zip(&dashes).map(rule).collect();
    let spaces = " ".repeat(widths.iter().sum());
    let mut text = String::with_capacity((body.len() + 2) * (spaces.len() + 3 * widths.len() + 2));
    for line in [head, rules].into_iter().chain(body) {
        for ((cell, align), width) in line.iter().zip(aligns).zip(&widths) {
            let padding = &spaces[..width - width_of(cell)];
            match align {
                Align::Right => text.extend(["| ", padding, cell, " "]),
                Align::Left | Align::Center => text.extend(["| ", cell, padding, " "]),
            }
        }
        text += "|\n";
    }
    text
}

/// Pandoc reads LaTeX's mathematics as it stands.
fn worded(wording: &Wording) -> String {
    match wording {
        Wording::Text(text) => escaped(text),
        Wording::Latex(latex) => latex.replace(char::is_control, " "),
    }
}

fn escaped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.trim().chars() {
        match c {
            '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '<' | '>' | '$' | '~' | '^' | '@' | '&'
            | '{' => out.extend(['\\', c]),
            '-' if out.ends_with('-') => out.push_str(r"\-"),
            _ if c.is_control() => out.push(' '),
            _ => out.push(c),
        }
    }
    out
}

/// Keeps a note such as `1. e4 is best` or `# is mate` from becoming a list or a heading.
fn paragraph(text: &str) -> String {
    let word = text.split(' ').next().unwrap_or_default();
    match word.find(['#', '-', '+', ':', '.', ')']) {
        Some(at) if !word.contains(['\\', '$']) => format!(r"{}\{}", &text[..at], &text[at..]),
        _ => text.to_owned(),
    }
}
