//! Slips in the user's own LaTeX that would break a paper far from where they were made.

use crate::base::error::{Error, Result};

pub(super) fn check(latex: &str) -> Result<()> {
    let refuse = |fault: &str, remedy: &str| {
        let error = Error::usage(format!("`{}` {fault}", latex.replace('\n', " ")));
        let hint = format!("{remedy}, or give it as plain text, without -latex");
        Err(error.hint(hint))
    };
    if latex.lines().skip(1).any(|line| line.trim().is_empty()) {
        return refuse("has an empty line", "remove it");
    }
    let (mut braces, mut environments, mut in_mathematics) = (0usize, 0isize, false);
    let mut rest = latex.chars();
    while let Some(c) = rest.next() {
        let is_outermost = braces == 0 && environments == 0;
        match c {
            '\\' => match command_name(&mut rest) {
                "" => return refuse("ends with a backslash", r"write \textbackslash"),
                "(" | "[" => in_mathematics = true,
                ")" | "]" => in_mathematics = false,
                "begin" => environments += 1,
                "end" => environments -= 1,
                _ => {}
            },
            '%' => match rest.as_str().split_once('\n') {
                Some((_, after)) if !after.trim().is_empty() => rest = after.chars(),
                _ => {
                    let fault = "has a %, which would hide the rest of the line";
                    return refuse(fault, r"write \%");
                }
            },
            '{' => braces += 1,
            '}' if braces == 0 => return refuse("has a } that closes nothing", r"write \}"),
            '}' => braces -= 1,
            '$' => in_mathematics = !in_mathematics,
            '&' | '#' if is_outermost => {
                return refuse(&format!("has a bare {c}"), &format!(r"write \{c}"));
            }
            '_' | '^' if is_outermost && !in_mathematics => {
                let fault = format!("has a {c} outside mathematics");
                return refuse(&fault, "put the formula between $ signs");
            }
            _ => {}
        }
    }
    match (braces, in_mathematics) {
        (1.., ..) => refuse("has a { that is never closed", r"close it, or write \{"),
        _ if environments != 0 => refuse(r"has no \end for a \begin, or the reverse", "pair them"),
        (.., true) => refuse(
            "has a formula that is never closed",
            r"close it, or write \$",
        ),
        _ => Ok(()),
    }
}

/// Takes the name that follows a backslash: a run of letters, or else one character.
fn command_name<'a>(rest: &mut std::str::Chars<'a>) -> &'a str {
    let text = rest.as_str();
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    rest.nth(letters.max(1) - 1);
    &text[..text.len() - rest.as_str().len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_would_break_is_refused() {
        for sound in [
            r"50\% of $a_{n}^2$ \& \(x_1\)",
            r"see \cite{a_b}",
            "one% comment\n two",
            r"\\ é\é",
            r"\begin{tabular}{ll}a&b\end{tabular}",
        ] {
            assert!(check(sound).is_ok(), "{sound}");
        }
        for broken in [
            "50% of",
            "a { b",
            "a } b {",
            "$x",
            r"\(x",
            "a & b",
            "#1",
            "a_1",
            "a\\",
            "a\n\nb",
            r"\begin{x}",
            r"\\%",
        ] {
            assert!(check(broken).is_err(), "{broken}");
        }
    }
}
