//! The options for what stands around a table or a chart.

use super::{Request, latex_check};
use crate::base::error::{Error, Kind, Result};
use crate::base::format::Format;
use crate::base::length::Length;

/// In millimetres. A lower chart would have nothing between its labels.
const HEIGHTS: std::ops::RangeInclusive<f64> = 25.0..=500.0;

/// A caption, note or heading that the user gave.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Wording {
    /// Prints as typed.
    Text(String),
    Latex(String),
}

#[derive(Default)]
pub(crate) struct Captions {
    pub caption: Option<Wording>,
    pub note: Option<Wording>,
    pub label: Option<String>,
}

#[derive(Default)]
pub(crate) struct Frame {
    pub captions: Captions,
    pub short_caption: Option<String>,
    pub placement: Option<String>,
    pub wide: bool,
    pub standalone: bool,
    /// Only a chart has one.
    pub height: Option<Length>,
}

impl Wording {
    pub fn as_typed(&self) -> &str {
        let (Self::Text(typed) | Self::Latex(typed)) = self;
        typed
    }

    fn either(name: &str, text: Option<String>, latex: Option<String>) -> Result<Option<Self>> {
        if text.is_some() && latex.is_some() {
            let message = format!("both `{name}` and `{name}_latex` are given");
            return Err(Error::usage(message).hint("keep one"));
        }
        Ok(text.map(Self::Text).or(latex.map(Self::Latex)))
    }

    pub(super) fn check_latex(&self) -> Result<()> {
        match self {
            Self::Latex(latex) => latex_check::check(latex),
            Self::Text(_) => Ok(()),
        }
    }
}

impl Captions {
    pub(super) fn take(rest: &mut Request) -> Result<Self> {
        let (it, label) = (&mut rest.styling, rest.latex.label.take());
        let caption = Wording::either("caption", it.caption.take(), it.caption_latex.take())?;
        let note = Wording::either("note", it.note.take(), it.note_latex.take())?;
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || ":-_./+".contains(c);
        match &label {
            Some(label) if label.is_empty() || !label.chars().all(is_allowed) => {
                Err(Error::usage(format!("`{label}` cannot be a label"))
                    .hint("use ASCII letters, digits and : - _ . / +"))
            }
            Some(_) if caption.is_none() => {
                let error = Error::usage("a label needs a caption to give it a number");
                Err(error.hint("add --caption"))
            }
            _ => Ok(Self {
                caption,
                note,
                label,
            }),
        }
    }
}

impl Frame {
    pub(super) fn take(rest: &mut Request, format: Format) -> Result<Self> {
        let frame = Self {
            captions: Captions::take(rest)?,
            short_caption: rest.latex.short_caption.take(),
            placement: rest.latex.placement.take(),
            wide: std::mem::take(&mut rest.latex.wide),
            standalone: std::mem::take(&mut rest.latex.standalone) || format.is_picture(),
            height: None,
        };
        let Captions { caption, note, .. } = &frame.captions;
        for (what, wording) in [("caption", caption), ("note", note)] {
            if (wording.iter()).any(|it| it.as_typed().trim().is_empty()) {
                let error = Error::usage(format!("the {what} is empty"));
                return Err(error.hint("give it some text, or leave it out"));
            }
            wording.iter().try_for_each(Wording::check_latex)?;
        }
        if caption.is_none() && frame.short_caption.is_some() {
            return Err(Error::usage("a short caption needs a long one").hint("add --caption"));
        }
        Ok(frame)
    }

    pub fn take_for_chart(rest: &mut Request, format: Format) -> Result<Self> {
        let mut frame = Self::take(rest, format)?;
        let height = rest.latex.height.take().as_deref().map(height).transpose();
        frame.height = height.map_err(|error| error.context("--height").kind(Kind::Usage))?;
        frame.check_placement(true).map(|()| frame)
    }

    /// A placement needs a float. --wide always makes one, and a caption does if the table `may_float`.
    pub(super) fn check_placement(&self, may_float: bool) -> Result<()> {
        let Some(placement) = &self.placement else {
            return Ok(());
        };
        let letters = placement.trim_start_matches('!');
        let is_known = !letters.is_empty() && letters.chars().all(|c| "htbp!".contains(c));
        if !is_known && placement != "H" {
            return Err(Error::usage(format!("`{placement}` is not a placement"))
                .hint("use some of h, t, b, p and !, such as tb; or H, with the package float"));
        }
        if self.standalone || !(self.wide || may_float && self.captions.caption.is_some()) {
            let message = "--placement is for a table that floats, and this one does not";
            return Err(Error::usage(message)
                .hint("give it a caption and the default layout, or leave out --placement"));
        }
        Ok(())
    }
}

fn height(typed: &str) -> Result<Length> {
    let (length, (least, most)) = (typed.parse::<Length>()?, HEIGHTS.into_inner());
    match HEIGHTS.contains(&length.mm()) {
        true => Ok(length),
        false => Err(Error::new(format!("`{typed}` is out of range"))
            .hint(format!("give from {least}mm to {most}mm"))),
    }
}
