//! What went wrong, where, and what to do about it.

use std::fmt;
use std::io;
use std::path::Path;

use super::paths::Shown;
pub(crate) use super::place::Place;

const LONGEST_LINE: usize = 1000;
/// What Windows answers if another program has a file open: denied, not shared, locked, or mapped.
const OPEN_ELSEWHERE: [i32; 4] = [5, 32, 33, 1224];

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Decides the exit code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Failure,
    Usage,
    Interrupted,
    /// Work that could not be stopped goes on until the process ends, so it must end.
    Stuck,
    /// The reader of our output has gone, which is no fault.
    ClosedPipe,
}

/// Cause, place and remedy stay apart until they are printed.
#[derive(Debug, Clone)]
pub(crate) struct Error {
    pub kind: Kind,
    pub message: String,
    pub place: Option<Box<Place>>,
    pub notes: Vec<String>,
    pub hint: Option<String>,
}

impl Error {
    pub fn new(message: impl fmt::Display) -> Self {
        Self {
            kind: Kind::Failure,
            message: message.to_string(),
            place: None,
            notes: Vec::new(),
            hint: None,
        }
    }

    pub fn usage(message: impl fmt::Display) -> Self {
        Self::new(message).kind(Kind::Usage)
    }

    pub fn interrupted() -> Self {
        Self::new("interrupted").kind(Kind::Interrupted)
    }

    /// A file operation failed; `action` completes "cannot …".
    pub fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        let code = cause.raw_os_error();
        let may_be_open = cfg!(windows) && code.is_some_and(|it| OPEN_ELSEWHERE.contains(&it));
        let name = path.shown();
        let hint = match cause.kind() {
            _ if name.contains(char::is_control) => {
                r"write / in place of \, which has another meaning in tabiya.toml"
            }
            io::ErrorKind::InvalidFilename if name.contains('"') => {
                r"leave out the \ at the end of the path, since it hides the closing quote"
            }
            _ if may_be_open && path.is_file() => {
                "close the file in the program that has it open, such as a PDF viewer or Excel; \
                 if none has, check its permissions"
            }
            io::ErrorKind::StorageFull => "free some disk space",
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
                "check its permissions, or choose another place"
            }
            _ => "check the path",
        };
        let name = name.replace(char::is_control, "?");
        Self::new(format!("cannot {action} {name}: {cause}")).hint(hint)
    }

    pub fn kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    pub fn at(self, place: impl Into<Option<Place>>) -> Self {
        let place = place.into().map(Box::new);
        Self { place, ..self }
    }

    pub fn note(mut self, note: impl fmt::Display) -> Self {
        self.notes.push(note.to_string());
        self
    }

    pub fn hint(self, hint: impl fmt::Display) -> Self {
        let hint = Some(hint.to_string());
        Self { hint, ..self }
    }

    /// Says what was being read, as in "`--rows`: …".
    pub fn context(self, context: impl fmt::Display) -> Self {
        let message = format!("{context}: {}", self.message);
        Self { message, ..self }
    }

    /// All that is printed after the word "error".
    pub fn unlabelled(&self) -> String {
        let mut lines = vec![self.message.clone()];
        lines.extend(self.place.iter().map(ToString::to_string));
        lines.extend(self.notes.iter().map(|note| format!("note: {note}")));
        lines.extend(self.hint.iter().map(|hint| format!("help: {hint}")));
        let shown: Vec<String> = lines.iter().map(|line| shortened(line)).collect();
        shown.join("\n")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "error: {}", self.unlabelled())
    }
}

impl std::error::Error for Error {}

/// A message may quote input of any length; its beginning and end say enough.
fn shortened(line: &str) -> String {
    let characters: Vec<char> = line.chars().collect();
    if characters.len() <= LONGEST_LINE {
        return line.to_owned();
    }
    let kept = LONGEST_LINE / 5;
    let (start, end) = (&characters[..kept], &characters[characters.len() - kept..]);
    start.iter().chain(&['…']).chain(end).collect()
}
