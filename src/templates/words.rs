//! The names and strings within a tag.

const QUOTES: [char; 3] = ['"', '\'', '`'];

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// The names in a tag, with their offsets; strings are passed over.
pub(super) fn words(tag: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (at, &tag[at..]);
            let first = rest.chars().next()?;
            at += match first {
                _ if QUOTES.contains(&first) => string_length(rest).unwrap_or(rest.len()),
                _ if is_in_name(first) => rest.find(|c| !is_in_name(c)).unwrap_or(rest.len()),
                _ => first.len_utf8(),
            };
            if is_in_name(first) && !first.is_ascii_digit() {
                return Some((start, &tag[start..at]));
            }
        }
    })
}

/// The length, with its quotes, of the string that `text` begins with.
pub(super) fn string_length(text: &str) -> Option<usize> {
    let mut characters = text.char_indices();
    let (_, quote) = characters.next().filter(|(_, c)| QUOTES.contains(c))?;
    while let Some((at, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if character == quote {
            return Some(at + 1);
        }
    }
    None
}

/// What stands between the quotes of each string in a tag.
pub(super) fn strings(mut tag: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let rest = &tag[tag.find(QUOTES)?..];
        let string;
        (string, tag) = rest.split_at(string_length(rest)?);
        Some(&string[1..string.len() - 1])
    })
}

/// A word and the fields that follow it, as in `positions[0].sp`.
pub(super) struct Path<'a> {
    /// With their offsets in the tag.
    pub names: Vec<(usize, &'a str)>,
    /// Whether the tag allows for its being missing.
    pub is_optional: bool,
}

impl<'a> Path<'a> {
    pub fn root(&self) -> &'a str {
        self.names[0].1
    }
}

/// The paths in a tag. Keywords, filters and arguments count as paths without a field.
pub(super) fn paths(tag: &str) -> Vec<Path<'_>> {
    const GUARDS: [&str; 5] = ["?", "|default", "isdefined", "isundefined", "isnotdefined"];
    let (mut paths, mut end) = (Vec::<Path>::new(), 0);
    for (at, word) in words(tag) {
        let index = |c: char| c.is_ascii_digit() || "[-]".contains(c);
        let between = &tag[end..at];
        match paths.last_mut() {
            Some(path) if between.trim_start_matches(index) == "." && !between.starts_with(']') => {
                path.names.push((at, word))
            }
            // The field of something computed.
            _ if tag[..at].ends_with('.') && !tag[..at].ends_with("...") => continue,
            _ => paths.push(Path {
                names: vec![(at, word)],
                is_optional: false,
            }),
        }
        end = at + word.len();
        let next = String::from_iter(tag[end..].split_whitespace().take(3));
        let path = paths.last_mut().expect("the word is in one");
        path.is_optional = GUARDS.iter().any(|guard| next.starts_with(guard));
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_runs_through_numeric_indices_and_not_through_strings() {
        let tag = "<@ a[0].b ~ 'c.d' ~ e[f].g ~ [...h.i] ~ j.k | default(value=1) @>";
        let shown = paths(tag).into_iter().map(|path| {
            let names = Vec::from_iter(path.names.iter().map(|(_, name)| *name));
            names.join(".") + if path.is_optional { "?" } else { "" }
        });
        assert_eq!(
            Vec::from_iter(shown).join(" "),
            "a.b e f h.i j.k? default value"
        );
        assert!(strings(r#"<@ "a\"b" ~ 'c' @>"#).eq([r#"a\"b"#, "c"]));
    }
}
