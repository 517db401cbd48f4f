//! Running an event.

mod draw;
mod hall;
mod sheets;
