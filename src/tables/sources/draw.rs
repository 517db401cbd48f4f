//! The rounds of an event.

use super::starts::{BACK_RANK, LEX, SP};
use crate::chess::draw::Round;
use crate::pgn::write::{self, Occasion};
use crate::tables::Kind::*;
use crate::tables::source::{offered, shown};
use crate::tables::{Cell, Column, Field, Listing, Outline, ValueType};

/// As PGN, a round is a game for each of its `tables`.
pub(crate) fn rounds(rounds: Vec<Round>, event: String, tables: usize) -> Listing<Round> {
    let credit = match rounds.iter().all(|round| round.k.is_some()) {
        true => "drawn by tabiya from the SHA-256 of a seed",
        false => "drawn in the hall",
    };
    let outline = Outline::new("draw", "The starts drawn for each round", credit);
    let date = Column::on_request("date", Text).of_type(ValueType::Date);
    let fields: [Field<Round>; 6] = [
        shown("round", Number, |round| Cell::count(round.number)),
        Field::new(SP, |round| Cell::sp(round.start)),
        Field::new(LEX, |round| Cell::lex(round.start)),
        Field::new(BACK_RANK, |round| Cell::text(round.start)),
        offered("k", Number, |round| {
            round.k.map_or(Cell::Blank, Cell::count)
        }),
        Field::new(date, |round| Cell::date(&round.date)),
    ];
    Listing::new(outline, fields, rounds).with_pgn(move |round| {
        let occasion = Occasion::new(&event, &round.date);
        let name = |table| match tables {
            1 => round.number.to_string(),
            _ => format!("{}.{table}", round.number),
        };
        let header = |table| write::header_at(&occasion, &name(table), round.start);
        Ok((1..=tables).map(header).collect())
    })
}
