//! Reads files of games in order, replaying on every core.

use std::cell::Cell;
use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::rc::Rc;

use rayon::prelude::*;

use super::batch::{BATCH_BYTES, Batch, Batches, Failure};
use super::entry::Entry;
use super::players::Search;
use super::{PlayerPattern, Problem, Record, Start, copies, input, refusal};
use crate::base::error::{Error, Result};
use crate::base::shell::quoted;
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
    /// Headers that wait for their games.
    pub blank: usize,
    /// Those that were passed over, as other games stand for them.
    pub copies: usize,
    pub broken: usize,
    /// Whether files that are not UTF-8 were read in different encodings.
    pub mixes_encodings: bool,
    /// Whether the rest of the input was not wanted.
    pub stopped: bool,
}

/// Says whether a game is wanted.
type Filter = Rc<dyn Fn(&Record) -> Result<bool>>;

#[derive(Clone, Default)]
pub(crate) struct Reader {
    /// `-` is standard input.
    pub files: Vec<PathBuf>,
    /// Selects the games from these starts only.
    pub starts: Option<Vec<BackRank>>,
    /// Selects the games of these players only, unless there are none.
    pub players: Vec<PlayerPattern>,
    /// Selects only the games that pass it.
    pub filter: Option<Filter>,
    /// Selects each game once, which takes reading the files more than once.
    pub unique: bool,
    pub replay: Replay,
    /// Whether the moves of a replayed game are written out.
    pub with_moves: bool,
    /// How many plies of each selected game are replayed for its opening.
    pub plies: usize,
    /// None leaves it to each file.
    pub encoding: Option<Encoding>,
    /// Hears which encodings were guessed.
    pub warnings: Warnings,
}

/// Takes a selected game, and says whether it wants more.
pub(crate) type Visit<'a> = dyn FnMut(&Record) -> Result<ControlFlow<()>> + 'a;

impl Reader {
    /// A file that is named twice is read once.
    pub fn new(files: &[PathBuf]) -> Self {
        let mut seen = HashSet::new();
        let is_new = |file: &&PathBuf| seen.insert(file.canonicalize().unwrap_or(file.into()));
        Self {
            files: files.iter().filter(is_new).cloned().collect(),
            ..Self::default()
        }
    }

    /// Visits the selected games in order, the broken ones too.
    pub fn each(&self, watcher: &mut dyn Watcher, visit: &mut Visit) -> Result<Summary> {
        // A mistyped name should not wait for the end of a long read.
        self.files.iter().try_for_each(|path| input::find(path))?;
        if !self.unique {
            return self.pass(&[], &HashSet::new(), watcher, visit);
        }
        let spooled: Vec<_> = Result::from_iter(self.files.iter().map(|it| input::spool(it)))?;
        let of_all = Self {
            files: self.files.clone(),
            encoding: self.encoding,
            ..Self::default()
        };
        let pass = |visit: &mut Visit| {
            let summary = of_all.pass(&spooled, &HashSet::new(), &mut (), visit);
            summary.map(drop)
        };
        let copies = copies::find(&pass, &self.warnings)?;
        self.pass(&spooled, &copies, watcher, visit)
    }

    /// Reads the files, or what has been `spooled` of them, and passes over the `copies`.
    fn pass(
        &self,
        spooled: &[Option<File>],
        copies: &HashSet<usize>,
        watcher: &mut dyn Watcher,
        visit: &mut Visit,
    ) -> Result<Summary> {
        let bytes = Cell::new(0);
        let mut starts = self.starts.clone();
        starts.iter_mut().for_each(|starts| starts.sort_unstable());
        let mut run = Run {
            reader: self,
            starts: starts.as_deref(),
            search: Search::new(&self.players),
            copies,
            bytes: &bytes,
            files: 0,
            first_guess: None,
            watcher,
            visit,
            summary: Summary::default(),
        };
        for (place, path) in self.files.iter().enumerate() {
            let mut read = |name: &str, stream: &mut dyn Read| {
                run.files += 1;
                input::as_text(name, stream, self.encoding, |stream, encoding| {
                    run.stream(name, stream, encoding)
                })
            };
            let spooled = spooled.get(place).and_then(Option::as_ref);
            if !input::open(path, spooled, &bytes, &mut read)? {
                break;
            }
        }
        run.watcher.finished();
        if let names @ [_, ..] = &run.search.shortened()[..] {
            self.warnings.note(format_args!(
                "--player takes the games of `{}` too, though they do not give the whole forename",
                names.join("` and `")
            ));
        }
        for name in run.search.missed() {
            let message = format!("a player who was found has other games too, as `{name}`");
            let hint = format!("to have those, add --player={}", quoted(name));
            self.warnings.warn(Error::new(message).hint(hint));
        }
        Ok(run.summary)
    }
}

struct Run<'a, 'v> {
    reader: &'a Reader,
    /// Sorted.
    starts: Option<&'a [BackRank]>,
    search: Search<'a>,
    copies: &'a HashSet<usize>,
    bytes: &'a Cell<u64>,
    /// How many have been begun.
    files: usize,
    /// That of the first file that is not UTF-8.
    first_guess: Option<Encoding>,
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
        let Reader {
            replay,
            plies,
            with_moves,
            ..
        } = *self.reader;
        let (starts, before) = (self.starts, self.summary.read);
        let play = |entry: &mut Entry, text: &[u8]| {
            let is_selected = selects(starts, entry.start);
            if plies > 0 && is_selected {
                entry.open(text, plies);
            }
            if replay == Replay::All || replay == Replay::Selected && is_selected {
                entry.check(text, with_moves);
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
        let summary = &mut self.summary;
        let guess = batch.entries.first().and_then(|entry| entry.guess);
        if let Some(guess) = guess.filter(|_| encoding.is_none()) {
            summary.mixes_encodings |= *self.first_guess.get_or_insert(guess) != guess;
        }
        for entry in &batch.entries {
            summary.read += 1;
            let record = Record {
                n: summary.read,
                file,
                file_number: self.files,
                encoding,
                batch: &batch.text,
                first_line: batch.first_line,
                entry,
            };
            let is_copy = !self.copies.is_empty() && self.copies.contains(&record.n);
            let is_judged = !is_copy || self.reader.replay == Replay::All;
            if let Some(problem) = record.problem().filter(|_| is_judged) {
                summary.broken += 1;
                self.watcher.problem(problem);
            }
            if is_copy {
                summary.copies += 1;
                continue;
            }
            summary.no_start += usize::from(entry.start.single().is_none());
            summary.double += usize::from(matches!(entry.start, Start::Double { .. }));
            summary.other_variant += usize::from(entry.start == Start::OtherVariant);
            summary.unplayed += usize::from(!entry.played);
            summary.blank += usize::from(entry.played && record.is_blank());
            if selects(self.starts, entry.start)
                && self.search.finds(&record)
                && (self.reader.filter.as_ref()).map_or(Ok(true), |passes| passes(&record))?
            {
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
