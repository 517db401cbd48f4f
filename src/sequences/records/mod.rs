//! The text files that store the results of the searches. A game is replayed before it is used.

pub(crate) mod drivers;
mod error;
pub(super) mod fields;
pub(super) mod frame;
mod kind;
pub(crate) mod store;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

pub(crate) use self::error::{Blame, Fault, RecordError};
pub(crate) use self::kind::{Checked, Layout, RecordKind, Rigour};

/// The lines of one subject.
#[derive(Clone)]
struct Block {
    first_line: usize,
    bytes: Range<usize>,
}

/// One file, which may still lack some subjects. Games are replayed when they are asked for.
#[derive(Clone)]
pub(crate) struct RecordFile {
    kind: &'static dyn RecordKind,
    /// What errors call the file.
    name: String,
    text: Cow<'static, str>,
    blocks: BTreeMap<usize, Block>,
}

impl RecordFile {
    /// Checks the frame of `text`: its version, its order and that nothing is cut off.
    pub fn parse(
        kind: &'static dyn RecordKind,
        name: String,
        text: Cow<'static, str>,
    ) -> Result<Self, RecordError> {
        let blocks = index(kind, &text)
            .map_err(|(line, fault)| RecordError::new(&name, &text, line, fault))?;
        Ok(Self {
            kind,
            name,
            text,
            blocks,
        })
    }

    pub fn built_in(kind: &'static dyn RecordKind) -> Result<Self, RecordError> {
        let (name, text) = built_in(&kind.layout().file_name())?;
        Self::parse(kind, name, text.into())
    }

    pub fn layout(&self) -> Layout {
        self.kind.layout()
    }

    /// Calls `read` with the lines of `subject`, or with an empty text if the file lacks it.
    pub(super) fn read<T>(
        &self,
        subject: usize,
        read: impl FnOnce(&str) -> Result<T, Blame>,
    ) -> Result<T, RecordError> {
        read(self.lines(subject)).map_err(|blame| self.error(subject, blame))
    }

    pub(super) fn check(&self, subject: usize, rigour: Rigour) -> Result<Checked, RecordError> {
        self.read(subject, |lines| self.kind.check(subject, lines, rigour))
    }

    fn lines(&self, subject: usize) -> &str {
        let block = self.blocks.get(&subject);
        block.map_or("", |block| &self.text[block.bytes.clone()])
    }

    /// Points at the line of a record, or for an absent subject at the end of the file.
    fn error(&self, subject: usize, (index, fault): Blame) -> RecordError {
        let line = match self.blocks.get(&subject) {
            Some(block) => block.first_line + index,
            None => self.text.lines().count(),
        };
        RecordError {
            record: Some(self.kind.record_name(subject, index)),
            ..RecordError::new(&self.name, &self.text, line, fault)
        }
    }
}

/// The path and the text of a file of `data/`, as it was when this program was built.
pub(super) fn built_in(file_name: &str) -> Result<(String, &'static str), RecordError> {
    static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/data.rs"));
    let path = format!("data/{file_name}");
    match FILES.iter().find(|(name, _)| *name == file_name) {
        Some((_, text)) => Ok((path, text)),
        None => Err(RecordError::new(&path, "", 1, Fault::NotBuiltIn)),
    }
}

/// Finds each subject's lines, or the number of the line that is at fault.
fn index(kind: &dyn RecordKind, text: &str) -> Result<BTreeMap<usize, Block>, (usize, Fault)> {
    let mut blocks: BTreeMap<usize, Block> = BTreeMap::new();
    for line in frame::records(kind.layout().name, text)? {
        let subject = kind
            .subject(line.text)
            .map_err(|fault| (line.number, fault))?;
        if blocks.keys().next_back() > Some(&subject) {
            return Err((line.number, Fault::Misplaced));
        }
        let block = blocks.entry(subject).or_insert(Block {
            first_line: line.number,
            bytes: line.bytes.clone(),
        });
        block.bytes.end = line.bytes.end;
    }
    Ok(blocks)
}
