//! Tera, set up for LaTeX.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};

use tera::{Context, Delimiters, Tera};

use super::limits::{Limits, Supervisor};
use super::needs::Needs;
use super::syntax::{self, DELIMITERS};
use super::templates::{BUILT_IN_PREFIX, Template};
use super::{Host, Model, Repertoire, Templates, Typesetting, functions, source_map};
use crate::base::error::{Error, Result};
use crate::base::warnings::Warnings;

/// Only a template that renders itself, directly or not, nests deeper.
const DEEPEST_NESTING: usize = 12;

/// Shared, because the functions that templates call render templates in turn.
pub(crate) struct Renderer {
    pub templates: Templates,
    pub warnings: Warnings,
    pub(super) model: Arc<Model>,
    pub(super) host: Host,
    typesetting: Mutex<Typesetting>,
    /// Whether each line of output is marked with its origin.
    marks_lines: bool,
    /// For each template rendered so far, a Tera that knows only what that one needs.
    engines: Mutex<HashMap<String, Arc<Tera>>>,
    /// How many templates are being rendered, one inside another.
    depth: AtomicUsize,
    pub(super) supervisor: Arc<Supervisor>,
    /// The error of a template rendered inside another, for which the outer one is not to blame.
    nested_error: Mutex<Option<Error>>,
    /// Tera keeps only the text of a function's error, so the whole of it waits here.
    pub(super) inner_error: Mutex<Option<Error>>,
    pub(super) this: Weak<Self>,
}

impl Renderer {
    /// A renderer of LaTeX for papers.
    pub fn new(templates: Templates, model: Model, warnings: Warnings) -> Arc<Self> {
        let typesetting = Typesetting::choose(&model.config, Repertoire::default());
        Self::shared(Self {
            templates,
            warnings,
            model: Arc::new(model),
            host: Host::Paper,
            typesetting: Mutex::new(typesetting),
            marks_lines: false,
            engines: Mutex::default(),
            depth: AtomicUsize::new(0),
            supervisor: Arc::default(),
            nested_error: Mutex::default(),
            inner_error: Mutex::default(),
            this: Weak::new(),
        })
    }

    fn shared(self) -> Arc<Self> {
        Arc::new_cyclic(|this| Self {
            this: this.clone(),
            ..self
        })
    }

    /// This renderer before it had rendered anything.
    fn fresh(&self) -> Self {
        Self {
            templates: self.templates.clone(),
            warnings: self.warnings.clone(),
            model: Arc::clone(&self.model),
            typesetting: Mutex::new(self.typesetting()),
            engines: Mutex::default(),
            depth: AtomicUsize::new(0),
            supervisor: Arc::clone(&self.supervisor),
            nested_error: Mutex::default(),
            inner_error: Mutex::default(),
            this: Weak::new(),
            ..*self
        }
    }

    /// This renderer again, for a document that tabiya compiles.
    pub fn for_document(&self) -> Arc<Self> {
        Self::shared(Self {
            host: Host::Document,
            ..self.fresh()
        })
    }

    /// This renderer again, but one that marks its lines for a source map.
    pub(super) fn marking_lines(&self) -> Arc<Self> {
        Self::shared(Self {
            warnings: Warnings::default(),
            marks_lines: true,
            ..self.fresh()
        })
    }

    /// This renderer again, with other variables.
    pub(super) fn with_model(&self, model: Model) -> Arc<Self> {
        Self::shared(Self {
            model: Arc::new(model),
            ..self.fresh()
        })
    }

    pub fn typesetting(&self) -> Typesetting {
        *self.typesetting.lock().expect("no render has panicked")
    }

    /// Applies to all that is rendered from now on.
    pub fn set_typesetting(&self, typesetting: Typesetting) {
        if typesetting != self.typesetting() {
            *self.typesetting.lock().expect("no render has panicked") = typesetting;
            // They hold the variable that tells of it.
            self.engines.lock().expect("no render has panicked").clear();
        }
    }

    pub fn render(&self, name: &str) -> Result<String> {
        self.render_with(name, &Context::new())
    }

