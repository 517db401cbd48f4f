//! What the searches share.

mod alive;
mod effort;
mod refuted;
#[cfg(test)]
pub(super) mod testing;
pub(super) mod walk;

pub(super) use alive::stays_alive;
pub(super) use effort::{Dice, Effort, Stopped};
pub(super) use refuted::{Key, Refuted};
