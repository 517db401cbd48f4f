//! Which templates a template uses: by extending, including or rendering them, or for a component.

use std::collections::BTreeMap;

use super::store::{Store, Template};
use super::tags::{Tag, tags};
use super::words::strings;

impl Store {
    /// What Tera has to parse to render `name`. All the user's components are among that.
    pub fn needed_by<'a>(&'a self, name: &str) -> Vec<&'a Template> {
        let components = self.of_user().filter(|it| it.defines_components());
        let is_link = |tag: &Tag| ["extends", "include"].contains(&tag.keyword());
        self.closure(components.chain(self.get(name)).collect(), is_link)
    }

    /// These templates, and all that they name or take a component from, at any depth.
    pub fn used_by<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Vec<&Template> {
        let roots = names.into_iter().filter_map(|name| self.get(name));
        self.closure(roots.collect(), |_| true)
    }

    /// The same for the [block](Self::block) of the template `name`.
    pub fn block_uses(&self, name: &str, block: &str, is_meant: fn(&Template) -> bool) -> bool {
        let pieces = self.block(name, block);
        let used = |piece| self.closure(vec![piece], |_| true);
        pieces.iter().flat_map(used).any(is_meant)
    }

    /// Follows the components that are called, and the names in each tag that `is_link`.
    fn closure<'a>(
        &'a self,
        mut waiting: Vec<&'a Template>,
        is_link: fn(&Tag) -> bool,
    ) -> Vec<&'a Template> {
        let mut found = BTreeMap::new();
        while let Some(template) = waiting.pop() {
            if found.insert(&template.name, template).is_none() {
                for tag in tags(&template.source) {
                    let named = strings(tag.text).filter(|_| is_link(&tag));
                    let homes = tag.calls().filter_map(|name| self.home_of(name));
                    waiting.extend(named.filter_map(|name| self.get(name)).chain(homes));
                }
            }
        }
        found.into_values().collect()
    }

    /// The template `name`, the one that it extends, and so on. A circle is left for Tera to report.
    pub fn lineage(&self, name: &str) -> Vec<&Template> {
        let parent = |child: &&Template| {
            let mut names = child.statements("extends").flat_map(|it| strings(it.text));
            self.get(names.next()?)
        };
        let lineage = std::iter::successors(self.get(name), parent);
        lineage.take(self.all().count()).collect()
    }

    /// The pieces of text that fill a block of the template `name`: the last definition, and those that
    /// it reaches by `super()`. Without any definition, the whole template stands for the block.
    pub fn block(&self, name: &str, block: &str) -> Vec<Template> {
        let lineage = self.lineage(name);
        let mut pieces = Vec::from_iter(lineage.iter().filter_map(|it| it.block(block)));
        match pieces.iter().position(|piece| !piece.calls_super()) {
            Some(last) => pieces.truncate(last + 1),
            None => pieces.extend(lineage.last().copied().cloned()),
        }
        pieces
    }
}

impl Template {
    /// This template with only the text of one of its blocks.
    fn block(&self, name: &str) -> Option<Self> {
        let mut tags = tags(&self.source);
        let opening = tags.find(|tag| tag.keyword() == "block" && tag.name() == Some(name))?;
        let mut depth = 1;
        let closing = tags.find(|tag| {
            depth += i32::from(tag.keyword() == "block") - i32::from(tag.keyword() == "endblock");
            depth == 0
        })?;
        let source = self.source[opening.span().end..closing.at].to_owned();
        Some(Self {
            source,
            ..self.clone()
        })
    }

    fn calls_super(&self) -> bool {
        tags(&self.source).any(Tag::is_super)
    }

    pub fn begins_with_super(&self) -> bool {
        let first = tags(self.source.trim_start()).next();
        first.is_some_and(|tag| tag.at == 0 && tag.is_super())
    }
}