    pub fn render_with(&self, name: &str, context: &Context) -> Result<String> {
        Ok(self
            .render_each(name, vec![context.clone()])?
            .swap_remove(0))
    }

    /// Renders one template many times, and pays only once for the thread that is watched.
    pub(super) fn render_each(&self, name: &str, contexts: Vec<Context>) -> Result<Vec<String>> {
        if self.templates.resolve(name).is_none() {
            return Err(self.unknown_template(name));
        }
        let nested_error = || self.nested_error.lock().expect("no render has panicked");
        match self.depth.load(Relaxed) {
            0 => {
                let this = self.this.upgrade().expect("a renderer is always shared");
                let template = name.to_owned();
                let rendered = self
                    .supervisor
                    .run(name, move || this.run(&template, &contexts));
                let nested = nested_error().take();
                rendered.map_err(|error| match nested {
                    Some(nested) => nested.kind(error.kind),
                    None => error,
                })
            }
            DEEPEST_NESTING.. => Err(Error::new(format!("`{name}` renders itself without end"))
                .hint("remove the call; the built-in version of a template is builtin/NAME")),
            _ => self.run(name, &contexts).inspect_err(|error| {
                nested_error().get_or_insert_with(|| error.clone());
            }),
        }
    }

    /// Applies to all that is rendered from now on.
    pub fn limit(&self, limits: Limits) {
        self.supervisor.set(limits);
    }

    /// The templates that have been rendered by name.
    pub(super) fn rendered(&self) -> Vec<String> {
        let engines = self.engines.lock().expect("no render has panicked");
        engines.keys().cloned().collect()
    }

    fn run(&self, name: &str, contexts: &[Context]) -> Result<Vec<String>> {
        self.depth.fetch_add(1, Relaxed);
        let render = |context| {
            let tera = self.engine(name, context)?;
            tera.render(name, context)
                .map_err(|error| self.explain(name, &error))
        };
        let rendered = contexts.iter().map(render).collect();
        self.depth.fetch_sub(1, Relaxed);
        rendered
    }

    fn engine(&self, name: &str, context: &Context) -> Result<Arc<Tera>> {
        let engines = || self.engines.lock().expect("no render has panicked");
        if let Some(tera) = engines().get(name) {
            return Ok(Arc::clone(tera));
        }
        let needs = Needs::of(name, &self.templates);
        let mut tera = self
            .parse(&needs)
            .map_err(|error| self.explain(name, &error))?;
        for &variable in &needs.variables {
            if let Some(value) = self.variable(variable)? {
                tera.global_context()
                    .insert_value(variable.to_owned(), value);
            }
        }
        self.lint(&needs, context)?;
        let tera = Arc::new(tera);
        engines().insert(name.to_owned(), Arc::clone(&tera));
        Ok(tera)
    }

    fn parse(&self, needs: &Needs) -> tera::TeraResult<Tera> {
        let mut tera = for_latex(self.host)?;
        functions::register(&mut tera, &self.this);
        tera.add_raw_templates(needs.templates.iter().map(
            |(&name, template)| match self.marks_lines {
                true => (name, prepared(&source_map::marked(name, template))),
                false => (name, prepared(template)),
            },
        ))?;
        Ok(tera)
    }
}

/// The text that Tera is given. The built-in templates are known to end.
pub(super) fn prepared(template: &Template) -> String {
    let source = syntax::swallow_tag_lines(&template.source);
    match template.is_from_folder() {
        true => syntax::with_checkpoints(&source),
        false => source,
    }
}

fn for_latex(host: Host) -> tera::TeraResult<Tera> {
    let [statement, expression, comment] = DELIMITERS;
    let mut tera = Tera::new();
    tera.set_delimiters(Delimiters {
        block_start: statement.1.into(),
        block_end: statement.2.into(),
        variable_start: expression.1.into(),
        variable_end: expression.2.into(),
        comment_start: comment.1.into(),
        comment_end: comment.2.into(),
    })?;
    tera.set_fallback_prefixes([BUILT_IN_PREFIX])?;
    tera.set_escape_fn(host.autoescape());
    tera.autoescape_on([".tera"]);
    Ok(tera)
}
