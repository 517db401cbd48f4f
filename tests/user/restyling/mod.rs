//! Changing a document by its settings and templates.

mod boundary;
mod branding;
mod catalogue;
mod copies;
mod errors;
mod flow;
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
