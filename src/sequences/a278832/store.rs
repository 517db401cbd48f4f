//! A folder of A278832 records on disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::effort::{Effort, Stopped};
use super::{Game, LongGames, RecordFile, Records, Series, Term, marathon};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::files::{read_text, write_atomically};
use crate::chess::starts::{BackRank, Sp};

/// The records of one folder. A folder may lack the long games and Black's.
pub(crate) struct Archive {
    pub ordinary: RecordFile,
    pub all_starts: RecordFile,
    pub black: Option<RecordFile>,
    pub long: Option<LongGames>,
}

impl Archive {
    pub fn read(folder: &Path) -> Result<Self> {
        let existing = |series: Series| {
            read_series(folder, series)?.ok_or_else(|| {
                let path = folder.join(series.file_name());
                Error::new(format!("there is no record file {}", path.display())).hint(format!(
                    "check the path, or make the records with `tabiya records {}`",
                    folder.display()
                ))
            })
        };
        Ok(Self {
            ordinary: existing(Series::Ordinary)?,
            all_starts: existing(Series::AllStarts)?,
            black: read_series(folder, Series::Black)?,
            long: read_long(folder)?,
        })
    }

    pub fn embedded() -> Result<Self> {
        let records = Records::embedded()?;
        Ok(Self {
            ordinary: records.ordinary.clone(),
            all_starts: records.all_starts.clone(),
            black: Some(records.black.clone()),
            long: Some(records.long()?.clone()),
        })
    }
}

fn read_series(folder: &Path, series: Series) -> Result<Option<RecordFile>> {
    let path = folder.join(series.file_name());
    let parse = |text: String| RecordFile::parse(series, path.display().to_string(), text.into());
    Ok(read_if_there(&path)?.map(parse).transpose()?)
}

pub(crate) fn read_long(folder: &Path) -> Result<Option<LongGames>> {
    let path = folder.join(LongGames::FILE_NAME);
    let parse = |text: String| LongGames::parse(&path.display().to_string(), &text);
    Ok(read_if_there(&path)?.map(parse).transpose()?)
}

/// Searches for the games that go on from `summit`, and writes them into `folder`. They take only
/// seconds, so an interrupt keeps none.
pub(crate) fn search_long(
    folder: &Path,
    summit: &Game,
    cancel: &Cancel,
    on_game: &dyn Fn(&Game),
) -> Result<LongGames> {
    let effort = Effort::new(1, None).until(cancel);
    let games = marathon::search(summit, &effort, on_game).map_err(|Stopped| interrupted())?;
    let (path, text) = (folder.join(LongGames::FILE_NAME), LongGames::format(&games));
    let long = LongGames::parse(&path.display().to_string(), &text)?;
    write_atomically(&path, text)?;
    Ok(long)
}

pub(super) fn interrupted() -> Error {
    Error::interrupted().hint("run the same command again to resume")
}

fn read_if_there(path: &Path) -> Result<Option<String>> {
    if !(path.try_exists()).map_err(|cause| Error::io("read", path, &cause))? {
        return Ok(None);
    }
    // Reading a pipe or a device might never end.
    if !path.is_file() {
        let message = format!("{} is not a file", path.display());
        return Err(Error::new(message).hint("move it away, or choose another folder"));
    }
    read_text(path).map(Some)
}

/// A table that is being filled, a start at a time.
pub(crate) struct Draft {
    series: Series,
    path: PathBuf,
    starts: BTreeMap<Sp, Vec<Term>>,
}

impl Draft {
    /// Takes up what an earlier run left in `folder`. A file that is not a sound record file is an
    /// error, so it is never overwritten.
    pub fn open(folder: &Path, series: Series) -> Result<Self> {
        let path = folder.join(series.file_name());
        let mut starts = BTreeMap::new();
        if let Some(file) = read_series(folder, series)? {
            for start in file.starts() {
                starts.insert(start.sp(), file.terms(start)?);
            }
        }
        Ok(Self {
            series,
            path,
            starts,
        })
    }

    pub fn series(&self) -> Series {
        self.series
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.starts.values().flatten()
    }

    /// The starts that are still to be searched.
    pub fn missing(&self) -> Vec<BackRank> {
        let mut starts = self.series.starts();
        starts.retain(|start| !self.starts.contains_key(&start.sp()));
        starts
    }

    pub fn add(&mut self, start: BackRank, terms: Vec<Term>) {
        self.starts.insert(start.sp(), terms);
    }

    pub fn save(&self) -> Result<()> {
        write_atomically(&self.path, RecordFile::format(self.series, &self.starts))
    }
}
