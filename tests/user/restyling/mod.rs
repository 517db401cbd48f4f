//! Changing a document by its settings and templates.

mod boundary;
mod branding;
mod catalogue;
mod copies;
mod errors;
#[cfg(unix)]
mod flow;
mod languages;
mod limits;
#[cfg(unix)]
mod long_cells;
mod outdated;
mod pages;
mod promises;
#[cfg(unix)]
mod settings;
#[cfg(unix)]
mod structure;
mod templates;
mod translations;
mod unread;
