//! From the user's settings and templates to files on their disk.

mod branding;
pub(crate) mod build;
mod clock;
mod load;
pub(crate) mod output;
pub(crate) mod rendering;
pub(crate) mod unread;
mod watch;

pub(crate) use load::{Inputs, Project};
pub(crate) use watch::watch;
