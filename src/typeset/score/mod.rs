//! Games set as text: the layout `score`, and the book.

mod book;
mod comment;
mod drawings;
mod event;
mod game;
mod length;
mod notation;
mod occasion;
mod passages;
mod shelf;
mod style;
#[cfg(test)]
mod tests;

pub(crate) use book::{Book, book};
pub(crate) use game::{check_number_of_games, has_pages, scores, unreached};
pub(crate) use shelf::Shelf;
pub(crate) use style::{Detail, Style};
