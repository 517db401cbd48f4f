//! The sources of the last build are reused if nothing that they were rendered from has changed.
//!
//! Nothing that was rendered from games, spreadsheets, a logo or a font's file is kept.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::sources::{Sources, Target};
use crate::base::error::Result;
use crate::base::files;
use crate::project::output::{Source, rendering_file};
use crate::project::rendering::{self, Renderer};
use crate::project::{Project, clock};
use crate::templates::Template;
use crate::tex::Stamp;
use crate::typeset::Typesetting;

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
    fn read(path: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(path).ok()?).ok()
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let json = serde_json::to_vec(self).expect("text can be serialized");
        files::write_atomically(path, json)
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

/// The sources. If they are new and can be reused, also the record that the next build needs for that.
pub(super) fn or_render(
    renderer: Arc<Renderer>,
    out: &Path,
) -> Result<(Sources, Option<Rendering>)> {
    let project = &renderer.project().clone();
    let (inputs, targets) = (digests(project), Target::all(project));
    let mut companions = None;
    if let Some(inputs) = &inputs
        && let Some(last) = Rendering::read(&rendering_file(out, &targets[0].name))
        && last.inputs.of_companions == inputs.of_companions
        && let Some(mut files) = last.sources(out)
    {
        if last.inputs == *inputs {
            let renderer = rendering::retypeset(&renderer, last.typesetting);
            return Ok((Sources { files, renderer }, None));
        }
        companions = Some(files.split_off(targets.len().min(files.len())));
    }
    let told = project.warnings.count();
    let sources = Sources::render(renderer, true, companions)?;
    // Sources that gave a warning are rendered again, so that the warning is repeated.
    let is_repeatable = project.warnings.count() == told && project.files_read().is_empty();
    let entry = |it: &Source| {
        let digest = files::digest(&it.text);
        (it.name.clone(), it.template.clone(), digest)
    };
    let rendering = inputs.filter(|_| is_repeatable).map(|inputs| Rendering {
        inputs,
        typesetting: sources.renderer.data.typesetting,
        sources: sources.files.iter().map(entry).collect(),
    });
    Ok((sources, rendering))
}

fn digests(project: &Project) -> Option<Digests> {
    let program = Stamp::outward(&std::env::current_exe().ok()?);
    let (today, has_users_latex) = (clock::today().ok()?, project.has_users_latex());
    let common = (&project.settings, program, today, has_users_latex);
    let own = Vec::from_iter(project.store.of_user());
    let all = files::digest(format!("{common:?}{own:?}"));
    // These cannot affect the package, tables or figures, unless they define a component.
    let stands_apart = |template: &&Template| {
        let folder = template.name.split('/').next();
        matches!(folder, Some("sections" | "claims" | "themes" | "documents"))
            && !template.defines_components()
    };
    let of_companions = match own.iter().all(stands_apart) {
        true => files::digest(format!("{common:?}")),
        false => all.clone(),
    };
    Some(Digests { all, of_companions })
}
