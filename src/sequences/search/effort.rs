//! The resources of a search: threads, a count of its work, the signal to stop, and dice.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use crate::base::cancel::Cancel;

/// More threads than this would cost memory and gain nothing.
const MAX_THREADS: usize = 256;

/// The work was broken off, so nothing follows from it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stopped;

/// The resources of one run.
pub(crate) struct Effort {
    threads: usize,
    deadline: Option<Instant>,
    cancel: Cancel,
    moves_made: AtomicU64,
    stopped: AtomicBool,
}

impl Effort {
    pub fn new(threads: usize, deadline: Option<Instant>) -> Self {
        Self {
            threads: threads.clamp(1, MAX_THREADS),
            deadline,
            cancel: Cancel::default(),
            moves_made: AtomicU64::new(0),
            stopped: AtomicBool::new(false),
        }
    }

    pub fn until(self, cancel: &Cancel) -> Self {
        let cancel = cancel.clone();
        Self { cancel, ..self }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn count(&self, moves: u64) {
        self.moves_made.fetch_add(moves, Relaxed);
    }

    pub fn moves_made(&self) -> u64 {
        self.moves_made.load(Relaxed)
    }

    /// Fails from the deadline on, or after an interrupt.
    pub fn check(&self) -> Result<(), Stopped> {
        let late = self.deadline.is_some_and(|end| Instant::now() >= end);
        if late || self.cancel.is_requested() {
            self.stopped.store(true, Relaxed);
            return Err(Stopped);
        }
        Ok(())
    }

    /// Whether a [`check`](Self::check) has failed.
    pub fn was_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Runs tasks `0..tasks` on all threads and returns the find of the lowest one, so that the
    /// answer does not depend on timing. `Ok(None)` means that every task ran to its end.
    ///
    /// A task gets a function to call now and then, which fails once its result is of no more use.
    pub fn first_find<T: Send>(
        &self,
        tasks: usize,
        task: impl Fn(usize, &dyn Fn() -> Result<(), Stopped>) -> Result<Option<T>, Stopped> + Sync,
    ) -> Result<Option<T>, Stopped> {
        // Rayon would hand each thread its own part of the range, and only the first part matters.
        let next = AtomicUsize::new(0);
        let limit = AtomicUsize::new(tasks);
        let finds = Mutex::new(Vec::new());
        let work = || {
            loop {
                let index = next.fetch_add(1, Relaxed);
                let wanted = || match index < limit.load(Relaxed) {
                    true => self.check(),
                    false => Err(Stopped),
                };
                match wanted().and_then(|()| task(index, &wanted)) {
                    Ok(None) => {}
                    Ok(Some(find)) => {
                        limit.fetch_min(index, Relaxed);
                        finds.lock().expect("no task panics").push((index, find));
                    }
                    Err(Stopped) => return,
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.threads.min(tasks) {
                // If the system grants no more threads, those that run do all the work.
                if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                    break;
                }
            }
            work();
        });
        let finds = finds.into_inner().expect("no task panics");
        match finds.into_iter().min_by_key(|&(index, _)| index) {
            Some((_, find)) => Ok(Some(find)),
            None if self.was_stopped() => Err(Stopped),
            None => Ok(None),
        }
    }
}

/// SplitMix64. Its stream is fixed here, so that no new release of a crate can change the records.
pub(crate) struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// A number in `0..sides`.
    pub fn roll(&mut self, sides: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((u128::from(mixed ^ (mixed >> 31)) * sides as u128) >> 64) as usize
    }

    /// One of `choices`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.roll(choices.len())]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_find_wins_even_when_it_comes_last() {
        let later_one_found = AtomicBool::new(false);
        let found = Effort::new(2, None).first_find(2, |index, _| {
            while index == 0 && !later_one_found.load(Relaxed) {
                thread::yield_now();
            }
            later_one_found.store(true, Relaxed);
            Ok(Some(index))
        });
        assert_eq!(found, Ok(Some(0)));
    }

    #[test]
    fn running_out_of_time_is_not_taken_for_finding_nothing() {
        let nothing = |effort: Effort| effort.first_find(9, |_, _| Ok(None::<()>));
        assert_eq!(nothing(Effort::new(2, None)), Ok(None));
        assert_eq!(nothing(Effort::new(2, Some(Instant::now()))), Err(Stopped));
    }
}
