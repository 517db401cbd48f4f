//! One build: the sources go into the output folder, and TeX makes its PDFs of them.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::blame::blame;
use super::sources::{Sources, Target, document_renderer};
use super::{engine, preamble, reuse};
use crate::base::engine::Engine;
use crate::base::error::{Error, Result};
use crate::base::paths::Shown;
use crate::base::warnings::Warnings;
use crate::project::output::{Manifest, OutputFolder, rendering_file};
use crate::project::{Project, rendering};
use crate::templates::{Limits, Template};
use crate::tex::{self, Cause, Compiled, Failure, Phase};
use crate::typeset::{Fallback, Repertoire, Typesetting};

pub(crate) struct Build<'a> {
    pub project: &'a Project,
    pub out: &'a Path,
    /// The time limit applies to each rendering, and to all runs of TeX together.
    pub limits: Limits,
    pub progress: fn(Phase),
    /// Reports what happens to the files in `out`, even if the project's warnings are silenced.
    pub notes: Warnings,
}

pub(crate) struct Built {
    pub pdf: PathBuf,
    pub log: PathBuf,
    pub compiled: Compiled,
}

impl Build<'_> {
    /// Writes the LaTeX sources, and returns the path of the main one.
    pub fn generate(&self) -> Result<PathBuf> {
        let renderer = document_renderer(self.project, self.limits.clone())?;
        let sources = Sources::render(renderer, true, None)?;
        self.write(&mut self.lock()?, &sources)?;
        Ok(self.out.join(&sources.files[0].name))
    }

    /// What make has to install. The sources are written too, so that the build need not render them again.
    pub fn requirements(&self) -> Result<Vec<String>> {
        if engine::reads_pipe(self.project) {
            return Ok(Vec::new());
        }
        Ok(engine::requirements(&self.prepare()?.0.renderer))
    }

    /// Generates and compiles. Only a finished PDF replaces the last one.
    pub fn run(&self) -> Result<Vec<Built>> {
        let (sources, folder) = self.prepare()?;
        let started = Instant::now();
        let mut attempt = Attempt {
            build: self,
            sources,
            folder,
            started,
        };
        let built = attempt.compile().or_else(|failed| attempt.recover(failed));
        // Freeing the variables takes a while, and nobody need wait for it.
        std::thread::spawn(move || drop(attempt.sources));
        built
    }

    /// What the last build depended on, apart from the settings and the templates.
    pub fn files_read(&self) -> Vec<PathBuf> {
        let manifest = Manifest::read(self.out);
        let ours = manifest.names().chain([tex::BUILD_FOLDER]);
        let ours = Vec::from_iter(ours.filter_map(|name| self.out.join(name).canonicalize().ok()));
        let is_ours = |file: PathBuf| ours.iter().any(|own| file.starts_with(own));
        let targets = Target::all(self.project).into_iter();
        let files = targets.flat_map(|target| tex::files_read(self.out, &target.name));
        let files = files.chain(self.project.files_read().clone());
        files
            .filter(|file| !file.canonicalize().is_ok_and(is_ours))
            .collect()
    }

    fn lock(&self) -> Result<OutputFolder> {
        OutputFolder::lock(self.out, &self.limits.cancel, &self.notes)
    }

    /// Brings the sources in the output folder up to date, and keeps the folder locked.
    fn prepare(&self) -> Result<(Sources, OutputFolder)> {
        let renderer = document_renderer(self.project, self.limits.clone())?;
        let (sources, rendering) = reuse::or_render(renderer, self.out)?;
        let (targets, mut folder) = (Target::all(self.project), self.lock()?);
        for target in &targets {
            folder.check(&target.pdf_file())?;
        }
        self.write(&mut folder, &sources)?;
        if let Some(rendering) = rendering {
            rendering.write(&rendering_file(self.out, &targets[0].name))?;
        }
        Ok((sources, folder))
    }

    fn write(&self, folder: &mut OutputFolder, sources: &Sources) -> Result<()> {
        let is_booklet = self.project.settings.document().is_booklet();
        let copies = &sources.renderer.data.branding.files;
        copies.iter().try_for_each(|(name, _)| folder.check(name))?;
        folder.write(&sources.files, is_booklet)?;
        for (name, contents) in copies {
            folder.put(name, contents)?;
        }
        match &Target::all(self.project)[..] {
            [unfolded] => folder.withdraw(&unfolded.folded().source_file()),
            _ => Ok(()),
        }
    }
}

