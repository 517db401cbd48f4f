//! The same text as LaTeX for a paper, and for a document of tabiya's.

use std::io;

use unicode_normalization::UnicodeNormalization;

use super::characters::{accented, greek_symbol, is_known_to_pdflatex, portable};
use super::{chess, shorthands};
use crate::base::sorting;
use crate::base::{origin, script};

/// `\tabiyaifhas{LETTERS}{A}{B}`, which a fragment defines if it uses it.
pub(crate) const IF_HAS: &str = r"\tabiyaifhas";
/// `\tabiyasymbol{♞}{STAND-IN}`, which `tabiya.sty` defines, or else a fragment that uses it.
const SYMBOL: &str = r"\tabiyasymbol";
/// Chinese and Japanese have no spaces, so a longer run than this gets places to break at.
const LONGEST_CJK_RUN: usize = 6;

/// Where the LaTeX will stand.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Host {
    /// In a paper whose engine and fonts are unknown. It must compile whatever the text is.
    #[default]
    Paper,
    /// In a document whose engine and fonts tabiya chooses to suit the text.
    Document,
}

/// What the text is, which tells what can be assumed about fonts and about babel.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// The fonts may be LaTeX's default, OT1, and babel may have made commands of punctuation.
    Cell,
    /// The fonts may be OT1, but babel's shorthands are off.
    Prose,
    /// The fonts are T1 or Unicode. Shorthands are not guarded, since the value may be a label or
    /// a key, in which no command can stand.
    Value,
}

impl Host {
    /// For cells, headings and captions.
    pub fn escape(self, text: &str) -> String {
        self.escape_for(Kind::Cell, text)
    }

    /// For games, whose template turns babel's shorthands off.
    pub fn escape_prose(self, text: &str) -> String {
        self.escape_for(Kind::Prose, text)
    }

