//! Running an event.

mod draw;
mod hall;
#[cfg(unix)]
mod sheets;
