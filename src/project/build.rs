//! One build: the sources go into the output folder, and TeX makes its PDFs of them.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::manifest::Manifest;
use super::reuse::Rendering;
use super::sources::Source;
use super::{Built, Event, Listener, OutputFolder, Project};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::render::{Fallback, Limits, Typesetting};
use crate::settings::{Boards, Engine};
use crate::tex::{self, Failure, Job};

/// Generous for a short document, yet short enough to wait out when a template loops.
const TIME_LIMIT: Duration = Duration::from_secs(120);
/// About a tenth of the pace at which TeX sets a book of games.
const SOURCE_BYTES_PER_SECOND: u64 = 4000;
const SLOWNESS_OF_PLAIN_BOARDS: u32 = 15;

struct Build<'a> {
    project: &'a Project,
    out: &'a Path,
    folder: OutputFolder<'a>,
    time_limit: Option<Duration>,
    started: Instant,
    cancel: &'a Cancel,
    tell: Listener<'a>,
}

/// Why the sources gave no PDF.
struct Setback {
    error: Error,
    /// TeX could not set this.
    character: Option<char>,
    /// Another engine might fare better, and there is time to try.
    blames_engine: bool,
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Self {
            error,
            character: None,
            blames_engine: false,
        }
    }
}

impl Project {
    /// Writes the LaTeX sources, and returns the path of the main one.
    pub fn generate(&self, out: &Path, tell: Listener) -> Result<PathBuf> {
        let sources = self.sources(None, None)?;
        self.write(
            &mut OutputFolder::lock(out, &Cancel::default(), tell)?,
            &sources,
        )?;
        Ok(out.join(&sources[0].name))
    }

    /// Generates and compiles. Only a finished PDF replaces the last one.
    pub fn build(
        &self,
        out: &Path,
        time_limit: Option<Duration>,
        cancel: &Cancel,
        tell: Listener,
    ) -> Result<Vec<Built>> {
        let (sources, folder) = self.prepare(out, time_limit, cancel, tell)?;
        let mut build = Build {
            project: self,
            out,
            folder,
            time_limit,
            started: Instant::now(),
            cancel,
            tell,
        };
        build
            .compile(&sources)
            .or_else(|setback| build.recover(setback))
    }

    /// Brings the sources in the output folder up to date, and keeps the folder locked.
    pub(super) fn prepare<'a>(
        &self,
        out: &Path,
        time: Option<Duration>,
        cancel: &Cancel,
        tell: Listener<'a>,
    ) -> Result<(Vec<Source>, OutputFolder<'a>)> {
        self.renderer.limit(Limits {
            cancel: cancel.clone(),
            time,
        });
        let (sources, rendering) = self.reuse_or_render(out)?;
        let (targets, mut folder) = (self.targets(), OutputFolder::lock(out, cancel, tell)?);
        for target in &targets {
            folder.check(&target.pdf_file())?;
        }
        self.write(&mut folder, &sources)?;
        if let Some(rendering) = rendering {
            rendering.write(&Rendering::path(out, &targets[0].name))?;
        }
        Ok((sources, folder))
    }

    fn write(&self, folder: &mut OutputFolder, sources: &[Source]) -> Result<()> {
        folder.write(sources, self.is_booklet())?;
        match self.settings.config.impose {
            true => Ok(()),
            false => folder.withdraw(&self.targets()[0].folded().source_file()),
        }
    }

    /// What the last build depended on, apart from the settings and the templates.
    pub fn files_read(&self, out: &Path) -> Vec<PathBuf> {
        let targets = self.targets();
        let mut files: Vec<PathBuf> = targets
            .iter()
            .flat_map(|target| tex::files_read(out, &target.name))
            .collect();
        files.extend(self.document.files_read());
        let manifest = Manifest::read(out);
        let ours = manifest.names().chain([tex::BUILD_FOLDER]);
        let ours: Vec<PathBuf> = ours
            .filter_map(|name| out.join(name).canonicalize().ok())
            .collect();
        files.retain(|file| {
            !file
                .canonicalize()
                .is_ok_and(|file| ours.iter().any(|own| file.starts_with(own)))
        });
        files
    }

    /// The default time limit grows with the `main` source.
    pub(super) fn job<'a>(
        &self,
        folder: &'a Path,
        name: &'a str,
        main: &Source,
        cancel: &'a Cancel,
    ) -> Job<'a> {
        let time =
            TIME_LIMIT + Duration::from_secs(main.text.len() as u64 / SOURCE_BYTES_PER_SECOND);
        Job {
            folder,
            name,
            engine: self.document.typesetting().engine,
            has_users_latex: self.has_users_latex(),
            time_limit: match self.settings.config.boards {
                Boards::Fast => time,
                Boards::Plain => time * SLOWNESS_OF_PLAIN_BOARDS,
            },
            started: Instant::now(),
            epoch: self.epoch,
            cancel,
            lock: None,
            lines_to_cache: 0,
            progress: &|_| {},
        }
    }
}

