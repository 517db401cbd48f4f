//! What `-o` must not destroy, since it cannot be made again.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::source::STAMP;
use crate::base::error::Result;
use crate::base::files;
use crate::base::paths::Shown;
use crate::base::text::Encoding;
use crate::base::warnings::Warnings;
use crate::pgn::Reader;
use crate::project::Project;
use crate::tables::file_of;

/// Enough for any line of headings.
const HEAD_BYTES: u64 = 1 << 12;

/// What is known of the file that the output replaces.
#[derive(Default)]
pub(crate) struct Replaced {
    is_named_by_settings: bool,
    is_joined: bool,
    encoding: Option<Encoding>,
    warnings: Warnings,
    /// The output is a computed table, with no data of the user's in it.
    pub is_computed: bool,
    /// The output is the file itself with its games tagged.
    pub is_retagged: bool,
}

impl Replaced {
    pub(super) fn of(path: &Path, project: &Project) -> Self {
        let settings = &project.settings;
        let config = &settings.config;
        let is_it = |file: &PathBuf| files::are_same(file, path);
        let mut tables = config.spreadsheets();
        let is_joined = tables.any(|named| files::are_same(file_of(named), path));
        Self {
            is_named_by_settings: is_joined || config.pgn.iter().chain(&settings.file).any(is_it),
            is_joined,
            encoding: config.encoding,
            warnings: project.warnings.clone(),
            ..Self::default()
        }
    }

    /// Keeps a copy of `old` if replacing it with `new` would lose the user's work.
    pub(super) fn keep(&self, old: &Path, new: &Path) -> Result<()> {
        let why = if self.is_retagged {
            return Ok(());
        } else if self.is_named_by_settings && !self.renews_table(old, new)? {
            "is named in the settings"
        } else if self.is_pgn(old)? {
            "held games"
        } else {
            return Ok(());
        };
        let copy = files::keep_aside(old)?;
        let note = format!("{} {why}, so it was kept as {}", old.shown(), copy.shown());
        self.warnings.note(note);
        Ok(())
    }

    /// Whether `new` is a fresh version of the table `old`, as when a Makefile counts results again.
    fn renews_table(&self, old: &Path, new: &Path) -> Result<bool> {
        let old = files::read_head(old, HEAD_BYTES)?;
        let new = files::read_head(new, HEAD_BYTES)?;
        let [old, new] = [&old, &new].map(|head| head.split(|&byte| byte == b'\n').next());
        Ok(self.is_joined && self.is_computed && old == new)
    }

    fn is_pgn(&self, file: &Path) -> Result<bool> {
        if files::read_head(file, STAMP.len() as u64)? == STAMP.as_bytes() {
            return Ok(false);
        }
        let reader = Reader {
            encoding: self.encoding,
            ..Reader::new(&[file.to_owned()])
        };
        let extension = file.extension().unwrap_or_default();
        let mut is_pgn = extension.eq_ignore_ascii_case("pgn");
        // A file that cannot be read as PGN is simply not PGN.
        let _ = reader.each(&mut (), &mut |game| {
            is_pgn |= game.is_unmistakable();
            Ok(ControlFlow::Break(()))
        });
        Ok(is_pgn)
    }
}
