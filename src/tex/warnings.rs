//! What a log says about faults that a reader would notice on the page.

use std::collections::BTreeSet;

use super::log::{self, between};
use super::requirements;

pub(super) fn find(log: &str) -> Vec<String> {
    let matters = |line: &&str| {
        line.starts_with("Overfull ")
            || line.starts_with("LaTeX Warning: Float too large")
            || (line.starts_with("LaTeX Warning: ") && line.contains("undefined on input line"))
    };
    let faults = log.lines().filter(matters);
    let faults = faults.map(|line| line.trim_start_matches("LaTeX Warning: ").to_owned());
    let mut families = BTreeSet::new();
    let fonts = missing_fonts(log).filter(|font| families.insert(font.family));
    fonts.map(|font| font.warning()).chain(faults).collect()
}

pub(super) fn lost_symbols(log: &str) -> Option<String> {
    let symbol = log
        .lines()
        .filter_map(log::lost_character)
        .find(|&lost| log::is_symbol(lost))?;
    let code = u32::from(symbol);
    Some(format!(
        "symbols that the fonts lack are not printed, such as `{symbol}` (U+{code:04X})\nhelp: remove them, or choose a font that has them"
    ))
}

pub(super) struct MissingFont<'a> {
    encoding: &'a str,
    family: &'a str,
    substitute: &'a str,
}

/// The families that LaTeX replaced by another. A mere shape that it replaced is no loss.
pub(super) fn missing_fonts(log: &str) -> impl Iterator<Item = MissingFont<'_>> {
    log.lines()
        .zip(log.lines().skip(1))
        .filter_map(|(line, next)| {
            let wanted = line.strip_prefix("LaTeX Font Warning: Font shape `")?;
            let mut wanted = wanted.split('/');
            let font = MissingFont {
                encoding: wanted.next()?,
                family: wanted.next()?,
                substitute: between(next, "using `", "'")?.split('/').nth(1)?,
            };
            // A single symbol from another family is LaTeX's way of filling a gap.
            let is_text = !["TS1", "OMS", "OML"].contains(&font.encoding);
            (is_text && font.family != font.substitute).then_some(font)
        })
}

impl MissingFont<'_> {
    fn warning(&self) -> String {
        let Self {
            encoding,
            family,
            substitute,
        } = self;
        let remedy = match *encoding {
            chess if chess.starts_with("LS") => "TeX Live has only the chess font skaknew. The package enpassant on CTAN has others, \
                 and chessboard = \"boardfontencoding=LSB\" asks no more of them than the plain encoding".into(),
            "TU" => "choose the font by its full name, as in \\setmainfont{NAME}".into(),
            _ => requirements::remedy(&format!("{}{family}.fd", encoding.to_lowercase())),
        };
        format!(
            "the font `{family}` is not installed for the encoding {encoding}, so `{substitute}` stands in\nhelp: {remedy}"
        )
    }
}
