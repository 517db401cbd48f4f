//! A finished PDF as a PDF, an SVG or a PNG.

use super::process::Outcome;
use super::run::Run;
use super::{Job, diagnosis, log, requirements};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::format::Format;

const CONVERTER: &str = "pdftocairo";
const CONSOLE: &str = "converter";
/// What journals and print shops ask for.
const DOTS_PER_INCH: &str = "300";

/// Fails if the program that writes this format is missing, so that no TeX run is wasted.
pub(crate) fn check_converter(format: Format) -> Result<()> {
    match requirements::find_program(CONVERTER) {
        Err(error) if format != Format::Pdf => Err(error.note(format!(
            "it turns the PDF into .{format}; .pdf works without it"
        ))),
        _ => Ok(()),
    }
}

/// What [`compile`](super::compile) has made, in this format.
pub(crate) fn picture(job: &Job, format: Format) -> Result<Vec<u8>> {
    if format != Format::Pdf {
        convert(job, format)?;
    }
    files::read(&job.build_file(&format.to_string()))
}

fn convert(job: &Job, format: Format) -> Result<()> {
    let instead = "write a .pdf instead, or select fewer rows";
    let pages = log::pages(&log::read(&job.build_file("log")));
    if let Some(pages @ 2..) = pages {
        let message = format!("this fills {pages} pages, and a .{format} holds one");
        return Err(Error::new(message).hint(instead));
    }
    let converter = requirements::find_program(CONVERTER)?;
    let run = Run::new(job, &converter)?;
    let mut command = run.command(&converter);
    command.arg(format!("-{format}"));
    let mut result = run.build_file(&format.to_string());
    if format == Format::Png {
        command.args(["-singlefile", "-r", DOTS_PER_INCH]);
        // The converter adds the extension itself.
        result.truncate(result.len() - ".png".len());
    }
    match run.execute(command.args([run.build_file("pdf"), result]), CONSOLE)? {
        Outcome::Succeeded => Ok(()),
        Outcome::Interrupted => Err(Error::interrupted()),
        Outcome::TimedOut => Err(Error::new(format!("{CONVERTER} took too long")).hint(instead)),
        Outcome::Failed(status) => {
            let said = diagnosis::reason(&job.build_file(CONSOLE), status);
            let message = format!("{CONVERTER} could not write the .{format}: {said}");
            Err(Error::new(message).hint(instead))
        }
    }
}
