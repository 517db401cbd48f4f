//! The built-in sections of the booklet: where its main text ends, and what they offer.

use std::sync::LazyLock;

use super::{Catalogue, Config, Key};
use crate::base::names;
use crate::chess::starts::BackRank;

/// As an item of `sections`, it begins the appendices.
const MARKER: &str = "appendix";
pub(crate) const COVER: &str = "cover";
pub(super) const BACK_COVER: &str = "back";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Section {
    /// The covers, the contents, the references and the marker: their few words are in the language files.
    WithoutProse,
    MainText,
    /// An appendix, or the colophon.
    BackMatter,
    /// An appendix that comes in English alone.
    Sequence,
    Own,
}

impl Section {
    /// The built-in sections, and which come before the appendices, are the default of `sections`.
    pub fn named(name: &str) -> Self {
        static BUILT_IN: LazyLock<toml::Value> = LazyLock::new(|| Key::Sections.default());
        let place = |name| {
            BUILT_IN
                .as_array()?
                .iter()
                .position(|it| it.as_str() == Some(name))
        };
        match name {
            COVER | BACK_COVER | "contents" | "references" | MARKER => Self::WithoutProse,
            "a380577" | "a278832" => Self::Sequence,
            _ if place(name).is_none() => Self::Own,
            _ if place(name) < place(MARKER) => Self::MainText,
            _ => Self::BackMatter,
        }
    }
}

/// The sections before the appendices. Without the marker they end with the last built-in section of
/// the main text, or if there is none, with the last of the user's own.
pub(crate) fn main_text(sections: &[String]) -> &[String] {
    let after_last = |kind| {
        let last = sections.iter().rposition(|it| Section::named(it) == kind);
        last.map(|last| last + 1)
    };
    let end = (sections.iter().position(|name| name == MARKER))
        .or_else(|| after_last(Section::MainText))
        .or_else(|| after_last(Section::Own));
    &sections[..end.unwrap_or(0)]
}

impl Config {
    /// What the booklet does with all the starts, as words of the group `in_booklet`.
    pub fn features(&self) -> Vec<&'static str> {
        let has = |section: &str| self.sections.iter().any(|it| it == section);
        let lists_all = |section| has(section) && self.positions.len() == BackRank::by_sp().len();
        let has_diagrams = match self.catalogue {
            Catalogue::Boards | Catalogue::Guide => true,
            form if self.columns.is_empty() => form == Catalogue::Ranks,
            _ => self.columns.iter().any(|it| names::same(it, "diagram")),
        };
        let features = [
            ("counted", has("total")),
            (
                "numbered",
                has("total") || lists_all("catalogue") || lists_all("index"),
            ),
            ("drawn", lists_all("catalogue") && has_diagrams),
        ];
        let present = features.into_iter().filter(|&(_, is_present)| is_present);
        present.map(|(feature, _)| feature).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_text_ends_at_the_marker_or_after_its_last_section() {
        for (sections, length) in [
            ("cover total castling appendix conclusion", 3),
            ("total castling conclusion index", 3),
            ("total castling mine", 1),
            ("castling mine index", 2),
            ("castling index back", 0),
        ] {
            let sections = Vec::from_iter(sections.split(' ').map(String::from));
            assert_eq!(main_text(&sections).len(), length, "{sections:?}");
        }
    }
}