    /// The templates that define what `latex` uses, if it was escaped for a paper.
    pub fn definitions(latex: &str) -> Vec<&'static str> {
        let definitions: [(&[&str], _); 3] = [
            (&[IF_HAS, SYMBOL], "parts/definitions/if-has.tex.tera"),
            (&[SYMBOL], "parts/definitions/symbol.tex.tera"),
            (&[shorthands::TYPED], "parts/definitions/typed.tex.tera"),
        ];
        let is_used = |command: &&str| {
            let call = format!("{command}{{");
            let is_calling = |line: &str| !line.starts_with('%') && line.contains(&call);
            latex.contains(&call) && latex.lines().any(is_calling)
        };
        let needed = definitions
            .into_iter()
            .filter(|it| it.0.iter().any(is_used));
        needed.map(|(_, template)| template).collect()
    }

    /// For the values that templates print, which may also end up in the PDF's bookmarks.
    pub fn autoescape(self) -> fn(&str, &mut dyn io::Write) -> io::Result<()> {
        fn write(host: Host, text: &str, out: &mut dyn io::Write) -> io::Result<()> {
            out.write_all(host.escape_for(Kind::Value, text).as_bytes())
        }
        match self {
            Self::Paper => |text, out| write(Self::Paper, text, out),
            Self::Document => |text, out| write(Self::Document, text, out),
        }
    }

    fn escape_for(self, kind: Kind, text: &str) -> String {
        let text: Vec<char> = text.nfc().collect();
        let is_foreign = |c: &char| {
            !c.is_ascii()
                && script::is_letter(*c)
                && portable(*c).is_none()
                && accented(*c).is_none()
        };
        let is_symbol = |word: &[char]| matches!(word, [c] if greek_symbol(*c).is_some());
        let mut words = text
            .split(|c| !is_foreign(c))
            .filter(|word| !word.is_empty());
        let has_words = words.any(|word| !is_symbol(word));
        let typed = self.characters(kind, &text, has_words);
        if self == Self::Document || !has_words {
            return typed;
        }
        let romanise = |c: &char| match is_foreign(c) {
            true => any_ascii::any_ascii_char(*c).chars().collect(),
            false => vec![*c],
        };
        let romanised: Vec<char> = text.iter().flat_map(romanise).collect();
        let mut letters: Vec<char> = text.iter().copied().filter(is_foreign).collect();
        sorting::by_key(&mut letters, |&letter| alphabet(letter));
        letters.dedup_by_key(|letter| alphabet(*letter));
        let letters = Vec::from_iter(letters.iter().map(char::to_string)).join(",");
        let romanised = self.characters(kind, &romanised, false);
        format!("{IF_HAS}{{{letters}}}{{{typed}}}{{{romanised}}}")
    }

    /// A Greek letter is set as a mathematical symbol, unless the text `has_words` in another script.
    fn characters(self, kind: Kind, text: &[char], has_words: bool) -> String {
        let (mut out, mut cjk_run) = (String::with_capacity(text.len()), 0);
        let may_be_ot1 = kind != Kind::Value;
        let is_exposed = self == Self::Paper && may_be_ot1;
        let guards_marks = self == Self::Paper && kind == Kind::Cell;
        let mut rest = text.iter().copied().enumerate();
        while let Some((at, c)) = rest.next() {
            cjk_run = if script::is_cjk(c) { cjk_run + 1 } else { 0 };
            if cjk_run > LONGEST_CJK_RUN && c.is_alphabetic() {
                out += match kind {
                    // A value may go into a bookmark, which cannot hold stretchable space.
                    Kind::Value => r"\hspace{0pt}",
                    Kind::Cell | Kind::Prose => r"\hspace{0pt plus 0.5em}",
                };
                cjk_run = LONGEST_CJK_RUN - 1;
            }
            if guards_marks && let Some(length) = shorthands::typed_length(text, at) {
                out.extend([shorthands::TYPED, "{"]);
                out.push(c);
                out.extend(rest.by_ref().take(length - 1).map(|(_, c)| c));
                out.push('}');
                continue;
            }
            if is_exposed && let Some(latex) = shorthands::respelt(c, text.get(at + 1).copied()) {
                out += latex;
                continue;
            }
            match c {
                // In OT1 only the typewriter font has these.
                '"' | '_' if may_be_ot1 => out += &format!(r"\texttt{{\symbol{{{}}}}}", c as u32),
                // And only Computer Modern's has these as characters rather than accents.
                '^' | '~' if may_be_ot1 => {
                    out += &format!(
                        r"{{\usefont{{OT1}}{{cmtt}}{{m}}{{n}}\symbol{{{}}}}}",
                        c as u32
                    );
                }
                // After `\\` a star would be read as part of that command. A template that prints
                // a lone star wants just that, so its star stays bare.
                '*' if out.trim().is_empty() && (may_be_ot1 || text.len() > 1) => out += "{*}",
                _ if c.is_ascii() || c.is_control() => push(&mut out, c),
                _ => out += &self.beyond_ascii(kind, c, has_words),
            }
        }
        out
    }

    fn beyond_ascii(self, kind: Kind, c: char, has_words: bool) -> String {
        let may_be_bookmark = self == Self::Document && kind == Kind::Value;
        let (is_letter, substitute) = (script::is_letter(c), portable(c));
        match substitute {
            _ if origin::is_mark(c) => c.into(),
            _ if may_be_bookmark && is_known_to_pdflatex(c) => c.into(),
            Some(sign) if may_be_bookmark && sign.starts_with(r"\ensuremath") && c != '−' => {
                self.if_has(c, &sign)
            }
            Some(latex) => latex,
            None if self == Self::Document && is_known_to_pdflatex(c) => c.into(),
            None if !is_letter => match chess::stand_in(c) {
                Some(stand_in) => self.chess_sign(c, &stand_in),
                None => self.if_has(c, ""),
            },
            None if may_be_bookmark => c.into(),
            None => match (accented(c), greek_symbol(c)) {
                (Some(built), _) => self.if_has(c, &built),
                (None, Some(symbol)) if !has_words => symbol,
                (None, _) => c.into(),
            },
        }
    }

    fn chess_sign(self, c: char, stand_in: &str) -> String {
        let sign = format!("{SYMBOL}{{{c}}}{{{stand_in}}}");
        match self {
            Self::Paper => sign,
            // A document of the user's own need not load the package.
            Self::Document => format!(r"{{\ifdefined{SYMBOL}{sign}\else{stand_in}\fi}}"),
        }
    }

    /// LaTeX that prints `c` itself if the host can, so that it is searchable, and else `otherwise`.
    fn if_has(self, c: char, otherwise: &str) -> String {
        match self {
            Self::Paper => format!("{IF_HAS}{{{c}}}{{{c}}}{{{otherwise}}}"),
            Self::Document => format!(
                r"{{\ifnum0\ifdefined\Umathcode1\fi\ifcsname u8:\detokenize{{{c}}}\endcsname1\fi>0 {c}\else {otherwise}\fi}}"
            ),
        }
    }
}

/// A font has all the letters of these alphabets or none, so one of them stands for the rest.
fn alphabet(letter: char) -> char {
    [
        'А'..='я',
        'Α'..='ω',
        '\u{4e00}'..='\u{9fff}',
        '\u{3041}'..='\u{30ff}',
        '\u{ac00}'..='\u{d7a3}',
    ]
    .iter()
    .find(|alphabet| alphabet.contains(&letter))
    .map_or(letter, |alphabet| *alphabet.start())
}

fn push(out: &mut String, c: char) {
    const LESS: &str = r"\textless{}";
    const GREATER: &str = r"\textgreater{}";
    // `--`, `,,`, `<<` and `>>` are ligatures. LuaTeX would look through an empty group.
    let is_repeated = match c {
        '-' | ',' => out.ends_with(c),
        '<' => out.ends_with(LESS),
        '>' => out.ends_with(GREATER),
        _ => false,
    };
    if is_repeated {
        out.push_str(r"\/");
    }
    match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => out.extend(['\\', c]),
        // These would open or close an optional argument.
        '[' | ']' => out.extend(['{', c, '}']),
        '\\' => out.push_str(r"\textbackslash{}"),
        '~' => out.push_str(r"\textasciitilde{}"),
        '^' => out.push_str(r"\textasciicircum{}"),
        '<' => out.push_str(LESS),
        '>' => out.push_str(GREATER),
        '|' => out.push_str(r"\textbar{}"),
        '"' => out.push_str(r"\textquotedbl{}"),
        '\'' => out.push_str(r"\textquotesingle{}"),
        '`' => out.push_str(r"\textasciigrave{}"),
        _ if c.is_control() => out.push(' '),
        _ => out.push(c),
    }
}

#[cfg(test)]
mod tests;
