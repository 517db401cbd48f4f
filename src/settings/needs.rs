//! The values of settings that take more from the templates than reading the setting.

use super::{Catalogue, Config, GroupBy, Key, System};

/// It is met if one of the built-in `parts` is in use, or if a template of the user's reads one of the `variables`.
pub(crate) struct Need {
    pub key: Key,
    pub arises: fn(&Config) -> bool,
    /// Templates, without their endings.
    pub parts: &'static [&'static str],
    /// As the built-in templates write them. A loop may name its item otherwise, so the field decides.
    pub variables: &'static [&'static str],
}

/// The templates that print a title of their own, in place of the layout's.
const HEADS: &[&str] = &[
    "sections/cover",
    "documents/sheets",
    "documents/cards",
    "documents/games",
    "documents/puzzles",
];

fn is_bulletin(config: &Config) -> bool {
    config.group_by == GroupBy::Round
}

pub(crate) const NEEDS: &[Need] = &[
    Need {
        key: Key::GroupBy,
        arises: is_bulletin,
        parts: &["documents/games/round"],
        variables: &["group.round", "group.pairings", "book.standings"],
    },
    Need {
        key: Key::System,
        arises: |config| is_bulletin(config) && config.system.is_some_and(System::has_matches),
        parts: &["documents/games/round"],
        variables: &["group.matches"],
    },
    Need {
        key: Key::Standings,
        arises: |config| is_bulletin(config) && config.standings.file().is_some(),
        parts: &["documents/games/standings"],
        variables: &["row.values"],
    },
    Need {
        key: Key::Catalogue,
        arises: |config| config.catalogue == Catalogue::Guide,
        parts: &["sections/catalogue/entry"],
        variables: &["start.castling", "start.undefended_pawns"],
    },
    Need {
        key: Key::Dates,
        arises: |config| !config.dates.is_empty(),
        parts: &["documents/sheets/sheet", "documents/cards/card"],
        variables: &["entry.date"],
    },
    Need {
        key: Key::Logo,
        arises: |config| config.logo.is_some(),
        parts: HEADS,
        variables: &["config.logo"],
    },
    Need {
        key: Key::Subtitle,
        arises: |config| config.subtitle.as_ref().is_some_and(|it| !it.is_empty()),
        parts: HEADS,
        variables: &["config.subtitle"],
    },
];
