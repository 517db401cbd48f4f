//! The files that a document consists of.

use std::sync::Arc;

use super::{engine, overrides};
use crate::base::error::{Error, Kind, Result};
use crate::base::warnings::Warnings;
use crate::project::output::Source;
use crate::project::rendering::{self, Renderer, fragments};
use crate::project::{Project, unread};
use crate::settings::{Key, Section};
use crate::tables::{Output, Query, TableName};
use crate::templates::{Limits, SUFFIX};
use crate::tex::PACKAGE_FILE;
use crate::typeset::Host;
use crate::typeset::table::Purpose;

/// A PDF to make: `template` gives NAME.tex, and TeX gives NAME.pdf.
pub(super) struct Target {
    pub name: String,
    pub template: String,
}

impl Target {
    pub fn document(project: &Project) -> Self {
        let (name, template) = project.settings.document().files();
        let (name, template) = (name.to_owned(), template + SUFFIX);
        Self { name, template }
    }

    /// The document first. Each PDF is in the output folder before the next is made.
    pub fn all(project: &Project) -> Vec<Self> {
        let document = Self::document(project);
        let folded = project.config().impose.then(|| document.folded());
        std::iter::once(document).chain(folded).collect()
    }

    pub fn source_file(&self) -> String {
        format!("{}.tex", self.name)
    }

    pub fn pdf_file(&self) -> String {
        format!("{}.pdf", self.name)
    }

    /// This document, imposed for folding.
    pub fn folded(&self) -> Self {
        Self {
            name: format!("{}-folded", self.name),
            template: format!("parts/folded{SUFFIX}"),
        }
    }
}

pub(super) struct Sources {
    /// The files of the targets, and then the package, tables and figures.
    pub files: Vec<Source>,
    /// What rendered the targets.
    pub renderer: Arc<Renderer>,
}

impl Sources {
    /// With `may_refit`, switches to the engine that the text needs. Given `companions` are not rendered again.
    pub fn render(
        mut renderer: Arc<Renderer>,
        may_refit: bool,
        companions: Option<Vec<Source>>,
    ) -> Result<Self> {
        let (project, mut files) = (&renderer.project().clone(), Vec::new());
        for target in Target::all(project) {
            let render = |renderer: &Renderer| renderer.render(&target.template);
            let latex;
            (renderer, latex) = match may_refit && files.is_empty() {
                true => engine::fit(renderer, render)?,
                false => (Arc::clone(&renderer), render(&renderer)?),
            };
            files.push(Source {
                name: target.source_file(),
                text: rendering::opening(&renderer)? + &latex,
                template: Some(target.template),
            });
        }
        let render = || paper_renderer(&renderer)?.watched(self::companions);
        files.extend(companions.map_or_else(render, Ok)?);
        let read = renderer.paths_read();
        overrides::check_settings(project, &read)?;
        for warning in unread::by_document(project, &read) {
            project.warnings.warn(warning);
        }
        Ok(Self { files, renderer })
    }
}

/// The renderer for the project's document.
pub(super) fn document_renderer(project: &Project, limits: Limits) -> Result<Arc<Renderer>> {
    project.settings.check_draw()?;
    check_columns(project)?;
    warn_of_english_sections(project);
    rendering::for_document(project, limits)
}

fn warn_of_english_sections(project: &Project) {
    let (language, sections) = (&project.config().language, &project.config().sections);
    let is_missing =
        |name: &&str| project.stays_english(name) && Section::named(name) != Section::Sequence;
    let sections = Vec::from_iter(sections.iter().map(String::as_str).filter(is_missing));
    if project.settings.document().is_booklet() && !sections.is_empty() {
        let list = sections.join(", ");
        let message = format!("`{language}` lacks some sections, which stay English: {list}");
        let hint = format!("translate each as languages/{language}/sections/NAME{SUFFIX}");
        project.warnings.warn(Error::new(message).hint(hint));
    }
}

/// The renderer for the files that go with what a `document` renderer renders.
pub(super) fn paper_renderer(document: &Renderer) -> Result<Arc<Renderer>> {
    rendering::new(document.project(), Host::Paper, document.limits.clone())
}

/// Reports an unknown column as an error in the setting, before a template fails on it.
fn check_columns(project: &Project) -> Result<()> {
    let config = project.config();
    if config.columns.is_empty() {
        return Ok(());
    }
    let mut query = project.joined(TableName::Positions.source()?.outline())?;
    let blame = |error: Error| {
        project
            .settings
            .blame(Key::Columns, error.context("`columns`"))
    };
    query.show(&config.columns.join(",")).map_err(blame)
}

