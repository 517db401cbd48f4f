//! A template of the user's own may pass over the settings that shape the page.

use super::Project;
use crate::base::error::Error;
use crate::settings::Key;

/// The sizes that reach LaTeX as an option of the class.
const CLASS_PAPERS: [&str; 3] = ["letter", "a4", "a5"];

impl Project {
    pub(super) fn warn_of_unused_page_settings(&self, latex: &str) {
        let config = &self.settings.config;
        let page = config.page();
        let is_free = !CLASS_PAPERS.contains(&config.paper.to_string().as_str());
        let has_metadata = !config.metadata.is_empty();
        // Whether each is set, and the trace that it then leaves.
        let settings = [
            (Key::Paper, is_free, page.width.to_string()),
            (
                Key::Margin,
                config.margin.is_some(),
                page.margin.to_string(),
            ),
            (Key::Bleed, page.bleed.mm() > 0.0, "TrimBox".into()),
            (Key::Metadata, has_metadata, config.metadata.clone()),
        ];
        for (key, is_set, trace) in settings {
            if is_set && !latex.contains(&trace) {
                let warning = Error::new(format!("your templates do not use the setting `{key}`")).hint(
                    "begin the main template with <% extends \"builtin/NAME\" %> and give only the \
                     blocks that you change; in the block `packages`, keep <@ super() @>",
                );
                self.renderer.warnings.warn(match self.settings.place(key) {
                    Some(place) => warning.at(place.clone()),
                    None => warning,
                });
            }
        }
    }
}
