//! The built-in documents, and all in which they differ outside their templates.

use super::Key;

/// The default document. Every other is a template `documents/NAME.tex.tera`.
pub(crate) const BOOKLET: &str = "booklet";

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
    /// The settings that are for this document, and not for all.
    pub keys: &'static [Key],
    /// The values that keys have here unless the user sets them.
    pub(super) defaults: &'static [(Key, &'static str)],
}

const FOR_THE_HALL: &[(Key, &str)] = &[(Key::Title, ""), (Key::Margin, "14mm")];

impl<'a> Document<'a> {
    pub const BUILT_IN: [Self; 4] = {
        use Key::*;
        [
            Self {
                name: BOOKLET,
                subject: Subject::Anything,
                keys: &[Sections, Catalogue, Order, Positions, Highlight, Columns],
                defaults: &[],
            },
            Self {
                name: "sheets",
                subject: Subject::Starts,
                keys: &[
                    Event, Seed, Rounds, Exclude, Starts, Round, Dates, Positions, Order, Pgn,
                ],
                defaults: FOR_THE_HALL,
            },
            Self {
                name: "cards",
                subject: Subject::ChosenStarts,
                keys: &[
                    Event, Seed, Rounds, Exclude, Starts, Round, Dates, Positions, Order, Tables,
                ],
                defaults: FOR_THE_HALL,
            },
            Self {
                name: "games",
                subject: Subject::Games,
                keys: &[Event, Pgn, GroupBy, System, Annotations, Diagrams],
                defaults: &[(Title, "")],
            },
        ]
    };

    pub fn named(name: &'a str) -> Self {
        let built_in = Self::BUILT_IN.into_iter().find(|known| known.name == name);
        built_in.unwrap_or(Self {
            name,
            subject: Subject::Anything,
            keys: &[],
            defaults: &[],
        })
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
