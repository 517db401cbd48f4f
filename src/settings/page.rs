//! The settings `paper`, `margin` and `bleed`, and the measures that follow from them.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::base::error::{Error, Result};
use crate::base::length::{INCH, Length, POINT, split_unit};
use crate::base::names;

/// Width and height. All bare numbers here are millimetres.
const NAMED: [(&str, [f64; 2]); 4] = [
    ("letter", [8.5 * INCH, 11.0 * INCH]),
    ("half-letter", [5.5 * INCH, 8.5 * INCH]),
    ("a4", [210.0, 297.0]),
    ("a5", [148.0, 210.0]),
];
/// From a playing card to A0.
const SIDES: RangeInclusive<f64> = 50.0..=1200.0;
const SMALLEST_TEXT: f64 = 40.0;
const WIDEST_AUTOMATIC_MARGIN: f64 = 20.0;
/// The running head and the space under it, as `layout/document.tex.tera` sets them.
const HEAD: f64 = 31.0 * POINT;

const SIZE_HINT: &str = "give the width and the height, such as \"6in x 9in\" or \"170mm x 240mm\"";

/// The size of a page once it is trimmed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Paper([Length; 2]);

impl Paper {
    fn named(typed: &str) -> Result<Self> {
        let names = NAMED.map(|(name, _)| name);
        let index = names::find("paper", typed, &names)
            .map_err(|error| error.note(format!("for any other size, {SIZE_HINT}")))?;
        Ok(Self(NAMED[index].1.map(Length::from_mm)))
    }

    /// One unit at the end serves both sides, as in `6 x 9 in`.
    fn sized(width: &str, height: &str) -> Result<Self> {
        let width = match split_unit(width) {
            (number, "") => format!("{number}{}", split_unit(height).1),
            _ => width.to_owned(),
        };
        let side = |typed: &str| {
            let side: Length = typed.parse().map_err(|e: Error| e.hint(SIZE_HINT))?;
            if !SIDES.contains(&side.mm()) {
                let (least, most) = SIDES.into_inner();
                return Err(
                    Error::new(format!("no page has a side of {}", typed.trim()))
                        .hint(format!("keep each side between {least}mm and {most}mm")),
                );
            }
            Ok(side)
        };
        Ok(Self([side(&width)?, side(height)?]))
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        if typed.trim_start().starts_with(char::is_alphabetic) {
            return Self::named(typed);
        }
        match typed.split(['x', 'X', '×', '*']).collect::<Vec<_>>()[..] {
            [width, height] => Self::sized(width, height),
            _ => Err(Error::new(format!("`{typed}` is not a size of paper")).hint(SIZE_HINT)),
        }
    }
}

/// Its name, if it has one.
impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut named = NAMED.iter();
        match named.find(|(_, size)| size.map(Length::from_mm) == self.0) {
            Some((name, _)) => f.write_str(name),
            None => write!(f, "{} x {}", self.0[0], self.0[1]),
        }
    }
}

impl Serialize for Paper {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Serializes as the template variable `page`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Page {
    /// Without the bleed, which lies around it.
    pub width: Length,
    pub height: Length,
    pub margin: Length,
    pub bleed: Length,
    /// What the margins and the running head leave, unless a theme or the preamble moves them.
    pub text_width: Length,
    pub text_height: Length,
    /// The width of the text in multiples of the font size, rounded down.
    pub ems: u32,
}

impl Page {
    /// Without a `margin`, one follows from the paper.
    pub(super) fn new(paper: Paper, margin: Option<Length>, bleed: Length, font_size: u8) -> Self {
        let [width, height] = paper.0;
        let tenth = (width.mm().min(height.mm()) / 10.0).round();
        let automatic = Length::from_mm(tenth.min(WIDEST_AUTOMATIC_MARGIN));
        let margin = margin.unwrap_or(automatic);
        let text_width = width.mm() - 2.0 * margin.mm();
        Self {
            width,
            height,
            margin,
            bleed,
            text_width: Length::from_mm(text_width),
            text_height: Length::from_mm(height.mm() - 2.0 * margin.mm() - HEAD),
            ems: (text_width / POINT / f64::from(font_size)) as u32,
        }
    }

    /// Waits until all settings are read, since `paper` and `margin` come in either order.
    pub(super) fn check_margin(&self) -> Result<()> {
        let widest = (self.width.mm().min(self.height.mm()) - SMALLEST_TEXT) / 2.0;
        if self.margin > Length::from_mm(widest) {
            let (margin, paper) = (self.margin, Paper([self.width, self.height]));
            let message = format!("a margin of {margin} leaves no room for text on {paper} paper");
            return Err(Error::new(message).hint(format!(
                "give at most {}mm, or a larger `paper`",
                widest.floor()
            )));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_as_people_write_them() {
        for (typed, expected) in [
            ("Half Letter", "half-letter"),
            ("6in x 9in", "152.4mm x 228.6mm"),
            ("6x9in", "152.4mm x 228.6mm"),
            ("6\" X 9\"", "152.4mm x 228.6mm"),
            ("17 × 24 cm", "170mm x 240mm"),
            ("297mm*210mm", "297mm x 210mm"),
            ("8 1/2 x 11 in", "letter"),
            ("14,8 x 21 cm", "a5"),
        ] {
            assert_eq!(typed.parse::<Paper>().unwrap().to_string(), expected);
        }
    }

    #[test]
    fn a_refusal_names_the_fault() {
        for (typed, fault) in [
            ("6x9", "no unit"),
            ("6in x 9", "no unit"),
            ("6in", "not a size"),
            ("1x2x3in", "not a size"),
            ("6 x 9 mm", "a side of 6mm"),
            ("170 x 240 cm", "a side of 170cm"),
            ("tabloid", "unknown paper"),
        ] {
            let error = typed.parse::<Paper>().unwrap_err();
            assert!(error.message.contains(fault), "{error}");
        }
    }

    #[test]
    fn the_margin_follows_the_paper_and_always_leaves_room() {
        for (paper, margin) in [("letter", 20), ("a5", 15), ("5x8in", 13), ("5x5cm", 5)] {
            let page = Page::new(paper.parse().unwrap(), None, Length::default(), 11);
            assert_eq!(page.margin.mm(), f64::from(margin));
            page.check_margin().unwrap();
        }
    }
}
