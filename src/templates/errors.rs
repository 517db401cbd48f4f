//! Turning Tera's errors into ones that lead to the user's line and suggest a remedy.

use tera::ErrorKind;

use super::built_in::PREFIX;
use super::misspellings::OWN_VALUES;
use super::overrides::{CATCHING_UP, suspecting};
use super::standing::is_retired;
use super::store::{Store, Template, is_part, nearest};
use super::tags::{self, tags};
use super::words::strings;
use crate::base::error::{Error, Kind, Place, Result};
use crate::base::names;

/// How Tera's message about a missing template begins.
const UNKNOWN_TEMPLATE: &str = "Unknown template";
const MANUAL_HINT: &str = "`tabiya context` lists all that a template can use";
const SYNTAX_HINT: &str = "tags are <@ value @>, <% statement %> and <! comment !>, typed with straight quotes and ordinary spaces; put literal ones in <% raw %>";

const TERA_FILTERS: &str = "safe default upper lower capitalize title trim replace truncate str \
    int float length reverse split abs round first last nth join sort unique get keys values pairs \
    group_by pluralize";

/// Tera's parser names its default delimiters, whichever are in force.
fn in_our_delimiters(message: &str) -> String {
    let pairs = [("{{", "<@"), ("}}", "@>"), ("{%", "<%"), ("%}", "%>")];
    let replace = |message: String, (theirs, ours)| message.replace(theirs, ours);
    pairs.into_iter().fold(message.to_owned(), replace)
}

/// The names that a template could have meant.
pub(super) struct Known<'a> {
    pub store: &'a Store,
    pub variables: Vec<&'a str>,
    pub functions: Vec<&'a str>,
    pub filters: Vec<&'a str>,
}

