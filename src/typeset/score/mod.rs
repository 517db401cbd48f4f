//! Games set as text: the layout `score`, and the book.

mod book;
mod comment;
mod game;
mod passages;
mod style;
#[cfg(test)]
mod tests;

pub(crate) use book::book;
pub(crate) use game::{check_number_of_games, has_pages, scores, unreached};
pub(crate) use style::Style;
