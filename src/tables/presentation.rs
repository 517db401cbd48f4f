//! How the columns are headed and aligned, in LaTeX or in Markdown.

use super::frame::Wording;
use super::request::Styling;
use super::{ChartKind, Column, Kind, Outline, Pivot, column};
use crate::base::error::{Error, Result};
use crate::base::names::named_enum;

named_enum!(Align, "alignment" { Left = "left", Center = "center", Right = "right" });

/// An option, the column that it names, and its value.
type ForColumn<T> = (&'static str, String, T);

/// The options for single columns. Only the rows tell the columns of a pivot, so these go by name.
#[derive(Default)]
pub(crate) struct Titles {
    headings: Vec<ForColumn<Wording>>,
    alignments: Vec<ForColumn<Align>>,
    /// A chart has an axis to be headed, besides the table's columns.
    pub(super) chart: Option<ChartKind>,
}

/// The same options, once the columns are known.
pub(crate) struct Presentation {
    /// All that have a heading: those shown, then the two of a pivot, and last the axis of a chart.
    pub headed: Vec<Column>,
    /// Each with the index of its column.
    headings: Vec<(usize, Wording)>,
    alignments: Vec<(usize, Align)>,
}

impl Titles {
    pub(super) fn take_for_latex(rest: &mut Styling) -> Result<Self> {
        let mut titles = Self::default();
        titles.take_text(rest)?;
        titles.take_latex(rest)?;
        titles.wordings().try_for_each(Wording::check_latex)?;
        Ok(titles)
    }

    pub(super) fn take_text(&mut self, rest: &mut Styling) -> Result<()> {
        let read = |text: &str| Ok(Wording::Text(text.into()));
        (self.headings).extend(take("--heading", "sp=Number", &mut rest.heading, read)?);
        Ok(())
    }

    pub(super) fn take_latex(&mut self, rest: &mut Styling) -> Result<()> {
        let read = |latex: &str| Ok(Wording::Latex(latex.into()));
        let (example, pairs) = ("'value=$a_n$'", &mut rest.heading_latex);
        (self.headings).extend(take("--heading-latex", example, pairs, read)?);
        Ok(())
    }

    pub(super) fn take_alignments(&mut self, rest: &mut Styling) -> Result<()> {
        let read = |typed: &str| match typed.trim() {
            "l" => Ok(Align::Left),
            "c" | "centre" => Ok(Align::Center),
            "r" => Ok(Align::Right),
            other => other.parse(),
        };
        self.alignments = take("--align", "sp=center", &mut rest.align, read)?;
        Ok(())
    }

    pub fn wordings(&self) -> impl Iterator<Item = &Wording> {
        self.headings.iter().map(|(.., heading)| heading)
    }

    pub fn of(&self, outline: &Outline) -> Result<Presentation> {
        let pivoted = outline.pivot.iter().cloned();
        let pivoted = pivoted.flat_map(|Pivot { across, measure }| [across, measure]);
        let headed = outline.columns.iter().cloned().chain(pivoted);
        let axis = self.chart.map(|kind| match kind {
            ChartKind::Histogram => Column::count(),
            _ => Column::shown("axis", Kind::Number),
        });
        let headed = Vec::from_iter(headed.chain(axis));
        Ok(Presentation {
            headings: indexed(&self.headings, &headed)?,
            alignments: indexed(&self.alignments, &outline.columns)?,
            headed,
        })
    }
}

/// Reads the values of an option that takes `COLUMN=VALUE`.
fn take<T>(
    option: &'static str,
    example: &str,
    pairs: &mut Vec<String>,
    read: impl Fn(&str) -> Result<T>,
) -> Result<Vec<ForColumn<T>>> {
    let pair = |pair: String| match pair.split_once('=') {
        Some((name, value)) => Ok((option, name.to_owned(), read(value)?)),
        None => Err(Error::usage(format!("`{pair}` has no `=`"))
            .hint(format!("write it like {option} {example}"))),
    };
    Result::from_iter(pairs.drain(..).map(pair)).map_err(|error| error.context(option))
}

fn indexed<T: Clone>(values: &[ForColumn<T>], columns: &[Column]) -> Result<Vec<(usize, T)>> {
    let note = "a column must be among those that are shown";
    let find = |(option, name, value): &ForColumn<T>| match column::find(columns, name) {
        Ok(index) => Ok((index, value.clone())),
        Err(error) => Err(error.note(note).context(option)),
    };
    values.iter().map(find).collect()
}

impl Presentation {
    /// The heading that the user gave the column at `index`.
    pub fn heading(&self, index: usize) -> Option<&Wording> {
        let given = self.headings.iter().rfind(|(column, _)| *column == index);
        given.map(|(_, heading)| heading)
    }

    /// The alignment that the user gave the column at `index`.
    pub fn given_alignment(&self, index: usize) -> Option<Align> {
        let given = self.alignments.iter().rfind(|(column, _)| *column == index);
        given.map(|&(_, alignment)| alignment)
    }

    pub fn alignment(&self, index: usize) -> Align {
        (self.given_alignment(index)).unwrap_or(match self.headed[index].kind {
            Kind::Number => Align::Right,
            _ => Align::Left,
        })
    }
}
