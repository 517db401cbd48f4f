//! What a run of TeX read, and whether all of that is still the same.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::log;
use crate::base::engine::Engine;
use crate::base::error::Result;
use crate::base::files;

/// In bytes. Digesting larger files would slow down a build that has nothing to do.
const LARGEST_DIGESTED: u64 = 4 << 20;

/// The files that TeX lists under `-recorder`.
#[derive(Default)]
pub(super) struct Recording {
    /// Those that it read and did not write.
    pub inputs: BTreeSet<PathBuf>,
    pub outputs: BTreeSet<PathBuf>,
}

impl Recording {
    pub fn read(path: &Path) -> Self {
        let text = log::read(path);
        let lines = text.lines().filter_map(|line| line.split_once(' '));
        let (mut recording, mut folder) = (Self::default(), PathBuf::new());
        for (kind, file) in lines {
            let tidy = || folder.join(file).components().collect();
            match kind {
                "INPUT" => drop(recording.inputs.insert(tidy())),
                "OUTPUT" => drop(recording.outputs.insert(tidy())),
                // A name that is not Unicode comes back garbled. Then paths start from our own folder.
                "PWD" if Path::new(file).is_dir() => folder = file.into(),
                _ => {}
            }
        }
        recording.inputs = &recording.inputs - &recording.outputs;
        recording
    }
}

/// The state of a file at one moment.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Stamp {
    Missing,
    Digest(String),
    /// The last field is the inode number, which changes if another file replaces this one.
    SizeAndTime(u64, SystemTime, u64),
}

impl Stamp {
    /// Reads only the metadata, which is quick, and reliable enough for installed files.
    pub fn outward(path: &Path) -> Self {
        let stamp = |file: fs::Metadata| {
            let saved = file.modified()?;
            Ok(Self::SizeAndTime(file.len(), saved, identity(&file)))
        };
        fs::metadata(path).and_then(stamp).unwrap_or(Self::Missing)
    }

    fn of_contents(path: &Path) -> Self {
        match path.is_file().then(|| fs::read(path)) {
            Some(Ok(contents)) => Self::Digest(files::digest(contents)),
            _ => Self::Missing,
        }
    }

    /// Whether the file was saved between `time` and now.
    pub fn is_since(&self, time: SystemTime) -> bool {
        matches!(self, Self::SizeAndTime(_, saved, _) if (time..=SystemTime::now()).contains(saved) && *saved != time)
    }

    fn holds_for(&self, path: &Path) -> bool {
        match self {
            Self::Digest(_) => *self == Self::of_contents(path),
            Self::Missing | Self::SizeAndTime(..) => *self == Self::outward(path),
        }
    }
}

#[cfg(unix)]
fn identity(file: &fs::Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::ino(file)
}

#[cfg(not(unix))]
fn identity(_: &fs::Metadata) -> u64 {
    0
}

/// All that a result depends on.
#[derive(Serialize, Deserialize)]
pub(super) struct Evidence {
    pub engine: Engine,
    /// A digest of everything except the files, or `None` if the result must not be reused.
    circumstances: Option<String>,
    files: BTreeMap<String, Stamp>,
}

impl Evidence {
    pub fn new(engine: Engine, circumstances: Option<String>) -> Self {
        Self {
            engine,
            circumstances,
            files: BTreeMap::new(),
        }
    }

    /// Adds a file that TeX read after `started`. A `generated` one is compared by its contents.
    pub fn add_input(&mut self, file: &Path, generated: bool, started: SystemTime) {
        let outward = Stamp::outward(file);
        if outward.is_since(started) || outward == Stamp::Missing {
            // The file has changed since the run began, so TeX may have read another version.
            self.distrust();
        }
        let stamp = match outward {
            Stamp::SizeAndTime(..=LARGEST_DIGESTED, ..) if generated => Stamp::of_contents(file),
            _ => outward,
        };
        self.files
            .insert(file.to_string_lossy().into_owned(), stamp);
    }

    /// Adds a file that the run wrote. It must stay unchanged, or stay missing if it is missing now.
    pub fn add_result(&mut self, file: &Path) {
        self.files
            .insert(file.to_string_lossy().into_owned(), Stamp::outward(file));
    }

    /// Adds the files that another result depends on.
    pub fn include(&mut self, other: Option<Self>) {
        match other.filter(|other| other.circumstances.is_some()) {
            Some(other) => self.files.extend(other.files),
            None => self.distrust(),
        }
    }

    pub fn distrust(&mut self) {
        self.circumstances = None;
    }

    pub fn holds(&self, circumstances: &str) -> bool {
        let mut files = self.files.iter();
        self.circumstances.as_deref() == Some(circumstances)
            && files.all(|(file, stamp)| stamp.holds_for(Path::new(file)))
    }

    pub fn read(path: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(path).ok()?).ok()
    }

    /// Writes an empty file if the evidence cannot be serialised, as with a file dated before 1970.
    pub fn write(&self, path: &Path) -> Result<()> {
        files::write_atomically(path, serde_json::to_vec(self).unwrap_or_default())
    }
}
