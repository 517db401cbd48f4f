//! What a program printed, and how it ended.

use std::process::{Command, Output};

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Run {
    #[track_caller]
    pub fn of(command: &mut Command) -> Self {
        match command.output() {
            Ok(output) => output.into(),
            Err(cause) => panic!(
                "cannot run {:?} ({cause}); `make test` installs it",
                command.get_program()
            ),
        }
    }

    /// Standard output of a run that succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// Standard output of a run that succeeded without a warning.
    #[track_caller]
    pub fn quiet(self) -> String {
        self.says("")
    }

    /// Standard output of a run that succeeded, and said exactly this besides.
    #[track_caller]
    pub fn says(self, messages: &str) -> String {
        assert_eq!(self.stderr, messages);
        self.ok()
    }

    #[track_caller]
    pub fn fails(self, code: i32, expected: &[&str]) {
        assert_eq!(
            (self.code, self.stdout.as_str()),
            (Some(code), ""),
            "{}",
            self.stderr
        );
        assert_contains(&self.stderr, expected);
    }
}

#[track_caller]
pub fn assert_contains(text: &str, expected: &[&str]) {
    for part in expected {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
