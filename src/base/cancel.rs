//! Lets long work notice Ctrl-C and stop tidily.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once};
use std::time::Duration;

use signal_hook::consts::signal;

use super::error::{Error, Result};

const SIGNALS: &[i32] = &[
    signal::SIGINT,
    signal::SIGTERM,
    #[cfg(unix)]
    signal::SIGHUP,
];
const POLL: Duration = Duration::from_millis(50);

/// Whether a [`Cancel`] takes the signals, so that the work ends by itself.
static IS_HEEDED: AtomicBool = AtomicBool::new(false);
static DRAFTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
/// The signal that has come since there were drafts, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// A request to stop, shared by its clones. The default is never made.
#[derive(Debug, Clone, Default)]
pub(crate) struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// From now on a signal to stop makes this request instead of ending the process.
    pub fn on_signals() -> Result<Self> {
        let cancel = Self::default();
        for &signal in SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&cancel.0))
                .map_err(|cause| Error::new(format!("cannot listen for interrupts: {cause}")))?;
        }
        IS_HEEDED.store(true, Ordering::Relaxed);
        Ok(cancel)
    }

    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The half-written files, which a signal removes before it ends the process. If one has come
/// already, this does not return, so that no file is finished with what was left of a pipe.
pub(super) fn drafts() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static WATCH: Once = Once::new();
    // Without the watch, a signal only leaves a draft behind.
    WATCH.call_once(|| drop(watch()));
    let drafts = DRAFTS.lock().expect("no holder of the lock panics");
    let signal = CAUGHT.load(Ordering::Relaxed);
    if signal != 0 && !IS_HEEDED.load(Ordering::Relaxed) {
        drafts.iter().for_each(|it| drop(std::fs::remove_file(it)));
        drop(signal_hook::low_level::emulate_default_handler(
            signal as i32,
        ));
    }
    drafts
}

/// The thread is for the times when the work waits for input.
fn watch() -> io::Result<()> {
    std::thread::Builder::new().spawn(|| {
        while !IS_HEEDED.load(Ordering::Relaxed) {
            std::thread::sleep(POLL);
            drop(drafts());
        }
    })?;
    for &signal in SIGNALS {
        signal_hook::flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize)?;
    }
    // A file over the user's quota of size is then an error, as on a full disk.
    #[cfg(unix)]
    signal_hook::flag::register(signal::SIGXFSZ, Arc::default())?;
    Ok(())
}
