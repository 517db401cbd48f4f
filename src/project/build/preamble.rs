//! How much of a preamble a format may stand in for.
//!
//! A format forgets some of what TeX did, such as PDF objects and font maps, and says nothing. So it
//! holds only lines of the built-in templates, which the tests prove safe. From the user's first
//! line on, TeX reads the preamble each time; and so an edit there needs no new format.

use std::collections::HashSet;

use crate::templates::{Store, built_in};

/// Where a format has to end, though the lines are tabiya's.
const BARRIERS: [&str; 3] = [r"\begin{document}", r"\DocumentMetadata", r"\pdftrailerid"];
/// The line that loads tabiya.sty ends so.
const LOADS_PACKAGE: &str = "{tabiya}";

pub(super) fn lines_to_cache(store: &Store, source: &str) -> usize {
    let is_edited = store.has_users("tabiya.sty") || store.has_users("parts/package/");
    let known = KnownLines::of(built_in::all().map(|(_, text)| text));
    cut(source, |line| {
        known.contains(line) && !(is_edited && line.contains(LOADS_PACKAGE))
    })
}

/// The lines of some templates.
struct KnownLines<'a> {
    whole: HashSet<&'a str>,
    with_tags: Vec<&'a str>,
}

impl<'a> KnownLines<'a> {
    fn of(templates: impl Iterator<Item = &'a str>) -> Self {
        let lines = templates.flat_map(str::lines).map(str::trim);
        let (with_tags, whole): (Vec<_>, Vec<_>) =
            lines.partition(|line| around_tag(line).is_some());
        Self {
            whole: whole.into_iter().collect(),
            with_tags,
        }
    }

    fn contains(&self, line: &str) -> bool {
        let line = line.trim();
        line.starts_with('%')
            || self.whole.contains(line)
            || self.with_tags.iter().any(|pattern| fits(pattern, line))
    }
}

/// What stands before and after the first value of a line, or all of its statements.
fn around_tag(line: &str) -> Option<(&str, &str)> {
    let (before, rest) = line.split_at(["<@", "<%"].iter().filter_map(|tag| line.find(tag)).min()?);
    let (_, after) = match rest.starts_with("<@") {
        true => rest.split_once("@>")?,
        false => rest.rsplit_once("%>")?,
    };
    Some((before, after))
}

/// A tag may stand for any text without a command or a group.
fn fits(pattern: &str, line: &str) -> bool {
    let Some((before, after)) = around_tag(pattern) else {
        return pattern == line;
    };
    line.strip_prefix(before).is_some_and(|rest| {
        let longest = rest.find(['\\', '{', '}']).unwrap_or(rest.len());
        (0..=longest)
            .rev()
            .filter_map(|end| rest.get(end..))
            .any(|rest| fits(after, rest))
    })
}

/// The number of lines before the last one that begins a command and has only safe lines above it.
fn cut(source: &str, is_safe: impl Fn(&str) -> bool) -> usize {
    let (mut depth, mut cut, mut loads_package) = (0, 0, false);
    for (above, line) in source.lines().enumerate() {
        let continues = line.starts_with(r"\else") || line.starts_with(r"\fi");
        if depth == 0 && loads_package && line.starts_with('\\') && !continues {
            cut = above;
        }
        if !is_safe(line) || BARRIERS.iter().any(|barrier| line.contains(barrier)) {
            break;
        }
        // Without a package, a format costs more than it saves.
        loads_package |= line.contains(r"\usepackage");
        depth += braces(line)
            .map(|brace| if brace == '{' { 1 } else { -1 })
            .sum::<i32>();
    }
    cut
}

/// The braces of a line that TeX takes for groups.
pub(super) fn braces(line: &str) -> impl Iterator<Item = char> {
    let mut characters = line.chars();
    std::iter::from_fn(move || {
        loop {
            match characters.next()? {
                '%' => return None,
                '\\' => drop(characters.next()),
                brace @ ('{' | '}') => return Some(brace),
                _ => {}
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_format_ends_before_the_command_that_holds_the_first_unknown_line() {
        let template = "\\usepackage{a}\n\\size{<@ size @>}\n\\set{\n  b=1,\n}\n\\begin{document}";
        let known = KnownLines::of([template].into_iter());
        let lines = |from: &str, to: &str| {
            let source = template.replace("<@ size @>", "12").replace(from, to);
            cut(&source, |line| known.contains(line))
        };
        assert_eq!(lines("12", "10"), 5);
        assert_eq!(lines("b=1", r"b=\mine"), 2);
        assert_eq!(lines("12", r"\mine"), 1);
        assert_eq!(lines("{a}", "{mine}"), 0);
    }
}
