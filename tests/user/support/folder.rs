//! A scratch folder to run tabiya in.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

use serde_json::Value;

use super::{Run, words};

pub struct Folder(tempfile::TempDir);

impl Folder {
    /// Its name is awkward on purpose.
    pub fn new() -> Self {
        Self(
            tempfile::Builder::new()
                .prefix("tabiya é 50% & #1 (a,b) ")
                .tempdir()
                .unwrap(),
        )
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        files
            .iter()
            .for_each(|(name, text)| folder.write(name, text));
        folder
    }

    /// A folder with the `out/` of a plain `tabiya generate`, which runs only once for all tests.
    pub fn generated() -> Self {
        static FILES: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
            let folder = Folder::new();
            folder.tabiya("generate").quiet();
            let read = |name: String| (name.clone(), folder.bytes(&name));
            folder.files("out").into_iter().map(read).collect()
        });
        let folder = Self::new();
        FILES
            .iter()
            .for_each(|(name, bytes)| folder.write(name, bytes));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Copies in all that a folder of the project holds.
    pub fn copy(&self, from: &str) {
        let from = super::repository(from);
        let entries = walkdir::WalkDir::new(&from).into_iter().map(Result::unwrap);
        for file in entries.filter(|entry| entry.file_type().is_file()) {
            let name = file.path().strip_prefix(&from).unwrap();
            self.write(name.to_str().unwrap(), fs::read(file.path()).unwrap());
        }
    }

    pub fn write_script(&self, name: &str, body: &str) {
        self.write(name, format!("#!/bin/sh\n{body}\n"));
        #[cfg(unix)]
        fs::set_permissions(
            self.path(name),
            std::os::unix::fs::PermissionsExt::from_mode(0o755),
        )
        .unwrap();
    }

    #[track_caller]
    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The text of a file; empty if it is not there.
    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap_or_default()).into_owned()
    }

    /// Every file under `name`, sorted.
    pub fn files(&self, name: &str) -> Vec<String> {
        let entries = walkdir::WalkDir::new(self.path(name))
            .sort_by_file_name()
            .into_iter()
            .flatten();
        let relative = |path: &Path| {
            let path = path.strip_prefix(self.0.path()).unwrap();
            path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
        };
        entries
            .filter(|entry| entry.file_type().is_file())
            .map(|entry| relative(entry.path()))
            .collect()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).stdin(Stdio::null());
        command
            .env("SOURCE_DATE_EPOCH", "1700000000")
            .env("max_print_line", "10000");
        command
    }

    /// tabiya with these arguments, split as by [`words`].
    pub fn tabiya_command(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_tabiya"));
        command.args(words(arguments));
        command
    }

    pub fn tabiya(&self, arguments: &str) -> Run {
        Run::of(&mut self.tabiya_command(arguments))
    }

    /// Types a line into the system's shell, which finds tabiya on its PATH.
    pub fn shell(&self, line: &str) -> Run {
        let binaries = Path::new(env!("CARGO_BIN_EXE_tabiya")).with_file_name("");
        let path = env::var_os("PATH").unwrap();
        let path = env::join_paths([binaries].into_iter().chain(env::split_paths(&path)));
        let mut shell = self.command(if cfg!(windows) { "cmd" } else { "sh" });
        #[cfg(windows)]
        std::os::windows::process::CommandExt::raw_arg(&mut shell, format!("/c {line}"));
        #[cfg(unix)]
        shell.args(["-c", line]);
        Run::of(shell.env("PATH", path.unwrap()))
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.tabiya(arguments).quiet()).unwrap()
    }

    pub fn pgn_extract(&self, arguments: &[&str]) -> Run {
        // Debian installs it among the games.
        let path = format!("{}:/usr/games", std::env::var("PATH").unwrap());
        let mut command = self.command("pgn-extract");
        Run::of(command.env("PATH", path).arg("-s").args(arguments))
    }

    #[track_caller]
    pub fn tool(&self, program: &str, arguments: &[&str]) -> String {
        Run::of(self.command(program).args(arguments)).ok()
    }
}
