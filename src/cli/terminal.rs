//! Results go to standard output, everything else to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use crate::error::{Error, Kind, Result};

/// Prints a result as it is; the caller supplies the final newline.
pub(super) fn print(result: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(result.as_ref());
    written.and_then(|()| stdout.flush()).map_err(|cause| {
        let error = Error::new(format!("cannot write to standard output: {cause}"));
        match cause.kind() {
            io::ErrorKind::BrokenPipe => error.kind(Kind::ClosedPipe),
            _ => error,
        }
    })
}

/// Prints a message. Unlike `eprintln!`, this does not panic when nobody listens.
pub(super) fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
