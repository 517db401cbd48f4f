//! The output folder: one writer at a time, and no harm to files that are not tabiya's.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::manifest::Manifest;
use super::source::{PAPER_FOLDERS, STAMP, Source, rendering_file};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::paths::Shown;
use crate::base::warnings::Warnings;
use crate::tex::{self, BUILD_FOLDER};

/// It also marks the build folder as tabiya's, as it has in every release.
const LOCK_FILE: &str = "tabiya.lock";
/// The main template puts this key into the PDF's metadata.
const PDF_KEY: &[u8] = b"/TabiyaVersion";

const MOVE_IT: &str = "move it away, or choose another folder with --out";
const WAITING: &str = "waiting for another build in the same folder";
const LOCK_POLL: Duration = Duration::from_millis(25);
const LONGEST_WAIT: Duration = Duration::from_secs(600);

/// What stands under a name in the folder.
#[derive(PartialEq)]
enum Found {
    Nothing,
    /// What tabiya wrote.
    Untouched,
    /// A file that began as tabiya's, but may have been changed since.
    Changed,
    Foreign,
}

/// An output folder that no other tabiya writes to while this value lives.
pub(crate) struct OutputFolder {
    root: PathBuf,
    lock: File,
    manifest: Manifest,
    warnings: Warnings,
}

impl OutputFolder {
    /// Creates the folder if need be.
    pub fn lock(root: &Path, cancel: &Cancel, warnings: &Warnings) -> Result<Self> {
        let build = root.join(BUILD_FOLDER);
        let path = build.join(LOCK_FILE);
        let failed = |cause: io::Error| Error::io("use the output folder", root, &cause);
        check_build_folder(&build)?;
        let (started, mut options) = (Instant::now(), File::options());
        options.read(true).append(true).create(true);
        loop {
            // Opened anew each time, since `clean` removes it.
            fs::create_dir_all(&build).map_err(failed)?;
            let lock = options.open(&path).map_err(failed)?;
            match lock.try_lock() {
                Ok(()) => {
                    return Ok(Self {
                        root: root.to_owned(),
                        lock,
                        manifest: Manifest::read(root),
                        warnings: warnings.clone(),
                    });
                }
                Err(TryLockError::Error(cause)) => return Err(failed(cause)),
                Err(TryLockError::WouldBlock) if cancel.is_requested() => {
                    return Err(Error::interrupted());
                }
                Err(TryLockError::WouldBlock) if started.elapsed() > LONGEST_WAIT => {
                    let message = format!("another build is still using {}", root.shown());
                    let hint = "stop it, or choose another folder with --out";
                    return Err(Error::new(message).hint(hint));
                }
                Err(TryLockError::WouldBlock) => warnings.note(WAITING),
            }
            std::thread::sleep(LOCK_POLL);
        }
    }

    pub fn lock_file(&self) -> &File {
        &self.lock
    }

    fn inspect(&self, name: &str) -> Found {
        let path = self.root.join(name);
        if path.symlink_metadata().is_err() {
            return Found::Nothing;
        }
        // Reading a pipe would never end.
        let Some(Ok(contents)) = path.is_file().then(|| fs::read(&path)) else {
            return Found::Foreign;
        };
        let has_mark = || {
            contents.starts_with(STAMP.as_bytes())
                || (contents.starts_with(b"%PDF")
                    && memchr::memmem::find(&contents, PDF_KEY).is_some())
        };
        match self.manifest.digest(name) {
            Some(digest) if digest == files::digest(&contents) => Found::Untouched,
            Some(_) => Found::Changed,
            None if has_mark() => Found::Changed,
            None => Found::Foreign,
        }
    }

    /// Fails if somebody else's file has this name.
    pub fn check(&self, name: &str) -> Result<()> {
        if self.inspect(name) != Found::Foreign {
            return Ok(());
        }
        let file = self.root.join(name);
        if file.is_file() {
            // It may be tabiya's after all, and only closed to reading.
            files::read_head(&file, 1)?;
        }
        let file = file.shown();
        let message = format!("{file} was not written by tabiya, so it will not be overwritten");
        Err(Error::new(message).hint(MOVE_IT))
    }

