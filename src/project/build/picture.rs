//! One table, score, diagram or figure as a file: in LaTeX, or as a picture that needs none.

use super::blame::blame;
use super::engine;
use super::sources::{Sources, namesake, paper_renderer};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::format::Format;
use crate::project::Project;
use crate::project::output::Source;
use crate::project::rendering::{self, Renderer};
use crate::templates::Limits;
use crate::tex::{self, Failure, PACKAGE_FILE};
use crate::typeset::Host;

const NAME: &str = "picture";

/// What `render` gives, in a typeset `format`. For a picture it has to be a document of its own.
pub(crate) fn typeset(
    project: &Project,
    format: Format,
    is_standalone: bool,
    render: impl Fn(&Renderer) -> Result<String>,
) -> Result<Vec<u8>> {
    let mut limits = Limits::default();
    if format == Format::Latex {
        let renderer = rendering::new(project, Host::Paper, limits)?;
        return rendering::for_paper(&renderer, is_standalone, render).map(Into::into);
    }
    tex::check_converter(format)?;
    limits.cancel = Cancel::on_signals()?;
    let (renderer, latex) = engine::fit(rendering::new(project, Host::Document, limits)?, render)?;
    engine::check_installed(&renderer, &latex)?;
    let main = Source {
        name: format!("{NAME}.tex"),
        template: None,
        text: rendering::opening(&renderer)? + &latex,
    };
    let files = vec![main, namesake(&paper_renderer(&renderer)?, PACKAGE_FILE)?];
    picture(&Sources { files, renderer }, format)
}

fn picture(sources: &Sources, format: Format) -> Result<Vec<u8>> {
    let Sources { files, renderer } = sources;
    let folder = tempfile::Builder::new().prefix("tabiya-").tempdir();
    let folder = folder
        .map_err(|cause| Error::io("make a temporary folder in", &std::env::temp_dir(), &cause))?;
    for source in files {
        files::write_atomically(&folder.path().join(&source.name), &source.text)?;
    }
    let job = engine::job(renderer, folder.path(), NAME, &files[0].text)?;
    let compiled = tex::compile(&job).map_err(|failure| match failure {
        Failure::Document(mut error) => {
            // The folder will be gone when the message is read.
            if let Some(location) = &mut error.location
                && let Ok(name) = location.file.strip_prefix(folder.path())
            {
                location.file = name.to_owned();
            }
            blame(&error, &files[0].name, sources, "".as_ref())
        }
        Failure::Other(error) => error,
    })?;
    if let Some(warning) = compiled.lost_symbols {
        renderer.project().warnings.warn(Error::new(warning));
    }
    tex::picture(&job, format)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picture(class: &str, body: &str, format: Format) -> Result<Vec<u8>> {
        let latex =
            format!("\\documentclass{{{class}}}\n\\begin{{document}}\n{body}\n\\end{{document}}\n");
        let project = Project::built_in(&[]);
        typeset(&project, format, true, |_| Ok(latex.clone()))
    }

    #[test]
    fn a_rule_of_one_inch_by_two_is_300_by_600_pixels() {
        let png = picture("standalone", r"\rule{72bp}{144bp}", Format::Png).unwrap();
        let size = |at: usize| u32::from_be_bytes(png[at..at + 4].try_into().unwrap());
        assert_eq!((&png[1..4], size(16), size(20)), (&b"PNG"[..], 300, 600));
    }

    #[test]
    fn what_cannot_be_a_picture_is_explained() {
        let error = picture("article", r"a\newpage b", Format::Svg).unwrap_err();
        assert!(error.message.contains("fills 2 pages"), "{error}");
        let error = picture("article", r"\oops", Format::Pdf).unwrap_err();
        assert_eq!(error.place.unwrap().text, r"\oops");
    }
}
