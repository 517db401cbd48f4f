//! Paths as people and TeX read them.

use std::path::Path;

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