impl Known<'_> {
    /// `inner` is the error of the function that the template called, if that is what failed.
    pub fn explain(&self, error: &tera::Error, inner: Option<Error>) -> Error {
        // A function's error is about its arguments, so the user's copies are not blamed for it.
        let is_teras = inner.is_none();
        let error = self.translate(error, inner);
        match self.store.built_in_at(&error) {
            Some(template) if is_teras => suspecting(&self.store.copies_around(template), error),
            _ => error,
        }
    }

    fn translate(&self, error: &tera::Error, inner: Option<Error>) -> Error {
        match error.kind() {
            ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => {
                let template = self.store.get(report.filename());
                let place = template.map(|template| template.place(report.span().range.clone()));
                let is_own =
                    |place: &Place| place.before_fault().ends_with(&format!("{OWN_VALUES}."));
                let mut error = inner.unwrap_or_else(|| match error.kind() {
                    ErrorKind::SyntaxError(_) => {
                        Error::new(in_our_delimiters(report.message())).hint(SYNTAX_HINT)
                    }
                    _ => self.with_hint(report.message()),
                });
                if place.as_ref().is_some_and(is_own) && error.hint.as_deref() == Some(MANUAL_HINT)
                {
                    error = error.hint("give it a value under [vars] in tabiya.toml, or with --set vars.NAME=VALUE");
                }
                error.place = error.place.or(place.map(Box::new));
                error.kind(Kind::Failure)
            }
            ErrorKind::CircularInclude { include_chain, .. } => {
                self.circle("include", include_chain)
            }
            ErrorKind::CircularExtend {
                tpl,
                inheritance_chain,
            } => self.circle(
                "extends",
                &[std::slice::from_ref(tpl), inheritance_chain].concat(),
            ),
            ErrorKind::MissingParent { current, parent } => self
                .unknown_template(parent)
                .at(self.statement(current, "extends", parent)),
            // Tera reports the rest only as finished text.
            _ => inner.unwrap_or_else(|| self.read_report(&error.to_string())),
        }
    }

    pub fn unknown_template(&self, name: &str) -> Error {
        let (typed, mut known) = (name.trim_start_matches(PREFIX), self.store.names());
        known.retain(|name| !is_part(name));
        let hint = match nearest(typed, &known) {
            _ if is_retired(typed) => format!("it was a part of an earlier release; {CATCHING_UP}"),
            Some(meant) => format!(
                "did you mean `{}{meant}`?",
                &name[..name.len() - typed.len()]
            ),
            None => "name a .tex.tera file by its path within the template folder".into(),
        };
        Error::new(format!("{UNKNOWN_TEMPLATE} `{name}`")).hint(hint)
    }

    /// The `keyword` statement of the template `name` that mentions `target`.
    fn statement(&self, name: &str, keyword: &str, target: &str) -> Option<Place> {
        let (template, target) = (self.store.get(name)?, target.trim_start_matches(PREFIX));
        let tag = template
            .statements(keyword)
            .find(|tag| tag.text.contains(target))?;
        Some(template.place(tag.span()))
    }

    fn circle(&self, keyword: &str, chain: &[String]) -> Error {
        let from = &chain[chain.len().saturating_sub(2)];
        let to = &chain[chain.len() - 1];
        Error::new(format!("recursive `{keyword}`: {}", chain.join(" -> ")))
            .at(self.statement(from, keyword, to))
            .hint(match from == to && from.starts_with(PREFIX) {
                true => "in a checkout, this file has replaced the one that it extends; get that back from git, and edit it",
                false => "break the circle; the built-in version of a template is builtin/NAME",
            })
    }

    fn read_report(&self, report: &str) -> Error {
        let placed = || {
            let mut lines = report.lines();
            let message = lines.next()?.strip_prefix("error: ")?;
            let mut locus = lines.next()?.trim().strip_prefix("--> ")?.rsplitn(3, ':');
            let [column, line] = [locus.next()?, locus.next()?].map(str::parse::<usize>);
            let template = self.store.get(locus.next()?)?;
            // Tera saw the source without its tag lines, so convert its line number through the byte offset.
            let given = tags::swallow_tag_lines(&template.source);
            let above = given.split_inclusive('\n').take(line.ok()? - 1);
            let above: usize = above.map(str::len).sum();
            let start = above + given[above..].char_indices().nth(column.ok()? - 1)?.0;
            let width = lines.nth(2)?.matches('^').count();
            let place = template.place(start..start + width);
            Some(self.with_hint(message).at(place))
        };
        placed().unwrap_or_else(|| match report.split('`').collect::<Vec<_>>()[..] {
            ["Component ", name, " is defined in both ", .., second, _] => {
                let place = self.statement(second, "component", name);
                Error::new(report).at(place).hint("keep one of the two")
            }
            [_] if report.contains("recursion depth for components") => {
                Error::new("components call one another more than 20 deep")
                    .at(self.recursive_call())
                    .hint("end the recursion with an <% if %>, or remove the call")
            }
            _ => Error::new(report),
        })
    }

    /// Where a component of the user's calls itself, or else any component.
    fn recursive_call(&self) -> Option<Place> {
        let (components, mut calls) = (self.store.declared("component"), Vec::new());
        for template in self.store.of_user() {
            let mut caller = None;
            for tag in tags(&template.source) {
                if tag.keyword().ends_with("component") {
                    caller = tag.name().filter(|_| tag.keyword() == "component");
                }
                let called = tag.calls().filter(|name| components.contains(name));
                calls.extend(
                    called.filter_map(|name| Some((name != caller?, template.place(tag.span())))),
                );
            }
        }
        let (_, place) = calls.into_iter().min_by_key(|call| call.0)?;
        Some(place)
    }

    /// An error with Tera's message, less its list of names, and the nearest of those as a hint.
    fn with_hint(&self, message: &str) -> Error {
        let (message, available) = message.split_once(" Available ").unwrap_or((message, ""));
        let listed = names::split_list(available.split_once(": ").unwrap_or_default().1);
        let mut parts = message.split('`');
        let [subject, name] = [parts.next(), parts.next()].map(Option::unwrap_or_default);
        let candidates: Vec<&str> = match subject.trim() {
            UNKNOWN_TEMPLATE => return self.unknown_template(name),
            "Unknown filter" => TERA_FILTERS
                .split(' ')
                .chain(self.filters.clone())
                .collect(),
            "Unknown function" => self.functions.clone(),
            "Unknown component" => Vec::from_iter(self.store.declared("component")),
            "Block" => Vec::from_iter(self.store.declared("block")),
            "Variable" => listed.chain(self.variables.clone()).collect(),
            "Field" => listed.collect(),
            _ => Vec::new(),
        };
        let hint = names::did_you_mean(name, candidates.into_iter().filter(|&other| other != name));
        Error::new(message).hint(hint.unwrap_or(MANUAL_HINT.into()))
    }
}

/// `include` would print the blocks of an extending template without its parent.
pub(super) fn check_includes(template: &Template, store: &Store) -> Result<()> {
    for tag in template.statements("include") {
        if let Some(name) = strings(tag.text).find(|name| store.lineage(name).len() > 1) {
            let message = format!("`{name}` extends another template, so it cannot be included");
            let hint = format!("write <@ render(template=\"{name}\") @>");
            return Err(Error::new(message)
                .at(template.place(tag.span()))
                .hint(hint));
        }
    }
    Ok(())
}
