//! The sources of the last build serve again if all that they were rendered from is the same.
//!
//! Nothing that was rendered from games or spreadsheets is kept.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Project;
use super::sources::Source;
use crate::base::error::Result;
use crate::base::files;
use crate::render::Typesetting;
use crate::tex::{BUILD_FOLDER, Stamp};

/// Digests of what a rendering depends on.
#[derive(PartialEq, Serialize, Deserialize)]
struct Digests {
    all: String,
    /// What the package, the tables and the figures depend on.
    of_companions: String,
}

/// What one rendering gave.
#[derive(Serialize, Deserialize)]
pub(super) struct Rendering {
    inputs: Digests,
    typesetting: Typesetting,
    /// The name, the template and the digest of each source.
    sources: Vec<(String, Option<String>, String)>,
}

impl Rendering {
    pub fn path(out: &Path, name: &str) -> PathBuf {
        out.join(BUILD_FOLDER).join(format!("{name}.rendered"))
    }

    fn read(path: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(path).ok()?).ok()
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        files::write_atomically(
            path,
            serde_json::to_vec(self).expect("text can be serialized"),
        )
    }

    /// The sources, if they are all still as they were written.
    fn sources(&self, out: &Path) -> Option<Vec<Source>> {
        let source = |(name, template, digest): (String, _, String)| {
            let path = Some(out.join(&name)).filter(|path| path.is_file())?;
            let text = fs::read_to_string(path).ok()?;
            (files::digest(&text) == digest).then_some(Source {
                name,
                template,
                text,
            })
        };
        let sources: Option<Vec<Source>> = self.sources.iter().cloned().map(source).collect();
        sources.filter(|sources| !sources.is_empty())
    }
}

impl Project {
    /// The sources, and if they are new and may serve again, what to remember of them.
    pub(super) fn reuse_or_render(&self, out: &Path) -> Result<(Vec<Source>, Option<Rendering>)> {
        let (inputs, targets) = (self.digest_of_inputs(), self.targets());
        let mut companions = None;
        if let Some(inputs) = &inputs
            && let Some(last) = Rendering::read(&Rendering::path(out, &targets[0].name))
            && last.inputs.of_companions == inputs.of_companions
            && let Some(sources) = last.sources(out)
        {
            if last.inputs == *inputs {
                self.document.set_typesetting(last.typesetting);
                return Ok((sources, None));
            }
            companions = Some(sources.into_iter().skip(targets.len()).collect());
        }
        let warnings = &self.renderer.warnings;
        let told = warnings.count();
        let sources = self.sources(None, companions)?;
        // A warning has to come again next time.
        let is_repeatable = warnings.count() == told && self.document.files_read().is_empty();
        let rendering = inputs.filter(|_| is_repeatable).map(|inputs| {
            let entry = |source: &Source| {
                (
                    source.name.clone(),
                    source.template.clone(),
                    files::digest(&source.text),
                )
            };
            Rendering {
                inputs,
                typesetting: self.document.typesetting(),
                sources: sources.iter().map(entry).collect(),
            }
        });
        Ok((sources, rendering))
    }

    fn digest_of_inputs(&self) -> Option<Digests> {
        let templates = &self.renderer.templates;
        let program = Stamp::outward(&std::env::current_exe().ok()?);
        let own: Vec<_> = templates.of_user().collect();
        let common = format!(
            "{:?}",
            (
                &self.settings,
                program,
                self.today,
                self.has_users_latex() || self.is_booklet()
            )
        );
        let all = files::digest(format!("{common}{own:?}"));
        // These reach the other files only through a component.
        let stands_apart = |(name, _): &(&str, _)| {
            ["sections/", "themes/", "documents/"]
                .iter()
                .any(|folder| name.starts_with(folder))
        };
        let are_apart = own.iter().all(stands_apart) && !templates.user_mentions("component");
        let of_companions = if are_apart {
            files::digest(common)
        } else {
            all.clone()
        };
        Some(Digests { all, of_companions })
    }
}
