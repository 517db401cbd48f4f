//! Reads files of games in order, replaying on every core.

use std::cell::Cell;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::PathBuf;

use rayon::prelude::*;

use super::batch::{BATCH_BYTES, Batch, Batches, Failure};
use super::record::Entry;
use super::{PlayerPattern, Problem, Record, Start, input, refusal};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::text::Encoding;
use crate::base::warnings::Warnings;
use crate::chess::starts::BackRank;

/// Whose moves are replayed before they are handed on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Replay {
    #[default]
    None,
    Selected,
    All,
}

/// Is told how a read goes. A `Vec<Problem>` collects the broken games.
pub(crate) trait Watcher {
    fn problem(&mut self, _problem: Problem) {}
    /// The bytes so far, as they are stored, and the games.
    fn progress(&mut self, _bytes: u64, _games: usize) {}
    fn finished(&mut self) {}
}

impl Watcher for () {}

impl Watcher for Vec<Problem> {
    fn problem(&mut self, problem: Problem) {
        self.push(problem);
    }
}

/// Counts of the games that were read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Summary {
    pub read: usize,
    /// Those with none of the 960 starts, which include the next two.
    pub no_start: usize,
    pub double: usize,
    pub other_variant: usize,
    /// Forfeits and byes.
    pub unplayed: usize,
    pub broken: usize,
    /// Whether the rest of the input was not wanted.
    pub stopped: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Reader {
    /// `-` is standard input.
    pub files: Vec<PathBuf>,
    /// Selects the games from these starts only.
    pub starts: Option<Vec<BackRank>>,
    /// Selects the games of these players only, unless there are none.
    pub players: Vec<PlayerPattern>,
    pub replay: Replay,
    /// How many plies of each selected game are replayed for its opening.
    pub plies: usize,
    /// None leaves it to each game.
    pub encoding: Option<Encoding>,
    /// Hears which encodings were guessed.
    pub warnings: Warnings,
    pub cancel: Cancel,
}

/// Takes a selected game, and says whether it wants more.
pub(crate) type Visit<'a> = dyn FnMut(&Record) -> Result<ControlFlow<()>> + 'a;

impl Reader {
    pub fn new(files: &[PathBuf]) -> Self {
        Self {
            files: files.to_vec(),
            ..Self::default()
        }
    }

    /// Visits the selected games in order, the broken ones too.
    pub fn each(&self, watcher: &mut dyn Watcher, visit: &mut Visit) -> Result<Summary> {
        let bytes = Cell::new(0);
        let mut starts = self.starts.clone();
        starts.iter_mut().for_each(|starts| starts.sort_unstable());
        let mut run = Run {
            reader: self,
            starts: starts.as_deref(),
            bytes: &bytes,
            watcher,
            visit,
            summary: Summary::default(),
        };
        // A mistyped name should not wait for the end of a long read.
        self.files.iter().try_for_each(|path| input::find(path))?;
        for path in &self.files {
            let mut read = |name: &str, stream: &mut dyn Read| {
                input::as_text(name, stream, self.encoding, |stream, encoding| {
                    run.stream(name, stream, encoding)
                })
            };
            if !input::open(path, &bytes, &mut read)? {
                break;
            }
        }
        run.watcher.finished();
        Ok(run.summary)
    }
}

struct Run<'a, 'v> {
    reader: &'a Reader,
    /// Sorted.
    starts: Option<&'a [BackRank]>,
    bytes: &'a Cell<u64>,
    watcher: &'a mut dyn Watcher,
    visit: &'a mut Visit<'v>,
    summary: Summary,
}

fn selects(starts: Option<&[BackRank]>, start: Start) -> bool {
    starts.is_none_or(|starts| {
        start
            .single()
            .is_some_and(|start| starts.binary_search(&start).is_ok())
    })
}

impl Run<'_, '_> {
    /// Returns whether more games are wanted.
    fn stream(
        &mut self,
        file: &str,
        stream: &mut dyn Read,
        encoding: Option<Encoding>,
    ) -> Result<bool> {
        let mut batches = Batches::new(stream, BATCH_BYTES);
        let Reader { replay, plies, .. } = *self.reader;
        let (starts, before) = (self.starts, self.summary.read);
        let play = |entry: &mut Entry, text: &[u8]| {
            let is_selected = selects(starts, entry.start);
            if plies > 0 && is_selected {
                entry.open(text, plies);
            }
            if replay == Replay::All || replay == Replay::Selected && is_selected {
                entry.check(text);
            }
        };
        let (mut ready, mut replaying) = (Batch::default(), Batch::default());
        let mut refilled = Ok(());
        let mut more = true;
        // While one batch is replayed, this thread hands on the one before and reads the one after.
        while more || !replaying.entries.is_empty() || !ready.entries.is_empty() {
            let mut advance = || {
                self.hand_on(file, encoding, &ready)?;
                ready.entries.clear();
                if more && !self.summary.stopped {
                    refilled = batches.refill(&mut ready);
                    more = refilled.is_ok() && !ready.entries.is_empty();
                }
                Ok::<_, Error>(())
            };
            if replay == Replay::None && plies == 0 {
                advance()?;
            } else {
                let Batch { text, entries, .. } = &mut replaying;
                rayon::in_place_scope(|scope| {
                    scope.spawn(|_| entries.par_iter_mut().for_each(|entry| play(entry, text)));
                    advance()
                })?;
                std::mem::swap(&mut ready, &mut replaying);
            }
            if self.summary.stopped {
                return Ok(false);
            }
        }
        refilled.map(|()| true).map_err(|failure| match failure {
            Failure::Io(cause) => refusal::unreadable(file, &cause).note(format!(
                "games read from it so far: {}",
                self.summary.read - before
            )),
            Failure::NotPgn => refusal::not_pgn(
                file,
                "has neither tags nor moves",
                "a game begins with a tag such as [Event \"Club night\"], or with 1. and a move",
            ),
        })
    }

    fn hand_on(&mut self, file: &str, encoding: Option<Encoding>, batch: &Batch) -> Result<()> {
        if self.reader.cancel.is_requested() {
            return Err(Error::interrupted());
        }
        let summary = &mut self.summary;
        for entry in &batch.entries {
            summary.read += 1;
            summary.no_start += usize::from(entry.start.single().is_none());
            summary.double += usize::from(matches!(entry.start, Start::Double { .. }));
            summary.other_variant += usize::from(entry.start == Start::OtherVariant);
            summary.unplayed += usize::from(!entry.played);
            let record = Record {
                n: summary.read,
                file,
                encoding,
                batch: &batch.text,
                first_line: batch.first_line,
                entry,
            };
            if let Some(problem) = record.problem() {
                summary.broken += 1;
                self.watcher.problem(problem);
            }
            let players = &self.reader.players;
            let has_player = || players.is_empty() || players.iter().any(|it| it.plays(&record));
            if selects(self.starts, entry.start) && has_player() {
                summary.stopped = (self.visit)(&record)?.is_break();
                if let Some(reading) = entry.reading.get() {
                    reading.tell(file, &self.reader.warnings);
                }
                if summary.stopped {
                    break;
                }
            }
        }
        self.watcher.progress(self.bytes.get(), summary.read);
        Ok(())
    }
}
