//! Tera, set up for LaTeX. It parses and computes only what a template reaches.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, Weak};

use serde::Serialize;
use tera::{Context, Delimiters, Kwargs, State, Tera, TeraResult, Value};

use super::built_in::PREFIX;
use super::errors::{self, Known};
use super::limits::{Allowance, Limits};
use super::misspellings::Scope;
use super::source_map;
use super::store::{Store, Template};
use super::tags::{self, DELIMITERS, Tag};
use crate::base::error::{Error, Place, Result};

/// Deeper nesting means that a template renders itself, directly or not.
const DEEPEST_NESTING: usize = 12;
/// Tera's name for all variables at once.
const WHOLE_CONTEXT: &str = "__tera_context";

type Named<F> = &'static [(&'static str, F)];
pub(crate) type Function<D> = fn(&Renderer<D>, &Kwargs) -> Result<Value>;
pub(crate) type Filter<D> = fn(&D, &Value) -> TeraResult<String>;

/// What templates can use beyond Tera's own, given some data of type `D`.
#[derive(Clone)]
pub(crate) struct Vocabulary<D: 'static> {
    pub variables: Vec<&'static str>,
    /// Computes a variable for the templates that are going to read it.
    pub variable: fn(&D, &str, &[&Template]) -> Result<Value>,
    pub functions: Named<Function<D>>,
    pub filters: Named<Filter<D>>,
    pub escape: tera::EscapeFn,
}

/// Always shared, because the functions that templates call render templates in turn.
pub(crate) struct Renderer<D: 'static> {
    pub data: D,
    pub store: Arc<Store>,
    vocabulary: Vocabulary<D>,
    pub limits: Limits,
    allowance: Allowance,
    progress: Mutex<Progress>,
    this: Weak<Self>,
}

#[derive(Default)]
struct Progress {
    /// For each template rendered so far, a Tera with the templates and variables that it needs.
    prepared: HashMap<String, Arc<Tera>>,
    /// The templates that are being rendered, one inside another.
    open: Vec<String>,
    is_watched: bool,
    /// Whether each line of output is marked with its origin.
    marks_lines: bool,
    /// Tera keeps only the text of a function's error, so the whole of it waits here.
    failure: Option<Error>,
}

impl<D: Clone + Send + Sync> Renderer<D> {
    pub fn new(store: Arc<Store>, vocabulary: Vocabulary<D>, data: D, limits: Limits) -> Arc<Self> {
        Arc::new_cyclic(|this| Self {
            data,
            store,
            vocabulary,
            limits,
            allowance: Allowance::default(),
            progress: Mutex::default(),
            this: this.clone(),
        })
    }

    /// A new renderer like this one, with other data.
    pub fn with_data(&self, data: D) -> Arc<Self> {
        let (store, vocabulary) = (Arc::clone(&self.store), self.vocabulary.clone());
        let other = Self::new(store, vocabulary, data, self.limits.clone());
        other.progress().marks_lines = self.progress().marks_lines;
        other
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().expect("no render has panicked")
    }

    pub fn render(&self, name: &str) -> Result<String> {
        Ok(self.render_each(name, vec![Context::new()])?.swap_remove(0))
    }

    /// The fields of `more` are variables for this template alone.
    pub fn render_with(&self, name: &str, more: &impl Serialize) -> Result<String> {
        let context = Context::from_serialize(more).expect("the fields have names");
        Ok(self.render_each(name, vec![context])?.swap_remove(0))
    }

    /// Renders one template many times.
    pub fn render_each(&self, name: &str, contexts: Vec<Context>) -> Result<Vec<String>> {
        let unknown = || self.known().unknown_template(name);
        let file = self.store.get(name).ok_or_else(unknown)?.file.clone();
        let (name, depth) = (name.to_owned(), self.progress().open.len());
        if depth == DEEPEST_NESTING {
            return Err(Error::new(format!("`{name}` renders itself without end"))
                .hint("remove the call; the built-in version of a template is builtin/NAME"));
        }
        self.progress().open.push(file);
        let rendered =
            self.watched(move |this| contexts.iter().map(|it| this.run(&name, it)).collect());
        self.progress().open.truncate(depth);
        rendered
    }

    /// One block of a template; nothing if it has none of that name.
    pub fn render_block(&self, name: &str, block: &'static str) -> Result<String> {
        let mut tags = (self.store.lineage(name).into_iter()).flat_map(|it| it.statements("block"));
        if !tags.any(|tag| tag.name() == Some(block)) {
            return Ok(String::new());
        }
        let name = name.to_owned();
        self.watched(move |this| {
            let tera = this.prepare(&name, &Context::new())?;
            let rendered = tera.render_block(&name, block, &Context::new());
            rendered.map_err(|error| this.explain(&error))
        })
    }

