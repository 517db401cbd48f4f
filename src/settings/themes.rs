//! The settings that follow a built-in theme, unless the user gives them.

use super::sections::COVER;
use super::{Key, Settings};
use crate::base::length::Length;

const ARTICLE_MARGIN_MM: f64 = 20.0;

impl Settings {
    /// `lineage` names the chosen theme and those that it extends.
    pub fn follow_theme(&mut self, lineage: &[&str]) {
        let has_own_sections = self.is_given(Key::Sections);
        let config = &mut self.config;
        (config.twoside).get_or_insert(config.impose || lineage.contains(&"print"));
        if lineage.contains(&"article") {
            let mut wanted = config.clone();
            (wanted.margin).get_or_insert(Length::from_mm(ARTICLE_MARGIN_MM));
            if wanted.page().check_margin().is_ok() {
                config.margin = wanted.margin;
            }
            // An article has its title at the head of the first page.
            (config.sections).retain(|name| has_own_sections || name != COVER);
        }
    }
}
