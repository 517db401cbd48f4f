//! The values of settings that take more from the templates than reading the setting.

use super::{Catalogue, Config, GroupBy, Key};

/// It is met if the built-in `part` is in use, or if a template of the user's reads one of the `variables`.
pub(crate) struct Need {
    pub key: Key,
    pub arises: fn(&Config) -> bool,
    /// A template, without its endings.
    pub part: &'static str,
    /// As the built-in templates write them. A loop may name its item otherwise, so the field decides.
    pub variables: &'static [&'static str],
}

pub(crate) const NEEDS: &[Need] = &[
    Need {
        key: Key::GroupBy,
        arises: |config| config.group_by == GroupBy::Round,
        part: "documents/games/round",
        variables: &["group.round", "group.pairings", "book.standings"],
    },
    Need {
        key: Key::Catalogue,
        arises: |config| config.catalogue == Catalogue::Guide,
        part: "sections/catalogue/entry",
        variables: &["start.castling", "start.undefended_pawns"],
    },
    Need {
        key: Key::Dates,
        arises: |config| !config.dates.is_empty(),
        part: "documents/sheets/sheet",
        variables: &["entry.date"],
    },
    Need {
        key: Key::Dates,
        arises: |config| !config.dates.is_empty(),
        part: "documents/cards/card",
        variables: &["entry.date"],
    },
];
