//! Changing a document by its settings and templates.

mod boundary;
mod catalogue;
mod copies;
mod errors;
mod languages;
mod limits;
mod long_cells;
mod outdated;
mod pages;
mod promises;
mod settings;
mod structure;
mod templates;
mod translations;
mod unread;
