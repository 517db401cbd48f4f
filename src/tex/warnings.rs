//! What a log says about faults that a reader would notice on the page.

use std::collections::HashSet;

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
    missing_fonts(log).chain(faults).collect()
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

/// One warning for each font family that LaTeX replaced by another. A replaced shape gets none.
pub(super) fn missing_fonts(log: &str) -> impl Iterator<Item = String> {
    let mut families = HashSet::new();
    let pairs = log.lines().zip(log.lines().skip(1));
    pairs.filter_map(move |(line, next)| {
        let wanted = line.strip_prefix("LaTeX Font Warning: Font shape `")?;
        let mut wanted = wanted.split('/');
        let (encoding, family) = (wanted.next()?, wanted.next()?);
        let substitute = between(next, "using `", "'")?.split('/').nth(1)?;
        // LaTeX routinely takes a missing symbol from another family.
        let is_text = !["TS1", "OMS", "OML"].contains(&encoding);
        (is_text && family != substitute && families.insert(family))
            .then(|| font_warning(encoding, family, substitute))
    })
}

fn font_warning(encoding: &str, family: &str, substitute: &str) -> String {
    let remedy = match encoding {
        chess if chess.starts_with("LS") => "TeX Live has only the chess font skaknew. The package enpassant on CTAN has others, \
             and chessboard = \"boardfontencoding=LSB\" asks no more of them than the plain encoding".into(),
        "TU" => "choose the font by its full name, as in \\setmainfont{NAME}".into(),
        _ => requirements::remedy(&format!("{}{family}.fd", encoding.to_lowercase())),
    };
    format!(
        "the font `{family}` is not installed for the encoding {encoding}, so `{substitute}` stands in\nhelp: {remedy}"
    )
}
