//! Paths as people type them, and as people and TeX read them.

use std::path::{Path, PathBuf};

use glob::MatchOptions;

pub(crate) trait Shown {
    /// The path with forward slashes on every system. Windows takes them too, and TeX needs them.
    fn shown(&self) -> String;
}

impl Shown for Path {
    fn shown(&self) -> String {
        let text = self.to_string_lossy();
        match cfg!(windows) {
            true => with_slashes(&text),
            false => text.into_owned(),
        }
    }
}

/// Also drops the prefix `\\?\`, which Windows gives a canonical path.
fn with_slashes(windows_path: &str) -> String {
    let path = windows_path.replacen(r"\\?\UNC\", r"\\", 1);
    path.trim_start_matches(r"\\?\").replace('\\', "/")
}

/// Replaces each name that has `*` or `?` by the files that it matches, if there are any. The shells
/// of Windows leave that to us, and no shell looks into a setting.
///
/// Only file names may come here. PowerShell passes on `--player "Carlsen*"` without its quotes, so
/// expanding every argument would turn that pattern into Carlsen.pgn.
pub(crate) fn expanded(names: &[PathBuf]) -> Vec<PathBuf> {
    let options = MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_leading_dot: true,
        ..MatchOptions::new()
    };
    let matches = |name: &PathBuf| {
        // Browsers put brackets into file names, so those are no wildcard.
        let pattern = is_pattern(name).then(|| name.shown().replace('[', "[[]"))?;
        let found = glob::glob_with(&pattern, options).ok()?;
        Some(Vec::from_iter(found.flatten())).filter(|files| !files.is_empty())
    };
    let expand = |name| matches(name).unwrap_or_else(|| vec![name.clone()]);
    names.iter().flat_map(expand).collect()
}

pub(crate) fn is_pattern(name: &Path) -> bool {
    name.shown().contains(['*', '?']) && !name.exists()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_loses_its_prefix_and_its_backslashes() {
        assert_eq!(with_slashes(r"\\?\C:\My Club\out"), "C:/My Club/out");
        assert_eq!(with_slashes(r"\\?\UNC\host\share"), "//host/share");
        assert_eq!(with_slashes(r"templates\de/cover"), "templates/de/cover");
    }
}
