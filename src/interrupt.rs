//! Lets long work notice Ctrl-C and stop tidily.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use crate::error::{Error, Result};

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on a signal to stop sets [`requested`] instead of ending the process.
pub(crate) fn catch() -> Result<()> {
    use signal_hook::consts::signal;
    for signal in [
        signal::SIGINT,
        signal::SIGTERM,
        #[cfg(unix)]
        signal::SIGHUP,
    ] {
        signal_hook::flag::register(signal, Arc::clone(&REQUESTED))
            .map_err(|cause| Error::new(format!("cannot listen for interrupts: {cause}")))?;
    }
    Ok(())
}

pub(crate) fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
