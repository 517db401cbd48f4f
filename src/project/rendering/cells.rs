//! The templates that set one cell or heading.

use serde_json::json;
use tera::{Context, Value};

use super::facts::Renderer;
use crate::base::error::Result;
use crate::tables::Align;
use crate::typeset::table::{Components, Content, HeadingCall, Look, Style};

impl Renderer {
    pub(super) fn table_style(&self) -> Style<'_> {
        Style {
            host: self.data.host,
            words: &self.data.words,
            components: self,
        }
    }
}

impl Components for Renderer {
    fn heading(&self, call: &HeadingCall) -> Result<String> {
        self.render_with("parts/table/heading.tex.tera", call)
    }

    fn stack(&self, lines: &[String], align: Align) -> Result<String> {
        let variables = json!({ "lines": lines, "align": align });
        self.render_with("parts/table/stack.tex.tera", &variables)
    }

    fn entries(&self, looks: &[&Look]) -> Result<Vec<String>> {
        let context = |look: &&Look| {
            let mut context = Context::new();
            context.insert("entry", look);
            match &look.value {
                Content::Latex(latex) => context.insert_value("value", Value::safe_string(latex)),
                value => context.insert("value", value),
            }
            context
        };
        let contexts = looks.iter().map(context).collect();
        self.render_each("parts/table/entry.tex.tera", contexts)
    }
}
