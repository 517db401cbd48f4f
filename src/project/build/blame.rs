//! Tracing a TeX error to the template line or the setting that caused it.

use std::path::Path;

use super::characters::point_at;
use super::overrides;
use super::sources::{Sources, paper_renderer};
use crate::base::error::{Error, Place};
use crate::base::files;
use crate::base::paths::Shown;
use crate::project::output::Source;
use crate::project::rendering::{self, Renderer};
use crate::templates::suspecting;
use crate::tex::{BUILD_FOLDER, Cause, Location, PACKAGE_FILE, TexError};

pub(super) fn blame(tex: &TexError, main: &str, sources: &Sources, out: &Path) -> Error {
    let (project, error) = (sources.renderer.project(), placed(tex, main, sources, out));
    match tex.cause == Cause::Latex && project.store.built_in_at(&error).is_some() {
        true => suspecting(&overrides::copies(project), error),
        false => error,
    }
}

fn placed(tex: &TexError, main: &str, sources: &Sources, out: &Path) -> Error {
    let (renderer, sources) = (&sources.renderer, &sources.files);
    let project = renderer.project();
    let mut error = Error::new(&tex.message);
    error.hint.clone_from(&tex.hint);
    let reported = tex.location.as_ref().and_then(|Location { file, line }| {
        let source = sources.iter().find(|it| out.join(&it.name) == *file)?;
        Some((source, *line))
    });
    if let Some(place) = in_users_file(tex).filter(|_| reported.is_none()) {
        return error.at(place);
    }
    if let Some(character) = tex.character {
        let error = point_at(project, character, error.clone());
        if error.place.is_some() {
            return error;
        }
    }
    let unclosed = unclosed_brace(tex, sources);
    if unclosed.is_some() {
        error = error.hint("a brace that opens on this line is never closed");
    }
    let Some((source, line)) = unclosed.or_else(|| faulty_line(tex, reported, main, sources))
    else {
        return match &tex.location {
            Some(Location { file, line }) => {
                error.note(format!("TeX stopped at {}:{line}", file.shown()))
            }
            None => error,
        };
    };
    let generated = Place::line(out.join(&source.name).shown(), &source.text, line);
    let culprit = tex.culprit.as_deref();
    let Some(origin) = origin(renderer, source, line, culprit) else {
        return error.at(generated);
    };
    let aside = format!("in the generated LaTeX this is {}:{line}", generated.file);

    let in_template = culprit.is_some_and(|culprit| origin.text.contains(culprit));
    let mut settings = project.config().free_text().into_iter();
    let setting = settings.find(|(key, value)| {
        let holds_culprit = culprit.is_some_and(|culprit| value.contains(culprit));
        let is_printed = || origin.text.contains(&format!("config.{key}"));
        !in_template && !value.is_empty() && (holds_culprit || is_printed())
    });
    match setting {
        Some((key, _)) => {
            let error = error.context(format!("in the setting `{key}`"));
            match project.settings.place(key) {
                Some(place) => error.note(aside).at(place),
                // It came from --set, which has no line to point at.
                None => error.at(generated),
            }
        }
        None => error.note(aside).at(origin),
    }
}

fn origin(
    renderer: &Renderer,
    source: &Source,
    line: usize,
    culprit: Option<&str>,
) -> Option<Place> {
    let template = source.template.as_ref()?;
    // The template did not write the stamp, nor the opening of a whole document.
    let origins = match source.name == PACKAGE_FILE || source.is_for_papers() {
        true => paper_renderer(renderer).ok()?.origins(template, line - 1),
        false => {
            let opening = rendering::opening(renderer).ok()?.lines().count();
            renderer.origins(template, line.checked_sub(opening)?)
        }
    };
    let pointed = |origin: &Place| origin.clone().pointing_at(culprit?);
    // A line that begins with a call belongs to the template called.
    let is_innermost = |origin: &&Place| !origin.text.trim_start().starts_with("<@ render(");
    let innermost = origins.iter().find(is_innermost).or(origins.last());
    origins.iter().find_map(pointed).or(innermost.cloned())
}

