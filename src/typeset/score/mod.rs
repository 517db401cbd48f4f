//! Games set as text: the layout `score`, and the book.

mod book;
mod comment;
mod crosstable;
mod drawings;
mod game;
mod length;
mod notation;
mod occasion;
mod oddities;
mod passages;
mod rounds;
mod style;
#[cfg(test)]
mod tests;

pub(crate) use book::{Book, book};
pub(crate) use game::{check_number_of_games, has_pages, scores, unreached};
pub(crate) use rounds::Pairing;
pub(crate) use style::{Detail, Style};
