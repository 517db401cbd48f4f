//! What the options ask for, parsed once.
//!
//! Each form takes the options that apply to it out of the request. Any that is left over is refused.

use super::axis::ValueAxis;
use super::frame::{Captions, Frame};
use super::presentation::Titles;
use super::request::{ChartKind, Layout, Request, Styling};
use crate::base::error::{Error, Result};
use crate::base::format::Format;

/// No page has room for more groups side by side.
const MOST_GROUPS: usize = 20;

pub(crate) enum Output {
    Data(DataOptions),
    Table(TableOptions),
    Chart(ChartOptions),
    /// The only cell of the table.
    Value,
    /// The games of the rows, with their moves.
    Score {
        is_standalone: bool,
    },
}

/// Markdown has them all, CSV and TSV have headings, and the other formats have none.
#[derive(Default)]
pub(crate) struct DataOptions {
    pub titles: Titles,
    pub captions: Captions,
    pub arrangement: Arrangement,
}

#[derive(Default)]
pub(crate) struct TableOptions {
    pub titles: Titles,
    pub frame: Frame,
    pub layout: Option<Layout>,
    pub arrangement: Arrangement,
    pub diagram_scale: Option<f32>,
}

pub(crate) struct ChartOptions {
    pub titles: Titles,
    pub frame: Frame,
    pub kind: ChartKind,
    pub axis: ValueAxis,
    pub groups_digits: bool,
    /// Whether the user chose the columns, and the order of the rows.
    pub names_columns: bool,
    pub is_sorted: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Arrangement {
    #[default]
    Plain,
    /// This many groups side by side.
    Folded(usize),
    Transposed,
}

impl Output {
    pub fn parse(request: &Request, format: Format) -> Result<Self> {
        let mut rest = request.clone();
        let output = match (request.latex.layout, request.latex.chart) {
            (Some(Layout::Value), _) => Self::value(&mut rest, format)?,
            _ if !format.is_typeset() => Self::Data(DataOptions::take(&mut rest, format)?),
            (_, Some(kind)) => Self::Chart(ChartOptions::take(&mut rest, kind, format)?),
            (Some(Layout::Score), _) => Self::score(&mut rest, format),
            _ => Self::Table(TableOptions::take(&mut rest, format)?),
        };
        let selection = &request.selection;
        let for_rows = [
            selection.columns.as_ref().map(|_| "columns"),
            selection.group_by.as_ref().map(|_| "group-by"),
            selection.summary.as_ref().map(|_| "summary"),
            selection.digits.first().map(|_| "digits"),
        ];
        if selection.totals && !output.has_room_for_totals(format) {
            let error = Error::usage(
                "--totals needs a table of rows, and not a chart, a grid, a value, a sequence or games",
            );
            return Err(error.hint("leave it out"));
        }
        let is_score = matches!(output, Self::Score { .. });
        let for_rows = for_rows.into_iter().flatten().find(|_| is_score);
        let for_latex = rest.latex.first_given();
        let more = for_latex.as_ref().map_or(" and Markdown", |_| "");
        let Some(option) = for_latex
            .or(rest.styling.first_given())
            .or(for_rows.map(String::from))
        else {
            return Ok(output);
        };
        let (users, remedy) = match output {
            Self::Data(_) => {
                let users = format!("LaTeX{more}, not for {format}");
                (users, ", or use --format latex")
            }
            Self::Table(_) => ("charts".into(), ", or add --chart"),
            Self::Chart(_) => ("tables, not for --chart".into(), ""),
            Self::Value if option == "thousands" => (format!("LaTeX{more}, not for {format}"), ""),
            Self::Value => ("tables, not for --layout value".into(), ""),
            Self::Score { .. } => ("tables, not for --layout score".into(), ""),
        };
        Err(Error::usage(format!("--{option} is for {users}"))
            .hint(format!("leave it out{remedy}")))
    }

    fn has_room_for_totals(&self, format: Format) -> bool {
        match self {
            Self::Data(_) => !format.is_sequence() && format != Format::Pgn,
            Self::Table(options) => options.layout != Some(Layout::Grid),
            Self::Chart(_) | Self::Value | Self::Score { .. } => false,
        }
    }

    fn value(rest: &mut Request, format: Format) -> Result<Self> {
        if format.is_picture() || format.is_sequence() || format == Format::Pgn {
            let message = format!("--layout value is bare text, and no {format} file");
            return Err(Error::usage(message).hint("write it to a .tex file"));
        }
        rest.latex.layout = None;
        rest.styling.thousands &= !format.is_print();
        Ok(Self::Value)
    }

    fn score(rest: &mut Request, format: Format) -> Self {
        rest.latex.layout = None;
        let is_standalone = std::mem::take(&mut rest.latex.standalone) || format.is_picture();
        Self::Score { is_standalone }
    }

    pub fn titles(&self) -> Option<&Titles> {
        match self {
            Self::Data(DataOptions { titles, .. })
            | Self::Table(TableOptions { titles, .. })
            | Self::Chart(ChartOptions { titles, .. }) => Some(titles),
            Self::Value | Self::Score { .. } => None,
        }
    }

