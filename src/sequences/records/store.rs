//! Record files on disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Checked, RecordFile, RecordKind, Rigour, frame};
use crate::base::error::{Error, Result};
use crate::base::files::{read_text, write_atomically};
use crate::base::paths::Shown;

pub(crate) fn read(folder: &Path, kind: &'static dyn RecordKind) -> Result<Option<RecordFile>> {
    let path = folder.join(kind.layout().file_name());
    let parse = |text: String| RecordFile::parse(kind, path.shown(), text.into());
    Ok(read_if_there(&path)?.map(parse).transpose()?)
}

pub(crate) fn interrupted() -> Error {
    Error::interrupted().hint("run the same command again to resume")
}

pub(crate) fn read_if_there(path: &Path) -> Result<Option<String>> {
    if !(path.try_exists()).map_err(|cause| Error::io("read", path, &cause))? {
        return Ok(None);
    }
    // Reading a pipe or a device might never end.
    if !path.is_file() {
        let message = format!("{} is not a file", path.shown());
        return Err(Error::new(message).hint("move it away, or choose another folder"));
    }
    read_text(path).map(Some)
}

/// A file that is being filled, a subject at a time.
pub(crate) struct Draft {
    pub kind: &'static dyn RecordKind,
    pub path: PathBuf,
    /// The totals from checking all the lines that it has so far.
    pub checked: Checked,
    lines: BTreeMap<usize, Vec<String>>,
}

impl Draft {
    /// Takes up what an earlier run left in `folder`. A file that is not a sound record file is an
    /// error, so it is never overwritten.
    pub fn open(folder: &Path, kind: &'static dyn RecordKind) -> Result<Self> {
        let mut draft = Self {
            kind,
            path: folder.join(kind.layout().file_name()),
            checked: Checked::default(),
            lines: BTreeMap::new(),
        };
        if let Some(file) = read(folder, kind)? {
            for &subject in file.blocks.keys() {
                let checked = file.check(subject, Rigour::Quick)?;
                draft.add(subject, file.lines(subject), checked);
            }
        }
        Ok(draft)
    }

    /// The subjects that are still to be searched.
    pub fn missing(&self) -> Vec<usize> {
        let subjects = 0..self.kind.layout().subjects;
        subjects.filter(|it| !self.lines.contains_key(it)).collect()
    }

    pub(super) fn add(&mut self, subject: usize, lines: &str, checked: Checked) {
        let trimmed = lines.lines().map(|line| line.trim().to_owned());
        self.lines.insert(subject, trimmed.collect());
        self.checked += checked;
    }

    pub(super) fn save(&self) -> Result<()> {
        let layout = self.kind.layout();
        let records = Vec::from_iter(self.lines.values().flatten().cloned());
        write_atomically(
            &self.path,
            frame::format(layout.name, layout.legend, &records),
        )
    }
}
