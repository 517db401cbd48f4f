//! What stands around a table or a chart.

use serde::Serialize;

use super::style::Purpose;
use crate::tables::{Presentation, Wording};
use crate::typeset::Host;

/// In LaTeX. What the user has not given is empty.
#[derive(Serialize)]
pub(crate) struct Surroundings {
    is_file: bool,
    command: String,
    caption: String,
    short_caption: String,
    pub note: String,
    label: String,
    placement: String,
    wide: bool,
    pub standalone: bool,
}

impl Surroundings {
    pub fn new(presentation: &Presentation, purpose: &Purpose, host: Host) -> Self {
        let frame = &presentation.frame;
        let latex = |wording: &Option<Wording>| match wording {
            Some(Wording::Text(text)) => host.escape(text),
            Some(Wording::Latex(latex)) => latex.clone(),
            None => String::new(),
        };
        // Some classes print a placement as text, so a paper's floats are left to its class.
        let (is_file, command, placement) = match purpose {
            Purpose::File(command) | Purpose::Companion(command) => (true, command.clone(), ""),
            Purpose::InDocument(_) => (false, String::new(), "htbp"),
        };
        Self {
            is_file,
            command,
            caption: latex(&presentation.caption),
            short_caption: latex(&frame.short_caption.clone().map(Wording::Text)),
            note: latex(&presentation.note).trim().to_owned(),
            label: frame.label.clone().unwrap_or_default(),
            placement: frame.placement.clone().unwrap_or(placement.into()),
            wide: frame.wide,
            standalone: frame.standalone,
        }
    }
}
