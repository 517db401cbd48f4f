//! What stands around a table, a chart or a value.

use serde::Serialize;

use super::needs::need;
use super::style::Purpose;
use crate::tables::{Frame, Wording};
use crate::typeset::Host;

/// All texts are LaTeX, and those that the user has not given are empty.
#[derive(Serialize)]
pub(crate) struct Surroundings {
    is_file: bool,
    command: String,
    pub packages: Vec<&'static str>,
    needs: Vec<String>,
    caption: String,
    short_caption: String,
    pub note: String,
    label: String,
    placement: String,
    wide: bool,
    pub standalone: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<String>,
}

impl Surroundings {
    pub fn new(frame: &Frame, packages: Vec<&'static str>, purpose: &Purpose, host: Host) -> Self {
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
            needs: packages.iter().copied().map(need).collect(),
            packages,
            caption: latex(&frame.captions.caption),
            short_caption: latex(&frame.short_caption.clone().map(Wording::Text)),
            note: latex(&frame.captions.note).trim().to_owned(),
            label: frame.captions.label.clone().unwrap_or_default(),
            placement: frame.placement.clone().unwrap_or(placement.into()),
            wide: frame.wide,
            standalone: frame.standalone,
            height: frame.height.map(|height| height.to_string()),
        }
    }
}