    /// Does `work` within the limits. That takes a thread, so many small renderings are best done at once.
    pub fn watched<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Arc<Self>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let this = self.this.upgrade().expect("it is shared");
        if std::mem::replace(&mut self.progress().is_watched, true) {
            return work(&this);
        }
        let culprit = || match self.progress().open.join(" -> ") {
            // The limit may fall between two renderings.
            none if none.is_empty() => "the templates".into(),
            files => files,
        };
        let done = self
            .limits
            .watch(move || work(&this), &self.allowance, culprit);
        self.progress().is_watched = false;
        done
    }

    /// The template lines that wrote parts of line `line`, from 1, of what `name` renders.
    pub fn origins(&self, name: &str, line: usize) -> Vec<Place> {
        let marking = self.with_data(self.data.clone());
        marking.progress().marks_lines = true;
        let [marked, real] = [&*marking, self].map(|it| it.render(name).unwrap_or_default());
        source_map::origins(&self.store, &marked, &real, line)
    }

    /// What the templates rendered so far [may read](Template::paths).
    pub fn paths_read(&self) -> HashSet<String> {
        let progress = self.progress();
        let needed = (progress.prepared.keys()).flat_map(|name| self.store.needed_by(name));
        let mut seen = HashSet::new();
        let needed = needed.filter(|template| seen.insert(&*template.name));
        needed.flat_map(Template::paths).collect()
    }

    fn run(&self, name: &str, context: &Context) -> Result<String> {
        let prepared = self.progress().prepared.get(name).cloned();
        let tera = prepared.map_or_else(|| self.prepare(name, context), Ok)?;
        tera.render(name, context)
            .map_err(|error| self.explain(&error))
    }

    fn prepare(&self, name: &str, context: &Context) -> Result<Arc<Tera>> {
        let store = &self.store;
        let templates = store.needed_by(name);
        let explain = |error| self.explain(&error);
        let mut tera = self.parse(&templates).map_err(explain)?;
        let mut wanted = tera.get_template_variables(name).map_err(explain)?;
        // The tests have checked the texts that tabiya ships.
        let unchecked = Vec::from_iter(templates.iter().filter(|it| it.is_users()));
        // Tera's list lacks the variables that components take from their callers, and those that a
        // template reads and also sets.
        let components = tera
            .get_component_names()
            .filter_map(|name| tera.get_component_definition(name));
        let arguments = Vec::from_iter(components.flat_map(|it| it.args().to_vec()));
        let implicit = arguments.iter().filter(|argument| argument.is_implicit());
        let set = templates.iter().flat_map(|it| it.statements("set"));
        wanted.extend(implicit.map(|argument| argument.name()));
        wanted.extend(set.filter_map(Tag::name));

        let mut globals = Context::new();
        for &variable in &self.vocabulary.variables {
            if (wanted.contains(variable) || wanted.contains(WHOLE_CONTEXT))
                && !context.contains_key(variable)
            {
                let compute = || (self.vocabulary.variable)(&self.data, variable, &templates);
                globals.insert_value(variable, self.allowance.covering(compute)?);
            }
        }
        if !unchecked.is_empty() {
            let mut all = globals.clone();
            all.extend(context.clone());
            let scope = Scope::new(&templates, &wanted, &all);
            for template in unchecked {
                errors::check_includes(template, store)?;
                scope.check(template, &self.vocabulary.variables)?;
            }
        }
        *tera.global_context() = globals;
        let tera = Arc::new(tera);
        self.progress()
            .prepared
            .insert(name.to_owned(), Arc::clone(&tera));
        Ok(tera)
    }

    fn parse(&self, templates: &[&Template]) -> TeraResult<Tera> {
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
        tera.set_fallback_prefixes([PREFIX])?;
        tera.set_escape_fn(self.vocabulary.escape);
        tera.autoescape_on([".tera"]);
        self.register(&mut tera);
        let marks_lines = self.progress().marks_lines;
        tera.add_raw_templates(templates.iter().map(|template| {
            let marked = marks_lines.then(|| source_map::marked(template));
            let source = marked.as_ref().unwrap_or(&template.source);
            (&template.name, tags::swallow_tag_lines(source))
        }))?;
        Ok(tera)
    }

    fn register(&self, tera: &mut Tera) {
        let upgrade = |this: &Weak<Self>| this.upgrade().expect("the renderer owns Tera");
        for &(name, filter) in self.vocabulary.filters {
            let this = self.this.clone();
            tera.register_filter(name, move |value: &Value, _: Kwargs, _: &State| {
                filter(&upgrade(&this).data, value)
            });
        }
        for &(name, function) in self.vocabulary.functions {
            let this = self.this.clone();
            tera.register_function(name, move |arguments: Kwargs, _: &State| {
                let this = upgrade(&this);
                function(&this, &arguments).map_err(|error| {
                    tera::Error::message(&this.progress().failure.insert(error).message)
                })
            });
        }
    }

    fn explain(&self, error: &tera::Error) -> Error {
        self.known().explain(error, self.progress().failure.take())
    }

    fn known(&self) -> Known<'_> {
        Known {
            store: &self.store,
            variables: self.vocabulary.variables.clone(),
            functions: names_of(self.vocabulary.functions),
            filters: names_of(self.vocabulary.filters),
        }
    }
}

pub(crate) fn names_of<F>(named: &[(&'static str, F)]) -> Vec<&'static str> {
    named.iter().map(|(name, _)| *name).collect()
}