/// The line of a file that the user's preamble or template has TeX read.
fn in_users_file(tex: &TexError) -> Option<Place> {
    let Location { file, line } = tex.location.as_ref()?;
    if file.is_absolute() || file.parent()?.ends_with(BUILD_FOLDER) {
        return None;
    }
    let place = Place::line(file.shown(), &files::read_text(file).ok()?, *line);
    let pointed = |culprit: &String| place.clone().pointing_at(culprit);
    tex.culprit.as_ref().and_then(pointed).or(Some(place))
}

/// TeX notices a missing `}` only much later, often at the end of the file.
fn unclosed_brace<'a>(tex: &TexError, sources: &'a [Source]) -> Option<(&'a Source, usize)> {
    let symptoms = [
        "File ended while",
        "Paragraph ended before",
        "Missing }",
        "Forbidden control sequence",
    ];
    symptoms.iter().find(|it| tex.message.contains(*it))?;
    sources.iter().find_map(|source| {
        let mut open = Vec::new();
        for (text, line) in source.text.lines().zip(1..) {
            for brace in braces(text) {
                match brace {
                    '{' => open.push(line),
                    _ => drop(open.pop()),
                }
            }
        }
        Some((source, *open.last()?))
    })
}

/// The braces of a line that TeX takes for groups.
fn braces(line: &str) -> impl Iterator<Item = char> {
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

/// TeX reports where a macro was used or an argument ended. The mistake is the nearest mention of
/// the culprit at or before that line, or else one in the package.
fn faulty_line<'a>(
    tex: &TexError,
    reported: Option<(&'a Source, usize)>,
    main: &str,
    sources: &'a [Source],
) -> Option<(&'a Source, usize)> {
    let named = |name: &str| sources.iter().find(|source| source.name == name);
    // An error inside a package is most likely due to the line that loads it.
    let package = tex.location.as_ref().filter(|_| reported.is_none());
    let package = package.and_then(|location| location.file.file_stem()?.to_str());

    let whole = |name| named(name).map(|source| (source, usize::MAX));
    let regions = [reported.or(whole(main)), whole(PACKAGE_FILE)];
    let mention = |culprit: &str| {
        regions.iter().flatten().find_map(|&(source, end)| {
            let lines = source.text.lines().zip(1..).take(end);
            let (_, line) = lines.filter(|(text, _)| mentions(text, culprit)).last()?;
            Some((source, line))
        })
    };
    let mentioned = tex.culprit.as_deref().and_then(mention);
    mentioned.or(reported).or_else(|| mention(package?))
}

/// Whether `culprit` stands in `line`, not as part of a longer name and not in a comment line.
fn mentions(line: &str, culprit: &str) -> bool {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let whole = |(at, _): (usize, &str)| {
        let joins_before = culprit.starts_with(is_letter) && line[..at].ends_with(is_letter);
        let joins_after =
            culprit.ends_with(is_letter) && line[at + culprit.len()..].starts_with(is_letter);
        !joins_before && !joins_after
    };
    !line.trim_start().starts_with('%') && line.match_indices(culprit).any(whole)
}

#[cfg(test)]
mod tests {
    use super::super::sources::document_renderer;
    use crate::project::Project;

    /// Marking the lines must not change the output, or an error could not be traced to its template.
    #[test]
    fn the_whole_booklet_can_be_traced() {
        let project = Project::built_in(&[]);
        let renderer = document_renderer(&project, Default::default()).unwrap();
        let booklet = "fischer-random-chess.tex.tera";
        let last = renderer.render(booklet).unwrap().lines().count();
        assert_eq!(renderer.origins(booklet, last)[0].text, r"\end{document}");
    }
}
