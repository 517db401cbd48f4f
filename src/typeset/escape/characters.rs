//! Characters beyond ASCII, for a host that may be plain pdflatex.

use unicode_normalization::UnicodeNormalization;

/// Characters that LaTeX's default encoding, OT1, refuses or builds from other glyphs.
const BEYOND_OT1: &str = "«»‹›„‚ðÐþÞđĐŋŊąĄęĘįĮųŲǪǫ˛";
/// The gaps in what pdflatex knows of Latin-1 and Latin Extended-A.
const UNKNOWN_LATIN: &str = "ĦħĸĿŀŉŦŧſ";
/// What else it knows: those that every font of another engine has too, and the rest.
const COMMON: &str = "ȘșȚț‐‑‒–—―‖‘’“”†‡•…‰€№™←↑→↓";
const RARE: &str =
    "ǄǅǆǇǈǉǊǋǌǍǎǏǐǑǒǓǔǢǣǦǧǨǩǰǴǵȲȳȷ˙ḂḃḍḞḟḠḡḥḰḱḷẎẏṃṅṇṛṣṭẐẑẞỲỳ‱␣ﬀﬁﬂﬃﬄﬅﬆƒˇ˘˝฿※‽⁄⁎⁒₡₤₦₩₫₱℃℗℞℠℧℮␢◦◯♪⟨⟩";

/// Signs that only mathematics has in every TeX.
const MATHEMATICS: [(char, &str); 33] = [
    ('−', "-"),
    ('≤', r"\le"),
    ('≥', r"\ge"),
    ('≠', r"\ne"),
    ('≈', r"\approx"),
    ('≡', r"\equiv"),
    ('∼', r"\sim"),
    ('∓', r"\mp"),
    ('∞', r"\infty"),
    ('∈', r"\in"),
    ('∉', r"\notin"),
    ('⊂', r"\subset"),
    ('⊆', r"\subseteq"),
    ('∪', r"\cup"),
    ('∩', r"\cap"),
    ('∅', r"\emptyset"),
    ('⌊', r"\lfloor"),
    ('⌋', r"\rfloor"),
    ('⌈', r"\lceil"),
    ('⌉', r"\rceil"),
    ('ℵ', r"\aleph"),
    ('∏', r"\prod"),
    ('∑', r"\sum"),
    ('√', r"\surd"),
    ('∆', r"\Delta"),
    ('⋅', r"\cdot"),
    ('∗', r"\ast"),
    ('′', r"{}^\prime"),
    ('″', r"{}^{\prime\prime}"),
    ('↔', r"\leftrightarrow"),
    ('⇒', r"\Rightarrow"),
    ('✓', r"\surd"),
    ('★', r"\star"),
];
/// On the line, these would make another formula: 2ⁿ is not 2n.
const RAISED: &str = "⁰⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ";
const GREEK: &str = "αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho σsigma τtau υupsilon φvarphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega";

/// TeX's accent for each combining mark above a letter, and below.
const ABOVE: [(char, char); 11] = [
    ('\u{300}', '`'),
    ('\u{301}', '\''),
    ('\u{302}', '^'),
    ('\u{303}', '~'),
    ('\u{304}', '='),
    ('\u{306}', 'u'),
    ('\u{307}', '.'),
    ('\u{308}', '"'),
    ('\u{30a}', 'r'),
    ('\u{30b}', 'H'),
    ('\u{30c}', 'v'),
];
const BELOW: [(char, char); 3] = [('\u{323}', 'd'), ('\u{327}', 'c'), ('\u{331}', 'b')];
const HOOK: char = '\u{309}';
const HORN: char = '\u{31b}';

/// Whether pdflatex prints `c` as it stands, given the encoding T1.
pub(super) fn is_known_to_pdflatex(c: char) -> bool {
    c.is_ascii() || is_common(c) || BEYOND_OT1.contains(c) || RARE.contains(c)
}