    /// Writes all of the sources, or none if one would replace somebody else's file. Unless this
    /// `is_booklet`, a file for papers is left out if the user has put or changed one there.
    pub fn write(&mut self, sources: &[Source], is_booklet: bool) -> Result<()> {
        let is_free = |name| matches!(self.inspect(name), Found::Nothing | Found::Untouched);
        let mut wanted = Vec::from_iter(sources);
        wanted.retain(|&it| is_booklet || !it.is_for_papers() || is_free(&it.name));
        wanted.iter().try_for_each(|it| self.check(&it.name))?;
        let mut outdated = Vec::from_iter(self.manifest.names().map(String::from));
        outdated.retain(|name| {
            let is_in = |folder: &&str| Path::new(name).starts_with(folder);
            PAPER_FOLDERS.iter().any(is_in)
                && sources.iter().any(Source::is_for_papers)
                && sources.iter().all(|source| source.name != *name)
        });
        let replace = |source: &Source| self.replace(&source.name, source.text.as_bytes());
        let written = wanted.into_iter().try_for_each(replace);
        written.and(self.manifest.save())?;
        outdated.iter().try_for_each(|name| self.withdraw(name))
    }

    /// Removes a file that tabiya wrote and would not write again.
    pub fn withdraw(&mut self, name: &str) -> Result<()> {
        if self.manifest.digest(name).is_none() {
            return Ok(());
        }
        if self.inspect(name) != Found::Foreign {
            self.keep_changes(name)?;
            files::remove(&self.root.join(name))?;
        }
        self.remove_build_files(name)?;
        self.manifest.forget(name);
        self.manifest.save()
    }

    /// Removes what TeX has made of the file `name`, if that is a document's source.
    fn remove_build_files(&self, name: &str) -> Result<()> {
        let Some(job) = name.strip_suffix(".tex").filter(|job| !job.contains('/')) else {
            return Ok(());
        };
        tex::clean(&self.root, job)?;
        files::remove(&rendering_file(&self.root, job))
    }

    fn keep_changes(&self, name: &str) -> Result<()> {
        if self.inspect(name) == Found::Changed {
            let copy = files::keep_aside(&self.root.join(name))?;
            self.tell_of_changes(name, &format!("kept as {}", copy.shown()));
        }
        Ok(())
    }

    fn tell_of_changes(&self, name: &str, outcome: &str) {
        let file = self.root.join(name).shown();
        let note = format!("{file} may hold changes of yours, so it was {outcome}");
        self.warnings.note(note);
    }

    /// Copies a finished file out of the build folder.
    pub fn publish(&mut self, name: &str, built: &Path) -> Result<PathBuf> {
        let published = self.put(name, &files::read(built)?);
        published.map_err(|error| error.note(format!("the new PDF is {}", built.shown())))
    }

    pub fn put(&mut self, name: &str, contents: &[u8]) -> Result<PathBuf> {
        self.check(name)?;
        self.replace(name, contents)?;
        self.manifest.save()?;
        Ok(self.root.join(name))
    }

    fn replace(&mut self, name: &str, contents: &[u8]) -> Result<()> {
        let file = self.root.join(name);
        if !files::holds(&file, contents) {
            self.keep_changes(name)?;
            files::write_atomically(&file, contents)?;
        }
        self.manifest.record(name, contents);
        Ok(())
    }

    /// Removes what `generate` and `pdf` wrote, and the subfolders that this leaves empty.
    pub fn clean(self) -> Result<()> {
        for name in self.manifest.names() {
            match self.inspect(name) {
                Found::Untouched => files::remove(&self.root.join(name))?,
                Found::Changed => self.tell_of_changes(name, "not removed"),
                Found::Nothing | Found::Foreign => {}
            }
            self.remove_build_files(name)?;
        }
        let build = self.root.join(BUILD_FOLDER);
        self.manifest.remove()?;
        // Whatever stays there must not make the folder look like somebody else's.
        if !holds_files(&build) {
            files::remove(&build.join(LOCK_FILE))?;
        }
        // Windows keeps a removed file for as long as it is open.
        drop(self.lock);
        for folder in PAPER_FOLDERS.into_iter().chain([BUILD_FOLDER]) {
            // This fails, as it should, if the user keeps anything there.
            let _ = fs::remove_dir(self.root.join(folder));
        }
        Ok(())
    }
}

/// TeX and `clean` overwrite and remove files there by their names alone.
fn check_build_folder(build: &Path) -> Result<()> {
    let is_taken = build.is_file() || holds_files(build);
    if !is_taken || build.join(LOCK_FILE).exists() {
        return Ok(());
    }
    let build = build.shown();
    let message = format!("{build} was not made by tabiya, which needs that name for TeX's files");
    Err(Error::new(message).hint(MOVE_IT))
}

/// Besides the lock, and the hidden files that file managers leave.
fn holds_files(build: &Path) -> bool {
    let entries = fs::read_dir(build).into_iter().flatten().flatten();
    let mut names = entries.map(|entry| entry.file_name());
    names.any(|name| name != LOCK_FILE && !name.as_encoded_bytes().starts_with(b"."))
}
