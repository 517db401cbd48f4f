//! Changing a document by its settings and templates.

mod catalogue;
mod copies;
mod errors;
mod languages;
mod limits;
mod pages;
mod settings;
mod structure;
mod templates;
mod translations;
mod unread;
