//! What `-o` must not destroy, since it cannot be made again.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::source::STAMP;
use crate::base::error::Result;
use crate::base::files;
use crate::base::text::Encoding;
use crate::base::warnings::Warnings;
use crate::pgn::{Reader, Record};
use crate::project::Project;

/// Enough for any line of headings.
const HEAD_BYTES: u64 = 1 << 12;

/// What is known of the file that the output replaces.
#[derive(Default)]
pub(crate) struct Stakes {
    is_named_by_settings: bool,
    is_joined: bool,
    encoding: Option<Encoding>,
    warnings: Warnings,
    /// The output is a table in which nothing is the user's own.
    pub is_computed: bool,
    /// The output is the file itself with its games tagged.
    pub is_retagged: bool,
}

impl Stakes {
    pub(super) fn of(path: &Path, project: &Project) -> Self {
        let settings = &project.settings;
        let config = &settings.config;
        let is_it = |file: &PathBuf| files::are_same(file, path);
        let is_joined = config.join.iter().any(is_it);
        Self {
            is_named_by_settings: is_joined || config.pgn.iter().chain(&settings.file).any(is_it),
            is_joined,
            encoding: config.encoding,
            warnings: project.warnings.clone(),
            ..Self::default()
        }
    }

    /// Keeps a copy of `old` if `new` is no substitute for it, and says so.
    pub(super) fn keep(&self, old: &Path, new: &Path) -> Result<()> {
        let why = if self.is_retagged || !old.metadata().is_ok_and(|old| old.len() > 0) {
            return Ok(());
        } else if self.is_named_by_settings && !self.renews_table(old, new)? {
            "is named in the settings"
        } else if self.loses_games(old, new)? {
            "held games that the new file lacks"
        } else {
            return Ok(());
        };
        let copy = files::keep_aside(old)?;
        self.warnings.note(format!(
            "{} {why}, so it was kept as {}",
            old.display(),
            copy.display()
        ));
        Ok(())
    }

    /// As when a Makefile counts the results again that the booklet joins.
    fn renews_table(&self, old: &Path, new: &Path) -> Result<bool> {
        let [old, new] = [
            files::read_head(old, HEAD_BYTES)?,
            files::read_head(new, HEAD_BYTES)?,
        ];
        let [old, new] = [&old, &new].map(|head| head.split(|&byte| byte == b'\n').next());
        Ok(self.is_joined && self.is_computed && old == new)
    }

    fn loses_games(&self, old: &Path, new: &Path) -> Result<bool> {
        if files::read_head(old, STAMP.len() as u64)? == STAMP.as_bytes() {
            return Ok(false);
        }
        let is_called_pgn = old
            .extension()
            .is_some_and(|kind| kind.eq_ignore_ascii_case("pgn"));
        let (mut lacking, mut is_pgn) = (HashSet::new(), is_called_pgn.then_some(true));
        let is_readable = self.each_game(old, |game| {
            // Below its heading, a column of moves would pass for games.
            if *is_pgn.get_or_insert_with(|| game.is_unmistakable()) && !game.is_blank_form() {
                lacking.insert(game.fingerprint());
            }
        });
        if !lacking.is_empty() {
            self.each_game(new, |game| {
                // A game beyond the limit has none, and so counts as lacking.
                if let found @ Some(_) = game.fingerprint() {
                    lacking.remove(&found);
                }
            });
        }
        Ok(!lacking.is_empty() || is_called_pgn && !is_readable)
    }

    /// Returns whether `file` is PGN to its end.
    fn each_game(&self, file: &Path, mut visit: impl FnMut(&Record)) -> bool {
        let reader = Reader {
            encoding: self.encoding,
            ..Reader::new(&[file.to_owned()])
        };
        let mut visit = |game: &Record| {
            visit(game);
            Ok(ControlFlow::Continue(()))
        };
        // A broken game is worth keeping too.
        reader.each(&mut (), &mut visit).is_ok()
    }
}