fn is_common(c: char) -> bool {
    ('\u{a0}'..='\u{17f}').contains(&c) && !UNKNOWN_LATIN.contains(c) || COMMON.contains(c)
}

/// LaTeX that prints `c` in any host, or `None` if that takes a font which the host may lack.
pub(super) fn portable(c: char) -> Option<String> {
    let in_t1 =
        || format!(r"{{\ifdefined\Umathcode\else\fontencoding{{T1}}\selectfont\fi{{}}{c}}}");
    match c {
        _ if BEYOND_OT1.contains(c) => Some(in_t1()),
        '\u{a0}' => Some("~".into()),
        '\u{202f}' | '\u{2009}' | '\u{200a}' | '\u{2006}' => Some(r"\,".into()),
        '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'
        | '\u{fe00}'..='\u{fe0f}'
        | '\u{feff}' => Some(String::new()),
        _ if c.is_whitespace() => Some(" ".into()),
        _ if is_common(c) => Some(c.into()),
        'ʼ' | 'ʹ' => Some("’".into()),
        'ʻ' => Some("‘".into()),
        _ if RAISED.contains(c) => Some(format!(r"\textsuperscript{{{}}}", unshifted(c))),
        _ if LOWERED.contains(c) => Some(format!(r"\textsubscript{{{}}}", unshifted(c))),
        '⅐'..='⅞' => {
            let fraction = c.nfkc().to_string();
            let (above, below) = fraction.split_once('⁄')?;
            Some(format!(
                r"\textsuperscript{{{above}}}/\textsubscript{{{below}}}"
            ))
        }
        _ => {
            let (_, latex) = MATHEMATICS.iter().find(|&&(sign, _)| sign == c)?;
            Some(format!(r"\ensuremath{{{latex}}}"))
        }
    }
}

fn unshifted(c: char) -> String {
    c.nfkc().to_string().replace('−', r"\textminus")
}

/// A Greek letter that stands alone is a symbol.
pub(super) fn greek_symbol(c: char) -> Option<String> {
    let name = GREEK.split(' ').find_map(|entry| entry.strip_prefix(c))?;
    c.is_alphabetic()
        .then(|| format!(r"\ensuremath{{\{name}}}"))
}

/// Builds a Latin letter from its accents. TeX stacks none above another, so a second is laid over.
pub(super) fn accented(c: char) -> Option<String> {
    let mut parts = c.nfd();
    let base = parts.next().filter(char::is_ascii_alphabetic)?;
    let accent =
        |accents: &[(char, char)], mark| Some(accents.iter().find(|&&(known, _)| known == mark)?.1);
    let marks: Vec<char> = parts.collect();
    let is_covered = marks
        .iter()
        .any(|&mark| mark == HOOK || accent(&ABOVE, mark).is_some());
    let mut letter = if base == 'i' && is_covered {
        r"{\i}".into()
    } else {
        format!("{{{base}}}")
    };
    let (mut overlay, mut horn, mut below) = (String::new(), "", None);
    let mut height = if base.is_uppercase() { 0.55 } else { 0.0 };
    for mark in marks {
        let mut lay_over = |latex: &str| {
            overlay += &format!(r"\makebox[0pt][l]{{\raisebox{{{height:.2}ex}}{{{latex}}}}}")
        };
        match (mark, accent(&ABOVE, mark)) {
            (HOOK, _) => lay_over(r"\,\raisebox{0.7ex}{\tiny?}"),
            (HORN, _) => horn = r"\hspace{-0.15em}\raisebox{-0.3ex}{\textquoteright}",
            (_, Some(above)) if letter.starts_with('{') => {
                (letter, height) = (format!(r"\{above}{letter}"), height + 0.45)
            }
            (_, Some(above)) => lay_over(&format!(r"\{above}{{}}")),
            (_, None) => below = Some(accent(&BELOW, mark)?),
        }
    }
    if let Some(below) = below {
        letter = format!(r"\{below}{{{letter}}}");
    }
    Some(format!("{overlay}{letter}{horn}"))
}
