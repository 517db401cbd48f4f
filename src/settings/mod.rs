//! The settings: their keys, the page that follows from them, and the documents that they choose among.

mod declare;
mod diagrams;
mod documents;
mod event;
mod font;
mod keys;
mod load;
mod needs;
mod page;
mod sections;
mod themes;
mod values;

pub(crate) use diagrams::Diagrams;
pub(crate) use documents::{BOOKLET, Document, Subject};
pub(crate) use font::Font;
pub(crate) use keys::{
    Annotations, Boards, Catalogue, Config, ENGLISH, GroupBy, Key, Order, System, sample,
};
pub(crate) use load::{FILE_NAME, Settings, read, syntax_error};
pub(crate) use needs::{NEEDS, Need};
pub(crate) use sections::{COVER, Section, main_text};
pub(crate) use values::{Available, MOST_TABLES, Standings};
