//! One table, diagram or figure as a file that needs no LaTeX to use.

use super::Project;
use super::sources::{Source, opened};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::render::Renderer;
use crate::tex::{Failure, PictureFormat};

const NAME: &str = "picture";

impl Project {
    /// Compiles a whole LaTeX document, which may load tabiya.sty, in a temporary folder.
    pub fn picture(
        &self,
        render: impl Fn(&Renderer) -> Result<String>,
        format: PictureFormat,
        cancel: &Cancel,
    ) -> Result<Vec<u8>> {
        format.check_converter()?;
        let latex = self.with_fitting_engine(render)?;
        self.check_engine(&latex)?;
        let main = Source {
            name: format!("{NAME}.tex"),
            template: None,
            text: opened(&self.document, &latex)?,
        };
        let sources = [main, self.package()?];
        let folder = tempfile::Builder::new().prefix("tabiya-").tempdir();
        let folder = folder.map_err(|cause| {
            Error::io("make a temporary folder in", &std::env::temp_dir(), &cause)
        })?;
        for source in &sources {
            files::write_atomically(&folder.path().join(&source.name), &source.text)?;
        }
        let job = self.job(folder.path(), NAME, &sources[0], cancel);
        let compiled = crate::tex::compile(&job).map_err(|failure| match failure {
            Failure::Document(mut error) => {
                // The folder will be gone when the message is read.
                if let Some(location) = &mut error.location
                    && let Ok(name) = location.file.strip_prefix(folder.path())
                {
                    location.file = name.to_owned();
                }

                self.blame(&error, &sources[0].name, &sources, "".as_ref())
            }
            Failure::Other(error) => error,
        })?;
        if let Some(warning) = compiled.lost_symbols {
            self.renderer.warnings.warn(Error::new(warning));
        }
        crate::tex::picture(&job, format)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::Inputs;

    fn picture(class: &str, body: &str, format: PictureFormat) -> Result<Vec<u8>> {
        let latex =
            format!("\\documentclass{{{class}}}\n\\begin{{document}}\n{body}\n\\end{{document}}\n");
        let project = Inputs::default().load().unwrap();
        project.picture(|_| Ok(latex.clone()), format, &Cancel::default())
    }

    #[test]
    fn a_rule_of_one_inch_by_two_is_300_by_600_pixels() {
        let png = picture("standalone", r"\rule{72bp}{144bp}", PictureFormat::Png).unwrap();
        let size = |at: usize| u32::from_be_bytes(png[at..at + 4].try_into().unwrap());
        assert_eq!((&png[1..4], size(16), size(20)), (&b"PNG"[..], 300, 600));
    }

    #[test]
    fn what_cannot_be_a_picture_is_explained() {
        let error = picture("article", r"a\newpage b", PictureFormat::Svg).unwrap_err();
        assert!(error.message.contains("fills 2 pages"), "{error}");
        let error = picture("article", r"\oops", PictureFormat::Pdf).unwrap_err();
        assert_eq!(error.place.unwrap().text, r"\oops");
    }
}
