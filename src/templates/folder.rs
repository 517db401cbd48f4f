//! Reading the user's template folder.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::built_in;
use super::standing::{self, Standing};
use crate::base::error::{Error, Result};
use crate::base::files::{self, MEGABYTE};
use crate::base::paths::Shown;
use crate::base::warnings::Warnings;

/// Where the templates are looked for unless another folder is named.
pub(crate) const FOLDER_NAME: &str = "templates";

/// All the built-in templates together are a small part of either.
const LARGEST_TEMPLATE: u64 = 4 * MEGABYTE;
const LARGEST_TOTAL: u64 = 32 * MEGABYTE;
const MOST_ENTRIES: usize = 20_000;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Folder {
    pub path: PathBuf,
    /// In the order of their names.
    pub templates: Vec<UsersFile>,
    /// The names of the files that are no templates.
    pub others: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct UsersFile {
    /// Its path within the folder.
    pub name: String,
    pub source: String,
    pub standing: Standing,
}

impl Folder {
    /// Reads the folder that is `named`, or else the usual one if it is there.
    pub fn find(named: Option<&Path>) -> Result<Self> {
        let mut folder = Self {
            path: named.unwrap_or(Path::new(FOLDER_NAME)).to_owned(),
            ..Self::default()
        };
        if named.is_some() || folder.path.is_dir() {
            folder.read()?;
        }
        Ok(folder)
    }

    fn read(&mut self) -> Result<()> {
        let path = &self.path.clone();
        std::fs::read_dir(path)
            .map_err(|cause| Error::io("read the template folder", path, &cause))?;
        let too_much = |limit: String| {
            let path = path.shown();
            Error::new(format!(
                "the template folder {path} holds more than {limit}"
            ))
            .hint("keep the templates in a folder of their own, and name it with --templates")
        };
        let walk = WalkDir::new(path).min_depth(1).follow_links(true);
        let walk = walk.sort_by_file_name().into_iter();
        let mut total = 0;
        for (entry, count) in walk
            .filter_entry(|entry| !is_hidden(entry.file_name()))
            .zip(1..)
        {
            // A broken link or closed folder matters only if it is named like a template.
            total += match &entry {
                _ if count > MOST_ENTRIES => return Err(too_much(format!("{MOST_ENTRIES} files"))),
                Ok(entry) if entry.file_type().is_file() => self.add(entry.path())?,
                Ok(_) => 0,
                Err(error) => self.add(error.path().unwrap_or(path))?,
            };
            if total > LARGEST_TOTAL {
                let megabytes = LARGEST_TOTAL / MEGABYTE;
                return Err(too_much(format!("{megabytes} MB of templates")));
            }
        }
        Ok(())
    }

    /// Returns how many bytes it kept.
    fn add(&mut self, path: &Path) -> Result<u64> {
        // The walk reports a hidden link that is broken before it can be filtered out.
        if path.file_name().is_none_or(is_hidden) {
            return Ok(0);
        }
        let name = path.strip_prefix(&self.path).unwrap_or(path).shown();
        if !is_template(&name) {
            self.others.push(name);
            return Ok(0);
        }
        let source = files::read_text_within(path, LARGEST_TEMPLATE)?;
        let size = source.len() as u64;
        self.templates.push(UsersFile {
            standing: Standing::of(&self.path, &name, &source),
            name,
            source,
        });
        Ok(size)
    }

    /// What to call the file `name` in a message.
    pub fn file(&self, name: &str) -> String {
        self.path.join(name).shown()
    }

    pub fn tell_of_changed_originals(&self, warnings: &Warnings) {
        let files = self.templates.iter();
        let outdated = files.filter(|file| matches!(file.standing, Standing::Outdated(_)));
        standing::tell_once(&self.path, outdated.map(|file| &*file.name), warnings);
    }
}

/// As are editors' backups and locks.
fn is_hidden(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.starts_with(['.', '#', '~']) || name.ends_with('~')
}

/// Leaves out the templates of other tools, such as `index.html.tera`.
fn is_template(name: &str) -> bool {
    let is_words = name.starts_with("languages/") && name.ends_with(".toml");
    let is_built_in = built_in::names().any(|known| known == name);
    let stem = name.strip_suffix(".tera").map(Path::new);
    let is_ours = |kind: &OsStr| ["tex", "sty", "bib"].iter().any(|ours| kind == *ours);
    is_words || is_built_in || stem.is_some_and(|stem| stem.extension().is_none_or(is_ours))
}

/// `sections/cover` for `sections/cover.tex.tera`.
pub(crate) fn without_endings(name: &str) -> &str {
    let file = name.len() - file_name(name).len();
    name[file..]
        .find('.')
        .map_or(name, |dot| &name[..file + dot])
}

pub(crate) fn file_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}
