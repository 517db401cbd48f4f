//! The built-in documents, and all in which they differ outside their templates.

use super::Key;

/// The default document. Every other is a template `documents/NAME.tex.tera`.
pub(crate) const BOOKLET: &str = "booklet";
/// The book of games.
pub(super) const BOOK: &str = "games";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    Anything,
    /// A draw, or else the starts of `positions`.
    Starts,
    /// The same, but all 960 would be a mistake.
    ChosenStarts,
    Games,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Document<'a> {
    pub name: &'a str,
    pub subject: Subject,
    /// The values that keys have here unless the user sets them.
    pub(super) defaults: &'static [(Key, &'static str)],
}

const FOR_THE_HALL: &[(Key, &str)] = &[(Key::Title, ""), (Key::Margin, "14mm")];
const FOR_PUZZLES: &[(Key, &str)] = &[
    (Key::Title, ""),
    (Key::Margin, "14mm"),
    (Key::GroupBy, "none"),
    (Key::Diagrams, "none"),
];

impl<'a> Document<'a> {
    pub const BUILT_IN: [Self; 5] = [
        Self::new(BOOKLET, Subject::Anything, &[]),
        Self::new("sheets", Subject::Starts, FOR_THE_HALL),
        Self::new("cards", Subject::ChosenStarts, FOR_THE_HALL),
        Self::new(BOOK, Subject::Games, &[(Key::Title, "")]),
        Self::new("puzzles", Subject::Games, FOR_PUZZLES),
    ];

    const fn new(
        name: &'a str,
        subject: Subject,
        defaults: &'static [(Key, &'static str)],
    ) -> Self {
        Self {
            name,
            subject,
            defaults,
        }
    }

    pub fn named(name: &'a str) -> Self {
        let built_in = Self::BUILT_IN.into_iter().find(|known| known.name == name);
        built_in.unwrap_or(Self::new(name, Subject::Anything, &[]))
    }

    /// Sheets and cards have no contents and no references, so one pass of TeX sets them.
    pub fn has_references(self) -> bool {
        !matches!(self.subject, Subject::Starts | Subject::ChosenStarts)
    }

    pub fn is_booklet(self) -> bool {
        self.name == BOOKLET
    }

    /// What its source and its PDF are called, and its template, all without their endings.
    pub fn files(self) -> (&'a str, String) {
        const BOOKLET_FILE: &str = "fischer-random-chess";
        match self.is_booklet() {
            true => (BOOKLET_FILE, BOOKLET_FILE.into()),
            false => (self.name, format!("documents/{}", self.name)),
        }
    }
}
