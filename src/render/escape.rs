//! Making text print as typed.

use std::fmt::Write as _;
use std::io;

/// Characters that LaTeX's default encoding, OT1, refuses or builds from other glyphs.
const BEYOND_OT1: &str = "«»‹›„‚ðÐþÞđĐŋŊąĄęĘįĮųŲ";

/// Escapes text for a document whose fonts are encoded in T1 or Unicode, as the booklet's are.
pub(super) fn escape(text: &str, out: &mut dyn io::Write) -> io::Result<()> {
    out.write_all(escape_with(text, |_, _| false).as_bytes())
}

/// Escapes text for a document of which nothing is known.
pub(super) fn escape_for_any_host(text: &str) -> String {
    escape_with(text, |c, out| match c {
        // In OT1 only the typewriter font has these.
        '"' | '_' => write!(out, r"\texttt{{\symbol{{{}}}}}", c as u32).is_ok(),
        // And only Computer Modern's has these as characters rather than accents.
        '^' | '~' => write!(
            out,
            r"{{\usefont{{OT1}}{{cmtt}}{{m}}{{n}}\symbol{{{}}}}}",
            c as u32
        )
        .is_ok(),
        _ if BEYOND_OT1.contains(c) => write!(
            out,
            r"{{\ifdefined\Umathcode\else\fontencoding{{T1}}\selectfont\fi{{}}{c}}}"
        )
        .is_ok(),
        _ => false,
    })
}

/// `special` may write a character itself, and says whether it has.
fn escape_with(text: &str, special: impl Fn(char, &mut String) -> bool) -> String {
    let mut out = String::with_capacity(text.len());
    let mut previous = None;
    for c in unicode_normalization::UnicodeNormalization::nfc(text) {
        // `--` and `,,` are ligatures. LuaTeX would look through an empty group.
        if matches!(c, '-' | ',') && previous == Some(c) {
            out.push_str(r"\/");
        }
        previous = Some(c);
        if special(c, &mut out) {
            continue;
        }
        match c {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => out.extend(['\\', c]),
            // These would open or close an optional argument.
            '[' | ']' => out.extend(['{', c, '}']),
            '\\' => out.push_str(r"\textbackslash{}"),
            '~' => out.push_str(r"\textasciitilde{}"),
            '^' => out.push_str(r"\textasciicircum{}"),
            '<' => out.push_str(r"\textless{}"),
            '>' => out.push_str(r"\textgreater{}"),
            '|' => out.push_str(r"\textbar{}"),
            '"' => out.push_str(r"\textquotedbl{}"),
            '\'' => out.push_str(r"\textquotesingle{}"),
            '`' => out.push_str(r"\textasciigrave{}"),
            _ if c.is_control() => out.push(' '),
            _ => out.push(c),
        }
    }
    out
}
