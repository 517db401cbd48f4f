//! Finding and loading the user's settings and templates.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::clock;
use crate::base::error::{Error, Result};
use crate::base::warnings::Warnings;
use crate::render::{Model, Renderer, Templates};
use crate::settings::{self, Settings};

pub(crate) const TEMPLATE_FOLDER: &str = "templates";

/// Where the user's input comes from. `None` means the default place, if anything is there.
#[derive(Debug, Default, Clone)]
pub(crate) struct Inputs {
    pub config: Option<PathBuf>,
    pub templates: Option<PathBuf>,
    pub assignments: Vec<String>,
    pub warnings: Warnings,
}

pub(crate) struct Project {
    /// Writes LaTeX for papers.
    pub renderer: Arc<Renderer>,
    /// Writes what tabiya compiles itself.
    pub(super) document: Arc<Renderer>,
    pub settings: Settings,
    pub(super) today: chrono::NaiveDate,
    pub(super) epoch: Option<i64>,
}

impl Inputs {
    fn config_file(&self) -> Option<&Path> {
        let default = Path::new(settings::FILE_NAME);
        self.config
            .as_deref()
            .or(default.symlink_metadata().is_ok().then_some(default))
    }

    fn load_templates(&self) -> Result<Templates> {
        Templates::load(self.templates.as_deref())
    }

    /// A value that changes whenever what these inputs hold does.
    pub fn snapshot(&self) -> impl PartialEq + use<> {
        let config = self.config_file().map(settings::read).transpose();
        (
            config.map_err(|error| error.message),
            self.load_templates().map_err(|error| error.message),
        )
    }

    /// The settings alone, for a command that may need no template.
    pub fn settings(&self) -> Result<Settings> {
        settings::load(
            self.config_file(),
            &self.assignments,
            &self.load_templates()?.available(),
        )
    }

    /// All that the document's templates can use.
    pub fn variables(&self) -> Result<serde_json::Value> {
        let project = self.load()?;
        // Only its text tells the engine, but a document that fails has variables too.
        let unheard = Self {
            warnings: Warnings::default(),
            ..self.clone()
        };
        if let Ok(quiet) = unheard.load_document()
            && !quiet.reads_pipe()
            && quiet.main_source(None).is_ok()
        {
            project
                .document
                .set_typesetting(quiet.document.typesetting());
        }
        project.document.variables()
    }

    pub fn load(&self) -> Result<Project> {
        let templates = self.load_templates()?;
        self.warn_of_near_misses();
        let settings = settings::load(
            self.config_file(),
            &self.assignments,
            &templates.available(),
        );
        // A misnamed template may be why the settings fail.
        let raw = settings
            .as_ref()
            .map_or("", |loaded| &loaded.config.preamble);
        templates.warn_of_misfits(raw, &self.warnings);
        let settings = settings?;
        for warning in settings.misplaced(|name| templates.reads_var(name)) {
            self.warnings.warn(warning);
        }
        templates.folder.tell_of_changed_originals(&self.warnings);
        let (today, epoch) = clock::today()?;
        let model = Model::new(&settings.config, today);
        let renderer = Renderer::new(templates, model, self.warnings.clone());
        Ok(Project {
            document: renderer.for_document(),
            renderer,
            settings,
            today,
            epoch,
        })
    }

    /// The project for writing its document. The booklet is English, down to its tables' headings.
    pub fn load_document(&self) -> Result<Project> {
        let mut project = self.load()?;
        project.settings.check_event()?;
        let config = &project.settings.config;
        if config.document == settings::BOOKLET && config.language != settings::ENGLISH {
            let message = format!(
                "the booklet stays English, though `language` is `{}`",
                config.language
            );
            let hint = "the language applies to the other documents, and to tables for your own";
            self.warnings.warn(Error::new(message).hint(hint));
            project.document = project.document.in_english();
        }
        Ok(project)
    }
}
