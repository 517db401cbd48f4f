//! The list of what tabiya wrote into an output folder, as `sha256sum` would print it.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use crate::base::error::Result;
use crate::base::files;

const FILE: &str = ".tabiya-manifest";

pub(crate) struct Manifest {
    path: PathBuf,
    /// By the file's path within the folder.
    digests: BTreeMap<String, String>,
}

impl Manifest {
    /// A line that cannot be read vouches for no file, which errs on the side of keeping it.
    pub fn read(folder: &Path) -> Self {
        let path = folder.join(FILE);
        let text = files::read_text(&path).unwrap_or_default();
        let entries = text.lines().filter_map(|line| line.split_once("  "));
        let stays_inside = |name: &str| {
            let mut parts = Path::new(name).components();
            !name.is_empty() && parts.all(|part| matches!(part, Component::Normal(_)))
        };
        let digests = entries
            .filter(|(_, name)| stays_inside(name))
            .map(|(digest, name)| (name.to_owned(), digest.to_owned()))
            .collect();
        Self { path, digests }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.digests.keys().map(String::as_str)
    }

    pub fn digest(&self, name: &str) -> Option<&str> {
        self.digests.get(name).map(String::as_str)
    }

    pub fn record(&mut self, name: &str, contents: &[u8]) {
        self.digests
            .insert(name.to_owned(), files::digest(contents));
    }

    pub fn forget(&mut self, name: &str) {
        self.digests.remove(name);
    }

    pub fn save(&self) -> Result<()> {
        let lines = self.digests.iter();
        let lines = lines.map(|(name, digest)| format!("{digest}  {name}\n"));
        files::write_atomically(&self.path, lines.collect::<String>())
    }

    pub fn remove(&self) -> Result<()> {
        files::remove(&self.path)
    }
}