/// The sources as they stand in the locked folder.
struct Attempt<'a> {
    build: &'a Build<'a>,
    sources: Sources,
    folder: OutputFolder,
    started: Instant,
}

/// Why the sources gave no PDF.
struct FailedBuild {
    error: Error,
    /// TeX could not set this.
    character: Option<char>,
    /// Another engine might fare better, and there is time to try.
    blames_engine: bool,
}

impl From<Error> for FailedBuild {
    fn from(error: Error) -> Self {
        Self {
            error,
            character: None,
            blames_engine: false,
        }
    }
}

impl Attempt<'_> {
    fn compile(&mut self) -> Result<Vec<Built>, FailedBuild> {
        let (project, out) = (self.build.project, self.build.out);
        let (renderer, latex) = (&self.sources.renderer, &self.sources.files[0].text);
        engine::check_installed(renderer, latex).map_err(|error| FailedBuild {
            blames_engine: true,
            ..error.into()
        })?;
        let mut built = Vec::new();
        for target in Target::all(project) {
            let mut job = engine::job(renderer, out, &target.name, latex)?;
            (job.started, job.lock) = (self.started, Some(self.folder.lock_file()));
            job.progress = self.build.progress;
            if built.is_empty() {
                job.head = preamble::head(renderer, &target.template, latex)?;
                job.needs_one_pass =
                    !job.has_users_latex && !project.settings.document().has_references();
            } else {
                let template = project.store.get(&target.template);
                job.has_users_latex = template.is_some_and(Template::is_users);
            }
            let (log, pdf) = (job.build_file("log"), job.build_file("pdf"));
            let compiled = tex::compile(&job).map_err(|failure| match failure {
                Failure::Document(error) => FailedBuild {
                    character: error.character,
                    blames_engine: project.has_users_latex()
                        && error.cause != Cause::NoRoom
                        && job.started.elapsed() < job.time_limit,
                    error: blame(&error, &target.source_file(), &self.sources, out)
                        .note(format!("the full log is {}", log.shown())),
                },
                Failure::Other(error) => error.into(),
            })?;
            let pdf = self.folder.publish(&target.pdf_file(), &pdf)?;
            if built.is_empty() {
                // The old folded PDF no longer matches the document.
                self.folder.withdraw(&target.folded().pdf_file())?;
            }
            built.push(Built { pdf, log, compiled });
        }
        Ok(built)
    }

    fn compile_with(&mut self, typesetting: Typesetting) -> Result<Vec<Built>, FailedBuild> {
        let renderer = rendering::retypeset(&self.sources.renderer, typesetting);
        self.sources = Sources::render(renderer, false, None)?;
        self.build.write(&mut self.folder, &self.sources)?;
        self.compile()
    }

    /// Tries the other engine if TeX shows that the choice made from the text was wrong.
    fn recover(&mut self, failed: FailedBuild) -> Result<Vec<Built>> {
        let (project, facts) = (self.build.project, &self.sources.renderer.data);
        let chosen = facts.typesetting;
        // A file that the user inputs may have letters of its own.
        if let Some(letter) = failed.character
            && let better = facts.typesetting_for(Repertoire::of(&letter.to_string()))
            && better.fallback > chosen.fallback
        {
            if tex::find_engine(better.engine).is_err() {
                let place = failed.error.place.map(|it| *it);
                return Err(engine::missing_for(project, letter).at(place));
            }
            return self.compile_with(better).or_else(|mut failed| {
                failed.blames_engine = false;
                self.recover(failed)
            });
        }
        // pdflatex can build some letters from accents, and the user may have taught it others.
        let is_free = project.config().engine.is_none() && facts.branding.font.is_none();
        if failed.blames_engine && chosen.engine == Engine::Lualatex && is_free {
            let (engine, fallback) = (Engine::Pdflatex, Fallback::None);
            let retried = self.compile_with(Typesetting { engine, fallback });
            // The error has to agree with the sources and the log that it names.
            return retried.or_else(|_| self.compile_with(chosen).map_err(|failed| failed.error));
        }
        Err(failed.error)
    }
}