impl Build<'_> {
    fn compile(&mut self, sources: &[Source]) -> Result<Vec<Built>, Setback> {
        let (project, tell) = (self.project, self.tell);
        project
            .check_engine(&sources[0].text)
            .map_err(|error| Setback {
                blames_engine: true,
                ..error.into()
            })?;
        let mut built = Vec::new();
        let progress = |step| tell(Event::Phase(step));
        for target in project.targets() {
            let usual = project.job(self.out, &target.name, &sources[0], self.cancel);
            let is_main = built.is_empty();
            let job = Job {
                has_users_latex: match is_main {
                    true => usual.has_users_latex,
                    false => project.document.templates.is_users(&target.template),
                },
                // Only the document's own preamble is long enough to repay a format.
                lines_to_cache: if is_main {
                    project.lines_to_cache(&sources[0].text)
                } else {
                    0
                },
                progress: &progress,
                time_limit: self.time_limit.unwrap_or(usual.time_limit),
                started: self.started,
                lock: Some(self.folder.lock_file()),
                ..usual
            };
            let (log, pdf) = (job.build_file("log"), job.build_file("pdf"));
            let compiled = crate::tex::compile(&job).map_err(|failure| match failure {
                Failure::Document(error) => Setback {
                    character: error.character,
                    blames_engine: project.has_users_latex()
                        && job.started.elapsed() < job.time_limit,
                    error: project
                        .blame(&error, &target.source_file(), sources, self.out)
                        .note(format!("the full log is {}", log.display())),
                },
                Failure::Other(error) => error.into(),
            })?;
            let pdf = self.folder.publish(&target.pdf_file(), &pdf)?;
            if is_main {
                // Whether or not a new one follows, it shows the old pages.
                self.folder.withdraw(&target.folded().pdf_file())?;
            }
            built.push(Built { pdf, log, compiled });
        }
        Ok(built)
    }

    fn compile_with(&mut self, typesetting: Typesetting) -> Result<Vec<Built>, Setback> {
        let sources = self.project.sources(Some(typesetting), None)?;
        self.project.write(&mut self.folder, &sources)?;
        self.compile(&sources)
    }

    /// The text of the sources cannot tell all about the engine, so TeX has the last word.
    fn recover(&mut self, setback: Setback) -> Result<Vec<Built>> {
        let (project, chosen) = (self.project, self.project.document.typesetting());
        // A file that the user inputs may have letters of its own.
        if let Some(letter) = setback.character
            && let Some(better) = project.typesetting_for(letter)
        {
            if tex::find_engine(better.engine).is_err() {
                let error = project.explain_missing_engine(letter);
                return Err(Error {
                    place: setback.error.place,
                    ..error
                });
            }
            let retried = self.compile_with(better);
            return retried.or_else(|setback| {
                self.recover(Setback {
                    blames_engine: false,
                    ..setback
                })
            });
        }
        // pdflatex can build some letters from accents, and the user may have taught it others.
        if setback.blames_engine
            && chosen.engine == Engine::Lualatex
            && project.settings.config.engine.is_none()
        {
            if let Ok(built) = self.compile_with(Typesetting {
                engine: Engine::Pdflatex,
                fallback: Fallback::None,
            }) {
                return Ok(built);
            }
            // The error has to agree with the sources and the log that it names.
            return self.compile_with(chosen).map_err(|setback| setback.error);
        }
        Err(setback.error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::Inputs;

    /// 500 games are half a megabyte of LaTeX, and take TeX 16 s.
    #[test]
    fn the_default_time_limit_stops_a_loop_but_not_a_big_book() {
        let (project, cancel) = (Inputs::default().load().unwrap(), Cancel::default());
        let seconds = |bytes| {
            let main = Source {
                name: String::new(),
                template: None,
                text: " ".repeat(bytes),
            };
            project
                .job(Path::new(""), "", &main, &cancel)
                .time_limit
                .as_secs()
        };
        assert_eq!(seconds(1000), 120);
        assert!(seconds(20 * 500_000) > 5 * 20 * 16);
    }
}
