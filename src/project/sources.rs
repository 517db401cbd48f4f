//! The files that a document consists of.

use super::Project;
use crate::base::error::Result;
use crate::render::{FragmentOptions, Renderer, STAMP, SUFFIX, Typesetting};
use crate::settings::BOOKLET;
use crate::tables::{Selection, TableName};
use crate::tex::PACKAGE_FILE;

/// What the booklet's template, source and PDF are called.
const BOOKLET_NAME: &str = "fischer-random-chess";
/// The folders of the files for papers.
pub(super) const PAPER_FOLDERS: [&str; 2] = ["tables", "figures"];

/// A generated file.
pub(super) struct Source {
    /// Its path within the output folder.
    pub name: String,
    /// The template that wrote it, unless it is a table.
    pub template: Option<String>,
    pub text: String,
}

impl Source {
    pub fn is_for_papers(&self) -> bool {
        self.name.contains('/') || self.name.ends_with(".bib")
    }
}

/// A PDF to make: `template` gives NAME.tex, and TeX gives NAME.pdf.
pub(super) struct Target {
    pub name: String,
    pub template: String,
}

impl Target {
    fn new(name: &str, template: &str) -> Self {
        Self {
            name: name.to_owned(),
            template: format!("{template}{SUFFIX}"),
        }
    }

    pub fn source_file(&self) -> String {
        format!("{}.tex", self.name)
    }

    pub fn pdf_file(&self) -> String {
        format!("{}.pdf", self.name)
    }

    /// This document, imposed for folding.
    pub fn folded(&self) -> Self {
        Self::new(&format!("{}-folded", self.name), "layout/folded")
    }
}

fn stamped(latex: &str) -> String {
    format!("{STAMP}\n{latex}")
}

/// A whole document, with what its engine needs to be told.
pub(super) fn opened(renderer: &Renderer, latex: &str) -> Result<String> {
    Ok(stamped(&(renderer.opening()? + latex)))
}

/// The tables that get a file. That of all starts would fill hundreds of pages.
fn fragment_tables() -> impl Iterator<Item = TableName> {
    TableName::ALL
        .iter()
        .copied()
        .filter(|&name| name != TableName::A278832AllStarts)
}

impl Project {
    /// The document first. Each PDF is in the output folder before the next is made.
    pub(super) fn targets(&self) -> Vec<Target> {
        let document = match self.settings.config.document.as_str() {
            BOOKLET => Target::new(BOOKLET_NAME, BOOKLET_NAME),
            name => Target::new(name, &format!("documents/{name}")),
        };
        let folded = self.settings.config.impose.then(|| document.folded());
        std::iter::once(document).chain(folded).collect()
    }

    /// Whether the document may hold LaTeX that could look for any file.
    pub(super) fn has_users_latex(&self) -> bool {
        self.settings.config.has_latex() || self.document.templates.has_users_latex()
    }

    pub(super) fn is_booklet(&self) -> bool {
        self.settings.config.document == BOOKLET
    }

    /// The targets' sources, then the files that go with them: `companions`, if they are known.
    pub(super) fn sources(
        &self,
        typesetting: Option<Typesetting>,
        companions: Option<Vec<Source>>,
    ) -> Result<Vec<Source>> {
        let mut sources = vec![self.main_source(typesetting)?];
        for target in self.targets().into_iter().skip(1) {
            let latex = self.document.render(&target.template)?;
            sources.push(self.source_of(target, &latex)?);
        }
        self.warn_of_unused_page_settings(&sources[0].text);
        sources.extend(companions.map_or_else(|| self.companions(), Ok)?);
        self.warn_of_what_had_no_effect();
        Ok(sources)
    }

    /// The document, for this `typesetting`, or else for the one that its text calls for.
    pub(super) fn main_source(&self, typesetting: Option<Typesetting>) -> Result<Source> {
        self.check_columns()?;
        let target = self.targets().swap_remove(0);
        let render = |renderer: &Renderer| renderer.render(&target.template);
        let latex = match typesetting {
            Some(typesetting) => {
                self.document.set_typesetting(typesetting);
                render(&self.document)?
            }
            None => self.with_fitting_engine(render)?,
        };
        self.source_of(target, &latex)
    }

    fn source_of(&self, target: Target, latex: &str) -> Result<Source> {
        Ok(Source {
            name: target.source_file(),
            text: opened(&self.document, latex)?,
            template: Some(target.template),
        })
    }

    /// The user's LaTeX may input the files for papers, and must not depend on an earlier build for them.
    fn companions(&self) -> Result<Vec<Source>> {
        let mut sources = vec![self.package()?];
        if self.is_booklet() || self.has_users_latex() {
            sources.extend(self.files_for_papers()?);
        }
        Ok(sources)
    }

    pub(super) fn package(&self) -> Result<Source> {
        self.namesake(PACKAGE_FILE)
    }

    fn files_for_papers(&self) -> Result<Vec<Source>> {
        let mut sources = vec![self.namesake("tabiya.bib")?];
        for figure in self.renderer.templates.in_folder("figures") {
            sources.push(self.namesake(&format!("figures/{figure}.tex"))?);
        }
        for table in fragment_tables() {
            let options = FragmentOptions {
                command: format!("tabiya table {table}"),
                ..FragmentOptions::default()
            };
            let rows = Selection::default().table(&mut *table.source()?)?;
            sources.push(Source {
                name: format!("tables/{table}.tex"),
                template: None,
                text: self.for_paper(false, |renderer| renderer.fragment(&rows, &options))?,
            });
        }
        Ok(sources)
    }

    /// The file `name`, from the template `name.tera`.
    fn namesake(&self, name: &str) -> Result<Source> {
        let template = format!("{name}.tera");
        Ok(Source {
            name: name.to_owned(),
            text: self.for_paper(false, |renderer| renderer.render(&template))?,
            template: Some(template),
        })
    }

    /// What `render` gives, as a file that the user compiles. A standalone one names its engine.
    pub fn for_paper(
        &self,
        is_standalone: bool,
        render: impl Fn(&Renderer) -> Result<String>,
    ) -> Result<String> {
        let renderer = &self.renderer;
        if !is_standalone {
            return Ok(stamped(&renderer.for_paper(render(renderer)?)?));
        }
        let (latex, _) = renderer.with_fitting_engine(|| render(renderer))?;
        opened(renderer, &renderer.for_paper(latex)?)
    }
}
