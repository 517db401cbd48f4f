//! Following the examples of a manual.

use super::Folder;

/// Does as a reader would: saves the blocks that follow a file's name, and runs the shell blocks.
/// Returns the other LaTeX blocks.
pub fn follow(folder: &Folder, text: &str) -> String {
    let mut latex = String::new();
    let parts: Vec<&str> = text.split("```").collect();
    for pair in parts.chunks_exact(2) {
        let (language, code) = pair[1].split_once('\n').unwrap();
        let last_line = pair[0].trim_end().lines().last().unwrap_or_default();
        let file = last_line
            .strip_prefix('`')
            .and_then(|line| line.strip_suffix("`:"));
        match (file, language) {
            (Some(file), _) => folder.write(file, code),
            (None, "latex") => latex += &format!("{code}\n"),
            (None, "sh") => {
                // These two would build and test the project again, from within its tests.
                let builds = |line: &&str| line.starts_with("make ") || line.starts_with("cargo ");
                for line in code.lines().filter(|line| !builds(line)) {
                    folder.shell(line).ok();
                }
            }
            _ => {}
        }
    }
    latex
}
