//! All the records of one folder.

use std::path::Path;

use super::a278832::{LongGames, Records, Series, Term};
use super::a380577::armies::Armies;
use super::mates::Mates;
use super::records::store::{self, interrupted, read_if_there};
use super::records::{RecordFile, RecordKind};
use super::search::Stopped;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::files::write_atomically;
use crate::base::paths::Shown;
use crate::chess::game::Game;
use crate::chess::starts::BackRank;

/// Every file but that of the long games, which form a tree and go on from A278832's first terms.
pub(crate) const KINDS: [&dyn RecordKind; 5] = [
    &Mates,
    &Armies,
    &Series::Ordinary,
    &Series::AllStarts,
    &Series::Black,
];

pub(crate) struct Archive {
    pub files: Vec<RecordFile>,
    /// The names of those that the folder may lack, and does.
    pub absent: Vec<String>,
    pub long: Option<LongGames>,
    /// The terms before the long games.
    pub climb: Vec<Term>,
}

impl Archive {
    pub fn read(folder: &Path) -> Result<Self> {
        let (mut files, mut absent) = (Vec::new(), Vec::new());
        for kind in KINDS {
            let layout = kind.layout();
            match store::read(folder, kind)? {
                Some(file) => files.push(file),
                None if layout.is_required => return Err(no_file(folder, kind)),
                None => absent.push(layout.file_name()),
            }
        }
        let long = read_long(folder)?;
        absent.extend(long.is_none().then(|| LongGames::FILE_NAME.into()));
        Ok(Self {
            files,
            absent,
            long,
            climb: read_climb(folder)?,
        })
    }

    pub fn built_in() -> Result<Self> {
        let records = Records::embedded()?;
        Ok(Self {
            files: Result::from_iter(KINDS.map(RecordFile::built_in))?,
            absent: Vec::new(),
            long: Some(records.long()?.clone()),
            climb: records.ordinary()?,
        })
    }
}

fn no_file(folder: &Path, kind: &dyn RecordKind) -> Error {
    let path = folder.join(kind.layout().file_name());
    Error::new(format!("there is no record file {}", path.shown())).hint(format!(
        "check the path, or make the records with `tabiya records {}`",
        folder.shown()
    ))
}

pub(crate) fn read_climb(folder: &Path) -> Result<Vec<Term>> {
    let series = &Series::Ordinary;
    let file = store::read(folder, series)?.ok_or_else(|| no_file(folder, series))?;
    Ok(series.terms(&file, BackRank::ORDINARY)?)
}

pub(crate) fn read_long(folder: &Path) -> Result<Option<LongGames>> {
    let path = folder.join(LongGames::FILE_NAME);
    let parse = |text: String| LongGames::parse(&path.shown(), &text);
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
    let text = LongGames::search(summit, cancel, on_game).map_err(|Stopped| interrupted())?;
    let path = folder.join(LongGames::FILE_NAME);
    let long = LongGames::parse(&path.shown(), &text)?;
    write_atomically(&path, text)?;
    Ok(long)
}
