//! Running an event.

mod draw;
mod sheets;