    pub fn frame(&self) -> Option<&Frame> {
        match self {
            Self::Table(TableOptions { frame, .. }) | Self::Chart(ChartOptions { frame, .. }) => {
                Some(frame)
            }
            Self::Data(_) | Self::Value | Self::Score { .. } => None,
        }
    }
}

impl DataOptions {
    fn take(rest: &mut Request, format: Format) -> Result<Self> {
        let (mut options, styling) = (Self::default(), &mut rest.styling);
        if matches!(format, Format::Csv | Format::Tsv | Format::Markdown) {
            options.titles.take_text(styling)?;
        }
        if format == Format::Markdown {
            options.titles.take_latex(styling)?;
            options.titles.take_alignments(styling)?;
            options.arrangement = Arrangement::take(styling)?;
            options.captions = Captions::take(rest)?;
            // The query marks those rows and columns.
            rest.styling.bold.clear();
            rest.styling.thousands = false;
        }
        Ok(options)
    }
}

impl TableOptions {
    fn take(rest: &mut Request, format: Format) -> Result<Self> {
        let mut options = Self {
            titles: Titles::take_for_latex(&mut rest.styling)?,
            frame: Frame::take(rest, format)?,
            layout: rest.latex.layout.take(),
            arrangement: Arrangement::take(&mut rest.styling)?,
            diagram_scale: rest.latex.diagram_scale.take(),
        };
        options.titles.take_alignments(&mut rest.styling)?;
        // The query marks those rows and columns.
        rest.styling.bold.clear();
        rest.styling.thousands = false;
        rest.latex.highlight.clear();
        options.check().map(|()| options)
    }

    fn check(&self) -> Result<()> {
        let Frame { captions, .. } = &self.frame;
        let has_words = captions.caption.is_some() || captions.note.is_some();
        let is_apart = self.frame.wide || self.frame.standalone;
        let (message, hint) = match (self.layout, self.arrangement) {
            (Some(Layout::Rows), _) if is_apart || has_words => (
                "the layout `rows` is only the body of your own tabular, so it takes no caption, note, --wide or --standalone",
                "leave those out, or choose another layout",
            ),
            (Some(Layout::Longtable), _) if is_apart => (
                "a longtable can be neither --wide nor a document or picture of its own",
                "use --layout blocks",
            ),
            (Some(Layout::Longtable), Arrangement::Transposed) => {
                ("a longtable cannot be transposed", "leave out --layout")
            }
            (Some(Layout::Grid), Arrangement::Folded(_) | Arrangement::Transposed) => (
                "a grid can be neither folded nor transposed",
                "leave out one of them",
            ),
            _ if (self.diagram_scale).is_some_and(|factor| !(0.4..=4.0).contains(&factor)) => (
                "--diagram-scale is out of range",
                "give a factor from 0.4 to 4",
            ),
            (layout, _) => {
                let breaks = matches!(layout, Some(Layout::Blocks | Layout::Longtable));
                return self.frame.check_placement(!breaks);
            }
        };
        Err(Error::usage(message).hint(hint))
    }
}

impl ChartOptions {
    fn take(rest: &mut Request, kind: ChartKind, format: Format) -> Result<Self> {
        rest.latex.chart = None;
        // The query marks those rows.
        rest.latex.highlight.clear();
        let mut titles = Titles::take_for_latex(&mut rest.styling)?;
        titles.chart = Some(kind);
        if rest.latex.error.is_some() && rest.selection.pivot.is_some() {
            return Err(
                Error::usage("a cell of a pivot holds one summary, and so no error bar")
                    .hint("move the column from --pivot to --group-by"),
            );
        }
        if kind == ChartKind::Histogram && !rest.selection.digits.is_empty() {
            return Err(
                Error::usage("a histogram prints no number that --digits could round")
                    .hint("leave it out; --bins sets the width of a bin"),
            );
        }
        Ok(Self {
            titles,
            axis: ValueAxis::take(&mut rest.latex, kind)?,
            groups_digits: std::mem::take(&mut rest.styling.thousands),
            frame: Frame::take_for_chart(rest, format)?,
            kind,
            names_columns: rest.selection.columns.is_some(),
            is_sorted: rest.selection.sort.is_some(),
        })
    }
}

impl Arrangement {
    fn take(rest: &mut Styling) -> Result<Self> {
        match (rest.fold.take(), std::mem::take(&mut rest.transpose)) {
            (Some(_), true) => {
                Err(Error::usage("a table cannot be both folded and transposed").hint("choose one"))
            }
            (Some(groups @ 1..=MOST_GROUPS), _) => Ok(Self::Folded(groups)),
            (Some(groups), _) => {
                let message = format!("a table cannot be folded into {groups} groups");
                Err(Error::usage(message).hint(format!("give a number from 1 to {MOST_GROUPS}")))
            }
            (None, true) => Ok(Self::Transposed),
            (None, false) => Ok(Self::Plain),
        }
    }
}