/// The package, and the files for papers. Those come with the booklet, and also with any LaTeX of the
/// user's, which may input them.
fn companions(renderer: &Arc<Renderer>) -> Result<Vec<Source>> {
    let project = renderer.project();
    let mut sources = vec![namesake(renderer, PACKAGE_FILE)?];
    if !project.settings.document().is_booklet() && !project.has_users_latex() {
        return Ok(sources);
    }
    sources.push(namesake(renderer, "tabiya.bib")?);
    for figure in project.store.in_folder("figures", SUFFIX) {
        sources.push(namesake(renderer, &format!("figures/{figure}.tex"))?);
    }
    // The table of A278832 from all starts would fill hundreds of pages.
    let is_short = |name: &&TableName| **name != TableName::A278832AllStarts;
    for name in TableName::ALL.iter().filter(is_short) {
        let mut source = name.source()?;
        let table = Query::of_all(source.outline()).table(&mut *source)?;
        let purpose = Purpose::Companion(format!("tabiya table {name}"));
        let output = Output::Table(Default::default());
        let latex = fragments::table(renderer, &table, &output, &purpose)?;
        sources.push(Source {
            name: format!("tables/{name}.tex"),
            template: None,
            text: rendering::fragment(renderer, latex)?,
        });
    }
    Ok(sources)
}

/// The file `name`, from the template `name.tera`.
pub(super) fn namesake(renderer: &Arc<Renderer>, name: &str) -> Result<Source> {
    let template = format!("{name}.tera");
    Ok(Source {
        name: name.to_owned(),
        text: rendering::fragment(renderer, renderer.render(&template)?)?,
        template: Some(template),
    })
}

/// All that the document's templates can use.
pub(crate) fn variables(project: &Project) -> Result<serde_json::Value> {
    let mut renderer = rendering::for_document(project, Limits::default())?;
    let mut unheard = project.clone();
    unheard.warnings = Warnings::default();
    if !engine::reads_pipe(project) {
        // Rendering settles the engine. If it fails, the variables are still worth printing.
        let render = |renderer: &Renderer| renderer.render(&Target::document(project).template);
        match document_renderer(&unheard, Limits::default()).and_then(|it| engine::fit(it, render))
        {
            Ok((fitted, _)) => renderer = rendering::retypeset(&renderer, fitted.data.typesetting),
            Err(error) if error.kind == Kind::Stuck => return Err(error),
            Err(_) => {}
        }
    }
    rendering::all_variables(&renderer)
}

#[cfg(test)]
mod tests {
    use super::super::preamble;
    use super::*;

    fn assert_nothing_dangles(sections: &str) {
        let project = Project::built_in(&[&format!("sections={sections}"), "positions=0"]);
        let renderer = document_renderer(&project, Limits::default()).unwrap();
        let latex = renderer
            .render(&Target::document(&project).template)
            .unwrap();
        let keys = |command: &str| {
            let after = latex.split(command).skip(1);
            Vec::from_iter(after.filter_map(|rest| Some(rest.split_once('}')?.0)))
        };
        for (used, defined) in [(r"\cite{", r"\bibitem{"), (r"\ref{", r"\label{")] {
            for key in keys(used) {
                assert!(keys(defined).contains(&key), "{key} in {sections}");
            }
        }
    }

    #[test]
    fn an_edit_means_the_same_in_the_folder_and_compiled_in() {
        let entry =
            "<% component entry(start) %>Lead <@ start.a278832[2].value @><% endcomponent %>";
        let table = "<@ fragment.rows | length @> rows";
        let theme = "% A theme that a format must not hold";
        for (name, text, expected) in [
            ("my-entry", entry, r"\renewcommand{\entryhead}{}"),
            ("sections/catalogue/entry", entry, "Lead 3"),
            ("tables/a380577", table, "104 rows"),
            ("sections/total", "My own words", "My own words"),
            ("themes/classic", theme, theme),
        ] {
            let [in_folder, compiled_in] = [false, true].map(|is_compiled_in| {
                let settings = ["language=de", "sections=total,catalogue", "positions=518"];
                let project =
                    Project::with_edit(&format!("{name}{SUFFIX}"), text, is_compiled_in, &settings);
                let renderer = document_renderer(&project, Limits::default()).unwrap();
                let Sources { files, renderer } = Sources::render(renderer, true, None).unwrap();
                let template = Target::document(&project).template;
                let head = preamble::head(&renderer, &template, &files[0].text).unwrap();
                let latex = String::from_iter(files.into_iter().map(|file| file.text));
                (latex, head.unwrap().lines, project.has_users_latex())
            });
            assert!(in_folder.0.contains(expected), "{name}");
            assert!(in_folder == compiled_in, "{name}");
        }
    }

    #[test]
    fn each_section_stands_alone_without_a_dangling_reference() {
        let others = "references,conclusion";
        for section in &Project::built_in(&[]).config().sections {
            assert_nothing_dangles(section);
            if !others.contains(section) {
                assert_nothing_dangles(&format!("{section},{others}"));
            }
        }
    }
}
