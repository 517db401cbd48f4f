//! What a run of TeX read, and whether all of that is still the same.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::log;
use crate::base::error::Result;
use crate::base::files;

/// In bytes. Reading more would make a build with nothing to do slow.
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
                // A folder whose name is not Unicode cannot be read back; ours stands in.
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
    /// With the number by which the file system tells it from a file that took its place.
    SizeAndTime(u64, SystemTime, u64),
}

impl Stamp {
    /// Quick to take, and sure enough for installed files.
    pub fn outward(path: &Path) -> Self {
        let stamp = |file: fs::Metadata| {
            Some(Self::SizeAndTime(
                file.len(),
                file.modified().ok()?,
                identity(&file),
            ))
        };
        fs::metadata(path)
            .ok()
            .and_then(stamp)
            .unwrap_or(Self::Missing)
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
        *self
            == match self {
                Self::Digest(_) => Self::of_contents(path),
                Self::Missing | Self::SizeAndTime(..) => Self::outward(path),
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
    pub engine: String,
    /// A digest of all but the files; none if the result must not be used again.
    circumstances: Option<String>,
    files: BTreeMap<String, Stamp>,
}

impl Evidence {
    pub fn new(engine: String, circumstances: &str) -> Self {
        Self {
            engine,
            circumstances: Some(circumstances.to_owned()),
            files: BTreeMap::new(),
        }
    }

    /// Adds a file that TeX read after `started`. A `generated` one is known by its contents.
    pub fn add_input(&mut self, file: &Path, generated: bool, started: SystemTime) {
        let outward = Stamp::outward(file);
        if outward.is_since(started) || outward == Stamp::Missing {
            // TeX may have seen something else.
            self.distrust();
        }
        let stamp = match outward {
            Stamp::SizeAndTime(..=LARGEST_DIGESTED, ..) if generated => Stamp::of_contents(file),
            _ => outward,
        };
        self.files
            .insert(file.to_string_lossy().into_owned(), stamp);
    }

    /// Adds a file that must stay as it is, or stay away.
    pub fn add_result(&mut self, file: &Path) {
        self.files
            .insert(file.to_string_lossy().into_owned(), Stamp::outward(file));
    }

    /// Depends on all that another result depends on.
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

    /// Evidence that cannot be put in words, as of a file from before 1970, is left empty.
    pub fn write(&self, path: &Path) -> Result<()> {
        files::write_atomically(path, serde_json::to_vec(self).unwrap_or_default())
    }
}
