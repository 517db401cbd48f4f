//! Where TeX runs, and how it finds the sources and the user's files from there.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::BUILD_FOLDER;
use crate::base::paths::Shown;

const SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };
/// These mean something to TeX's path search or to latexmk.
const SPECIAL: &str = "\"$%,;\\{}~";

/// The folders are as TeX names them: seen from where it runs, and with forward slashes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Paths {
    pub working: PathBuf,
    pub sources: String,
    user: String,
}

impl Paths {
    /// TeX runs in the user's folder, so that their paths start there, unless it could not be told
    /// the way to the sources.
    pub fn new(sources: &Path) -> Self {
        let inside = canonical(sources);
        let inside = inside.strip_prefix(canonical(Path::new(".")));
        let ways = [inside.ok(), Some(sources)];
        match ways.into_iter().flatten().find_map(plain) {
            Some(sources) => Self {
                working: ".".into(),
                sources,
                user: ".".into(),
            },
            None => Self::in_source_folder(sources),
        }
    }

    pub fn in_source_folder(sources: &Path) -> Self {
        let here = canonical(Path::new("."));
        // Going up with `..` avoids the names of the folders, which may not be plain.
        let user = match canonical(sources).strip_prefix(&here) {
            Ok(way_in) => format!(".{}", "/..".repeat(way_in.iter().count())),
            Err(_) => here.shown(),
        };
        Self {
            working: sources.to_owned(),
            sources: ".".into(),
            user,
        }
    }

    pub fn build(&self) -> String {
        format!("{}/{BUILD_FOLDER}", self.sources)
    }

    /// The value for a variable such as TEXINPUTS: the user's folder before the sources, then those
    /// that it held.
    pub fn search_path(&self, variable: &str) -> OsString {
        // bibtex and makeindex run in the build folder.
        let way_out = plain(&canonical(Path::new("."))).unwrap_or_else(|| {
            match self.sources.strip_prefix("./") {
                Some(way_in) => format!("..{}", "/..".repeat(way_in.split('/').count())),
                None => format!("../{}", self.user),
            }
        });
        let folders = match variable {
            "TEXINPUTS" => vec![self.build(), self.user.clone(), self.sources.clone()],
            "OPENTYPEFONTS" | "TTFONTS" => vec![self.sources.clone()],
            _ => vec![
                self.user.clone(),
                way_out,
                self.sources.clone(),
                "..".into(),
            ],
        };
        let mut path = OsString::from(folders.join(SEPARATOR) + SEPARATOR);
        path.push(std::env::var_os(variable).unwrap_or_default());
        path
    }
}

pub(super) fn canonical(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// The path as TeX takes it, if it has no character that TeX would misread.
fn plain(path: &Path) -> Option<String> {
    let tidy: PathBuf = Path::new(".").join(path).components().collect();
    let text = tidy.to_str().map(|_| tidy.shown())?;
    let is_special = |c: char| c.is_control() || SPECIAL.contains(c) || SEPARATOR.contains(c);
    (!text.contains(is_special)).then_some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_path_is_passed_on() {
        assert_eq!(plain(Path::new("my é//out/")).unwrap(), "./my é/out");
        assert_eq!(plain(Path::new("")).unwrap(), ".");
        assert_eq!(plain(Path::new("a,b")), None);
    }
}
